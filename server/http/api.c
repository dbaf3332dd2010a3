#include "server/http/api.h"

#include "server/http/course_list.h"
#include "server/http/server_cards.h"
#include "server/http/site_results.h"
#include "shared/base/html.h"
#include "shared/store/record_json.h"
#include "shared/store/result_json.h"

#include <inttypes.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS_MAX = 1000, OFFSET_MAX = 1000000000 };

/* The part of a list that was asked for. */
typedef struct {
    uint32_t offset, limit;
} Range;

/* Takes over `json`. */
static HttpReply json_reply(const WebPage *page, unsigned code, json_t *json)
{
    json_dumpf(json, page->file, JSON_COMPACT);
    json_decref(json);
    fputc('\n', page->file);
    return (HttpReply){.code = code, .type = "application/json"};
}

static HttpReply failure(const WebPage *page, unsigned code, const char *why)
{
    return json_reply(page, code, json_pack("{ss}", "error", why));
}

HttpReply api_not_found(const WebPage *page)
{
    return failure(page, MHD_HTTP_NOT_FOUND,
                   "there is no such path: try /api/v1/rooms or /api/v1/boards");
}

static HttpReply unreadable(const WebPage *page)
{
    return failure(page, MHD_HTTP_SERVICE_UNAVAILABLE, "the records cannot be read");
}

HttpReply api_servers(const WebPage *page)
{
    ServerList list = server_cards_list(page);
    json_t *servers = json_array();
    for (size_t i = 0; i < list.count; i++)
        json_array_append_new(servers, listed_server_json(&list.items[i]));
    server_list_clear(&list);
    return json_reply(page, MHD_HTTP_OK, servers);
}

static json_t *number_or_null(uint32_t number)
{
    return number != 0 ? json_integer(number) : json_null();
}

static json_t *run_json(const RoomActivity *room, const PlayerActivity *player)
{
    if (!player->has_run)
        return json_null();
    const Progress *progress = &player->progress;
    return json_pack("{sI sI sb so*}", "clock_ms", (json_int_t)progress->time_ms, "stage",
                     (json_int_t)progress->stage, "finished", progress->finished, "box",
                     room->crane ? json_integer(activity_box(room, player)) : NULL);
}

static json_t *player_json(const RoomActivity *room, const PlayerActivity *player)
{
    const bool teamed = player->team[0] != '\0';
    return json_pack("{ss sb sb ss sb sb so so si so ss* so*}", "name", player->name, "bot",
                     player->bot, "house_bot", player->server_bot, "driver",
                     driver_names[player->driver], "connected", player->connected, "ready",
                     player->ready, "place", number_or_null(player->place), "time_ms",
                     number_or_null(player->result_ms), "points", player->points, "run",
                     run_json(room, player), "team", teamed ? player->team : NULL, "seat",
                     teamed ? json_integer(player->seat) : NULL);
}

/* NULL in a room without teams. */
static json_t *teams_json(const RoomActivity *room, const Activity *activity)
{
    if (room->mode != MODE_TEAM)
        return NULL;
    json_t *teams = json_array(), *seats_by_name = json_object();
    for (size_t i = 0; i < room->player_count; i++) {
        const PlayerActivity *player = &activity->players[room->first_player + i];
        if (!player->team[0])
            continue;
        json_t *seats = json_object_get(seats_by_name, player->team);
        if (!seats) {
            seats = json_array();
            for (int seat = 0; seat < room->seats; seat++)
                json_array_append_new(seats, json_null());
            json_object_set_new(seats_by_name, player->team, seats);
            json_array_append_new(teams,
                                  json_pack("{ss sO}", "name", player->team, "seats", seats));
        }
        json_array_set_new(seats, player->seat, json_string(player->name));
    }
    json_decref(seats_by_name);
    return teams;
}

/* NULL unless the room has such a board. */
static json_t *qualifying_json(const QualifyingActivity *board)
{
    if (board->closes == 0)
        return NULL;
    json_t *times = json_array();
    for (size_t i = 0; i < board->count; i++) {
        const QualifyingTime *time = &board->times[i];
        json_array_append_new(times, json_pack("{sI ss sb sI}", "place", (json_int_t)i + 1, "name",
                                               time->name, "bot", time->bot, "time_ms",
                                               (json_int_t)time->time_ms));
    }
    return json_pack("{sI sI sI sI so}", "opens", (json_int_t)board->opens, "closes",
                     (json_int_t)board->closes, "advance", (json_int_t)board->advance, "total",
                     (json_int_t)board->total, "times", times);
}

static json_t *room_json(const Activity *activity, const RoomActivity *room,
                         const RoomStatus *status)
{
    static const char *const phase_names[PHASE_COUNT] = {"open", "warmup", "countdown", "heat",
                                                         "podium"};
    json_t *players = json_array();
    for (size_t i = 0; i < room->player_count; i++)
        json_array_append_new(players,
                              player_json(room, &activity->players[room->first_player + i]));
    char hash[COURSE_HASH_TEXT_SIZE];
    return json_pack(
        "{ss ss ss ss ss sI sb sI sI sI ss? so so so si so* so*}", "name", status->name, "mode",
        mode_names[room->mode], "course", room->course.name, "title", room->course.title,
        "course_hash", course_hash_text(hash, room->course.hash), "stages",
        (json_int_t)room->stages, "private", room->hidden, "player_count",
        (json_int_t)status->players, "spectator_count", (json_int_t)status->spectators,
        "house_bot_count", (json_int_t)status->server_bots, "phase",
        room->hidden ? NULL : phase_names[room->phase], "heat", number_or_null(room->heat),
        "cup_size", number_or_null(room->cup_size), "players", players, "seats", room->seats,
        "teams", teams_json(room, activity), "qualifying", qualifying_json(&room->qualifying));
}

HttpReply api_rooms(const WebPage *page)
{
    Activity *activity = page->context->activity;
    activity_sort(activity);
    json_t *rooms = json_array();
    for (size_t i = 0; i < activity->room_count; i++)
        json_array_append_new(rooms, room_json(activity, &activity->rooms[i],
                                               &page->context->stats->status.rooms[i]));
    return json_reply(page, MHD_HTTP_OK, rooms);
}

static bool read_range(const WebPage *page, Range *range)
{
    *range = (Range){.limit = ITEMS_MAX};
    return page_read_number(page->request->offset, 0, OFFSET_MAX, &range->offset) &&
           page_read_number(page->request->limit, 1, ITEMS_MAX, &range->limit);
}

static HttpReply bad_range(const WebPage *page)
{
    return failure(page, MHD_HTTP_BAD_REQUEST,
                   "limit takes a whole number from 1 to 1000, and offset one from 0");
}

/* Takes over `items`, which holds one more than the limit if a further page follows. */
static HttpReply list_reply(const WebPage *page, json_t *items, Range range)
{
    const bool more = json_array_remove(items, range.limit) == 0;
    HttpReply reply = json_reply(page, MHD_HTTP_OK, items);
    FILE *link = more ? fmemopen(reply.link, sizeof reply.link - 1, "w") : NULL;
    if (!link)
        return reply;
    fprintf(link, "<?offset=%" PRIu32 "&limit=%" PRIu32, range.offset + range.limit, range.limit);
    const char *const filters[][2] = {{"q", page->search},
                                      {"room", page->room},
                                      {"cup", page->request->cup},
                                      {"heat", page->request->heat}};
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        if (filters[i][1] && filters[i][1][0]) {
            fprintf(link, "&%s=", filters[i][0]);
            html_write_query_value(link, filters[i][1]);
        }
    }
    fputs(">; rel=\"next\"", link);
    fclose(link);
    return reply;
}

static json_t *board_json(const ListedCourse *course)
{
    char hash[COURSE_HASH_TEXT_SIZE];
    return json_pack("{ss ss ss sb sb sI sI sI}", "course", course->label.name, "title",
                     course->label.title, "course_hash", course_hash_text(hash, course->label.hash),
                     "hosted", course->hosted, "older", course->older, "records",
                     (json_int_t)course->people + course->bots, "people",
                     (json_int_t)course->people, "bots", (json_int_t)course->bots);
}

static HttpReply list_boards(const WebPage *page, const CourseList *list, Range range)
{
    json_t *boards = json_array();
    for (size_t i = range.offset; i < list->count && i - range.offset <= range.limit; i++)
        json_array_append_new(boards, board_json(&list->items[i]));
    HttpReply reply = list_reply(page, boards, range);
    snprintf(reply.total, sizeof reply.total, "%zu", list->count);
    return reply;
}

static const char *site_path(const WebPage *page)
{
    const char *url = page->context->public_url;
    return url ? strchr(url + strlen("https://"), '/') : "/";
}

typedef struct {
    json_t *records;
    const char *root; /* the site's path */
} RecordListing;

static void add_record(void *context, const Record *record)
{
    const RecordListing *listing = context;
    char replay[PUBLIC_URL_SIZE + 48];
    snprintf(replay, sizeof replay, "%sreplays/%" PRId64 REPLAY_SUFFIX, listing->root, record->id);
    json_array_append_new(listing->records, record_json(record, replay));
}

static HttpReply list_records(const WebPage *page, const CourseList *list, Range range)
{
    const ListedCourse *course = course_list_find(list, page->rest);
    if (!course)
        return failure(page, MHD_HTTP_NOT_FOUND, "there is no such board: see /api/v1/boards");
    RecordListing listing = {json_array(), site_path(page)};
    const FoldedName name = name_fold(page->search);
    const RecordSearch search = {.course = &course->label.hash,
                                 .name = page->search[0] ? &name : NULL,
                                 .people = true,
                                 .bots = true,
                                 .offset = range.offset,
                                 .limit = range.limit + 1};
    if (!store_search(page->context->store, search, add_record, &listing, &(Error){0})) {
        json_decref(listing.records);
        return unreadable(page);
    }
    HttpReply reply = list_reply(page, listing.records, range);
    if (!search.name)
        snprintf(reply.total, sizeof reply.total, "%" PRIu32, course->people + course->bots);
    return reply;
}

static HttpReply answer_list(const WebPage *page,
                             HttpReply (*answer)(const WebPage *, const CourseList *, Range))
{
    Range range;
    if (!read_range(page, &range))
        return bad_range(page);
    CourseList list;
    const HttpReply reply =
        course_list_read(&list, page->context) ? answer(page, &list, range) : unreadable(page);
    free(list.items);
    return reply;
}

HttpReply api_boards(const WebPage *page)
{
    return answer_list(page, list_boards);
}

HttpReply api_board(const WebPage *page)
{
    return answer_list(page, page->rest[0] ? list_records : list_boards);
}

static bool read_result_filters(const WebPage *page, ResultQuery *query)
{
    const HttpRequest *request = page->request;
    const char *rest = request->cup ? site_results_parse_cup(request->cup, &query->cup) : "";
    query->room = page->room[0] ? page->room : NULL;
    return rest && !rest[0] && page_read_number(request->heat, 1, UINT8_MAX, &query->heat);
}

static HttpReply list_results(const WebPage *page, ResultQuery query)
{
    Range range;
    if (!read_range(page, &range))
        return bad_range(page);
    if (!read_result_filters(page, &query))
        return failure(page, MHD_HTTP_BAD_REQUEST, "cup and heat take whole numbers from 1");
    query.offset = range.offset;
    query.limit = range.limit + 1;
    ResultList list = {0};
    json_t *items = site_results_read(page, query, &list) ? json_array() : NULL;
    for (size_t i = 0; items && i < list.count; i++) {
        const StoredResult *result = &list.items[i];
        json_array_append_new(items, query.leads_cup ? cup_json(result)
                                     : query.leads_heat
                                         ? heat_json(result)
                                         : result_site_json(result, site_path(page)));
    }
    result_list_clear(&list);
    return items ? list_reply(page, items, range) : unreadable(page);
}

HttpReply api_results(const WebPage *page)
{
    return list_results(page, (ResultQuery){0});
}

HttpReply api_heats(const WebPage *page)
{
    return list_results(page, (ResultQuery){.leads_heat = true, .newest_first = true});
}

HttpReply api_cups(const WebPage *page)
{
    return list_results(page, (ResultQuery){.leads_cup = true, .newest_first = true});
}

static HttpReply no_such_cup(const WebPage *page)
{
    return failure(page, MHD_HTTP_NOT_FOUND, "there is no such cup: see /api/v1/heats");
}

static HttpReply answer_cup(const WebPage *page, ResultList *cup)
{
    const CupStandings standings = cup_standings(cup);
    const HttpReply reply = standings.count > 0
                                ? json_reply(page, MHD_HTTP_OK, cup_standings_json(&standings))
                                : no_such_cup(page);
    free(standings.rows);
    return reply;
}

HttpReply api_cup(const WebPage *page)
{
    ResultQuery query = {0};
    const char *rest = site_results_parse_cup(page->rest, &query.cup);
    if (!rest || rest[0])
        return no_such_cup(page);
    ResultList cup = {0};
    const HttpReply reply =
        site_results_read(page, query, &cup) ? answer_cup(page, &cup) : unreadable(page);
    result_list_clear(&cup);
    return reply;
}
