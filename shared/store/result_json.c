#include "shared/store/result_json.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static void set(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value ? value : json_null());
}

static json_t *unless_zero(int64_t number)
{
    return number != 0 ? json_integer(number) : NULL;
}

/* To a ten-thousandth, so that rounding's dust does not show as "1e-17". */
static json_t *figure(double value)
{
    return json_real(round(value * 1e4) / 1e4 + 0.0);
}

static void set_figures(json_t *object, const DebriefFigures *figures)
{
    set(object, "penalty_ms", json_integer(figures->penalty_ms));
    set(object, "scuffs", json_integer(figures->scuffs));
    set(object, "strikes", json_integer(figures->strikes));
    set(object, "peak_swing_deg", figure(figures->peak_swing * 180 / M_PI));
    set(object, "effort", figure(figures->effort));
}

static json_t *box_json(const BoxDebrief *box)
{
    json_t *object = json_object();
    set(object, "seated", json_boolean(box->seated));
    set(object, "time_ms", json_integer(box->figures.time_ms));
    set(object, "offset", box->seated ? figure(box->landing.offset) : NULL);
    set(object, "sideways", box->seated ? figure(box->landing.sideways) : NULL);
    set(object, "descent", box->seated ? figure(box->landing.descent) : NULL);
    set_figures(object, &box->figures);
    return object;
}

static void set_grading(json_t *object, const CraneDebrief *debrief)
{
    set_figures(object, &debrief->total);
    json_t *boxes = json_array();
    for (uint32_t i = 0; i < debrief->box_count; i++)
        json_array_append_new(boxes, i <= debrief->progress.stage ? box_json(&debrief->boxes[i])
                                                                  : json_null());
    set(object, "boxes", boxes);
}

static json_t *members_json(const StoredResult *result)
{
    json_t *members = json_array();
    for (int seat = 0; seat < result->player_count; seat++) {
        const ResultPlayer *player = &result->players[seat];
        char key[KEY_TEXT_SIZE];
        json_array_append_new(members, json_pack("{ss ss ss}", "name", player->name, "driver",
                                                 driver_names[player->driver], "key",
                                                 key_text(key, player->key)));
    }
    return members;
}

json_t *result_json(const StoredResult *result, const char *replay, const CraneDebrief *debrief)
{
    Author authors[SEATS_MAX] = {0};
    for (int seat = 0; seat < result->player_count; seat++)
        authors[seat] = result_author(result, seat);
    char names[AUTHORS_TEXT_SIZE];
    char course[COURSE_HASH_TEXT_SIZE];
    char key[KEY_TEXT_SIZE];
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, result->hash);
    const bool finished = result->ending == ENDING_FINISHED;
    json_t *object = json_object();
    set(object, "id", json_integer(result->id));
    set(object, "room", json_string(result->room));
    set(object, "course", json_string(result->course_name));
    set(object, "name", json_string(authors_text(names, authors, result->player_count)));
    set(object, "driver", json_string(driver_names[result_driver(result)]));
    set(object, "finished", json_boolean(finished));
    set(object, "ending", json_string(ending_names[result->ending]));
    set(object, "time_ms", finished ? json_integer(result->time_ms) : NULL);
    set(object, "clock_ms", json_integer(result->time_ms));
    set(object, "stage", json_integer(result->stage));
    set(object, "started", json_integer(result->started));
    set(object, "date", json_integer(result->date));
    set(object, "cup", unless_zero(result->cup));
    set(object, "heat", unless_zero(result->heat));
    if (result->place != 0) {
        set(object, "place", json_integer(result->place));
        set(object, "points", json_integer(result->points));
    }
    set(object, "replay", replay ? json_string(replay) : NULL);
    set(object, "ticks", json_integer(result->ticks));
    set(object, "hash", json_string(hash));
    set(object, "key", json_string(key_text(key, result->players[0].key)));
    set(object, "course_hash", json_string(course_hash_text(course, result->course)));
    if (result->player_count > 1)
        set(object, "members", members_json(result));
    if (debrief)
        set_grading(object, debrief);
    return object;
}
