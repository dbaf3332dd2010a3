#include "shared/replay/input_script.h"

#include "shared/base/text.h"
#include "shared/platform/text_file.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

typedef enum { CONTROL_MOVE, CONTROL_REEL, CONTROL_BUTTON, CONTROL_AIM } ControlKind;

typedef struct {
    const char *name; /* NULL ends a table */
    ControlKind kind;
    Button button;
    bool alias; /* another name for an earlier control, which is read but not written */
} Control;

static const Control race_controls[] = {
    {"move_x", CONTROL_MOVE, 0, false},
    {"reel", CONTROL_REEL, 0, false},
    {"grapple", CONTROL_BUTTON, BUTTON_GRAPPLE, false},
    {"jump", CONTROL_BUTTON, BUTTON_JUMP, false},
    {"shoot", CONTROL_BUTTON, BUTTON_SHOOT, false},
    {"climb", CONTROL_BUTTON, BUTTON_CLIMB, false},
    {"tie", CONTROL_BUTTON, BUTTON_TIE, false},
    {"respawn", CONTROL_BUTTON, BUTTON_RESPAWN, false},
    {"aim", CONTROL_AIM, BUTTON_AIM, false},
    {"brace", CONTROL_BUTTON, BUTTON_CLIMB, true},
    {0},
};

static const Control crane_controls[] = {
    {"trolley", CONTROL_MOVE, 0, false}, {"hoist", CONTROL_REEL, 0, false}, {0}};

static const Control *const controls[GAME_COUNT] = {
    [GAME_RACE] = race_controls, [GAME_CRANE] = crane_controls};

static bool is_within(const json_t *value, double low, double high)
{
    return json_is_number(value) && json_number_value(value) >= low &&
           json_number_value(value) <= high;
}

static bool is_whole_up_to(const json_t *value, double high)
{
    return is_within(value, 0, high) && json_number_value(value) == floor(json_number_value(value));
}

static bool refuse_value(const char *key, const json_t *value, const char *wanted, Error *error)
{
    char *spelling = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    error_set(error, "\"%s\" is %.40s, but must be %s", key, spelling ? spelling : "wrong", wanted);
    free(spelling);
    return false;
}

static bool read_control(const Control *control, const json_t *value, Input *input, Error *error)
{
    const double number = json_number_value(value);
    if (control->kind == CONTROL_BUTTON) {
        if (!json_is_boolean(value) && !is_whole_up_to(value, 1))
            return refuse_value(control->name, value, "true or false", error);
        if (json_is_true(value) || number == 1)
            input->buttons |= (uint8_t)control->button;
    } else if (control->kind == CONTROL_AIM) {
        if (!is_within(value, -1e6, 1e6))
            return refuse_value(control->name, value, "degrees, from -1000000 to 1000000", error);
        input_aim_at(input, number);
    } else {
        if (!is_within(value, -1, 1))
            return refuse_value(control->name, value, "a number from -1 to 1", error);
        *(control->kind == CONTROL_MOVE ? &input->move : &input->reel) = axis_from(number);
    }
    return true;
}

static bool read_tick(const json_t *value, ScriptLine *line, Error *error)
{
    if (!is_whole_up_to(value, UINT32_MAX))
        return refuse_value("tick", value, "a whole number from 0 to 4294967295", error);
    line->has_tick = true;
    line->tick = (uint32_t)json_number_value(value);
    return true;
}

static bool read_seat(const json_t *value, ScriptLine *line, Error *error)
{
    if (!is_whole_up_to(value, SEATS_MAX - 1))
        return refuse_value("seat", value, "a whole number from 0 to 3", error);
    line->seat = (int)json_number_value(value);
    return true;
}

static bool refuse_key(const char *key, GameKind game, Error *error)
{
    char known[128] = "tick";
    for (const Control *control = controls[game]; control->name; control++)
        text_append(known, sizeof known, ", ", control->name);
    text_append(known, sizeof known, ", ", "seat");
    return error_set(error, "unknown key \"%.40s\"; the keys are: %s", key, known);
}

static bool read_member(const char *key, const json_t *value, GameKind game, ScriptLine *line,
                        Error *error)
{
    if (strcmp(key, "tick") == 0)
        return json_is_null(value) || read_tick(value, line, error);
    if (strcmp(key, "seat") == 0)
        return json_is_null(value) || read_seat(value, line, error);
    for (const Control *control = controls[game]; control->name; control++)
        if (strcmp(key, control->name) == 0)
            return json_is_null(value) || read_control(control, value, &line->input, error);
    return refuse_key(key, game, error);
}

bool script_parse_line(const char *text, size_t size, GameKind game, ScriptLine *line, Error *error)
{
    static const char advice[] = "write one object a line, like {\"tick\": 0}";
    *line = (ScriptLine){0};
    if (size > SCRIPT_LINE_MAX)
        return error_set(error, "it is longer than %d bytes: %s", SCRIPT_LINE_MAX, advice);
    /* A controller's output can begin with one, and so can each of several joined files. */
    static const char byte_order_mark[] = "\ufeff";
    const size_t mark_size = sizeof byte_order_mark - 1;
    if (size >= mark_size && memcmp(text, byte_order_mark, mark_size) == 0) {
        text += mark_size;
        size -= mark_size;
    }
    json_error_t problem;
    json_t *object = json_loadb(text, size, JSON_REJECT_DUPLICATES, &problem);
    if (!object)
        return error_set(error, "bad JSON (%s): %s", problem.text, advice);
    bool read = json_is_object(object) || error_set(error, "it is a list: %s", advice);
    for (void *at = json_object_iter(object); read && at; at = json_object_iter_next(object, at))
        read = read_member(json_object_iter_key(at), json_object_iter_value(at), game, line, error);
    json_decref(object);
    return read;
}

static bool check_follows(const ScriptLine *line, const ScriptLine *previous, Error *error)
{
    if (!line->has_tick)
        return error_set(error, "no \"tick\": say from which tick this input holds");
    if (previous->has_tick && line->tick <= previous->tick)
        return error_set(error, "tick %u comes after tick %u: ticks must rise from line to line",
                         line->tick, previous->tick);
    return true;
}

/* Leaves `number` at the line that failed, or past the last. */
static bool read_seats(const char *text, GameKind game, InputTrack tracks[SEATS_MAX],
                       size_t *number, Error *error)
{
    ScriptLine previous[SEATS_MAX] = {0};
    for (*number = 1; *text; ++*number) {
        text += strspn(text, " \t");
        const size_t size = strcspn(text, "\r\n");
        if (size > 0) {
            ScriptLine line;
            if (!script_parse_line(text, size, game, &line, error) ||
                !check_follows(&line, &previous[line.seat], error))
                return false;
            RunInput input = {0};
            input.seats[line.seat] = line.input;
            input_track_set(&tracks[line.seat], line.tick, input);
            previous[line.seat] = line;
        }
        text += size;
        text += *text == '\r';
        text += *text == '\n';
    }
    return true;
}

static bool read_lines(const char *text, GameKind game, InputTrack *track, size_t *number,
                       Error *error)
{
    InputTrack tracks[SEATS_MAX] = {0};
    const bool read = read_seats(text, game, tracks, number, error);
    *track = input_track_merge(tracks);
    for (int seat = 0; seat < SEATS_MAX; seat++)
        input_track_destroy(&tracks[seat]);
    return read;
}

bool script_parse(const char *text, GameKind game, InputTrack *track, Error *error)
{
    size_t line = 0;
    if (read_lines(text, game, track, &line, error))
        return true;
    input_track_destroy(track);
    return error_within(error, "line %zu", line);
}

static const char *name_of(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

/* Returns the game whose reading got farthest. */
static GameKind read_for_each_game(const char *text, const char *path, Script *script)
{
    GameKind best = GAME_RACE;
    size_t farthest = 0;
    for (GameKind game = 0; game < GAME_COUNT; game++) {
        InputTrack track = {0};
        size_t line = 0;
        script->suits[game] = read_lines(text, game, &track, &line, &script->objections[game]);
        error_within(&script->objections[game], "%s: line %zu", name_of(path), line);
        if (line > farthest) {
            best = game;
            farthest = line;
        }
        if (script->suits[game] && !script->track.changes)
            script->track = track;
        else
            input_track_destroy(&track);
    }
    return best;
}

static bool load(const char *path, Script *script, GameKind *likeliest, Error *error)
{
    *script = (Script){0};
    TextFile file;
    const bool read = text_file_await(path, SCRIPT_MEBIBYTES_MAX, &file, error);
    if (read)
        *likeliest = read_for_each_game(file.text, path, script);
    free(file.text);
    return read || error_within(error, "%s", name_of(path));
}

bool script_suits(const Script *script, GameKind game, Error *error)
{
    if (!script->suits[game])
        *error = script->objections[game];
    return script->suits[game];
}

bool script_check_seats(const InputTrack *track, const Level *level, Error *error)
{
    const int last = input_track_seats(track) - 1;
    const int seats = level_seats(level);
    if (last < seats)
        return true;
    if (seats == 1)
        return error_set(error, "the script plays seat %d, but the course is for one player", last);
    return error_set(error, "the script plays seat %d, but the course has only seats 0 to %d", last,
                     seats - 1);
}

bool script_load_any(const char *path, Script *script, Error *error)
{
    GameKind likeliest = GAME_RACE;
    return load(path, script, &likeliest, error) && script_suits(script, likeliest, error);
}

bool script_load(const char *path, GameKind game, InputTrack *track, Error *error)
{
    Script script;
    GameKind likeliest = GAME_RACE;
    const bool loaded =
        load(path, &script, &likeliest, error) && script_suits(&script, game, error);
    if (!loaded)
        input_track_destroy(&script.track);
    *track = script.track;
    return loaded;
}

/* Four digits tell every step of an axis apart, and five every step of the aim. */
static void write_control(FILE *out, const Control *control, Input input)
{
    if (control->kind == CONTROL_MOVE && input.move != 0)
        fprintf(out, ", \"%s\": %.4g", control->name, axis_value(input.move));
    else if (control->kind == CONTROL_REEL && input.reel != 0)
        fprintf(out, ", \"%s\": %.4g", control->name, axis_value(input.reel));
    else if (control->kind == CONTROL_AIM && (input.buttons & control->button))
        fprintf(out, ", \"%s\": %.5g", control->name, input_aim_degrees(input));
    else if (input.buttons & control->button)
        fprintf(out, ", \"%s\": true", control->name);
}

static void write_line(FILE *out, GameKind game, uint32_t tick, int seat, Input input)
{
    fprintf(out, "{\"tick\": %u", tick);
    if (seat > 0)
        fprintf(out, ", \"seat\": %d", seat);
    for (const Control *control = controls[game]; control->name; control++)
        if (!control->alias)
            write_control(out, control, input);
    fputs("}\n", out);
}

void script_write(FILE *out, GameKind game, const InputTrack *track)
{
    RunInput before = {0};
    for (size_t i = 0; i < track->count; i++) {
        const InputChange *change = &track->changes[i];
        for (int seat = 0; seat < SEATS_MAX; seat++)
            if (!input_equal(before.seats[seat], change->input.seats[seat]))
                write_line(out, game, change->tick, seat, change->input.seats[seat]);
        before = change->input;
    }
}
