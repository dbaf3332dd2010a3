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
    Level *shared = allocate(1, sizeof *shared);
    *shared = *level;
    return (EpisodeRules){
        course_handle_share(course),   shared, environment, metres, .action_repeat = 1,
        .tick_limit = USUAL_TICK_LIMIT};
}

void episode_rules_destroy(EpisodeRules *rules)
{
    course_release(rules->course.base);
    free(rules->level);
    free(rules->metres_after);
}

const Level *episode_level(const Episode *episode, const EpisodeRules *rules)
{
    rules->level->tuning.crane.wind_seed = episode->recording.wind_seed;
    rules->level->tuning.crane.noise_seed = episode->noise_seed;
    return rules->level;
}

/* A reward is the rise of this. It takes the ticks, since a run's clock waits for an input. */
static double measure_score(Episode *episode, const EpisodeRules *rules)
{
    const Level *level = episode_level(episode, rules);
    const Environment *environment = rules->environment;
    const RunState *state = &episode->run.state;
    const uint32_t goals = environment->goals_reached(state);
    const double distance = environment->measure(&episode->run, level);
    const double metres = state->progress.finished ? 0 : distance + rules->metres_after[goals];
    return GOAL_SCORE * goals - metres - state->progress.ticks * TICK_SECONDS -
           environment->penalty_seconds(state, level);
}

static void append_recent(InputTrack *track, const Recording *recording)
{
    for (uint32_t i = 0; i < recording->recent_count; i++)
        input_track_set(track, recording->recent[i].tick, recording->recent[i].input);
}

static void record(Recording *recording, uint32_t tick, RunInput input)
{
    if (recording->recent_count == RECENT_INPUTS_MAX) {
        append_recent(&recording->track, recording);
        recording->recent_count = 0;
    }
    recording->recent[recording->recent_count++] = (InputChange){tick, input};
}

static void hold_input(Episode *episode, const EpisodeRules *rules, RunInput input, uint32_t ticks)
{
    const Progress *progress = &episode->run.state.progress;
    record(&episode->recording, progress->ticks, input);
    for (uint32_t i = 0; i < ticks && !progress->finished; i++)
        rules->environment->step(&episode->run, input, episode_level(episode, rules));
    episode->recording.ticks = progress->ticks;
}

static void draw_weather_and_noise(Episode *episode, const EpisodeRules *rules)
{
    const Level *level = &rules->course.level;
    const uint32_t wind_seed = (uint32_t)random_next(&episode->seeds);
    episode->noise_seed = (uint32_t)random_next(&episode->seeds);
    if (rules->vary_wind && (level->tuning.crane.wind != 0 || level->task.gust != 0))
        episode->recording.wind_seed = wind_seed;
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
    episode->recording =
        (Recording){.track = spare, .wind_seed = rules->course.level.tuning.crane.wind_seed};

    const bool is_crane = rules->environment == &crane_environment;
    if (is_crane)
        draw_weather_and_noise(episode, rules);
    game_start(&run->state, episode_level(episode, rules));
    if (is_crane) {
        if (!run->sensors)
            run->sensors = allocate(1, sizeof *run->sensors);
        sensors_reset(run->sensors, &run->state.crane);
    }
    play_start(episode, rules);
    episode->start_tick = run->state.progress.ticks;
    episode->score = measure_score(episode, rules);
    episode->terminated = episode->truncated = false;
}

double episode_step(Episode *episode, const EpisodeRules *rules, const float *action)
{
    if (episode->terminated || episode->truncated)
        return 0;
    const Progress *progress = &episode->run.state.progress;
    const uint32_t end = episode->start_tick + rules->tick_limit;
    const uint32_t left = end > progress->ticks ? end - progress->ticks : 0;
    hold_input(episode, rules, rules->environment->input(action, rules->level),
               left < rules->action_repeat ? left : rules->action_repeat);
    episode->terminated = progress->finished;
    episode->truncated = !progress->finished && progress->ticks >= end;

    const double before = episode->score;
    episode->score = measure_score(episode, rules);
    return episode->score - before;
}

void episode_copy(Episode *to, const Episode *from)
{
    if (to == from)
        return;
    episode_destroy(to);
    *to = *from;
    to->recording.track = input_track_copy(&from->recording.track);
    to->previous.track = input_track_copy(&from->previous.track);
    if (from->run.sensors) {
        to->run.sensors = allocate(1, sizeof *to->run.sensors);
        *to->run.sensors = *from->run.sensors;
    }
}

void episode_destroy(Episode *episode)
{
    input_track_destroy(&episode->recording.track);
    input_track_destroy(&episode->previous.track);
    free(episode->run.sensors);
}

Bytes recording_replay(const Recording *recording, const EpisodeRules *rules, const char *name)
{
    Author author = {.bot = true, .date = clock_unix_time()};
    text_copy(author.name, sizeof author.name, name);
    Course *course = course_handle_derive(&rules->course);
    course->level.tuning.crane.wind_seed = recording->wind_seed;
    InputTrack track = input_track_copy(&recording->track);
    append_recent(&track, recording);
    Replay replay = replay_create(course, &track, recording->ticks, &author);
    const Bytes bytes = replay_write(&replay);
    replay_destroy(&replay);
    input_track_destroy(&track);
    course_release(course);
    return bytes;
}
