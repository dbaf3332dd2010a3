#include "client/cli/commands/commands.h"
#include "client/cli/course_proof.h"
#include "client/cli/output.h"
#include "client/cli/report/course_svg.h"
#include "client/cli/route_search.h"
#include "client/game/course_info.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/course/generator/generator.h"
#include "shared/course/tick_cost.h"
#include "shared/replay/input_script.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* Measured from its first corner, which keeps the digits of a shape far from the origin. */
static double shape_area(const Shape *shape)
{
    const Corner *corners = shape->corners;
    double doubled = 0;
    for (uint32_t i = 2; i < shape->corner_count; i++)
        doubled += vec_cross(vec_sub(corners[i - 1].pos, corners[0].pos),
                             vec_sub(corners[i].pos, corners[0].pos));
    return doubled / 2;
}

static void print_credit(const char *key, const char *text)
{
    if (!*text)
        return;
    json_t *value = json_string(text);
    printf(", \"%s\": ", key);
    json_dumpf(value, stdout, JSON_ENCODE_ANY);
    json_decref(value);
}

static void print_summary(const Course *course, const CourseProof *proof)
{
    const Geometry *geometry = &course->level.geometry;
    uint32_t solids = 0;
    uint32_t anchors = 0;
    double area = 0;
    for (uint32_t i = 0; i < geometry->shape_count; i++) {
        const Shape *shape = &geometry->shapes[i];
        anchors += shape->role == ROLE_ANCHOR;
        if (ROLES_BLOCKING >> shape->role & 1) {
            solids++;
            area += shape_area(shape);
        }
    }
    char hash[COURSE_HASH_TEXT_SIZE];
    printf("{\"hash\": \"%s\", \"solids\": %u, \"solid_area\": %.12g, \"anchors\": %u, "
           "\"checkpoints\": %u",
           course_hash_text(hash, course->hash), solids, area, anchors, geometry->checkpoint_count);
    if (level_seats(&course->level) > 1)
        printf(", \"seats\": %d", level_seats(&course->level));
    print_credit("author", course->credits.author);
    print_credit("licence", course->credits.licence);
    if (course->art.size > 0)
        printf(", \"art_bytes\": %zu", course->art.size);
    if (proof)
        course_proof_print(proof);
    puts("}");
}

/* A course that cannot be solved is still drawn: the picture shows where the trouble is. */
static void draw(FILE *file, const Course *course, double seconds)
{
    const Level *level = &course->level;
    Route route;
    Error why;
    char caption[96];
    char time[TIME_TEXT_SIZE];
    if (kept_routes_find(course, SKILL_ACE, &route) ||
        route_attempt(course, SKILL_ACE, seconds, &route, &why)) {
        text_format(caption, sizeof caption, "%s kit · par %s", kit_name(level->kit),
                    text_time(time, route.progress.time_ms));
    } else {
        text_format(caption, sizeof caption, "%s kit · unsolved", kit_name(level->kit));
        fprintf(stderr, "warning: %s\n", why.text);
    }
    const CourseSvg picture = {level, course_info_title(course), caption,
                               path_follow(&route.track, level, route.progress.ticks)};
    course_svg_write(file, &picture);
    free(picture.path.points);
    input_track_destroy(&route.track);
}

static bool write_picture(const char *path, const Course *course, double seconds, Error *error)
{
    FILE *file = output_open(path, "the picture", error);
    if (!file)
        return false;
    draw(file, course, seconds);
    return output_close(file, path, "the picture", error);
}

static bool prove(const Course *course, const char *script, double seconds, CourseProof *proof,
                  Error *error)
{
    InputTrack track = {0};
    const bool done =
        (!script || script_load(script, kit_game(course->level.kit), &track, error)) &&
        course_prove(course, script ? &track : NULL, seconds, proof, error);
    input_track_destroy(&track);
    return done;
}

static int generate(int argc, char **argv)
{
    const char *given = NULL;
    uint32_t seed = 0;
    const Option options[] = {
        {"seed", "N", "which course; that of a day has its date, as 20270309", .text = &given},
        {0}};
    const char *summary = "Prints a generated race course as a Tiled JSON map.";
    const Usage usage = {PROGRAM " course generate", "--seed N", summary, 0, 0, options};
    options_parse(&usage, argc, argv);
    Error error;
    if (!given)
        options_refuse(&usage, "which course? Give --seed N");
    if (!option_assign(&(Option){"seed", .whole = &seed, .max = UINT32_MAX}, given, &error))
        options_refuse(&usage, "%s", error.text);
    char *map = generator_write_map(seed);
    puts(map);
    free(map);
    return EXIT_SUCCESS;
}

int command_course(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "generate") == 0)
        return generate(argc - 1, argv + 1);
    const char *svg = NULL;
    const char *script = NULL;
    bool proves = false;
    double seconds = SEARCH_SECONDS;
    const Option options[] = {
        {"svg", "OUT", "also solve it, and draw the course and its route", .text = &svg},
        {"prove", NULL, "also look for unreachable checkpoints, respawn traps and shortcuts",
         .flag = &proves},
        {"route", "SCRIPT", "with --prove: take these inputs in place of the solver's",
         .text = &script},
        route_time_limit_option(&seconds),
        heavy_courses_option(),
        {0}};
    const char *summary = "Checks a Tiled map or a built-in course, and prints what it holds.\n"
                          "\"course generate --seed N\" prints a new map.";
    const Usage usage = {PROGRAM " course", "check FILE", summary, 2, 2, options};
    const StringList operands = options_parse(&usage, argc, argv);
    if (strcmp(operands.items[0], "check") != 0)
        options_refuse(&usage, "unknown action \"%s\": expected check or generate",
                       operands.items[0]);
    if (output_would_overwrite(svg, operands.items[1]))
        options_refuse(&usage, "--svg %s would overwrite the course", svg);
    if (script && !proves)
        options_refuse(&usage, "--route needs --prove");

    Error error;
    Course *course = catalogue_open(operands.items[1], &error);
    if (!course)
        return error_report(PROGRAM, &error);
    warnings_print(&course->warnings);
    if (course->level.task.drawn && !proves)
        course_prove_task(course);
    CourseProof proof;
    const bool done = (!svg || write_picture(svg, course, seconds, &error)) &&
                      (!proves || prove(course, script, seconds, &proof, &error));
    if (done)
        print_summary(course, proves ? &proof : NULL);
    course_release(course);
    return done ? EXIT_SUCCESS : error_report(PROGRAM, &error);
}
