/* The site's pages and JSON, from a real server on the virtual network and a real database. */
#include "server/http/http_routes.h"
#include "server/http/join_command.h"
#include "shared/store/sqlite/database.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#include <stdlib.h>

#define ASSERT_LACKS(text, part) ck_assert_msg(!strstr(text, part), "\"%s\" is there", part)

static World *world;
static RecordStore *store;
static WebRoot web_root = {"."};
static const char *public_url;
static char *body;
static HttpReply reply;
static json_t *json;

static void open_site(ServerSettings settings)
{
    world = world_create(settings);
    ck_assert(fs_make_folder("site", &(Error){0}));
    store = sqlite_store_open("site", STORE_WRITE, &(Error){0});
    ck_assert_ptr_nonnull(store);
    scratch_write("play.html", "");
}

static void close_site(void)
{
    world_destroy(world);
    store_close(store);
    json_decref(json);
    free(body);
}

/* Sets `body` and `reply`, and `json` if the body is that. */
static const char *ask(HttpRequest request, unsigned code)
{
    free(body);
    json_decref(json);
    size_t size = 0;
    FILE *file = open_memstream(&body, &size);
    Activity activity = {0};
    activity_read(&activity, world->server);
    const ServerStats stats = {.status = status_of(world->server)};
    request.method = "GET";
    reply = http_routes_answer(
        &(HttpContext){&stats, &activity, store, .web_root = &web_root, .public_url = public_url},
        &request, file);
    fclose(file);
    activity_clear(&activity);
    ck_assert_uint_eq(reply.code, code);
    json = json_loadb(body, size, 0, NULL);
    return body;
}

static const char *get(const char *path)
{
    return ask((HttpRequest){.path = path, .host = "pier.example:81", .may_join = true}, 200);
}

static json_t *field(const json_t *array, size_t index, const char *key)
{
    json_t *value = json_object_get(json_array_get(array, index), key);
    ck_assert_msg(value, "item %zu has no %s in %.2000s", index, key, body);
    return value;
}

static void join(const char *name, const char *room, Password password)
{
    const Guest *guest = world_join(
        world, (SessionConfig){.name = name, .room = room, .password = password}, "rtt=0");
    RUN_UNTIL(world, 10, guest->status->state == SESSION_JOINED);
    world_run(world, 1);
}

/* Record N, from 1, is NAME N's in N seconds. Every third is a bot's. */
static void add_records(CourseHash course, const char *course_name, const char *name, int count)
{
    char hash[COURSE_HASH_TEXT_SIZE];
    char *sql = sqlite3_mprintf(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)"
        " INSERT INTO records (course, physics, bot, key, time_ms, name, course_name, hash, date)"
        " SELECT x'%s', 1, i %% 3 = 0, randomblob(32), i * 1000, %Q || ' ' || i, %Q, 0, 86400"
        " FROM n",
        count, course_hash_text(hash, course), name, course_name);
    /* Through another connection, as the server's own saves come. */
    Error error;
    RecordStore *writer = sqlite_store_open("site", STORE_WRITE, &error);
    ck_assert_msg(writer && database_execute(writer, sql, &error), "%s", error.text);
    store_close(writer);
    sqlite3_free(sql);
}

static const char *path_of(const char *prefix, CourseHash course)
{
    static char path[96];
    char hash[COURSE_HASH_TEXT_SIZE];
    snprintf(path, sizeof path, "%s%s", prefix, course_hash_text(hash, course));
    return path;
}

START_TEST(rooms_show_who_is_on_and_a_cranes_box_and_clock)
{
    ServerSettings settings = world_settings("girders");
    settings.bots = 1;
    open_site(settings);
    join("<Ada & 'co'>", "practice", (Password){0});
    Room *crane_room = world_room(world, "crane");
    world_find_routes(room_course(crane_room));
    const Member *driver = crane_room->members[0];
    RUN_UNTIL(world, 200, driver->run->confirmed.progress.stage == 1);
    const uint32_t clock_ms = driver->run->confirmed.progress.time_ms;

    get("/api/v1/rooms");
    ck_assert_str_eq(json_string_value(field(json, 0, "mode")), "race");
    ck_assert_str_eq(json_string_value(field(json, 1, "mode")), "practice");
    ck_assert_str_eq(json_string_value(field(json, 1, "course")), "girders");
    ck_assert_uint_eq(json_array_size(field(json, 1, "players")), 2);
    ASSERT_MENTIONS(body, "\"name\":\"<Ada & 'co'>\",\"bot\":false");
    const json_t *run = field(field(json, 2, "players"), 0, "run");
    ck_assert_int_eq(json_integer_value(json_object_get(run, "box")), 2);
    ck_assert_int_eq(json_integer_value(json_object_get(run, "clock_ms")), clock_ms);

    char doing[64];
    snprintf(doing, sizeof doing, "box 2 of 6 \u00B7 %u:%02u", clock_ms / 60000,
             clock_ms / 1000 % 60);
    ASSERT_MENTIONS(get("/"), doing);
    ASSERT_MENTIONS(body, "The Quay");
    ASSERT_MENTIONS(body, "1 playing, 0 watching, 1 house bot<");
    ASSERT_MENTIONS(body, "'watch?room=practice&amp;follow=%3CAda%20%26%20%27co%27%3E'");
    ASSERT_MENTIONS(body, "<bdi>&#60;Ada &#38; &#39;co&#39;&#62;</bdi>");
    ASSERT_MENTIONS(get("/room-cards"), doing);
    close_site();
}
END_TEST

START_TEST(a_password_hides_who_is_on_and_what_they_do)
{
    ServerSettings settings = world_settings("girders");
    ck_assert(password_parse(&settings.password, "open sesame", &(Error){0}));
    open_site(settings);
    join("Ada", "race", settings.password);
    const char *const paths[] = {"/", "/room-cards", "/status.json", "/metrics", "/api/v1/rooms"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        ASSERT_LACKS(get(paths[i]), "Ada");
        ASSERT_LACKS(body, "Heat 1");
    }
    ck_assert(json_is_true(field(json, 0, "private")) && json_is_null(field(json, 0, "phase")));
    ck_assert_uint_eq(json_array_size(field(json, 0, "players")), 0);
    ck_assert_int_eq(json_integer_value(field(json, 0, "player_count")), 1);
    ASSERT_MENTIONS(get("/"), "has a password");
    close_site();
}
END_TEST

START_TEST(only_buttons_that_would_work_are_shown)
{
    ServerSettings settings = world_settings("girders");
    settings.max_clients = 1;
    open_site(settings);
    add_records(world->hosted->course->hash, "girders", "Ada", 1);
    ASSERT_MENTIONS(get("/"), "'play?room=crane'");
    ASSERT_MENTIONS(body, "'watch?room=crane'");
    ASSERT_MENTIONS(body, "'watch?room=crane&amp;view=class'");
    ASSERT_LACKS(body, "href='/");

    ASSERT_LACKS(ask((HttpRequest){.path = "/", .host = "pier.example"}, 200), "play?room=");
    ASSERT_LACKS(body, "watch?room=");
    ASSERT_LACKS(body, "ws://");
    ASSERT_MENTIONS(body, "play?solo");
    ASSERT_MENTIONS(body, "play?replay=1'");

    join("Grace", "race", (Password){0});
    ASSERT_LACKS(get("/"), "play?room=");
    ASSERT_LACKS(body, "watch?room=");
    ASSERT_MENTIONS(body, "is full");

    remove("play.html");
    ASSERT_LACKS(get("/"), "play?");
    ASSERT_MENTIONS(body, "replays/1.hawser");
    ASSERT_MENTIONS(body, "hawser join pier.example:");
    close_site();
}
END_TEST

START_TEST(a_board_has_totals_pages_and_a_search)
{
    open_site(world_settings("girders"));
    const CourseHash course = world->hosted->course->hash;
    const char *path = path_of("/courses/", course);
    ASSERT_MENTIONS(get(path), "No records yet");
    add_records(course, "girders", "Stra\u00DFe", 1500);
    ASSERT_MENTIONS(get("/"), "1,500 records on 1 course");
    ASSERT_MENTIONS(get(path), "People <span>1,000 records");
    ASSERT_MENTIONS(body, "Page 1 of 20");

    /* The 51st person has record 76, since every third is a bot's. */
    ASSERT_MENTIONS(ask((HttpRequest){.path = path, .page = "2"}, 200),
                    ">51<td class='name'><bdi>Stra\u00DFe 76</bdi>");
    ASSERT_MENTIONS(body, "'../play?replay=76'>1:16.000</a><td class='behind'>+75.000");
    ASSERT_MENTIONS(body, "1970-01-02");
    ASSERT_LACKS(body, " 74</bdi>");
    const char *const missing[] = {"21", "0", "-1", "2x", "", "99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(missing); i++)
        ASSERT_MENTIONS(ask((HttpRequest){.path = path, .page = missing[i]}, 404), "'../'>Back");

    ASSERT_MENTIONS(ask((HttpRequest){.path = path, .search = " \uFF33SE  1499"}, 200),
                    ">1000<td class='name'><bdi>Stra\u00DFe 1499</bdi>");
    ASSERT_LACKS(body, "1498");
    ASSERT_MENTIONS(ask((HttpRequest){.path = "/search", .search = "SSE 1"}, 200),
                    "'?page=2&amp;q=SSE%201'");
    ASSERT_MENTIONS(ask((HttpRequest){.path = "/search", .search = "%_'<b>\xFF"}, 200),
                    "No record");
    ASSERT_LACKS(body, "'<b>");
    ASSERT_LACKS(body, "\xFF");
    close_site();
}
END_TEST

START_TEST(the_api_gives_people_and_bots_together_fastest_first)
{
    open_site(world_settings("girders"));
    const CourseHash course = world->hosted->course->hash;
    const char *path = path_of("/api/v1/boards/", course);
    ck_assert_str_eq(get(path), "[]\n");
    add_records(course, "girders", "Ada", 1001);
    get(path);
    ck_assert_uint_eq(json_array_size(json), 1000);
    for (size_t i = 0; i < 1000; i++) {
        const bool bot = (i + 1) % 3 == 0;
        ck_assert_uint_eq((size_t)json_integer_value(field(json, i, "time_ms")), (i + 1) * 1000);
        ck_assert_int_eq(json_is_true(field(json, i, "bot")), bot);
        ck_assert_uint_eq((size_t)json_integer_value(field(json, i, "place")),
                          bot ? (i + 1) / 3 : i + 1 - (i + 1) / 3);
    }
    ck_assert_str_eq(json_string_value(field(json, 0, "replay")), "/replays/1.hawser");
    ck_assert_str_eq(reply.total, "1001");
    ck_assert_str_eq(reply.link, "<?offset=1000&limit=1000>; rel=\"next\"");

    public_url = "http://a/game/";
    ask((HttpRequest){.path = path, .offset = "1000"}, 200);
    ck_assert_str_eq(json_string_value(field(json, 0, "replay")), "/game/replays/1001.hawser");
    ck_assert_str_eq(reply.link, "");
    ask((HttpRequest){.path = path, .search = "ADA 100"}, 200);
    ck_assert_uint_eq(json_array_size(json), 3);
    ask((HttpRequest){.path = path, .limit = "1001"}, 400);
    ask((HttpRequest){.path = "/api/v1/boards/00"}, 404);
    ck_assert(json_is_string(json_object_get(json, "error")) && reply.cross_origin);
    close_site();
}
END_TEST

START_TEST(a_courses_older_versions_are_marked)
{
    open_site(world_settings("girders"));
    const CourseHash hosted = world->hosted->course->hash, old = {{1}};
    add_records(hosted, "girders", "Ada", 1);
    add_records((CourseHash){{3}}, "pier", "Ada", 2);
    add_records((CourseHash){{2}}, "pier", "Ada", 3);
    add_records(old, "girders", "Ada", 4);
    get("/api/v1/boards");
    const size_t count = json_array_size(json);
    ck_assert(json_is_true(field(json, 0, "hosted")) && json_is_false(field(json, 0, "older")));
    for (size_t i = 1; i <= 3; i++) {
        ck_assert_uint_eq((size_t)json_integer_value(field(json, count - i, "records")), i + 1);
        ck_assert(json_is_false(field(json, count - i, "hosted")));
        ck_assert_int_eq(json_is_true(field(json, count - i, "older")), i != 2);
    }
    ASSERT_MENTIONS(get(path_of("/courses/", old)), "older version");
    ASSERT_MENTIONS(body, path_of("../courses/", hosted));
    ASSERT_LACKS(get(path_of("/courses/", hosted)), "older version");

    for (uint8_t i = 10; i < 31; i++)
        add_records((CourseHash){{i}}, "pier", "Ada", 1);
    ASSERT_LACKS(get("/"), path_of("courses/", (CourseHash){{3}}));
    ASSERT_MENTIONS(ask((HttpRequest){.path = "/", .page = "2"}, 200),
                    path_of("courses/", (CourseHash){{3}}));
    close_site();
}
END_TEST

START_TEST(past_days_have_a_page_of_their_own_with_the_latest_first)
{
    open_site(world_settings("daily-2027-03-09"));
    add_records((CourseHash){{1}}, "daily-2027-03-08", "Ada", 1);
    add_records((CourseHash){{2}}, "daily-2027-02-28", "Ada", 2);
    add_records((CourseHash){{3}}, "pier", "Ada", 3);
    ASSERT_MENTIONS(get("/"), "href='daily'");
    ASSERT_LACKS(body, "2027-03-08");
    ASSERT_MENTIONS(get("/daily"), "past day");
    ASSERT_LACKS(body, "pier");
    const char *today = strstr(body, "2027-03-09"), *yesterday = strstr(body, "2027-03-08");
    ck_assert(today && today < yesterday && yesterday < strstr(body, "2027-02-28"));
    ask((HttpRequest){.path = "/daily", .page = "2"}, 404);
    close_site();
}
END_TEST

START_TEST(the_rooms_stay_when_the_records_cannot_be_read)
{
    open_site(world_settings("girders"));
    ck_assert(database_execute(store, "DROP TABLE records", &(Error){0}));
    ASSERT_MENTIONS(ask((HttpRequest){.path = "/", .may_join = true}, 503), "play?room=race");
    ASSERT_MENTIONS(body, "cannot be read");
    ASSERT_LACKS(body, "records.db");
    ask((HttpRequest){.path = "/api/v1/boards"}, 503);
    ask((HttpRequest){.path = "/search", .search = "a"}, 503);
    close_site();
}
END_TEST

START_TEST(the_desktop_command_is_safe_to_paste)
{
    const struct {
        const char *url, *host, *room, *command, *websocket;
    } cases[] = {
        {NULL, "a.example:81", "race", "a.example:7 --room race", "ws://a.example:81/ws"},
        {"http://b/game/", "a", "race", "b:7 --room race", "ws://b/game/ws"},
        {"https://b:8443/", "a", "Bo's $x", "b:7 --room 'Bo'\\''s $x'", ""},
        {NULL, "[::1]:81", "race", "'ws://[::1]:81/ws' --room race", "'ws://[::1]:81/ws'"},
        {NULL, "a; ls", "race", "HOST:7 --room race", ""},
        {NULL, NULL, "race", "HOST:7 --room race", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const HttpContext context = {&(ServerStats){.status.port = 7}, .public_url = cases[i].url};
        const JoinAddresses addresses =
            join_addresses(&context, &(HttpRequest){.host = cases[i].host, .may_join = true});
        char command[JOIN_COMMAND_SIZE];
        ck_assert_str_eq(join_command(command, &addresses, cases[i].room) + strlen("hawser join "),
                         cases[i].command);
        ck_assert_str_eq(addresses.websocket, cases[i].websocket);
    }
}
END_TEST

START_TEST(a_public_url_is_a_whole_address_of_a_folder)
{
    ServerSettings settings = server_settings_default();
    Error error;
    ck_assert(server_settings_set_public_url(&settings, "HTTP://[::1]:81/a", &error));
    ck_assert_str_eq(settings.public_url, "http://[::1]:81/a/");
    const char *const bad[] = {"",          "example.org", "https://",     "http://:81",
                               "ftp://a/b", "http://a b",  "http://a/?b=", "http://a/\n"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_msg(!server_settings_set_public_url(&settings, bad[i], &error), "%s", bad[i]);
    server_settings_clear(&settings);
}
END_TEST

START_TEST(the_default_web_root_is_the_installed_or_just_built_one)
{
    const char *const cases[][2] = {
        {"/nowhere/bin/hawser", "/nowhere/share/hawser/web"},
        {"/nowhere/build/release/bin/hawser-server", "/nowhere/build/web"},
        {"/nowhere/build/bin/hawser-server", "/nowhere/build/web"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const WebRoot root = web_root_beside(cases[i][0]);
        ck_assert_str_eq(root.folder, cases[i][1]);
    }
}
END_TEST

START_TEST(a_search_folds_names_as_their_ownership_does)
{
    const char *const names[] = {"Ada",  "ADA  Z",          " ada z", "ada z ",
                                 "@[`{", "\u212Aa\u200Bda", ""};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (size_t j = 0; j < COUNT_OF(names); j++) {
            const FoldedName whole = name_fold(names[i]), part = name_fold(names[j]);
            ck_assert_int_eq(name_contains(names[i], &part), strstr(whole.text, part.text) != NULL);
        }
    }
}
END_TEST

START_TEST(a_teams_record_lists_every_member_and_is_found_by_any)
{
    open_site(world_settings("girders"));
    Submission submission = {
        {.course = {{7}}, .course_name = "pair", .physics = RULESET_1, .time_ms = 900},
        .replay = {(uint8_t[]){1}, 1}};
    const Author members[] = {{.name = "Ann", .key = {{1}}},
                              {.name = "<Bo>", .key = {{2}}, .bot = true}};
    record_set_players(&submission.record, members, 2);
    ck_assert(store_submit(store, (Submission *[]){&submission}, 1, &(Error){0}));
    const char *row = "<bdi>Ann</bdi> + <bdi>&#60;Bo&#62;</bdi> <span class='tag'>bot</span>";
    get(path_of("/courses/", submission.record.course));
    ASSERT_MENTIONS(body, row);
    ask((HttpRequest){.path = "/search", .search = "<bo"}, 200);
    ASSERT_MENTIONS(body, row);
    get(path_of("/api/v1/boards/", submission.record.course));
    ck_assert_str_eq(json_string_value(field(field(json, 0, "members"), 1, "name")), "<Bo>");
    close_site();
}
END_TEST

/* A cup of one heat, in which racer N, from 1, came Nth in N seconds. */
static void add_cup(int64_t cup, const char *room, uint32_t racers, bool is_private)
{
    NewResult *results = allocate(racers, sizeof *results);
    NewResult **all = allocate(racers, sizeof(NewResult *));
    uint8_t replay[] = {(uint8_t)cup};
    for (uint32_t i = 0; i < racers; i++) {
        all[i] = &results[i];
        StoredResult *result = &results[i].result;
        *result = (StoredResult){.course_name = "<i>", .player_count = 1, .cup = cup, .heat = 1};
        result->time_ms = 1000 * (i + 1);
        result->place = result->cup_place = i + 1;
        result->points = result->cup_points = racers - i;
        result->entrants = racers;
        result->cup_size = 1;
        result->leads_heat = result->leads_cup = i == 0;
        result->is_private = is_private;
        text_copy(result->room, NAME_SIZE, room);
        text_format(result->players[0].name, NAME_SIZE, "<%s> %u", room, i + 1);
    }
    results[0].replay = (Bytes){replay, sizeof replay};
    ck_assert(store_add_results(store, all, racers, &(Error){0}));
    free(all);
    free(results);
}

START_TEST(results_come_in_pages_and_names_stay_text)
{
    open_site(world_settings("girders"));
    add_cup(1, "a&b", 101, false);
    add_cup(2, "other", 2, false);
    ASSERT_MENTIONS(get("/results"), "&#60;other&#62; 1");
    ASSERT_LACKS(body, "<i>");
    ASSERT_LACKS(ask((HttpRequest){.path = "/results", .room = "a&b"}, 200), "&#60;other");
    const char *const paths[] = {"/results/1", "/results/1/1"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        ASSERT_MENTIONS(get(paths[i]), "&#62; 100<");
        ASSERT_LACKS(body, "&#62; 101<");
        ASSERT_MENTIONS(ask((HttpRequest){.path = paths[i], .page = "2"}, 200), "&#62; 101<");
        ask((HttpRequest){.path = paths[i], .page = "3"}, 404);
    }
    ask((HttpRequest){.path = "/results/1/2"}, 404);
    ask((HttpRequest){.path = "/results/99999999999999999999"}, 404);

    ask((HttpRequest){.path = "/api/v1/results", .room = "a&b", .limit = "2", .offset = "5"}, 200);
    ck_assert_int_eq(json_integer_value(field(json, 1, "place")), 7);
    ck_assert_str_eq(reply.link, "<?offset=7&limit=2&room=a%26b>; rel=\"next\"");
    ask((HttpRequest){.path = "/api/v1/results", .cup = "1x"}, 400);
    get("/api/v1/heats");
    ck_assert_uint_eq(json_array_size(json), 2);
    ck_assert_str_eq(json_string_value(field(json, 0, "winner")), "<other> 1");
    get("/api/v1/cups/2");
    ck_assert_int_eq(json_integer_value(field(json_object_get(json, "standings"), 1, "place")), 2);
    ask((HttpRequest){.path = "/api/v1/results", .cup = "2"}, 200);
    char replay[64];
    text_copy(replay, sizeof replay, json_string_value(field(json, 0, "replay")));
    ck_assert_str_eq(get(replay), "\2");
    close_site();
}
END_TEST

START_TEST(private_results_and_standings_are_shown_nowhere)
{
    ServerSettings settings = world_settings("girders");
    settings.rooms[settings.room_count++] = (RoomSettings){.name = "race"};
    open_site(settings);
    join("<Ada>", "race", (Password){0});
    add_cup(1, "open", 1, false);
    add_cup(2, "secret", 1, true);
    const char *const lists[] = {"/results", "/api/v1/results", "/api/v1/heats", "/api/v1/cups"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        ASSERT_MENTIONS(get(lists[i]), "open");
        ASSERT_LACKS(body, "secret");
    }
    const char *const hidden[] = {"/results/2", "/results/2/1", "/api/v1/cups/2"};
    for (size_t i = 0; i < COUNT_OF(hidden); i++)
        ask((HttpRequest){.path = hidden[i]}, 404);

    ASSERT_MENTIONS(get("/standings"), "&#60;Ada&#62;");
    ask((HttpRequest){.path = "/standings", .room = "none"}, 404);
    ask((HttpRequest){.path = "/standings", .limit = "0"}, 400);
    world->server->settings.rooms[0].tournament.closed_to_spectators = true;
    ASSERT_LACKS(ask((HttpRequest){.path = "/standings"}, 403), "Ada");
    ASSERT_LACKS(get("/api/v1/rooms"), "Ada");
    world->server->settings.password.set = true;
    ck_assert_str_eq(get("/api/v1/results"), "[]\n");
    ask((HttpRequest){.path = "/results/1"}, 404);
    close_site();
}
END_TEST

RUN_TESTS("site", results_come_in_pages_and_names_stay_text,
          private_results_and_standings_are_shown_nowhere,
          rooms_show_who_is_on_and_a_cranes_box_and_clock,
          a_password_hides_who_is_on_and_what_they_do, only_buttons_that_would_work_are_shown,
          a_board_has_totals_pages_and_a_search,
          the_api_gives_people_and_bots_together_fastest_first, a_courses_older_versions_are_marked,
          past_days_have_a_page_of_their_own_with_the_latest_first,
          the_rooms_stay_when_the_records_cannot_be_read, the_desktop_command_is_safe_to_paste,
          a_public_url_is_a_whole_address_of_a_folder,
          the_default_web_root_is_the_installed_or_just_built_one,
          a_search_folds_names_as_their_ownership_does,
          a_teams_record_lists_every_member_and_is_found_by_any)
