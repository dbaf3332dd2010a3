#include "client/app/screens/broadcast_viewer.h"
#include "client/app/screens/in_game.h"
#include "client/app/screens/local_game.h"
#include "client/app/screens/menus/first_run.h"
#include "client/app/screens/menus/main_menu.h"
#include "client/app/screens/replay_viewer.h"
#include "client/app/screens/sandbox.h"
#include "client/game/sandbox_tools.h"
#include "client/net/site_url.h"
#include "shared/base/options.h"
#include "shared/course/tick_cost.h"
#include "shared/platform/clock.h"
#include "shared/platform/job.h"
#include "shared/platform/signals.h"

#include <string.h>

/* The parsed command line. */
typedef struct {
    JoinRequest join_request; /* with no address, the game runs its own server */
    BroadcastLink broadcast;  /* its site is "" unless one is to be watched */
    const char *course;
    const char *replay_path;
    Replay replay;
    const char *bad_link;
    const char *password_path;
    uint32_t seat;
    bool menu;
} CommandLine;

static void check_name(const Usage *usage, const char *option, const char *name)
{
    Error error;
    if (name && !name_check(name, &error))
        options_refuse(usage, "--%s: %s", option, error.text);
}

static void parse_broadcast(CommandLine *request, const Usage *usage, const char *address)
{
    const JoinRequest *join = &request->join_request;
    if (join->for_class || request->password_path || request->bad_link)
        options_refuse(usage, "--class, --password-file and --bad-link are not for a broadcast");
    Error error;
    if (!broadcast_link_parse(&request->broadcast, address, &error) ||
        !broadcast_link_choose(&request->broadcast, join->session.room, join->follow, &error))
        options_refuse(usage, "%s", error.text);
}

/* Returns the operand, if there is one. */
static const char *parse_options(CommandLine *request, const Usage *usage, int argc, char **argv)
{
    const StringList operands = options_parse(usage, argc, argv);
    SessionConfig *session = &request->join_request.session;
    check_name(usage, "name", session->name);
    check_name(usage, "room", session->room);
    check_name(usage, "team", session->team);
    check_name(usage, "follow", request->join_request.follow);
    Error error;
    if (request->bad_link &&
        !network_conditions_parse(request->bad_link, &session->bad_link, &error))
        options_refuse(usage, "--bad-link: %s", error.text);
    return operands.count > 0 ? operands.items[0] : NULL;
}

/* Those that several commands take. */
typedef struct {
    Option name, room, password, bad_link;
} CommonOptions;

static CommonOptions common_options(CommandLine *request)
{
    SessionConfig *session = &request->join_request.session;
    return (CommonOptions){
        {"name", "NAME", "what others see (default: your name in the menu)",
         .text = &session->name},
        {"room", "ROOM", "the room to enter (default: the server's first)", .text = &session->room},
        {"password-file", "FILE", PASSWORD_HELP, .text = &request->password_path},
        {"bad-link", "SPEC", "imitate a bad network: " BAD_LINK_HELP, .text = &request->bad_link}};
}

static void parse_play(CommandLine *request, int argc, char **argv)
{
    static const char summary[] =
        "Races bots on a server of your own. COURSE is a built-in's name or a file,\n"
        "which is loaded again whenever it is saved.\n"
        "The course \"sandbox\" is an offline playground, with every kit and prop.";
    const CommonOptions common = common_options(request);
    const Option options[] = {common.name, common.bad_link, heavy_courses_option(), {0}};
    const Usage usage = {"hawser play", "[COURSE]", summary, 0, 1, options};
    request->course = parse_options(request, &usage, argc, argv);
}

static void parse_join(CommandLine *request, int argc, char **argv)
{
    SessionConfig *session = &request->join_request.session;
    const CommonOptions common = common_options(request);
    const Option team = {"team", "NAME", "the team to join or start, in the team room",
                         .text = &session->team};
    const Option seat = {"seat", "N", "the seat to take in it, from 0 (default: any)",
                         .whole = &request->seat, .max = SEATS_MAX - 1};
    const Option options[] = {common.room,     team, seat, common.name, common.password,
                              common.bad_link, {0}};
    const Usage usage = {"hawser join", "HOST[:PORT]", "Plays on a server.", 1, 1, options};
    session->address = parse_options(request, &usage, argc, argv);
    session->has_seat = request->seat != ANY_SEAT;
    session->seat = (uint8_t)request->seat;
    if (session->has_seat && !session->team)
        session->team = "";
}

static void parse_watch(CommandLine *request, int argc, char **argv)
{
    static const char summary[] =
        "Watches the play on a server. Given its site's address, it follows the room's broadcast,\n"
        "which you can pause and rewind.";
    JoinRequest *join = &request->join_request;
    const CommonOptions common = common_options(request);
    const Option follow = {"follow", "NAME", "the player to watch (default: the leader)",
                           .text = &join->follow};
    const Option whole_class = {"class", NULL, "show all the cranes at once (default room: crane)",
                                .flag = &join->for_class};
    const Option options[] = {common.room,     follow,          whole_class, common.name,
                              common.password, common.bad_link, {0}};
    const Usage usage = {"hawser watch", "HOST[:PORT]|http://HOST:PORT", summary, 1, 1, options};
    join->session.spectator = true;
    join->session.address = parse_options(request, &usage, argc, argv);
    if (is_site_url(join->session.address))
        parse_broadcast(request, &usage, join->session.address);
    if (join->for_class && !join->session.room)
        join->session.room = "crane";
}

static void parse_replay(CommandLine *request, int argc, char **argv)
{
    static const char summary[] =
        "Shows a replay. Your personal bests are in ~/.local/share/hawser/replays.";
    const Option options[] = {heavy_courses_option(), {0}};
    const Usage usage = {"hawser replay", "FILE", summary, 1, 1, options};
    request->replay_path = parse_options(request, &usage, argc, argv);
}

static void parse_menu(CommandLine *request, int argc, char **argv)
{
    static const char summary[] =
        "Opens the game's menu, or goes straight to a command. Each has its own --help.\n\n"
        "  play [COURSE]           race bots on a server of your own\n"
        "  play sandbox            try every kit and prop, offline\n"
        "  join HOST[:PORT]        play on a server\n"
        "  watch HOST[:PORT]       watch the play on a server\n"
        "  watch http://HOST:PORT  follow its broadcast\n"
        "  replay FILE             watch a replay";
    const Option options[] = {common_options(request).name, heavy_courses_option(), {0}};
    parse_options(request, &(Usage){"hawser", "[COMMAND]", summary, 0, 0, options}, argc, argv);
    request->menu = true;
}

static void parse_command(CommandLine *request, int argc, char **argv)
{
    const char *command = argc > 1 ? argv[1] : "";
    if (strcmp(command, "play") == 0)
        parse_play(request, argc - 1, argv + 1);
    else if (strcmp(command, "join") == 0)
        parse_join(request, argc - 1, argv + 1);
    else if (strcmp(command, "watch") == 0)
        parse_watch(request, argc - 1, argv + 1);
    else if (strcmp(command, "replay") == 0)
        parse_replay(request, argc - 1, argv + 1);
    else
        parse_menu(request, argc, argv);
}

static Screen *first_screen(App *app, CommandLine *request)
{
    request->join_request.session.name = app_profile(app)->name;
    if (request->menu)
        return app_profile(app)->settings.welcomed ? main_menu_screen(app) : first_run_screen(app);
    if (request->replay_path)
        return replay_viewer_screen(&request->replay);
    if (request->broadcast.site[0])
        return broadcast_viewer_screen(&request->broadcast);
    if (request->join_request.session.address)
        return in_game_screen(app, &request->join_request, NULL, clock_seconds());
    if (request->course && strcmp(request->course, SANDBOX_NAME) == 0)
        return sandbox_screen(clock_seconds());
    return local_game_screen(&request->join_request, request->course);
}

static int run(CommandLine *request)
{
    Profile profile;
    profile_load(&profile);
    if (request->join_request.session.name)
        text_copy(profile.name, sizeof profile.name, request->join_request.session.name);
    jobs_start_threads();
    Error error;
    App *app = app_create(&profile, &error);
    if (!app)
        return error_report("hawser", &error);
    const int status = app_run(app, first_screen(app, request));
    app_destroy(app);
    local_servers_finish();
    return status;
}

int main(int argc, char **argv)
{
    signals_ignore_broken_pipe();
    CommandLine request = {.seat = ANY_SEAT};
    parse_command(&request, argc, argv);

    Error error;
    if (request.password_path &&
        !password_load(&request.join_request.session.password, request.password_path, &error))
        return error_report("hawser", &error);
    if (request.replay_path && !replay_load(&request.replay, request.replay_path, &error))
        return error_report("hawser", &error);
    const int status = run(&request);
    replay_destroy(&request.replay);
    return status;
}
