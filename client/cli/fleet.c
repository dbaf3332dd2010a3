#include "client/cli/fleet.h"

#include "client/cli/commands.h"
#include "client/cli/interrupt.h"
#include "shared/base/clock.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    PASS_HZ = 240,
    SMALL_FLEET = 16, /* a larger one updates a quarter of its clients in each pass */
    LAUNCHES_PER_PASS = 2,
};

/* How long one that has run enough waits to hear that its runs are saved. */
static const double saving_seconds = 10;

typedef struct Fleet Fleet;

typedef struct {
    Fleet *fleet;
    Session *session; /* NULL once it has failed */
    bool joined;
    double joined_at;
    uint32_t runs, answers; /* finishes, and those of which the server has said what became */
    double finished_at;     /* of the last */
    bool done;
    bool spoilt; /* its run began before it had a route, or a first answer */
    Controller controller;
    uint32_t waking_round; /* whose tick 0 the controller was shown first */
    bool broken;           /* what plays it has failed */
    Error breakage;
} Bot;

struct Fleet {
    const FleetOrders *orders;
    RouteBook routes;
    Shelf shelf;
    Bot *bots;
    uint32_t launched, done;
    FleetReport report;
};

/* A program may take seconds to start, so the bot stands idle until the first answer, and then
 * restarts with it. A heat waits for nobody. Returns whether the bot still waits. */
static bool awaits_controller(Bot *bot, const RunState *state, const Course *course)
{
    if (session_status(bot->session)->round.entrant)
        return false;
    if (bot->controller.awake) {
        const bool waits = bot->spoilt && state->progress.ticks > 0;
        if (waits)
            session_restart(bot->session);
        return waits;
    }
    if (!bot->spoilt)
        bot->waking_round = session_status(bot->session)->round.number;
    bot->spoilt = true;
    bot->broken = !controller_wake(&bot->controller, course, &bot->breakage);
    return true;
}

/* The session asks for no input once a run is over, so the finish is foreseen here. */
static void tell_of_finish(Controller *controller, const RunState *state, const Course *course)
{
    RunState next = *state;
    game_step(&next, controller->input, &course->level);
    if (next.progress.finished)
        controller_tell_final(controller, &next, course);
}

static Input obey_controller(void *context, const RunState *state, const Course *course)
{
    Bot *bot = context;
    bot->broken = bot->broken || !controller_prepare(&bot->controller, &bot->breakage);
    if (bot->broken || awaits_controller(bot, state, course))
        return (Input){0};
    const bool answered = bot->spoilt && bot->controller.awake &&
                          bot->waking_round == session_status(bot->session)->round.number;
    bot->spoilt = false;
    if (!answered)
        bot->broken = !controller_ask_in_real_time(&bot->controller, state, course, &bot->breakage);
    if (!bot->broken)
        tell_of_finish(&bot->controller, state, course);
    return bot->controller.input;
}

static Input follow_script(void *context, const RunState *state, const Course *course)
{
    Bot *bot = context;
    const Script *script = bot->fleet->orders->script;
    bot->broken = !script_suits(script, kit_game(course->level.kit), &bot->breakage);
    return tape_at(&script->tape, state->progress.ticks);
}

static Input follow_route(void *context, const RunState *state, const Course *course)
{
    Bot *bot = context;
    const Tape *tape = route_book_find(&bot->fleet->routes, course);
    bot->spoilt = !tape || (bot->spoilt && state->progress.ticks > 0);
    if (!bot->spoilt)
        return tape_at(tape, state->progress.ticks);
    if (tape)
        session_restart(bot->session);
    return (Input){0};
}

static bool has_run_enough(const Bot *bot)
{
    const uint32_t wanted = bot->fleet->orders->runs;
    return wanted > 0 && bot->runs >= wanted;
}

static void note_done(Bot *bot)
{
    bot->fleet->done += !bot->done;
    bot->done = true;
}

static void note_failure(Bot *bot, const Error *error)
{
    FleetReport *report = &bot->fleet->report;
    report->failed++;
    report->broken += bot->broken;
    if (report->failed == 1 || (bot->broken && report->broken == 1))
        report->failure = *error;
    report->disconnects += bot->joined && !bot->broken;
    note_done(bot);
}

static void launch(Fleet *fleet, double now)
{
    const uint32_t index = fleet->launched++;
    Bot *bot = &fleet->bots[index];
    SessionConfig config = fleet->orders->session;
    char name[NAME_SIZE];
    if (fleet->orders->count > 1) {
        text_format(name, sizeof name - 5, "%s", config.name);
        text_format(name + strlen(name), 6, " %u", index + 1);
        config.name = name;
    }
    config.bad_link.seed += index;
    const FleetOrders *orders = fleet->orders;
    config.input = orders->controller.command ? obey_controller
                   : orders->script           ? follow_script
                                              : follow_route;
    config.context = bot;
    config.shelf = &fleet->shelf;
    Error error;
    *bot = (Bot){.fleet = fleet};
    bot->broken = orders->controller.command &&
                  !controller_start(&bot->controller, &orders->controller, &error);
    if (!bot->broken)
        bot->session = session_create(&config, now, &error);
    if (!bot->session)
        note_failure(bot, &error);
}

static void retire(Bot *bot, double now)
{
    FleetReport *report = &bot->fleet->report;
    const NetStats *stats = &session_status(bot->session)->stats;
    if (bot->joined) {
        report->client_seconds += now - bot->joined_at;
        report->stats.corrections += stats->corrections;
        report->stats.snapshots += stats->snapshots;
        report->stats.others_seen += stats->others_seen;
        report->stats.down_bytes += stats->down_bytes;
        report->stats.up_bytes += stats->up_bytes;
    }
    if (!bot->fleet->orders->session.spectator && bot->answers < bot->runs)
        report->unanswered += bot->runs - bot->answers;
    session_destroy(bot->session);
    bot->session = NULL;
}

static void note_result(Bot *bot, const Result *result, double now)
{
    FleetReport *report = &bot->fleet->report;
    const bool own = result->who.slot == session_status(bot->session)->slot;
    if (has_run_enough(bot) || !(own || bot->fleet->orders->session.spectator))
        return;
    report->results = reserve(report->results, &report->result_capacity, report->result_count + 1,
                              sizeof(Result));
    report->results[report->result_count++] = *result;
    bot->runs++;
    bot->finished_at = now;
    if (!has_run_enough(bot))
        session_restart(bot->session);
}

static void note_saved(Bot *bot, const Saved *saved)
{
    FleetReport *report = &bot->fleet->report;
    bot->answers++;
    if (saved->outcome == SAVED_BEST || saved->outcome == SAVED_NO_BETTER)
        report->saved++;
    else
        report->refusal = saved_outcome_text(saved->outcome);
}

static bool awaits_answers(const Bot *bot, double now)
{
    return !bot->fleet->orders->session.spectator && bot->answers < bot->runs &&
           now < bot->finished_at + saving_seconds;
}

static void update(Bot *bot, double now)
{
    session_update(bot->session, now);
    const SessionStatus *status = session_status(bot->session);
    if (!bot->joined && status->state == SESSION_JOINED) {
        bot->joined = true;
        bot->joined_at = now;
        if (bot->fleet->report.connected++ == 0 && status->warning.text[0])
            error_report(PROGRAM ": warning", &status->warning);
    }
    for (SessionEvent event; session_poll(bot->session, &event);)
        if (event.kind == EVENT_RESULT)
            note_result(bot, &event.result, now);
        else if (event.kind == EVENT_SAVED)
            note_saved(bot, &event.saved);
    if (has_run_enough(bot) && !awaits_answers(bot, now))
        note_done(bot);
    if (bot->broken || status->state == SESSION_FAILED) {
        note_failure(bot, bot->broken ? &bot->breakage : &status->failure);
        retire(bot, now);
    }
}

static void make_pass(Fleet *fleet, uint64_t pass)
{
    const uint32_t count = fleet->orders->count;
    for (int i = 0; i < LAUNCHES_PER_PASS && fleet->launched < count; i++)
        launch(fleet, clock_seconds());
    const uint32_t stride = count <= SMALL_FLEET ? 1 : PASS_HZ / TICK_HZ;
    for (uint32_t i = (uint32_t)(pass % stride); i < fleet->launched; i += stride)
        if (fleet->bots[i].session)
            update(&fleet->bots[i], clock_seconds());
}

FleetReport fleet_sail(const FleetOrders *orders)
{
    Fleet fleet = {orders, .bots = allocate(orders->count, sizeof(Bot))};
    const double began = clock_seconds();
    double due = began;
    for (uint64_t pass = 0; fleet.done < orders->count && !interrupt_received(); pass++) {
        make_pass(&fleet, pass);
        const double now = clock_seconds();
        if (orders->seconds > 0 && now - began >= orders->seconds)
            break;
        due = greater(due + 1.0 / PASS_HZ, now);
        uv_sleep((unsigned)((due - now) * 1000));
    }
    const double ended = clock_seconds();
    for (uint32_t i = 0; i < fleet.launched; i++)
        if (fleet.bots[i].session)
            retire(&fleet.bots[i], ended);
    for (uint32_t i = 0; i < fleet.launched; i++)
        controller_close(&fleet.bots[i].controller);
    for (uint32_t i = 0; i < fleet.launched; i++)
        controller_stop(&fleet.bots[i].controller);
    route_book_close(&fleet.routes);
    shelf_clear(&fleet.shelf);
    free(fleet.bots);
    return fleet.report;
}
