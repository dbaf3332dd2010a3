#include "library/episode.h"

#include "shared/platform/clock.h"
#include "shared/replay/replay.h"

#include <stdlib.h>

enum { USUAL_TICK_LIMIT = 180 * TICK_HZ };

EpisodeRules episode_rules_create(const HawserCourse *course)
{
    const Level *level = &course->level;
    const Environment *environment =
        kit_game(level->kit) == GAME_CRANE ? &crane_environment : &race_environment;
    const uint32_t goals = environment->goal_count(level);
    double *metres = allocate(goals, sizeof *metres);
    for (uint32_t goal = goals - 1; goal > 0; goal--)
        metres[goal - 1] = metres[goal] + vec_distance(environment->goal_at_rest(level, goal - 1),
                                                       environment->goal_at_rest(level, goal));
    return (EpisodeRules){held_level_share(course), environment, metres, .action_repeat = 1,
                          .tick_limit = USUAL_TICK_LIMIT};
}

void episode_rules_destroy(EpisodeRules *rules)
{
    course_release(rules->course.base);
    free(rules->metres_after);
}

/* A reward is the rise of this. It takes the ticks, since a run's clock waits for an input. */
static double score_of(const ObservedRun *run, const EpisodeRules *rules)
{
    const Environment *environment = rules->environment;
    const RunState *state = &run->state;
    const uint32_t goals = environment->goals_reached(state);
    const double metres = state->progress.finished ? 0
                                                   : environment->distance(state, &run->level) +
                                                         rules->metres_after[goals];
    return GOAL_SCORE * goals - metres - state->progress.ticks * TICK_SECONDS -
           environment->penalty_seconds(state, &run->level);
}

static void hold_input(Episode *episode, const EpisodeRules *rules, RunInput input, uint32_t ticks)
{
    const Progress *progress = &episode->run.state.progress;
    input_track_set(&episode->recording.track, progress->ticks, input);
    for (uint32_t i = 0; i < ticks && !progress->finished; i++)
        rules->environment->step(&episode->run, input);
    episode->recording.ticks = progress->ticks;
}

static void draw_weather_and_noise(Episode *episode, const EpisodeRules *rules)
{
    Level *level = &episode->run.level;
    CraneTuning *tuning = &level->tuning.crane;
    const uint32_t wind_seed = (uint32_t)random_next(&episode->seeds);
    tuning->noise_seed = (uint32_t)random_next(&episode->seeds);
    if (rules->vary_wind && (tuning->wind != 0 || level->task.gust != 0))
        tuning->wind_seed = wind_seed;
}

/* The start is made by inputs and not by setting the state, so that the replay holds it. They vary
 * by tick, since all steady ones above a low speed would give the same full acceleration. */
static void play_start(Episode *episode, const EpisodeRules *rules)
{
    const int movers = rules->environment->per_seat ? level_seats(&rules->course.level) : 1;
    const double bias = random_between(&episode->seeds, -1, 1);
    for (uint32_t tick = 0; tick < rules->start_ticks; tick++) {
        RunInput input = {0};
        for (int seat = 0; seat < movers; seat++)
            input.seats[seat].move = axis_from(bias + random_between(&episode->seeds, -1, 1));
        hold_input(episode, rules, input, 1);
    }
}

void episode_reset(Episode *episode, const EpisodeRules *rules)
{
    ObservedRun *run = &episode->run;
    InputTrack spare = episode->previous.track;
    spare.count = 0;
    episode->previous = episode->recording;

    run->level = rules->course.level;
    game_start(&run->state, &run->level);
    if (kit_game(run->level.kit) == GAME_CRANE) {
        draw_weather_and_noise(episode, rules);
        sensors_reset(&run->sensors, &run->state.crane);
    }
    episode->recording =
        (Recording){.track = spare, .wind_seed = run->level.tuning.crane.wind_seed};
    play_start(episode, rules);
    episode->start_tick = run->state.progress.ticks;
    episode->score = score_of(run, rules);
    episode->terminated = episode->truncated = false;
}

double episode_step(Episode *episode, const EpisodeRules *rules, const float *action)
{
    if (episode->terminated || episode->truncated)
        return 0;
    const Progress *progress = &episode->run.state.progress;
    const uint32_t end = episode->start_tick + rules->tick_limit;
    const uint32_t left = end > progress->ticks ? end - progress->ticks : 0;
    hold_input(episode, rules, rules->environment->input(action, &episode->run.level),
               left < rules->action_repeat ? left : rules->action_repeat);
    episode->terminated = progress->finished;
    episode->truncated = !progress->finished && progress->ticks >= end;

    const double before = episode->score;
    episode->score = score_of(&episode->run, rules);
    return episode->score - before;
}

void episode_copy(Episode *to, const Episode *from, const EpisodeRules *rules)
{
    if (to == from)
        return;
    episode_destroy(to);
    *to = *from;
    to->recording.track = input_track_copy(&from->recording.track);
    to->previous.track = input_track_copy(&from->previous.track);
    /* The other batch's shapes may not last. */
    to->run.level = rules->course.level;
    to->run.level.tuning = from->run.level.tuning;
}

void episode_destroy(Episode *episode)
{
    input_track_destroy(&episode->recording.track);
    input_track_destroy(&episode->previous.track);
}

Bytes recording_replay(const Recording *recording, const EpisodeRules *rules, const char *name)
{
    Author author = {.bot = true, .date = clock_unix_time()};
    text_copy(author.name, sizeof author.name, name);
    Course *course = held_level_derive(&rules->course);
    course->level.tuning.crane.wind_seed = recording->wind_seed;
    Replay replay = replay_create(course, &recording->track, recording->ticks, &author);
    const Bytes bytes = replay_write(&replay);
    replay_destroy(&replay);
    course_release(course);
    return bytes;
}
