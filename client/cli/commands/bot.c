#include "client/cli/bot/bot_swarm.h"
#include "client/cli/commands/commands.h"
#include "client/cli/output.h"
#include "shared/base/options.h"
#include "shared/platform/signals.h"
#include "shared/replay/input_script.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/resource.h>

static double ratio(double amount, double per)
{
    return per > 0 ? amount / per : 0;
}

static void print_report(const SwarmReport *report)
{
    const NetStats *stats = &report->stats;
    printf("{\"connected\": %u, \"runs\": [", report->connected);
    for (size_t i = 0; i < report->result_count; i++)
        printf("%s{\"time_ms\": %u, \"hash\": \"%016" PRIx64 "\"}", i > 0 ? ", " : "",
               report->results[i].time_ms, report->results[i].hash);
    printf("], \"corrections\": %u, \"disconnects\": %u, \"others_seen\": %.2f, "
           "\"snapshots_per_client_s\": %.2f, \"down_bytes_per_client_s\": %.1f, "
           "\"up_bytes_per_client_s\": %.1f, \"saved\": %u}\n",
           stats->corrections, report->disconnects,
           ratio((double)stats->others_seen, stats->snapshots),
           ratio(stats->snapshots, report->client_seconds),
           ratio((double)stats->down_bytes, report->client_seconds),
           ratio((double)stats->up_bytes, report->client_seconds), report->saved);
}

/* Each client has a socket, and the usual soft limit is 1024. */
static void allow_many_sockets(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

static int run_swarm(const SwarmOptions *swarm)
{
    allow_many_sockets();
    interrupt_catch();
    SwarmReport report = bot_swarm_run(swarm);
    if (report.connected > 0)
        print_report(&report);
    free(report.results);
    if (report.connected == 0 && report.failed == 0)
        error_set(&report.failure, "%s: no answer in the time given", swarm->session.address);
    if (report.connected == 0 || report.failed == swarm->count)
        return error_report(PROGRAM, &report.failure);
    if (report.refusal)
        fprintf(stderr, PROGRAM ": a run was %s\n", report.refusal);
    if (report.unanswered > 0)
        fprintf(stderr, PROGRAM ": runs that the server has not yet saved: %u\n",
                report.unanswered);
    if (report.failed > 0)
        fprintf(stderr, PROGRAM ": %u of %u clients failed: %s\n", report.failed, swarm->count,
                report.failure.text);
    return report.broken > 0 || swarm->recording->failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

static void check_usage(const Usage *usage, const SwarmOptions *swarm, const char *inputs)
{
    const SessionConfig *session = &swarm->session;
    const RecordingFiles *recording = swarm->recording;
    Error error;
    if (!name_check(session->name, &error))
        options_refuse(usage, "--name: %s", error.text);
    if (session->team[0] && !name_check(session->team, &error))
        options_refuse(usage, "--team: %s", error.text);
    if (session->spectator && (session->team[0] || session->has_seat))
        options_refuse(usage, "a spectator takes no --team or --seat");
    if ((inputs != NULL) + session->spectator + (swarm->controller.command != NULL) > 1)
        options_refuse(usage, "give only one of --inputs, --controller and --spectate");
    if (session->spectator && (recording->record || recording->trace))
        options_refuse(usage, "a spectator has no run to --record or --trace");
    output_protect_input(usage, recording->record, inputs);
    output_protect_input(usage, recording->trace, inputs);
}

int command_bot(int argc, char **argv)
{
    RecordingFiles recording = {0};
    SwarmOptions swarm = {.session = {.name = "bot", .bot = true, .team = ""},
                          .controller.timeout = CONTROLLER_SECONDS,
                          .recording = &recording,
                          .count = 1};
    const char *inputs = NULL;
    const char *password_file = NULL;
    const char *bad_link = "";
    uint32_t seat = ANY_SEAT;
    const Option options[] = {
        {"room", "R", "the room to join (default: the first)", .text = &swarm.session.room},
        {"count", "N", "how many clients (default 1)", .whole = &swarm.count, .min = 1,
         .max = 4095},
        {"name", "N", "their name, numbered if there are several", .text = &swarm.session.name},
        {"team", "NAME", "the team to join (default: whoever is waiting)",
         .text = &swarm.session.team},
        {"seat", "N", "the seat to take in it, from 0 (default: any)", .whole = &seat,
         .max = SEATS_MAX - 1},
        {"inputs", "FILE", "play this input script in every run", .text = &inputs},
        controller_command_option(&swarm.controller),
        controller_timeout_option(&swarm.controller),
        {"spectate", NULL, "watch instead of playing", .flag = &swarm.session.spectator},
        {"runs", "N", "stop after N finished runs each", .whole = &swarm.runs, .min = 1,
         .max = 1e6},
        {"seconds", "S", "stop after S seconds", .real = &swarm.seconds, .min = 0.001, .max = 1e7},
        {"record", "FILE", "save each run as a replay; later ones are numbered",
         .text = &recording.record},
        {"trace", "FILE.csv", "write each run's states and inputs, numbered likewise",
         .text = &recording.trace},
        {"password-file", "FILE", PASSWORD_HELP, .text = &password_file},
        {"bad-link", "SPEC", BAD_LINK_HELP, .text = &bad_link},
        {0},
    };
    const char *summary = "Joins a server with real clients, and prints a report as JSON. Without "
                          "--inputs they\nfind their own way.";
    const Usage usage = {PROGRAM " bot", "HOST[:PORT]|ws://HOST:PORT/ws", summary, 1, 1, options};
    swarm.session.address = options_parse(&usage, argc, argv).items[0];
    swarm.session.has_seat = seat != ANY_SEAT;
    swarm.session.seat = (uint8_t)seat;
    check_usage(&usage, &swarm, inputs);
    Error error;
    if (!network_conditions_parse(bad_link, &swarm.session.bad_link, &error))
        options_refuse(&usage, "--bad-link: %s", error.text);

    if (!recording_check(&recording, &error))
        return error_report(PROGRAM, &error);
    if (password_file && !password_load(&swarm.session.password, password_file, &error))
        return error_report(PROGRAM, &error);
    Script script = {0};
    if (inputs && !script_load_any(inputs, &script, &error))
        return error_report(PROGRAM, &error);
    swarm.script = inputs ? &script : NULL;
    const int status = run_swarm(&swarm);
    input_track_destroy(&script.track);
    return status;
}
