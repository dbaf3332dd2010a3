#include "client/cli/course_proof.h"

#include "client/cli/route_search.h"
#include "shared/bot/course_review.h"
#include "shared/bot/featured_move.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/task_clearance.h"
#include "shared/platform/clock.h"

#include <stdio.h>

typedef struct {
    const Course *course;
    double seconds, deadline;
    bool timed_out;
    Warnings findings;
} Prover;

static bool has_time(void *context, double share)
{
    (void)share;
    Prover *prover = context;
    prover->timed_out = clock_seconds() >= prover->deadline;
    return !prover->timed_out;
}

/* Prints what the last part found, and gives the next one its time. */
static void end_part(Prover *prover, const char *part)
{
    if (prover->timed_out)
        warnings_add(&prover->findings, "time ran out for %s: try a longer --time-limit", part);
    warnings_print(&prover->findings);
    prover->findings = (Warnings){0};
    prover->timed_out = false;
    prover->deadline = clock_seconds() + prover->seconds;
}

static void try_jitter(Prover *prover, const Route *novice, CourseProof *proof)
{
    proof->jitter_tried = true;
    proof->jitter = jitter_trial(&prover->course->level, novice);
    const int difficulty = prover->course->look.difficulty;
    if (difficulty > 0 && proof->jitter.corrected < jitter_survival_needed(difficulty))
        warnings_add(&prover->findings,
                     "too hard for difficulty %d: with %d ms of jitter the novice's route "
                     "survives %.0f%% of its legs, and needs %.0f%%",
                     difficulty, JITTER_MS, 100 * proof->jitter.corrected,
                     100 * jitter_survival_needed(difficulty));
}

static void try_without_featured(Prover *prover, const Route *ace, CourseProof *proof)
{
    const Level *level = &prover->course->level;
    const char *move = prover->course->look.featured;
    Route route = {.progress = ace->progress};
    Error error;
    if (!featured_move_is_spared_by(level, move, ace) &&
        !featured_move_search_without(level, move, SOLVE_STEPS, has_time, prover, &route, &error)) {
        warnings_add(&prover->findings, "%s", error.text);
        return;
    }
    input_track_destroy(&route.track);
    proof->featured_tried = route.progress.finished || !prover->timed_out;
    proof->featured_needed = !route.progress.finished;
    if (route.progress.finished)
        warnings_add(&prover->findings,
                     "shortcut: it can be finished without its featured move, \"%s\"", move);
    else if (prover->timed_out)
        warnings_add(&prover->findings,
                     "without \"%s\", the best attempt so far reached x = %.1f, y = %.1f", move,
                     route.reached.x, route.reached.y);
}

static Route scripted_route(const InputTrack *script, const Level *level)
{
    RunState end;
    input_track_play(script, level, ticks_in(level->tuning.time_limit), &end);
    return (Route){.track = input_track_copy(script), .progress = end.progress};
}

uint32_t course_prove_task(const Course *course)
{
    Route ace;
    Error why;
    Warnings findings = {0};
    const bool solved = route_attempt(course, SKILL_ACE, SEARCH_SECONDS, &ace, &why);
    RunState end;
    input_track_play(&ace.track, &course->level, ace.progress.ticks, &end);
    input_track_destroy(&ace.track);
    /* What task_clearance_check finds is among the course's own warnings already. */
    if (!solved && task_clearance_check(&course->level, &(Error){0}))
        warnings_add(&findings, "%s", why.text);
    if (solved && end.crane.scuffs + end.crane.strikes > 0)
        warnings_add(&findings,
                     "the autopilot finishes, but not cleanly (scuffs: %u, strikes: %u): leave "
                     "more room, or ease "
                     "the wind, the swell or the starting swing",
                     end.crane.scuffs, end.crane.strikes);
    warnings_print(&findings);
    return solved ? ace.progress.time_ms : 0;
}

bool course_prove(const Course *course, const InputTrack *script, double seconds,
                  CourseProof *proof, Error *error)
{
    const Level *level = &course->level;
    if (kit_game(level->kit) == GAME_CRANE) {
        if (script)
            return error_set(error,
                             "%s: --route is for races: play a crane's script with sim --inputs",
                             course->name);
        *proof = (CourseProof){.par_ms = course_prove_task(course)};
        return true;
    }
    if (level_seats(level) > 1)
        return error_set(error, "%s: --prove takes only races for one racer, and crane tasks",
                         course->name);
    *proof = (CourseProof){0};
    Prover prover = {course, seconds, .deadline = clock_seconds() + seconds};
    const CourseReview review = {level, has_time, &prover, &prover.findings};
    Route ace =
        script ? scripted_route(script, level) : kept_routes_best(course, has_time, &prover);
    if (script && !ace.progress.finished) {
        input_track_destroy(&ace.track);
        return error_set(error, "%s: the script does not finish it", course->name);
    }
    if (ace.progress.finished)
        course_review_bypass(&review, &ace);
    else
        course_review_unreachable(&review, &ace);
    end_part(&prover, "solving it");

    if (ace.progress.finished) {
        proof->par_ms = ace.progress.time_ms;
        Route novice = script ? scripted_route(script, level)
                              : kept_routes_eased(course, &ace, SKILL_NOVICE, has_time, &prover);
        try_jitter(&prover, &novice, proof);
        input_track_destroy(&novice.track);
        end_part(&prover, "the novice's route");
        if (!featured_move_makes_puzzle(course->look.featured))
            course_review_respawns(&review, &ace);
        end_part(&prover, "the respawns");
        if (course->look.featured[0])
            try_without_featured(&prover, &ace, proof);
        end_part(&prover, "the search without the featured move");
    }
    input_track_destroy(&ace.track);
    return true;
}

void course_proof_print(const CourseProof *proof)
{
    if (proof->par_ms == 0) {
        printf(", \"par_ms\": null");
        return;
    }
    printf(", \"par_ms\": %u", proof->par_ms);
    if (proof->jitter_tried)
        printf(", \"jitter\": %.2f, \"jitter_blind\": %.2f", proof->jitter.corrected,
               proof->jitter.blind);
    if (proof->featured_tried)
        printf(", \"needs_featured\": %s", proof->featured_needed ? "true" : "false");
}
