#include "server/room/room_set.h"

#include "shared/base/memory.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/course/daily.h"
#include "shared/platform/log.h"

#include <stdlib.h>
#include <string.h>

static HostedCourse *open_course(RoomSet *room_set, const char *name, Error *error)
{
    Course *course = catalogue_open(name, error);
    if (!course)
        return NULL;
    HostedCourse *known =
        hosted_course_find(room_set->hosted_courses, room_set->hosted_count, course);
    if (known) {
        course_release(course);
        return known;
    }
    for (size_t i = 0; i < course->warnings.count; i++)
        log_line("warning: %s", course->warnings.items[i].text);
    room_set->hosted_courses = reserve(room_set->hosted_courses, &room_set->hosted_capacity,
                                       room_set->hosted_count + 1, sizeof(HostedCourse *));
    return room_set->hosted_courses[room_set->hosted_count++] = hosted_course_create(course);
}

/* The mode of the rooms that play it. Practice rooms play the race rooms' courses. */
static RoomMode mode_of(Kit kit, int seats)
{
    if (seats > 1)
        return MODE_TEAM;
    return kit_game(kit) == GAME_CRANE ? MODE_CRANE : MODE_RACE;
}

static bool plays(const RoomSpec *room, RoomMode course_mode)
{
    return course_mode == (room->mode == MODE_PRACTICE ? MODE_RACE : room->mode);
}

static RoomMode mode_of_course(const HostedCourse *hosted)
{
    return mode_of(hosted->course->level.kit, level_seats(&hosted->course->level));
}

/* Adds the course to the rotation, unless it is for another mode. NULL if it cannot be opened. */
static HostedCourse *add_course(RoomSet *room_set, RoomSpec *room, const char *name, Error *error)
{
    HostedCourse *hosted = open_course(room_set, name, error);
    if (hosted && plays(room, mode_of_course(hosted))) {
        room->sources[room->config.rotation_count] = name;
        room->config.daily[room->config.rotation_count] = strcmp(name, DAILY_NAME) == 0;
        room->config.rotation[room->config.rotation_count++] = hosted;
    }
    return hosted;
}

static bool add_rotation(RoomSet *room_set, RoomSpec *room, const RoomSettings *wanted,
                         Error *error)
{
    for (int i = 0; i < wanted->rotation.count; i++) {
        const char *name = wanted->rotation.items[i];
        const HostedCourse *opened = add_course(room_set, room, name, error);
        if (opened && room->config.rotation_count > (size_t)i)
            continue;
        if (opened)
            error_set(error, "%s is a %s course, but the room's mode is %s", name,
                      mode_names[mode_of_course(opened)], mode_names[room->mode]);
        return error_within(error, "%s:%d: rotation", wanted->file, wanted->lines[i]);
    }
    return true;
}

static bool is_tournament(const ServerSettings *settings, const RoomSettings *room)
{
    const TournamentSettings *own = &room->tournament;
    const TournamentRules *rules = &own->rules;
    return own->password.set || own->entry_list_file || own->closed_to_spectators ||
           own->people_only || rules->cup_heats || rules->warmup_seconds || rules->scoring_places ||
           rules->no_votes || rules->referee_starts || rules->closes || rules->advance ||
           server_settings_advance_to(settings, room->name);
}

static bool check_rules(const RoomConfig *config, Error *error)
{
    const TournamentRules *rules = &config->rules;
    const bool scores = rules->cup_heats || rules->scoring_places;
    if (!config->heats && (scores || rules->warmup_seconds || rules->referee_starts))
        return error_set(error, "\"cup-heats\", \"points\", \"warmup-seconds\" and \"start\" are "
                                "for rooms with heats");
    if (config->knockout && scores)
        return error_set(error, "a knockout takes no \"cup-heats\" or \"points\"");
    if (rules->advance && !rules->closes && !config->heats)
        return error_set(error,
                         "\"advance\" needs a cup, or a board with \"opens\" and \"closes\"");
    if (rules->closes && (config->rotation_count != 1 || config->daily[0]))
        return error_set(error, "a qualifying board is for one course: give a \"rotation\" of one, "
                                "other than the course of the day");
    return true;
}

/* A class starts when its instructor says so, with no lobby and no show. */
static void configure_class(RoomConfig *config, const RoomSettings *wanted)
{
    config->heats = config->host_starts = true;
    config->lobby = false;
    config->knockout = wanted->knockout;
    config->flight_ticks = config->vote_ticks = config->ceremony_ticks = 0;
    if (wanted->heat_seconds == 0)
        config->heat_ticks = CLASS_HEAT_SECONDS * TICK_HZ;
}

static void configure_tournament(RoomConfig *config, const RoomSettings *wanted)
{
    const TournamentRules *rules = &config->rules;
    config->tournament = true;
    config->keep_attempts |= rules->closes != 0;
    config->lobby &= !rules->referee_starts && !rules->warmup_seconds;
    if (rules->no_votes)
        config->vote_ticks = 0;
    /* The server's bots would take a tournament's points, unless the room asks for them. */
    config->bots = wanted->bots == BOTS_UNSET ? 0 : wanted->bots;
    if (rules->cup_heats || rules->scoring_places)
        config->knockout = wanted->knockout;
}

/* Sets all but the rotation. */
static void configure(RoomConfig *config, const ServerSettings *settings,
                      const RoomSettings *wanted)
{
    config->heats = wanted->mode == MODE_RACE || wanted->heats;
    config->heat_ticks = wanted->heat_seconds * TICK_HZ;
    config->keep_attempts = wanted->keep_attempts;
    config->teams = wanted->mode == MODE_TEAM;
    config->knockout = wanted->mode == MODE_RACE && (wanted->knockout || settings->knockout);
    config->lobby = settings->lobby;
    config->announce_joins = settings->announce_joins;
    config->hold_copies = settings->hold_copies;
    config->flight_ticks = settings->flight_seconds * TICK_HZ;
    config->vote_ticks = settings->vote_seconds * TICK_HZ;
    config->ceremony_ticks = settings->ceremony_seconds * TICK_HZ;
    config->bots =
        wanted->bots == BOTS_UNSET || settings->bots_override ? settings->bots : wanted->bots;
    config->bot_level = settings->bot_level;
    config->rules = wanted->tournament.rules;
    if (wanted->start_together)
        configure_class(config, wanted);
    if (is_tournament(settings, wanted))
        configure_tournament(config, wanted);
    else if (wanted->start_together && !config->knockout)
        config->rules.cup_heats = 1; /* each of a class's heats stands alone */
    if (config->teams)
        config->bots = 0;
}

static bool check_mode(const RoomConfig *config, const RoomSettings *wanted, Error *error)
{
    if (config->teams && wanted->bots != BOTS_UNSET && wanted->bots > 0)
        return error_set(error, "a team room takes no bots of the server's own");
    if (wanted->heats && !config->teams)
        return error_set(error, "\"heats\" is for rooms whose mode is team");
    if (wanted->heat_seconds && !config->heats)
        return error_set(error,
                         "\"heat-seconds\" is for rooms with heats: add \"start-together = yes\"");
    if (wanted->knockout && wanted->mode != MODE_RACE)
        return error_set(error, "\"knockout\" is for rooms whose mode is race");
    return true;
}

static bool add_room(RoomSet *room_set, const ServerSettings *settings, const RoomSettings *wanted,
                     Error *error)
{
    RoomSpec *room = &room_set->rooms[room_set->room_count++];
    text_copy(room->name, sizeof room->name, wanted->name);
    room->mode = wanted->mode;
    configure(&room->config, settings, wanted);
    if (!check_mode(&room->config, wanted, error))
        return error_within(error, "%s:%d", wanted->file, wanted->line);
    for (int i = 0; i < settings->courses.count; i++)
        if (!add_course(room_set, room, settings->courses.items[i], error))
            return false;
    if (room->config.rotation_count == 0 && !add_rotation(room_set, room, wanted, error))
        return false;
    if (room->config.rotation_count > 0)
        return true;
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++)
        if (entry->in_rotation && plays(room, mode_of(entry->kit, entry->seats)) &&
            !add_course(room_set, room, entry->name, error))
            return false;
    room_set->room_count -= room->config.rotation_count == 0;
    return true;
}

/* Where another course of the same name came from, or NULL. */
static const char *find_namesake(const RoomSet *room_set, const HostedCourse *hosted)
{
    for (size_t i = 0; i < room_set->room_count; i++) {
        const RoomSpec *room = &room_set->rooms[i];
        for (size_t k = 0; k < room->config.rotation_count; k++) {
            const HostedCourse *other = room->config.rotation[k];
            if (other != hosted && strcmp(other->course->name, hosted->course->name) == 0)
                return room->sources[k];
        }
    }
    return NULL;
}

/* Players and admins could not tell two such courses apart. */
static bool check_names(const RoomSet *room_set, Error *error)
{
    for (size_t i = 0; i < room_set->room_count; i++) {
        const RoomSpec *room = &room_set->rooms[i];
        for (size_t k = 0; k < room->config.rotation_count; k++) {
            const HostedCourse *hosted = room->config.rotation[k];
            const char *namesake = find_namesake(room_set, hosted);
            if (namesake)
                return error_set(error, "%s and %s are both called \"%s\": rename one of the files",
                                 room->sources[k], namesake, hosted->course->name);
        }
    }
    return true;
}

bool room_set_load(RoomSet *room_set, const ServerSettings *settings, Error *error)
{
    *room_set = (RoomSet){0};
    for (size_t i = 0; i < settings->room_count; i++) {
        const RoomSettings *wanted = &settings->rooms[i];
        const RoomSpec *room = &room_set->rooms[room_set->room_count];
        if (!add_room(room_set, settings, wanted, error))
            return false;
        if (!check_rules(&room->config, error))
            return error_within(error, "%s:%d: [room %s]", wanted->file, wanted->line,
                                wanted->name);
    }
    for (RoomMode mode = 0; settings->room_count == 0 && mode < MODE_COUNT; mode++) {
        RoomSettings usual = {.mode = mode, .bots = BOTS_UNSET};
        text_copy(usual.name, sizeof usual.name, mode_names[mode]);
        if (!add_room(room_set, settings, &usual, error))
            return false;
    }
    if (check_names(room_set, error))
        return true;
    if (!settings->strict)
        log_line("warning: %s", error->text);
    return !settings->strict;
}

void room_set_clear(RoomSet *room_set)
{
    for (size_t i = 0; i < room_set->hosted_count; i++)
        hosted_course_destroy(room_set->hosted_courses[i]);
    free(room_set->hosted_courses);
    *room_set = (RoomSet){0};
}
