/* Writes valid inputs for each fuzz target to start from, into folders of the working directory. */
#include "protocol/admin_verbs.h"
#include "protocol/broadcast/index.h"
#include "protocol/broadcast/segment.h"
#include "protocol/codec/dead_reckoning.h"
#include "protocol/codec/message.h"
#include "protocol/codec/query.h"
#include "protocol/transport/native/websocket_framer.h"
#include "server/settings.h"
#include "shared/course/art/art.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/course/meta.h"
#include "shared/replay/replay.h"
#include "shared/replay/replay_inputs.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint8_t bytes[32 << 10];
    size_t size;
} Dialogue;

static void save(const char *target, const void *bytes, size_t size)
{
    static int count;
    char path[64];
    Error error;
    text_format(path, sizeof path, "%s/seed-%d", target, count++);
    if (!fs_write(path, bytes, size, 0, &error))
        exit(error_report("fuzz_seeds", &error));
}

static void save_texts(const char *target, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        save(target, texts[i], strlen(texts[i]));
}

static void add_packet(Dialogue *dialogue, const uint8_t *packet, size_t size)
{
    uint8_t *at = dialogue->bytes + dialogue->size;
    at[0] = (uint8_t)size;
    at[1] = (uint8_t)(size >> 8);
    memcpy(at + 2, packet, size);
    dialogue->size += size + 2;
}

static void say(Dialogue *dialogue, Message message)
{
    uint8_t packet[MESSAGE_MAX];
    const size_t size =
        message_encode(&message, (Protocol){PROTOCOL_VERSION, PROTOCOL_FEATURES}, packet);
    add_packet(dialogue, packet, size);
    save("message", packet, size);
}

/* How the server's target is told where to join, and as what. */
static Dialogue arrival(RoomMode room, bool spectator)
{
    return (Dialogue){{(uint8_t)(room + spectator * MODE_COUNT)}, 1};
}

static void say_snapshot(Dialogue *dialogue, const RunState *state, const Level *level,
                         EntityFrames *frames, SentSnapshot *last)
{
    uint8_t followed[STATE_BYTES_MAX];
    uint8_t others[MESSAGE_MAX];
    const Pose pose = game_pose(state, 0, level);
    const uint32_t ticks = state->progress.ticks;
    SentSnapshot sent = {2000 + ticks, last->tick ? SNAPSHOT_EVERY : 0, .entities = {2, {1, 2}}};
    for (uint16_t slot = 1; slot <= 2; slot++)
        entity_frames_at(frames, sent.tick)[slot] = entity_from_pose(slot, &pose);
    const Snapshot snapshot = {
        .tick = sent.tick,
        .round = 1,
        .has_echo = true,
        .has_own = true,
        .has_followed = true,
        .own = {2000, ticks, ticks, 0},
        .followed = {1, 2000,
                     .state = {followed, game_save(state, level, true, followed, sizeof followed)}},
        .baseline_age = sent.baseline_age,
        .entities = {others, dead_reckoning_encode(frames, &sent, last, others, sizeof others)}};
    say(dialogue, (Message){MESSAGE_SNAPSHOT, .snapshot = snapshot});
    *last = sent;
}

static void say_team_run(Dialogue *dialogue, const Level *level, Input input, ByteSpan state)
{
    const RunId run = {1, 2000};
    TeamInputs inputs = {.tick = 2010, .run = run, .crew = {.count = (uint8_t)level_seats(level)}};
    for (int seat = 0; seat < inputs.crew.count; seat++)
        inputs.seats[seat] = (ForwardedInputs){.span_count = 1, .spans = {{input, 5}}};
    say(dialogue, (Message){MESSAGE_TEAM_INPUTS, .team_inputs = inputs});
    say(dialogue, (Message){MESSAGE_STATE_PART, .state_part = {run, .bytes = state}});
}

static void save_snapshots(const Course *course, Input input)
{
    Dialogue dialogue = {0};
    const Round round = {.number = 1, .hash = course->hash, .heat_start = 2000, .entrant = true};
    Message opening = {MESSAGE_ROUND, .round_update = {.round = round}};
    text_copy(opening.round_update.round.course, NAME_SIZE, course->name);
    say(&dialogue, opening);
    RunState state;
    EntityFrames frames = entity_frames_create(3);
    SentSnapshot sent = {0};
    game_start(&state, &course->level);
    while (state.progress.ticks < 3 * SNAPSHOT_EVERY) {
        game_step(&state, input_alone(input), &course->level);
        if (state.progress.ticks % SNAPSHOT_EVERY == 0)
            say_snapshot(&dialogue, &state, &course->level, &frames, &sent);
    }
    entity_frames_destroy(&frames);
    uint8_t exact[STATE_BYTES_MAX];
    const ByteSpan blob = {exact, game_save(&state, &course->level, false, exact, sizeof exact)};
    say(&dialogue, (Message){MESSAGE_STATE, .exact = {{1, 2000}, blob}});
    if (level_seats(&course->level) > 1)
        say_team_run(&dialogue, &course->level, input, blob);
    save("snapshot", dialogue.bytes, dialogue.size);
}

/* Two key segments of one run, so that the second holds a state. */
static void save_segments(const Course *course, const InputTrack *track)
{
    static Segment segment;
    const Level *level = &course->level;
    const int seats = level_seats(level);
    uint8_t inputs[64], state_bytes[STATE_BYTES_MAX];
    StateStream stream = stream_writer(inputs, sizeof inputs);
    replay_inputs_write(&stream, seats, track);
    RunState state;
    input_track_play(track, level, SEGMENT_TICKS, &state);
    const size_t state_size = game_save(&state, level, false, state_bytes, sizeof state_bytes);

    Dialogue dialogue = {0};
    for (uint32_t number = 0; number < 2; number++) {
        segment = (Segment){.number = number,
                            .tick = number * SEGMENT_TICKS,
                            .ticks = SEGMENT_TICKS,
                            .key = true,
                            .round = {.room = "race", .hash = course->hash},
                            .clip_count = 1};
        text_copy(segment.round.course, NAME_SIZE, course->name);
        segment.clips[0] = (Clip){.run = 1,
                                  .first = segment.tick,
                                  .ticks = SEGMENT_TICKS,
                                  .seats = (uint8_t)seats,
                                  .inputs = {inputs, stream.used},
                                  .opens = true,
                                  .players = {{.name = "Ada"}},
                                  .state = {state_bytes, number * state_size},
                                  .finishes = number > 0};
        const Bytes bytes = segment_encode(&segment);
        save("segment", bytes.data, bytes.size);
        add_packet(&dialogue, bytes.data, bytes.size);
        free(bytes.data);
    }
    save("follower", dialogue.bytes, dialogue.size);
}

static void save_course(const Course *course)
{
    size_t size = 0;
    uint8_t *level = level_bytes_write(&course->level, &size);
    save("course", level, size);
    free(level);

    const Input input = {.move = AXIS_MAX, .buttons = BUTTON_GRAPPLE | BUTTON_JUMP};
    InputTrack track = {0};
    input_track_set(&track, 2, input_alone(input));
    if (level_seats(&course->level) > 1)
        input_track_set(&track, 5, (RunInput){{{0}, input}});
    Replay replay = replay_create(course, &track, 20, &(Author){.name = "Ada"});
    const Bytes file = replay_write(&replay);
    save("replay", file.data, file.size);
    free(file.data);
    replay_destroy(&replay);
    save_segments(course, &track);
    input_track_destroy(&track);
    save_snapshots(course, input);
}

/* One of each type, with every field zero. */
static void save_blank_messages(void)
{
    for (MessageType type = MESSAGE_HELLO; type < MESSAGE_TYPE_END; type++) {
        const bool to_server = type < MESSAGE_FROM_SERVER;
        Dialogue dialogue = to_server ? arrival(MODE_RACE, false) : (Dialogue){0};
        say(&dialogue, (Message){.type = type});
        if (dialogue.size > 2U + to_server)
            save(to_server ? "server" : "snapshot", dialogue.bytes, dialogue.size);
    }
}

static void save_openings(void)
{
    Dialogue dialogue = {{QUERY_SHORT}, 2 + QUERY_SHORT};
    query_encode((Query){1, PROTOCOL_VERSION, QUERY_SHORT}, dialogue.bytes + 2);
    say(&dialogue, (Message){MESSAGE_HELLO, .hello = {PROTOCOL_VERSION, {9}, 0}});
    say(&dialogue, (Message){MESSAGE_CHALLENGE, .challenge = {.ephemeral = {9}}});
    say(&dialogue, (Message){MESSAGE_JOIN, .join = {.name = "Ada", .has_password = true}});
    save("handshake", dialogue.bytes, dialogue.size);
}

static void save_visit(RoomMode room, bool spectator)
{
    const InputPacket inputs = {
        .has_run = true, .span_count = 1, .spans = {{{.move = AXIS_MAX}, 60}}};
    Dialogue dialogue = arrival(room, spectator);
    say(&dialogue, (Message){MESSAGE_INPUTS, .inputs = inputs});
    say(&dialogue, (Message){MESSAGE_SEAT_INPUTS, .seat_inputs = {inputs, true, 2, {30, 30}}});
    say(&dialogue, (Message){MESSAGE_SIGNAL, .signal = {.kind = SIGNAL_LOOK}});
    say(&dialogue, (Message){MESSAGE_CLASS_REQUEST, .wants_class = true});
    say(&dialogue, (Message){MESSAGE_VOTE, .ballot = {.choice = 1}});
    say(&dialogue, (Message){MESSAGE_SAY, .say = "hello"});
    for (int subject = 0; subject < LISTING_SUBJECT_COUNT; subject++)
        say(&dialogue,
            (Message){MESSAGE_LISTING_REQUEST, .listing_request = {.subject = (uint8_t)subject}});
    for (TeamAction action = 0; action < TEAM_ACTION_COUNT; action++)
        say(&dialogue, (Message){MESSAGE_TEAM_REQUEST, .team_request = {action, "red", 1, 0}});
    say(&dialogue, (Message){MESSAGE_SWITCH, .room_switch = {"team", !spectator}});
    save("server", dialogue.bytes, dialogue.size);
}

static void save_command(const char *command, const char *operands)
{
    Dialogue dialogue = arrival(MODE_RACE, false);
    Message message = {.type = MESSAGE_SAY};
    text_format(message.say, sizeof message.say, "/%s%s", command, operands);
    say(&dialogue, message);
    save("server", dialogue.bytes, dialogue.size);
}

static void save_visits(void)
{
    for (RoomMode room = 0; room < MODE_COUNT; room++) {
        save_visit(room, false);
        save_visit(room, true);
    }
    for (const AdminVerb *verb = admin_verbs; verb->name; verb++)
        save_command(verb->name, verb->members[0] ? " Bo" : "");
    const char *const commands[] = {"help kick",
                                    "who",
                                    "key",
                                    "ignore Bo",
                                    "unignore Bo",
                                    "votekick Bo",
                                    "yes",
                                    "bots 2",
                                    "bot-level easy",
                                    "cup knockout",
                                    "role Bo referee",
                                    "next girders",
                                    "mute \"Bo\" --for 5m",
                                    "move Bo spectator --room team",
                                    "kick Bo -- for --this"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        save_command(commands[i], "");
}

static void save_websocket(void)
{
    static const uint8_t packet[WEBSOCKET_MESSAGE_MAX - 1];
    for (WebSocketRole role = WEBSOCKET_SERVER; role <= WEBSOCKET_CLIENT; role++) {
        WebSocketFramer *framer = websocket_framer_create(role);
        websocket_framer_send(framer, CHANNEL_LIVE, (ByteSpan){packet, 40});
        websocket_framer_ping(framer);
        websocket_framer_send(framer, CHANNEL_BULK, (ByteSpan){packet, sizeof packet});
        websocket_framer_close(framer, WEBSOCKET_CLOSE_NORMAL, "goodbye");
        const ByteSpan frames = websocket_framer_output(framer);
        save("websocket", frames.bytes, frames.size);
        websocket_framer_destroy(framer);
    }
    static const uint8_t fragments[] = {0x02, 0x81, 0, 0, 0, 0, 1, 0x80, 0x81, 0, 0, 0, 0, 7};
    save("websocket", fragments, sizeof fragments);
    const char *const answers[] = {"HTTP/1.1 101 OK\r\nSec-WebSocket-Accept: key\r\n\r\n",
                                   "HTTP/1.1 403 No\r\nX-Hawser-Refusal: 1\r\n\r\nit is shut\n"};
    save_texts("websocket", answers, COUNT_OF(answers));
}

#define TILES_XML                                                                             \
    "<tile id='0' type='solid'><objectgroup><object x='1'><polygon points='0,0 7,8 0,8'/>"    \
    "</object><object width='4' height='2'><ellipse/></object></objectgroup></tile>"          \
    "<tile id='1' type='spring'><image source='../a.png' width='16' height='8'/><properties>" \
    "<property name='speed' type='float' value='9'/></properties></tile>"
#define TILES_JSON                                                                         \
    "\"tilewidth\":8,\"tiles\":[{\"id\":0,\"type\":\"rock\",\"objectgroup\":{\"objects\":" \
    "[{\"width\":8,\"height\":8,\"rotation\":0}]}}]"

static void save_maps(void)
{
    const char *const maps[] = {
        "<map tilewidth='8' tileheight='8'><tileset firstgid='1'>" TILES_XML "</tileset>"
        "<group offsetx='2'><layer width='2' height='1'><data encoding='csv'>1,2</data></layer>"
        "<layer name='slick'><data encoding='base64'><chunk x='4' width='1' height='1'>AQAAAA=="
        "</chunk></data></layer><layer width='1' height='1'><data><tile gid='1'/></data></layer>"
        "</group><objectgroup><object type='start' y='-99'><point/></object>"
        "<object type='finish' x='99'/><object gid='1' x='50'/></objectgroup></map>",
        ("{\"tilewidth\":8,\"tileheight\":8,\"tilesets\":[{\"firstgid\":1," TILES_JSON "}],"
         "\"layers\":[{\"type\":\"tilelayer\",\"width\":1,\"height\":1,\"data\":[1]},{\"objects\":"
         "[{\"type\":\"start\",\"y\":-99},{\"type\":\"finish\",\"x\":99}]}]}"),
        ("<map tilewidth='1' tileheight='1'><properties><property name='kit' value='crane'/>"
         "<property name='gust' value='1'/><property name='start_swing' value='9'/></properties>"
         "<objectgroup><object type='boom' y='-20' width='40' height='1'/>"
         "<object type='solid' width='15' height='4'/><object type='box' y='-2' width='6' "
         "height='2'/>"
         "<object type='keep_out' x='9' y='-5'><polygon points='0,0 4,5 0,5'/></object>"
         "<object type='ship' x='16' width='20' height='4'><properties><property name='roll' "
         "value='3'/></properties></object><object type='cell' x='20' y='-2' width='6' height='2'>"
         "<properties><property name='order' "
         "value='1'/></properties></object></objectgroup></map>")};
    const char *const parts[] = {
        "<tileset tilewidth='8' tileheight='8'><tileoffset x='1'/>" TILES_XML "</tileset>",
        "{" TILES_JSON "}",
        ("<template><tileset firstgid='1' source='./part.json'/>"
         "<object gid='1' type='hazard' width='8' height='8'/></template>"),
        "{\"object\":{\"type\":\"solid\",\"polyline\":[{},{\"x\":9}],\"properties\":[]}}"};
    save_texts("map", maps, COUNT_OF(maps));
    save_texts("tileset", parts, COUNT_OF(parts));
}

static void save_art(void)
{
    static uint8_t grey_pixel[] = {
        137, 80,  78,  71,  13, 10, 26, 10,  0,   0,  0,   13, 73,  72,  68,  82, 0,
        0,   0,   1,   0,   0,  0,  1,  8,   0,   0,  0,   0,  58,  126, 155, 85, 0,
        0,   0,   10,  73,  68, 65, 84, 120, 156, 99, 104, 0,  0,   0,   130, 0,  129,
        119, 205, 114, 182, 0,  0,  0,  0,   73,  69, 78,  68, 174, 66,  96,  130};
    ArtLayer layer = {.tint = UINT32_MAX,
                      .parallax = {1, 1},
                      .cells = (ArtCell[]){{0}, {.column = 1}},
                      .sprites = &(ArtSprite){.across = {8, 0}, .down = {0, 8}},
                      .cell_count = 2,
                      .sprite_count = 1};
    ArtTile tile = {
        .width = 1, .height = 1, .size = {8, 8}, .frames = &(ArtFrame){0, 100}, .frame_count = 1};
    ArtPicture picture = {{grey_pixel, sizeof grey_pixel}, 1, 1, 0};
    const Art art = {{8, 8}, {0, 0}, 0, &picture, &tile, &layer, 1, 1, 1};
    Course *course = catalogue_builtin("regatta");
    const Bytes files[] = {art_write(&art), course_meta_write(course)};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        save("art", files[i].data, files[i].size);
        free(files[i].data);
    }
    course_release(course);
}

static void save_index(void)
{
    char *index = broadcast_index_write(&(BroadcastIndex){"race", "0123456789abcdef", 0, 2, 0});
    save("segment", index, strlen(index));
    free(index);
}

#define KEY "5ddba84b953fb50bf12ed8194c8c5afa1cdf12f0f319fe38aa5a13c2f2effd6e"

static void save_configurations(void)
{
    const char *const files[] = {
        ("\xef\xbb\xbf[server]\r\nname = \"Pier\" # ours\r\nwelcome = Hello\r\nport = 7390\r\n"
         "http = 127.0.0.1:80\r\ntrusted-proxy = 10.0.0.0/8\r\npublic-url = https://a.example/\r\n"
         "store = postgresql://a@localhost/b\r\nadmins = " KEY "\r\nbroadcast = yes\r\n"
         "bot-level = easy\r\nwebsocket = open\r\n[limits]\r\nmax-clients = 9\r\n"),
        ("[room heats]\nmode = race\nrotation = girders, a.tmj\nopens = 2027-03-06 18:00 UTC\n"
         "closes = 2027-03-07T18:00:00+01:00\nadvance = 4\nadvance-to = final\n[room final]\n"
         "points = 10, 8\ncup-heats = 2\nstart = referee\nvotes = no\nspectators = entrants\n"),
        "[room relay]\nmode = team\nheats = yes\nbots = 0\npassword-file = server.ini\n",
        "# entrants\nAda\nBo\n", (KEY "\n")};
    save_texts("config", files, COUNT_OF(files));
}

static void save_settings(void)
{
    const char *const files[] = {
        ("\xef\xbb\xbf[player]\r\nname = \"Zo\xc3\xab #2\" ; me\r\nwelcomed = yes\r\n[outfit]\r\n"
         "colour = lagoon\r\nhat = sailor_cap\r\ntrail = bubbles\r\n"),
        ("[sound]\nvolume = 35\nmusic_volume: 0\n[display]\nfullscreen = on\nwidth = 640\n"
         "height = 360\nreduced_motion = 1\n[alone]\nbot_level = 2\nghosts = 3\n"),
        "[recent]\nserver = a.example:7390\nserver = [::1]\nserver_list = https://a.example/\n",
        "[keys]\njump = Z, Left click\ntie = none\n[left_keys]\nhook = Comma\n[right_keys]\nleft = "
        "A\n",
        "[pad]\nrestart = Back+Y\njump = LB, Up\nhook = none\n",
        "# later\n[ future ]\n" NO_BREAK_SPACE "key" NO_BREAK_SPACE "= 'a'\n[Sound]\nvolme = 1\n"};
    save_texts("settings", files, COUNT_OF(files));
}

/* Each command with its first member, and then some with their others. */
static void save_admin_requests(void)
{
    for (const AdminVerb *verb = admin_verbs; verb->name; verb++) {
        const StringList words = {{verb->name, "1"}, verb->members[0] ? 2 : 1};
        json_t *request = admin_request_of(&words, &(AdminFlags){0}, &(Error){0});
        char *line = json_dumps(request, JSON_COMPACT);
        save("admin", line, strlen(line));
        free(line);
        json_decref(request);
    }
    const char *const requests[] = {
        ("{\"command\":\"ban\",\"target\":\"Bo\",\"reason\":\"\\u00e9\",\"seconds\":60,"
         "\"withhold_records\":true}\n{\"command\":\"bans\"}\n"
         "{\"command\":\"unban\",\"target\":\"Bo\"}\n"),
        "{\"command\":\"ban\",\"target\":\"Bo\",\"by_address\":true}\r\n",
        "{\"command\":\"ban\",\"target\":\"192.0.2.0/24\"}",
        "{\"command\":\"mute\",\"player\":\"Bo\",\"seconds\":4294967295}\n{\"command\":\"mutes\"}",
        ("{\"command\":\"role\",\"player\":\"" KEY "\",\"role\":\"admin\"}\n{\"command\":\"log\"}"),
        "{\"command\":\"move\",\"player\":\"Bo\",\"as\":\"spectator\",\"room\":\"team\"}",
        "{\"command\":\"next\",\"course\":\"quay-duo\",\"room\":\"team\"}",
        "{\"command\":\"bot-level\",\"level\":\"easy\",\"room\":\"race\"}",
        "{\"command\":\"cup\",\"kind\":\"knockout\",\"room\":\"race\"}",
        ("{\"command\":\"start\",\"room\":\"race\"}\n"
         "{\"command\":\"restart-heat\",\"room\":\"race\"}")};
    save_texts("admin", requests, COUNT_OF(requests));
}

static void save_lines(void)
{
    const char *const scripts[] = {
        ("{\"tick\":0,\"move_x\":1}\n{\"tick\":40,\"reel\":-0.5,\"grapple\":true,\"aim\":60}\n"
         "{\"tick\":9,\"seat\":1,\"jump\":true}\n"),
        "{\"tick\":0,\"trolley\":1}\r\n{\"tick\":5,\"hoist\":-0.25}"};
    const char *const texts[] = {
        "192.0.2.7",
        "[2001:db8::1]:7390",
        "2001:db8::/32",
        KEY,
        "wss://a.example:8443/game/ws",
        "http://a.example/watch?room=a%20b&follow=Ada&view=broadcast",
        "http://a.example/live/race/index.json",
        "postgresql://a:b%40@localhost/c?sslmode=require",
        "rtt=100,loss=5",
        "Zo\xc3\xab \xef\xbc\xa1",
        ("[{\"name\":\"a\",\"address\":\"b:1\",\"url\":\"http://b/\",\"websocket\":\"ws://b/ws\","
         "\"rooms\":[\"race\"],\"clients\":1,\"started\":2,\"password\":true}]")};
    save_texts("script", scripts, COUNT_OF(scripts));
    save_texts("text", texts, COUNT_OF(texts));
}

static void save_requests(void)
{
    const char *const requests[] = {"/\n\n\n1\n\n\n\n\n\na.example:80",
                                    "/search\n\nAda\n2",
                                    "/daily",
                                    "/results\nrace",
                                    "/results/1/1",
                                    "/standings\nrace",
                                    "/watch\ncrane\n\n\n\n\n\n\nclass",
                                    "/metrics",
                                    "/status.json",
                                    "/replays/1.hawser",
                                    "/assets/a-1.js",
                                    "/live/race/index.json",
                                    "/live/0123456789abcdef/0.seg",
                                    "/api/v1/rooms",
                                    "/api/v1/servers",
                                    "/api/v1/boards\n\n\n\n1\n1",
                                    "/api/v1/cups/1",
                                    "/api/v1/heats",
                                    "/api/v1/results\nrace\n\n\n5\n0\n1\n1"};
    save_texts("site", requests, COUNT_OF(requests));

    Course *course = catalogue_builtin("girders");
    char hash[COURSE_HASH_TEXT_SIZE], path[BROADCAST_PATH_SIZE];
    const char *const folders[] = {"/courses", "/api/v1/boards", "/live/files"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        text_format(path, sizeof path, "%s/%s", folders[i], course_hash_text(hash, course->hash));
        save("site", path, strlen(path));
    }
    course_release(course);
}

int main(void)
{
    if (sodium_init() < 0)
        return EXIT_FAILURE;
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        Course *course = catalogue_builtin(entry->name);
        save_course(course);
        course_release(course);
    }
    save_blank_messages();
    save_openings();
    save_visits();
    save_websocket();
    save_maps();
    save_art();
    save_index();
    save_configurations();
    save_settings();
    save_admin_requests();
    save_lines();
    save_requests();
    return EXIT_SUCCESS;
}
