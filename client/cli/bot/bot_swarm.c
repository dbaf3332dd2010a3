#include "client/cli/bot/bot_swarm.h"

#include "client/cli/commands/commands.h"
#include "client/net/session_requests.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"
#include "shared/platform/signals.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    PASS_HZ = 240,
    SMALL_SWARM = 16, /* a larger one updates a quarter of its clients in each pass */
    LAUNCHES_PER_PASS = 2,
};

/* How long a bot that has done its runs waits to hear that its runs are saved. */
static const double saving_seconds = 10;

typedef struct BotSwarm BotSwarm;

typedef struct {
    BotSwarm *swarm;
    Session *session; /* NULL once it has failed */
    bool joined;
    double joined_at;
    uint32_t runs, answers; /* finishes, and the save results received for them */
    double finished_at;     /* of the last */
    bool done;
    bool false_start;                /* its run began before it had a route, or a first answer */
    bool spoilt;                     /* the server has stepped its run without some of its inputs */
    uint32_t next_tick, corrections; /* as of its last input */
    Controller controller;
    uint32_t waking_round; /* whose tick 0 the controller was shown first */
    bool broken;           /* its controller or script has failed */
    Error failure;
    RunRecorder recorder;
} Bot;

struct BotSwarm {
    const SwarmOptions *options;
    RouteCache routes;
    CourseCache course_cache;
    Bot *bots;
    uint32_t launched, done;
    SwarmReport report;
};

/* In a class, a bot saves its runs for the common start. */
static bool awaits_start(const Bot *bot)
{
    const Round *round = &session_status(bot->session)->round;
    return round->host_starts && !round->entrant;
}

/* A program may take seconds to start, so the bot stands idle until the first answer, and then
 * restarts with it. A heat waits for nobody. Returns whether the bot still waits. */
static bool awaits_controller(Bot *bot, const RunState *state, const Course *course)
{
    if (session_status(bot->session)->round.entrant)
        return false;
    if (bot->controller.awake && awaits_start(bot))
        return true;
    if (bot->controller.awake) {
        const bool waits = bot->false_start && state->progress.ticks > 0;
        if (waits)
            session_restart(bot->session);
        return waits;
    }
    if (!bot->false_start)
        bot->waking_round = session_status(bot->session)->round.number;
    bot->false_start = true;
    bot->broken = !controller_wake(&bot->controller, course, &bot->failure);
    return true;
}

/* The session asks for no input once a run is over, so the finish is foreseen here. A team's
 * cannot be, as it depends on the partners' inputs. */
static void tell_of_finish(Controller *controller, const RunState *state, const Course *course)
{
    if (level_seats(&course->level) > 1)
        return;
    RunState next = *state;
    game_step(&next, input_alone(controller->input), &course->level);
    if (next.progress.finished)
        controller_tell_final(controller, &next, course);
}

static Input follow_controller(void *context, const RunState *state, const Course *course)
{
    Bot *bot = context;
    bot->controller.seat = session_status(bot->session)->teams.own.seat;
    bot->broken = bot->broken || !controller_prepare(&bot->controller, &bot->failure);
    if (bot->broken || awaits_controller(bot, state, course))
        return (Input){0};
    const bool answered = bot->false_start && bot->controller.awake &&
                          bot->waking_round == session_status(bot->session)->round.number;
    bot->false_start = false;
    if (!answered)
        bot->broken = !controller_ask_in_real_time(&bot->controller, state, course, &bot->failure);
    if (!bot->broken)
        tell_of_finish(&bot->controller, state, course);
    return bot->controller.input;
}

static Input own_input(const Bot *bot, const InputTrack *track, const RunState *state)
{
    const uint8_t seat = session_status(bot->session)->teams.own.seat;
    if (awaits_start(bot))
        return (Input){0};
    return input_track_at(track, state->progress.ticks).seats[seat];
}

static Input follow_script(void *context, const RunState *state, const Course *course)
{
    Bot *bot = context;
    const Script *script = bot->swarm->options->script;
    bot->broken = bot->broken ||
                  !script_suits(script, kit_game(course->level.kit), &bot->failure) ||
                  (state->progress.ticks == 0 &&
                   !script_check_seats(&script->track, &course->level, &bot->failure));
    return own_input(bot, &script->track, state);
}

/* The server takes an input that is over 2 s late as neutral, and from there a route leads astray.
 * The session then skips those ticks, or is corrected. */
static void note_lost_inputs(Bot *bot, uint32_t tick)
{
    const uint32_t corrections = session_status(bot->session)->stats.corrections;
    bot->spoilt =
        tick > 0 && (bot->spoilt || tick != bot->next_tick || corrections != bot->corrections);
    bot->next_tick = tick + 1;
    bot->corrections = corrections;
}

/* A spoilt run starts again, unless it is a heat's or is shared with partners. */
static Input follow_route(void *context, const RunState *state, const Course *course)
{
    Bot *bot = context;
    const InputTrack *track = route_cache_find(&bot->swarm->routes, course);
    bot->false_start = !track || (bot->false_start && state->progress.ticks > 0);
    note_lost_inputs(bot, state->progress.ticks);
    const bool shared =
        session_status(bot->session)->round.entrant || level_seats(&course->level) > 1;
    if (!bot->false_start && (!bot->spoilt || shared))
        return own_input(bot, track, state);
    if (track)
        session_restart(bot->session);
    return (Input){0};
}

static bool has_run_enough(const Bot *bot)
{
    const uint32_t wanted = bot->swarm->options->runs;
    return wanted > 0 && bot->runs >= wanted;
}

static void note_done(Bot *bot)
{
    bot->swarm->done += !bot->done;
    bot->done = true;
}

static void note_failure(Bot *bot, const Error *error)
{
    SwarmReport *report = &bot->swarm->report;
    report->failed++;
    report->broken += bot->broken;
    if (report->failed == 1 || (bot->broken && report->broken == 1))
        report->failure = *error;
    report->disconnects += bot->joined && !bot->broken;
    note_done(bot);
}

static void launch(BotSwarm *swarm, double now)
{
    const uint32_t index = swarm->launched++;
    Bot *bot = &swarm->bots[index];
    SessionConfig config = swarm->options->session;
    char name[NAME_SIZE];
    if (swarm->options->count > 1) {
        text_format(name, sizeof name - 5, "%s", config.name);
        text_format(name + strlen(name), 6, " %u", index + 1);
        config.name = name;
    }
    config.bad_link.seed += index;
    const SwarmOptions *options = swarm->options;
    config.input = options->controller.command ? follow_controller
                   : options->script           ? follow_script
                                               : follow_route;
    config.driver = options->controller.command ? DRIVER_CONTROLLER
                    : options->script           ? DRIVER_SCRIPT
                                                : DRIVER_PILOT;
    config.context = bot;
    config.scripted = !options->controller.command;
    config.course_cache = &swarm->course_cache;
    Error error;
    *bot = (Bot){.swarm = swarm,
                 .recorder = {options->recording, .client = options->count > 1 ? index + 1 : 0}};
    bot->broken = options->controller.command &&
                  !controller_start(&bot->controller, &options->controller, &error);
    if (!bot->broken)
        bot->session = session_create(&config, now, &error);
    if (!bot->session)
        note_failure(bot, &error);
}

static void retire(Bot *bot, double now)
{
    SwarmReport *report = &bot->swarm->report;
    const NetStats *stats = &session_status(bot->session)->stats;
    if (bot->joined) {
        report->client_seconds += now - bot->joined_at;
        report->stats.corrections += stats->corrections;
        report->stats.snapshots += stats->snapshots;
        report->stats.others_seen += stats->others_seen;
        report->stats.down_bytes += stats->down_bytes;
        report->stats.up_bytes += stats->up_bytes;
    }
    if (!bot->swarm->options->session.spectator && bot->answers < bot->runs)
        report->unanswered += bot->runs - bot->answers;
    run_recorder_stop(&bot->recorder);
    session_destroy(bot->session);
    bot->session = NULL;
}

static void note_result(Bot *bot, const Result *result, double now)
{
    SwarmReport *report = &bot->swarm->report;
    const bool own = result->who.slot == session_status(bot->session)->slot;
    if (has_run_enough(bot) || !(own || bot->swarm->options->session.spectator))
        return;
    report->results = reserve(report->results, &report->result_capacity, report->result_count + 1,
                              sizeof(Result));
    report->results[report->result_count++] = *result;
    run_recorder_finish(&bot->recorder, result);
    bot->runs++;
    bot->finished_at = now;
    if (!has_run_enough(bot))
        session_restart(bot->session);
}

static void note_saved(Bot *bot, const SaveResult *saved)
{
    SwarmReport *report = &bot->swarm->report;
    bot->answers++;
    if (saved->outcome == SAVE_BEST || saved->outcome == SAVE_NO_BETTER)
        report->saved++;
    else
        report->refusal = save_outcome_text(saved->outcome);
}

static bool awaits_answers(const Bot *bot, double now)
{
    return !bot->swarm->options->session.spectator && bot->answers < bot->runs &&
           now < bot->finished_at + saving_seconds;
}

static void update(Bot *bot, double now)
{
    session_update(bot->session, now);
    const SessionStatus *status = session_status(bot->session);
    if (!bot->joined && status->state == SESSION_JOINED) {
        bot->joined = true;
        bot->joined_at = now;
        if (bot->swarm->report.connected++ == 0 && status->warning.text[0])
            error_report(PROGRAM ": warning", &status->warning);
    }
    if (!has_run_enough(bot))
        run_recorder_follow(&bot->recorder, bot->session);
    for (SessionEvent event; session_poll(bot->session, &event);)
        if (event.kind == EVENT_RESULT)
            note_result(bot, &event.result, now);
        else if (event.kind == EVENT_SAVED)
            note_saved(bot, &event.saved);
    if (has_run_enough(bot) && !awaits_answers(bot, now))
        note_done(bot);
    if (!bot->broken && status->teams.refusal.text[0]) {
        bot->broken = true;
        bot->failure = status->teams.refusal;
    }
    if (bot->broken || status->state == SESSION_FAILED) {
        note_failure(bot, bot->broken ? &bot->failure : &status->failure);
        retire(bot, now);
    }
}

static void make_pass(BotSwarm *swarm, uint64_t pass)
{
    const uint32_t count = swarm->options->count;
    for (int i = 0; i < LAUNCHES_PER_PASS && swarm->launched < count; i++)
        launch(swarm, clock_seconds());
    const uint32_t stride = count <= SMALL_SWARM ? 1 : PASS_HZ / TICK_HZ;
    for (uint32_t i = (uint32_t)(pass % stride); i < swarm->launched; i += stride)
        if (swarm->bots[i].session)
            update(&swarm->bots[i], clock_seconds());
}

SwarmReport bot_swarm_run(const SwarmOptions *options)
{
    jobs_start_threads();
    BotSwarm swarm = {options, .bots = allocate(options->count, sizeof(Bot))};
    const double began = clock_seconds();
    double due = began;
    for (uint64_t pass = 0; swarm.done < options->count && !interrupt_received(); pass++) {
        make_pass(&swarm, pass);
        const double now = clock_seconds();
        if (options->seconds > 0 && now - began >= options->seconds)
            break;
        due = max_real(due + 1.0 / PASS_HZ, now);
        uv_sleep((unsigned)((due - now) * 1000));
    }
    const double ended = clock_seconds();
    for (uint32_t i = 0; i < swarm.launched; i++)
        if (swarm.bots[i].session)
            retire(&swarm.bots[i], ended);
    for (uint32_t i = 0; i < swarm.launched; i++)
        controller_close(&swarm.bots[i].controller);
    for (uint32_t i = 0; i < swarm.launched; i++)
        controller_stop(&swarm.bots[i].controller);
    route_cache_clear(&swarm.routes);
    course_cache_clear(&swarm.course_cache);
    jobs_finish();
    free(swarm.bots);
    return swarm.report;
}
