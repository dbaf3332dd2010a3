/* What bad links do to a game, through the real server, sessions and ENet on a simulated network.
 * Prints a Markdown table, which is the same on every machine. */
#include "server/server.h"
#include "shared/base/memory.h"
#include "shared/sim/vec.h"
#include "tests/support/suite.h"
#include "tests/virtual/team_trials.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SEEDS = 20, CONNECTIONS = 100, ROOM_SIZE = 10, SECONDS = 600 };

static int table; /* standard output, which Check's own report is kept out of */

static void print_script(const char *game, const char *course, const char *room)
{
    const ScriptTrial trial = trial_script(course, room, TERRIBLE_LINK, SEEDS);
    dprintf(table,
            "| Scripted %s on %s, with a 1 s blackout | `%s` | %d of %d with the offline time and "
            "hash, %u corrections |\n",
            game, course, TERRIBLE_LINK, trial.exact, trial.runs, trial.corrections);
}

START_TEST(scripts)
{
    print_script("race", "bridge", "practice");
    print_script("crane run", "quay", "crane");
}
END_TEST

START_TEST(endurance)
{
    EnduranceTrial sum = {0};
    for (int seed = 0; seed < CONNECTIONS; seed += ROOM_SIZE) {
        const EnduranceTrial trial = trial_endurance(LOSSY_LINK, ROOM_SIZE, SECONDS, seed);
        sum.disconnects += trial.disconnects;
        sum.reconnections += trial.reconnections;
        sum.corrections += trial.corrections;
    }
    dprintf(table,
            "| %d ten-minute connections, %d to a room | `%s` | %d disconnects, %u reconnections, "
            "%u corrections |\n",
            CONNECTIONS, ROOM_SIZE, LOSSY_LINK, sum.disconnects, sum.reconnections,
            sum.corrections);
}
END_TEST

static void print_rivals(int racers)
{
    static const char *const courses[] = {"bridge",   "drydock",    "girders",
                                          "icehouse", "lighthouse", "regatta",
                                          "ropeway",  "smugglers",  "wreck"};
    RivalTrial worst = {0};
    for (size_t i = 0; i < COUNT_OF(courses); i++) {
        const RivalTrial trial = trial_rivals(courses[i], POOR_LINK, racers);
        worst.error_95 = max_real(worst.error_95, trial.error_95);
        worst.delay_max = max_real(worst.delay_max, trial.delay_max);
        worst.extrapolated = max_real(worst.extrapolated, trial.extrapolated);
    }
    dprintf(table,
            "| %d rivals on the ace's route, worst of %zu courses | `%s` | %.3f units from the "
            "true path "
            "(95th percentile), delay at most %.0f ms, %.2f%% of frames extrapolated |\n",
            racers, COUNT_OF(courses), POOR_LINK, worst.error_95, 1000 * worst.delay_max,
            100 * worst.extrapolated);
}

START_TEST(rivals)
{
    print_rivals(4);
    print_rivals(DEFER_CLIENTS_MIN);
}
END_TEST

static void print_drift(const char *how, double rate)
{
    const DriftTrial lossy = trial_drift(POOR_LINK, rate, SECONDS);
    dprintf(table,
            "| A clock 1%% %s for ten minutes | `%s` | Lead within %.1f ticks of its target. The "
            "server's input buffer within %.1f, or %.1f without loss |\n",
            how, POOR_LINK, lossy.lead, lossy.buffer, trial_drift("rtt=100", rate, SECONDS).buffer);
}

START_TEST(drift)
{
    print_drift("fast", 1.01);
    print_drift("slow", 0.99);
}
END_TEST

static void print_team_script(const char *course)
{
    const ScriptTrial trial = trial_team_script(course, TEAM_LINK, SEEDS);
    dprintf(table,
            "| Scripted team on %s | `%s` | %d of %d with the offline time and hash, %u "
            "corrections |\n",
            course, TEAM_LINK, trial.exact, trial.runs, trial.corrections);
}

static void print_team_accuracy(const char *link, double mashing_seconds)
{
    const AccuracyTrial trial = trial_team_accuracy("leg-up", link, mashing_seconds);
    dprintf(table,
            "| A team on leg-up, %s | `%s` | Drawn from the truth, 95%% / 99%% of frames: own body "
            "%.2f / %.2f m, partner %.2f / %.2f m |\n",
            mashing_seconds > 0 ? "random keys" : "its route", link, trial.own_95, trial.own_99,
            trial.partner_95, trial.partner_99);
}

START_TEST(teams)
{
    static const char *const links[] = {"rtt=50", "rtt=100", TEAM_LINK};
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        print_team_accuracy(links[i], 0);
        print_team_accuracy(links[i], 120);
    }
    print_team_script("leg-up");
    print_team_script("quay-duo");
}
END_TEST

int main(void)
{
    table = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    if (!freopen("/dev/null", "w", stderr)) /* the servers' logs */
        return EXIT_FAILURE;
    dprintf(table, "| Trial | Link, each way | Result |\n|---|---|---|\n");
    return suite_run("lag", (const TTest *const[]){teams, scripts, endurance, rivals, drift, NULL});
}
