#include "server/monitor/activity.h"

#include "server/clients/room_access.h"
#include "server/room/heat.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

static CourseLabel label_of(const Course *course)
{
    CourseLabel label = {.hash = course->hash, .credits = course->credits};
    memcpy(label.name, course->name, sizeof label.name);
    memcpy(label.title, course->title, sizeof label.title);
    if (!label.title[0])
        memcpy(label.title, course->name, sizeof course->name);
    return label;
}

static void add_players(Activity *activity, const Room *room)
{
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (member->departed || member->kind == MEMBER_SPECTATOR)
            continue;
        activity->players = reserve(activity->players, &activity->player_capacity,
                                    activity->player_count + 1, sizeof(PlayerActivity));
        PlayerActivity *player = &activity->players[activity->player_count++];
        const bool server_bot = member->kind == MEMBER_SERVER_BOT;
        const Score *score = &member->rank.score;
        *player = (PlayerActivity){.bot = member->info.bot,
                                   .server_bot = server_bot,
                                   .driver = member->driver,
                                   .connected = member->connected || server_bot,
                                   .ready = heat_is_ready(member),
                                   .has_run = member->has_run,
                                   .place = member->rank.place,
                                   .points = member->points,
                                   .result_ms = score->finished ? score->time_ms : 0,
                                   .progress = member->run->confirmed.progress};
        memcpy(player->name, member->info.name, sizeof player->name);
        text_copy(player->team, sizeof player->team, member->team ? member->team->name : "");
        player->seat = member->seat;
    }
}

static void add_qualifying(QualifyingActivity *shown, const Room *room)
{
    const TournamentRules *rules = &room->rotation.latest.rules;
    const Qualifying *board = &room->qualifying;
    if (board->state == QUALIFYING_NONE)
        return;
    shown->opens = rules->opens;
    shown->closes = rules->closes;
    shown->advance = rules->advance;
    shown->total = board->count;
    for (; shown->count < board->count && shown->count < QUALIFYING_TIMES_SHOWN; shown->count++)
        shown->times[shown->count] = board->times[shown->count];
}

static void add_room(Activity *activity, const Room *room, bool hidden)
{
    const Course *course = room_course(room)->course;
    const bool heats = room->rotation.active.heats;
    RoomActivity *added = &activity->rooms[activity->room_count++];
    *added = (RoomActivity){.mode = room->rotation.active.teams                 ? MODE_TEAM
                                    : kit_game(course->level.kit) == GAME_CRANE ? MODE_CRANE
                                    : heats                                     ? MODE_RACE
                                                                                : MODE_PRACTICE,
                            .cup_size = heats ? cup_size(room) : 0,
                            .crane = kit_game(course->level.kit) == GAME_CRANE,
                            .seats = level_seats(&course->level),
                            .course = label_of(course),
                            .stages = game_stage_count(&course->level),
                            .first_player = activity->player_count};
    added->hidden = hidden;
    if (hidden)
        return;
    add_qualifying(&added->qualifying, room);
    added->phase = room->heat.phase;
    added->heat = heats ? (uint8_t)(room->heat.number + 1) : 0;
    add_players(activity, room);
    added->player_count = activity->player_count - added->first_player;
}

void activity_read(Activity *activity, const Server *server)
{
    const RoomManager *manager = &server->room_manager;
    activity->hidden = server->settings.password.set;
    activity->room_count = activity->player_count = 0;
    for (size_t i = 0; i < manager->room_count; i++)
        add_room(activity, manager->rooms[i],
                 activity->hidden || !room_access_anybody_may_watch(server, manager->rooms[i]));
    activity->course_count = manager->hosted_count;
    activity->courses = reserve(activity->courses, &activity->course_capacity,
                                manager->hosted_count + 1, sizeof(CourseLabel));
    for (size_t i = 0; i < manager->hosted_count; i++)
        activity->courses[i] = label_of(manager->hosted_courses[i]->course);
}

Activity activity_copy(const Activity *activity)
{
    Activity copy = *activity;
    copy.players =
        (PlayerActivity *)bytes_copy(activity->players, copy.player_count * sizeof(PlayerActivity))
            .data;
    copy.courses =
        (CourseLabel *)bytes_copy(activity->courses, copy.course_count * sizeof(CourseLabel)).data;
    copy.player_capacity = copy.player_count;
    copy.course_capacity = copy.course_count;
    return copy;
}

void activity_clear(Activity *activity)
{
    free(activity->players);
    free(activity->courses);
    *activity = (Activity){0};
}

static int compare_players(const void *left, const void *right)
{
    const PlayerActivity *a = left, *b = right;
    if (a->place == b->place && strcmp(a->team, b->team) != 0)
        return a->team[0] && b->team[0] ? strcmp(a->team, b->team) : a->team[0] ? -1 : 1;
    if (a->place == b->place)
        return a->seat != b->seat ? a->seat - b->seat : strcmp(a->name, b->name);
    return a->place != 0 && (b->place == 0 || a->place < b->place) ? -1 : 1;
}

void activity_sort(Activity *activity)
{
    for (size_t i = 0; i < activity->room_count; i++) {
        const RoomActivity *room = &activity->rooms[i];
        if (room->player_count > 1)
            qsort(activity->players + room->first_player, room->player_count,
                  sizeof(PlayerActivity), compare_players);
    }
}

uint32_t activity_box(const RoomActivity *room, const PlayerActivity *player)
{
    return player->progress.stage < room->stages ? player->progress.stage + 1 : room->stages;
}

size_t activity_team_size(const Activity *activity, const RoomActivity *room, size_t index)
{
    const PlayerActivity *players = activity->players + room->first_player;
    size_t end = index;
    while (end < room->player_count && players[index].team[0] &&
           strcmp(players[end].team, players[index].team) == 0)
        end++;
    return end - index;
}
