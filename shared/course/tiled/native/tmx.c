/* Each element that the table below knows becomes a JSON object of its attributes. When the element
 * ends, its rule puts that object where Tiled's JSON has it. Other elements are skipped. */
#include "shared/course/tiled/tmx.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/course/tiled/json.h"
#include "shared/course/tiled/map_limits.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEPTH_MAX = MAP_NESTING_MAX + 32, /* room for objects and properties in the deepest layer */
    /* What Jansson and malloc take, at most. */
    OBJECT_BYTES = 448,
    MEMBER_BYTES = 136,
    NUMBER_BYTES = 48,
};

typedef struct Reader Reader;
typedef struct Element Element;

typedef struct {
    const char *parents; /* the elements that it may be in; "/" is the top of the file */
    const char *name;
    bool (*close)(Reader *reader, const Element *element, json_t *parent);
    const char *member; /* of the parent, where it goes */
    const char *type;   /* that JSON gives it, if any */
} Rule;

struct Element {
    const Rule *rule; /* NULL if it is skipped */
    json_t *json;
};

struct Reader {
    XML_Parser parser;
    Element open[DEPTH_MAX + 1]; /* the first is the top of the file */
    int depth;
    char *text; /* since the last tag */
    size_t text_size, text_capacity;
    MapSize *total;
    Error *error;
    bool failed;
};

static const char spaces[] = " \t\r\n";

/* Whether `word` is one of the words of `list`, which has a space between each two. */
static bool is_among(const char *word, const char *list)
{
    const size_t length = strlen(word);
    for (const char *at = strstr(list, word); length > 0 && at; at = strstr(at + 1, word))
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

/* What is no number stays text, for whatever needs the number to report. */
static json_t *number_from(const char *text)
{
    double number = 0;
    return text_to_number(text, &number) ? json_real(number) : json_string(text);
}

static json_t *switch_from(const char *text)
{
    return json_boolean(*text && strcmp(text, "0") != 0 && strcmp(text, "false") != 0);
}

static json_t *attribute_from(const char *name, const char *text)
{
    if (is_among(name, "x y id gid width height rotation firstgid tilewidth tileheight tilecount "
                       "columns spacing margin offsetx offsety opacity parallaxx parallaxy "
                       "parallaxoriginx parallaxoriginy tileid duration pixelsize"))
        return number_from(text);
    if (is_among(name, "visible infinite locked repeatx repeaty wrap bold italic"))
        return switch_from(text);
    return json_string(text);
}

static bool append_to(json_t *parent, const char *member, json_t *item)
{
    if (!json_is_array(json_object_get(parent, member)))
        json_object_set_new(parent, member, json_array());
    json_array_append(json_object_get(parent, member), item);
    return true;
}

static void copy_member(json_t *to, const char *name, const json_t *from, const char *member)
{
    if (json_object_get(from, member))
        json_object_set(to, name, json_object_get(from, member));
}

static bool close_item(Reader *reader, const Element *element, json_t *parent)
{
    (void)reader;
    return append_to(parent, element->rule->member, element->json);
}

static bool close_member(Reader *reader, const Element *element, json_t *parent)
{
    (void)reader;
    json_object_set(parent, element->rule->member, element->json);
    return true;
}

/* For an element that only holds a list. */
static bool close_list(Reader *reader, const Element *element, json_t *parent)
{
    (void)reader;
    copy_member(parent, element->rule->member, element->json, element->rule->member);
    return true;
}

static bool close_flag(Reader *reader, const Element *element, json_t *parent)
{
    (void)reader;
    json_object_set_new(parent, element->rule->member, json_true());
    return true;
}

static bool close_map(Reader *reader, const Element *element, json_t *parent)
{
    if (!json_object_get(element->json, "layers"))
        json_object_set_new(element->json, "layers", json_array());
    return close_member(reader, element, parent);
}

static bool close_text(Reader *reader, const Element *element, json_t *parent)
{
    json_object_set_new(element->json, "text", json_string(reader->text));
    return close_member(reader, element, parent);
}

static bool close_image(Reader *reader, const Element *element, json_t *parent)
{
    (void)reader;
    copy_member(parent, "image", element->json, "source");
    copy_member(parent, "imagewidth", element->json, "width");
    copy_member(parent, "imageheight", element->json, "height");
    const char *colour = tiled_text(element->json, "trans");
    if (*colour)
        json_object_set_new(parent, "transparentcolor",
                            json_sprintf("#%s", colour + (*colour == '#')));
    return true;
}

/* The value of a class property is an object of its members' values. */
static json_t *class_value(const json_t *members)
{
    json_t *value = json_object();
    for (size_t i = 0; i < json_array_size(members); i++) {
        const json_t *member = json_array_get(members, i);
        copy_member(value, tiled_text(member, "name"), member, "value");
    }
    return value;
}

static bool close_property(Reader *reader, const Element *element, json_t *parent)
{
    json_t *property = element->json;
    const char *type = tiled_text(property, "type");
    /* Text of several lines is the element's content. */
    const char *text =
        json_object_get(property, "value") ? tiled_text(property, "value") : reader->text;
    json_t *value = NULL;
    if (strcmp(type, "class") == 0)
        value = class_value(json_object_get(property, "properties"));
    else if (is_among(type, "int float object"))
        value = number_from(text);
    else
        value = strcmp(type, "bool") == 0 ? switch_from(text) : json_string(text);
    json_object_set_new(property, "value", value);
    json_object_del(property, "properties");
    if (!*type)
        json_object_set_new(property, "type", json_string("string"));
    return close_item(reader, element, parent);
}

static bool read_number(const char **text, double *number)
{
    char *end = NULL;
    *number = strtod(*text, &end);
    const bool read = end != *text && *number - *number == 0;
    *text = end + strspn(end, spaces);
    return read;
}

static bool close_points(Reader *reader, const Element *element, json_t *parent)
{
    json_t *points = json_array();
    json_object_set_new(parent, element->rule->member, points);
    const MapSize size = {2, 1, OBJECT_BYTES + 2 * MEMBER_BYTES};
    for (const char *at = tiled_text(element->json, "points"); *at;) {
        double x = 0;
        double y = 0;
        if (!read_number(&at, &x) || *at++ != ',' || !read_number(&at, &y))
            return error_set(reader->error, "the points of a %s are not pairs of numbers",
                             element->rule->name);
        if (!map_size_add(reader->total, size, reader->error))
            return false;
        json_array_append_new(points, json_pack("{sfsf}", "x", x, "y", y));
    }
    return true;
}

/* Reading stops at what is no number. The list is then too short, which is an error only if the
 * layer is needed. */
static bool read_csv(Reader *reader, json_t *owner)
{
    MapSize size = {0};
    for (size_t i = 0; i < reader->text_size; i++)
        size.values += reader->text[i] == ',';
    size.memory = (uint64_t)size.values * NUMBER_BYTES;
    if (!map_size_add(reader->total, size, reader->error))
        return false;
    json_t *cells = json_array();
    json_object_set_new(owner, "data", cells);
    double gid = 0;
    for (const char *at = reader->text; read_number(&at, &gid); at++) {
        json_array_append_new(cells, json_real(gid));
        if (*at != ',')
            break;
    }
    return true;
}

/* Gives `owner` the cells that are the text of the element, if they are written as text. */
static bool read_cells(Reader *reader, const json_t *data, json_t *owner)
{
    const char *encoding = tiled_text(data, "encoding");
    if (strcmp(encoding, "csv") == 0)
        return read_csv(reader, owner);
    if (strcmp(encoding, "base64") == 0)
        json_object_set_new(owner, "data", json_string(reader->text));
    return true;
}

static bool close_chunk(Reader *reader, const Element *element, json_t *parent)
{
    return read_cells(reader, parent, element->json) && close_item(reader, element, parent);
}

static bool close_data(Reader *reader, const Element *element, json_t *parent)
{
    copy_member(parent, "encoding", element->json, "encoding");
    copy_member(parent, "compression", element->json, "compression");
    copy_member(parent, "data", element->json, "data");
    if (json_is_true(json_object_get(reader->open[1].json, "infinite")) &&
        !json_object_get(element->json, "chunks"))
        json_object_set_new(parent, "chunks", json_array());
    copy_member(parent, "chunks", element->json, "chunks");
    return json_object_get(parent, "chunks") || read_cells(reader, element->json, parent);
}

/* A cell that is an element of its own. */
static bool close_cell(Reader *reader, const Element *element, json_t *parent)
{
    if (!json_object_get(element->json, "gid"))
        json_object_set_new(element->json, "gid", json_real(0));
    /* Only its number is kept. */
    reader->total->containers--;
    reader->total->memory -= OBJECT_BYTES - NUMBER_BYTES;
    return append_to(parent, "data", json_object_get(element->json, "gid"));
}

static const Rule rules[] = {
    {"data chunk", "tile", close_cell, "data", NULL},
    {"objectgroup", "object", close_item, "objects", NULL},
    {"properties", "property", close_property, "properties", NULL},
    {"map tileset tile layer objectgroup imagelayer group object property", "properties",
     close_list, "properties", NULL},
    {"object", "polygon", close_points, "polygon", NULL},
    {"object", "polyline", close_points, "polyline", NULL},
    {"object", "ellipse", close_flag, "ellipse", NULL},
    {"object", "capsule", close_flag, "capsule", NULL},
    {"object", "point", close_flag, "point", NULL},
    {"object", "text", close_text, "text", NULL},
    {"/", "map", close_map, "root", "map"},
    {"/", "tileset", close_member, "root", "tileset"},
    {"/", "template", close_member, "root", "template"},
    {"template", "tileset", close_member, "tileset", NULL},
    {"template", "object", close_member, "object", NULL},
    {"map", "tileset", close_item, "tilesets", NULL},
    {"map group", "layer", close_item, "layers", "tilelayer"},
    {"map group", "objectgroup", close_item, "layers", "objectgroup"},
    {"map group", "imagelayer", close_item, "layers", "imagelayer"},
    {"map group", "group", close_item, "layers", "group"},
    {"layer", "data", close_data, "data", NULL},
    {"data", "chunk", close_chunk, "chunks", NULL},
    {"tileset tile imagelayer", "image", close_image, "image", NULL},
    {"tileset", "tileoffset", close_member, "tileoffset", NULL},
    {"tileset", "tile", close_item, "tiles", NULL},
    {"tile", "objectgroup", close_member, "objectgroup", "objectgroup"},
    {"tile", "animation", close_list, "animation", NULL},
    {"animation", "frame", close_item, "animation", NULL},
};

static const Rule *rule_for(const Rule *parent, const char *name)
{
    for (size_t i = 0; parent && i < COUNT_OF(rules); i++)
        if (strcmp(rules[i].name, name) == 0 && is_among(parent->name, rules[i].parents))
            return &rules[i];
    return NULL;
}

static void stop(Reader *reader)
{
    error_within(reader->error, "line %lu",
                 (unsigned long)XML_GetCurrentLineNumber(reader->parser));
    reader->failed = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static bool open_element(Reader *reader, const char *name, const char **attributes)
{
    if (reader->depth == DEPTH_MAX)
        return error_set(reader->error, "it nests too deeply: layers can nest at most %d deep",
                         MAP_NESTING_MAX);
    const Rule *rule = rule_for(reader->open[reader->depth].rule, name);
    if (!rule && reader->depth == 0)
        return error_set(reader->error, "it is XML, but not a file of Tiled's");
    json_t *json = rule ? json_object() : NULL;
    reader->open[++reader->depth] = (Element){rule, json};
    if (!rule)
        return true;
    for (; *attributes; attributes += 2) {
        const MapSize member = {1, 0, MEMBER_BYTES + strlen(attributes[1])};
        if (!map_size_add(reader->total, member, reader->error))
            return false;
        json_object_set_new(json, attributes[0], attribute_from(attributes[0], attributes[1]));
    }
    if (rule->type)
        json_object_set_new(json, "type", json_string(rule->type));
    return map_size_add(reader->total, (MapSize){1, 1, OBJECT_BYTES}, reader->error);
}

static void on_start(void *context, const char *name, const char **attributes)
{
    Reader *reader = context;
    reader->text_size = 0;
    if (!reader->failed && !open_element(reader, name, attributes))
        stop(reader);
}

static void on_text(void *context, const char *text, int size)
{
    Reader *reader = context;
    reader->text =
        reserve(reader->text, &reader->text_capacity, reader->text_size + (size_t)size + 1, 1);
    memcpy(reader->text + reader->text_size, text, (size_t)size);
    reader->text_size += (size_t)size;
}

static void on_end(void *context, const char *name)
{
    (void)name;
    Reader *reader = context;
    if (reader->failed)
        return;
    reader->text[reader->text_size] = '\0';
    const Element element = reader->open[reader->depth--];
    if (element.rule && !element.rule->close(reader, &element, reader->open[reader->depth].json))
        stop(reader);
    json_decref(element.json);
    reader->text_size = 0;
}

/* Old maps name a DTD, which is never fetched. Entities could only be declared in the file. */
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    Reader *reader = context;
    if (has_declarations) {
        error_set(reader->error, "XML entities and other declarations are not allowed: remove "
                                 "the DOCTYPE");
        stop(reader);
    }
}

/* Expat calls a byte of another encoding an invalid token, as it does bad syntax. */
static bool stopped_at_foreign_byte(XML_Parser parser, const char *text, size_t size)
{
    const size_t at = (size_t)XML_GetCurrentByteIndex(parser);
    if (at >= size || (unsigned char)text[at] < 0x80)
        return false;
    json_t *rest = json_stringn(text + at, size - at);
    const bool is_utf8 = rest != NULL;
    json_decref(rest);
    return !is_utf8;
}

static void explain_failure(XML_Parser parser, const char *text, size_t size, Error *error)
{
    const unsigned long line = (unsigned long)XML_GetCurrentLineNumber(parser);
    const enum XML_Error code = XML_GetErrorCode(parser);
    if (code == XML_ERROR_UNKNOWN_ENCODING)
        error_set(error,
                  "line %lu names an encoding that cannot be read: save the file as UTF-8, with "
                  "encoding=\"UTF-8\"",
                  line);
    else if (stopped_at_foreign_byte(parser, text, size))
        error_set(error, "line %lu is not UTF-8: save the file as UTF-8", line);
    else
        error_set(error, "line %lu is not XML (%s): save it again in Tiled", line,
                  XML_ErrorString(code));
}

json_t *tmx_parse(const char *text, size_t size, MapSize *total, Error *error)
{
    static const Rule top = {.name = "/"};
    Reader reader = {.parser = XML_ParserCreate(NULL), .total = total, .error = error};
    if (!reader.parser) {
        error_set(error, "there is not enough memory to read it");
        return NULL;
    }
    reader.open[0] = (Element){&top, json_object()};
    reader.text = reserve(NULL, &reader.text_capacity, 1, 1);
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    json_t *root = NULL;
    if (XML_Parse(reader.parser, text, (int)size, XML_TRUE) == XML_STATUS_OK)
        root = json_incref(json_object_get(reader.open[0].json, "root"));
    else if (!reader.failed)
        explain_failure(reader.parser, text, size, error);
    for (int i = 0; i <= reader.depth; i++)
        json_decref(reader.open[i].json);
    free(reader.text);
    XML_ParserFree(reader.parser);
    return root;
}
