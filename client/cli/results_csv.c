#include "client/cli/results_csv.h"

#include "shared/base/memory.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>
#include <time.h>

typedef enum {
    CELL_PLAIN,
    CELL_NAME, /* somebody chose it, so it may look like anything */
    CELL_DATE,
} CellKind;

static const struct {
    const char *key;
    CellKind kind;
} columns[] = {
    {"id", CELL_PLAIN},          {"room", CELL_NAME},
    {"course", CELL_NAME},       {"name", CELL_NAME},
    {"driver", CELL_PLAIN},      {"finished", CELL_PLAIN},
    {"ending", CELL_PLAIN},      {"time_ms", CELL_PLAIN},
    {"clock_ms", CELL_PLAIN},    {"stage", CELL_PLAIN},
    {"penalty_ms", CELL_PLAIN},  {"scuffs", CELL_PLAIN},
    {"strikes", CELL_PLAIN},     {"peak_swing_deg", CELL_PLAIN},
    {"effort", CELL_PLAIN},      {"started", CELL_DATE},
    {"date", CELL_DATE},         {"heat", CELL_PLAIN},
    {"replay", CELL_PLAIN},      {"key", CELL_PLAIN},
    {"course_hash", CELL_PLAIN}, {"cup", CELL_PLAIN},
    {"place", CELL_PLAIN},       {"points", CELL_PLAIN},
    {"cup_place", CELL_PLAIN},   {"cup_points", CELL_PLAIN},
};

static const char *const box_columns[] = {"seated",         "time_ms",    "offset", "sideways",
                                          "descent",        "penalty_ms", "scuffs", "strikes",
                                          "peak_swing_deg", "effort"};

static bool looks_like_formula(const char *text)
{
    return text[0] && strchr("=+-@\t\r", text[0]);
}

/* As in "Mar 3" and "may-12", but not "Maya 3". */
static bool looks_like_date(const char *text)
{
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    const size_t word = strcspn(text, " -/.,0123456789");
    for (size_t i = 0; word >= 3 && i < COUNT_OF(months); i++)
        if (strncasecmp(text, months[i], word) == 0)
            return strpbrk(text, "0123456789") != NULL;
    return false;
}

/* Whether a spreadsheet might read it as a formula, a number, a date or a truth value. */
static bool looks_like_value(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    /* U+FF00 to U+FF20 are the wide digits and signs, and U+00A0 to U+00BF and U+2080 to U+20BF
     * hold the currencies. */
    const bool sign = (bytes[0] == 0xef && bytes[1] == 0xbc && bytes[2] <= 0xa0) ||
                      bytes[0] == 0xc2 || (bytes[0] == 0xe2 && bytes[1] == 0x82);
    return sign || (bytes[0] < 0x80 && !isalpha(bytes[0])) || looks_like_date(text) ||
           strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0;
}

/* Quotes do not stop a spreadsheet from interpreting a cell, but a leading apostrophe does. */
static void write_text(FILE *file, const char *text, CellKind kind)
{
    const bool guarded = kind == CELL_NAME ? looks_like_value(text) : looks_like_formula(text);
    fputs(guarded ? "\"'" : "\"", file);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', file);
        fputc(*text, file);
    }
    fputc('"', file);
}

static void write_date(FILE *file, time_t seconds)
{
    struct tm parts;
    char date[32];
    if (gmtime_r(&seconds, &parts) && strftime(date, sizeof date, "%F %T", &parts))
        fputs(date, file);
}

static void write_cell(FILE *file, const json_t *value, CellKind kind)
{
    if (json_is_string(value))
        write_text(file, json_string_value(value), kind);
    else if (json_is_integer(value) && kind == CELL_DATE)
        write_date(file, (time_t)json_integer_value(value));
    else if (json_is_integer(value))
        fprintf(file, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        fprintf(file, "%.4f", json_real_value(value));
    else if (json_is_boolean(value))
        fputs(json_is_true(value) ? "true" : "false", file);
}

static void write_header(FILE *file, size_t box_count)
{
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        fprintf(file, "%s%s", i > 0 ? "," : "", columns[i].key);
    for (size_t box = 0; box < box_count; box++)
        for (size_t i = 0; i < COUNT_OF(box_columns); i++)
            fprintf(file, ",box%zu_%s", box + 1, box_columns[i]);
    fputc('\n', file);
}

static void write_row(FILE *file, const json_t *result, size_t box_count)
{
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        if (i > 0)
            fputc(',', file);
        write_cell(file, json_object_get(result, columns[i].key), columns[i].kind);
    }
    for (size_t box = 0; box < box_count; box++) {
        const json_t *figures = json_array_get(json_object_get(result, "boxes"), box);
        for (size_t i = 0; i < COUNT_OF(box_columns); i++) {
            fputc(',', file);
            write_cell(file, json_object_get(figures, box_columns[i]), CELL_PLAIN);
        }
    }
    fputc('\n', file);
}

void results_csv_write(FILE *file, const json_t *results)
{
    size_t box_count = 0;
    for (size_t i = 0; i < json_array_size(results); i++) {
        const size_t count = json_array_size(json_object_get(json_array_get(results, i), "boxes"));
        box_count = count > box_count ? count : box_count;
    }
    write_header(file, box_count);
    for (size_t i = 0; i < json_array_size(results); i++)
        write_row(file, json_array_get(results, i), box_count);
}
