#include "server/room/saved_cup.h"

#include "server/room/roster.h"
#include "server/room/rotation.h"
#include "shared/platform/log.h"

#include <string.h>

static const char kind[] = "cup";

/* After this long, the players of an ordinary room have gone for good. */
enum { ORDINARY_CUP_SECONDS = 15 * 60 };

static json_t *racer_json(const Member *member)
{
    json_t *places = json_array();
    for (int heat = 0; heat < member->room->cup.table.heats; heat++)
        json_array_append_new(places, json_integer(member->cup.places[heat]));
    char key[KEY_TEXT_SIZE];
    return json_pack("{ss ss sb si sb si si so}", "name", member->info.name, "key",
                     key_text(key, member->keys.key), "bot", member->info.bot, "driver",
                     (int)member->driver, "server_bot", member->kind == MEMBER_SERVER_BOT, "points",
                     member->points, "out_in", member->cup.out_in, "places", places);
}

static size_t coming_course(const Room *room)
{
    const Rotation *rotation = &room->rotation;
    const bool moves_on = room->heat.phase == PHASE_PODIUM && !rotation->active.host_starts;
    return moves_on ? rotation->status.next : rotation->index;
}

/* NULL unless players are part of the way through a cup. */
static json_t *cup_json(const Room *room)
{
    const CupTable *table = &room->cup.table;
    if (table->heats == 0 || table->over)
        return NULL;
    json_t *courses = json_array(), *racers = json_array();
    for (int heat = 0; heat < table->heats; heat++)
        json_array_append_new(courses, json_string(table->courses[heat]));
    bool has_player = false;
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (member->cup.entered)
            json_array_append_new(racers, racer_json(member));
        has_player |= member->cup.entered && member->kind == MEMBER_PLAYER;
    }
    json_t *cup = json_pack("{sI sb si sI so so}", "began", (json_int_t)room->heat.cup_id,
                            "knockout", room->cup.knockout, "size", room->cup.size, "next",
                            (json_int_t)coming_course(room), "courses", courses, "racers", racers);
    if (has_player)
        return cup;
    json_decref(cup);
    return NULL;
}

static void save(Room *room)
{
    SharedEntries *entries = records_entries(room->records);
    SavedCup *saved = &room->saved_cup;
    const json_t *stored = shared_entries_get(entries, kind, saved->key, room->date);
    json_t *cup = cup_json(room);
    const bool needed = cup || room->heat.paused;
    json_t *value = json_pack("{sb so?}", "paused", room->heat.paused, "cup", cup);
    if (needed && !json_equal(stored, value))
        shared_entries_put(entries, kind, saved->key, json_incref(value),
                           room->rotation.active.tournament ? 0
                                                            : room->date + ORDINARY_CUP_SECONDS);
    else if (!needed && stored)
        shared_entries_remove(entries, kind, saved->key);
    json_decref(value);
}

void saved_cup_update(Room *room)
{
    SavedCup *saved = &room->saved_cup;
    if (saved->version != room->cup.version || saved->round != room->round ||
        saved->paused != room->heat.paused)
        save(room);
    saved->version = room->cup.version;
    saved->round = room->round;
    saved->paused = room->heat.paused;
    const uint8_t heats = room->cup.table.heats;
    if (saved->heats == heats || !shared_entries_are_saved(records_entries(room->records)))
        return;
    saved->heats = heats;
    if (heats > 0 && room->rotation.active.tournament)
        log_line("cup-saved room=%s heats=%u", room->name, heats);
}

/* Within 0 and `most`, whatever the store holds. */
static json_int_t bounded(const json_t *number, json_int_t most)
{
    const json_int_t value = json_integer_value(number);
    return value < 0 ? 0 : value < most ? value : most;
}

static Member *member_for(Room *room, const json_t *racer)
{
    const char *key = json_string_value(json_object_get(racer, "key"));
    MemberDef def = {.kind = MEMBER_PLAYER,
                     .name = json_string_value(json_object_get(racer, "name")),
                     .bot = json_flag_in(racer, "bot"),
                     .driver = (Driver)bounded(json_object_get(racer, "driver"), DRIVER_COUNT - 1)};
    if (!def.name || !key || !key_parse(&def.keys.key, key))
        return NULL;
    if (!json_flag_in(racer, "server_bot"))
        return roster_add_absent(room, &def);
    for (uint32_t i = 0; i < room->member_count; i++)
        if (room->members[i]->kind == MEMBER_SERVER_BOT &&
            strcmp(room->members[i]->info.name, def.name) == 0)
            return room->members[i];
    return NULL;
}

static void restore_racer(Room *room, const json_t *racer)
{
    Member *member = member_for(room, racer);
    if (!member)
        return;
    member->points = (uint16_t)bounded(json_object_get(racer, "points"),
                                       (json_int_t)CUP_HEATS_MAX * HEAT_POINTS_MAX);
    member->cup.entered = true;
    member->cup.out_in = (uint8_t)bounded(json_object_get(racer, "out_in"), room->cup.table.heats);
    for (size_t heat = 0; heat < room->cup.table.heats; heat++)
        member->cup.places[heat] =
            (uint16_t)bounded(json_array_get(json_object_get(racer, "places"), heat), NO_SLOT);
}

static void restore(Room *room, const json_t *cup)
{
    const json_t *courses = json_object_get(cup, "courses");
    const json_t *racers = json_object_get(cup, "racers");
    const size_t heats = json_array_size(courses);
    if (heats == 0 || heats >= CUP_HEATS_MAX)
        return;
    room->heat.number = room->cup.table.heats = room->saved_cup.heats = (uint8_t)heats;
    room->heat.cup_id = json_integer_in(cup, "began");
    room->cup.knockout = json_flag_in(cup, "knockout");
    room->cup.size = (uint8_t)bounded(json_object_get(cup, "size"), CUP_HEATS_MAX);
    for (size_t heat = 0; heat < heats; heat++) {
        const char *course = json_string_value(json_array_get(courses, heat));
        text_copy(room->cup.table.courses[heat], NAME_SIZE, course ? course : "");
    }
    for (size_t i = 0; i < json_array_size(racers); i++)
        restore_racer(room, json_array_get(racers, i));
    room->cup.stale = true;
    cup_update(room);
    rotation_resume_at(room, (size_t)bounded(json_object_get(cup, "next"), CHOICES_MAX));
    heat_await_players(room);
    log_line("cup-resumed room=%s heats=%zu", room->name, heats);
}

void saved_cup_resume(Room *room, const char *key)
{
    text_copy(room->saved_cup.key, sizeof room->saved_cup.key, key);
    const json_t *stored =
        shared_entries_get(records_entries(room->records), kind, key, room->date);
    /* A room that only now has a key, through a reload, may have a cup of its own under way. */
    if (!room->rotation.active.heats || room->heat.number > 0 || room->heat.start != 0)
        return;
    room->heat.paused |= json_flag_in(stored, "paused");
    restore(room, json_object_get(stored, "cup"));
}
