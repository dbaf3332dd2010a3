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
    set(object, "name", json_string(result_names(names, result)));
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
    if (result->entrants != 0) {
        set(object, "place", unless_zero(result->place));
        set(object, "points", json_integer(result->points));
        set(object, "entrants", json_integer(result->entrants));
        set(object, "cup_size", json_integer(result->cup_size));
        set(object, "cup_place", unless_zero(result->cup_place));
        set(object, "cup_points", json_integer(result->cup_points));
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

json_t *result_site_json(const StoredResult *result, const char *site)
{
    json_t *object = result_json(result, NULL, NULL);
    char name[DIGEST_NAME_SIZE];
    if (result->has_replay)
        set(object, "replay",
            json_sprintf("%sreplays/%s", site, replay_digest_name(name, result->replay)));
    return object;
}

json_t *heat_json(const StoredResult *leader)
{
    char names[AUTHORS_TEXT_SIZE], course[COURSE_HASH_TEXT_SIZE];
    const bool won = leader->ending == ENDING_FINISHED;
    json_t *object = json_object();
    set(object, "room", json_string(leader->room));
    set(object, "cup", json_integer(leader->cup));
    set(object, "heat", json_integer(leader->heat));
    set(object, "cup_size", json_integer(leader->cup_size));
    set(object, "course", json_string(leader->course_name));
    set(object, "course_hash", json_string(course_hash_text(course, leader->course)));
    set(object, "started", json_integer(leader->started));
    set(object, "entrants", json_integer(leader->entrants));
    set(object, "winner", won ? json_string(result_names(names, leader)) : NULL);
    set(object, "time_ms", won ? json_integer(leader->time_ms) : NULL);
    return object;
}

/* `winner` may be NULL. */
static json_t *cup_summary(const StoredResult *latest, const StoredResult *winner)
{
    char names[AUTHORS_TEXT_SIZE];
    const bool over = latest->heat >= latest->cup_size;
    json_t *object = json_object();
    set(object, "room", json_string(latest->room));
    set(object, "cup", json_integer(latest->cup));
    set(object, "heats", json_integer(latest->heat));
    set(object, "cup_size", json_integer(latest->cup_size));
    set(object, "over", json_boolean(over));
    set(object, "date", json_integer(latest->started));
    set(object, "winner", over && winner ? json_string(result_names(names, winner)) : NULL);
    return object;
}

json_t *cup_json(const StoredResult *leader)
{
    return cup_summary(leader, leader->cup_place == 1 ? leader : NULL);
}

static json_t *cup_standing_json(const CupStanding *standing, uint32_t heats)
{
    json_t *places = json_array();
    for (uint32_t heat = 1; heat <= heats; heat++) {
        const StoredResult *result = cup_standing_heat(standing, heat);
        json_array_append_new(places,
                              result && result->place ? json_integer(result->place) : json_null());
    }
    char names[AUTHORS_TEXT_SIZE];
    json_t *object = json_object();
    set(object, "place", unless_zero(standing->place));
    set(object, "name", json_string(result_names(names, standing->last)));
    set(object, "driver", json_string(driver_names[result_driver(standing->last)]));
    set(object, "points", json_integer(standing->last->cup_points));
    set(object, "places", places);
    return object;
}

json_t *cup_standings_json(const CupStandings *standings)
{
    const StoredResult *winner = NULL;
    json_t *rows = json_array();
    for (size_t i = 0; i < standings->count; i++) {
        const CupStanding *standing = &standings->rows[i];
        winner = !winner && standing->place == 1 ? standing->last : winner;
        json_array_append_new(rows, cup_standing_json(standing, standings->latest->heat));
    }
    json_t *object = cup_summary(standings->latest, winner);
    set(object, "standings", rows);
    return object;
}
