#include "library/episode.h"
#include "shared/replay/replay.h"

#include <stdlib.h>
#include <string.h>

enum { HELD_TICKS_MAX = 600, TICK_LIMIT_MAX = 215000 };
_Static_assert(HELD_TICKS_MAX + TICK_LIMIT_MAX <= REPLAY_TICKS_MAX, "any episode fits a replay");

struct HawserBatch {
    EpisodeRules rules;
    CourseHash hash;
    bool autoreset;
    int count, action_size, observation_size;
    Episode *episodes;
    Bytes replay;
};

HawserBatch *hawser_batch_create(const HawserCourse *course, int count)
{
    if (!course || count < 1 || count > HAWSER_BATCH_MAX)
        return NULL;
    HawserBatch *batch = allocate(1, sizeof *batch);
    const EpisodeRules rules = episode_rules_create(course);
    const int seats = rules.environment->per_seat ? level_seats(&course->level) : 1;
    *batch = (HawserBatch){.rules = rules,
                           .hash = level_hash(&course->level),
                           .count = count,
                           .action_size = seats * rules.environment->action_count,
                           .observation_size = seats * rules.environment->column_count,
                           .episodes = allocate((size_t)count, sizeof(Episode))};
    for (int i = 0; i < count; i++) {
        Episode *episode = &batch->episodes[i];
        episode->seeds = (Random){(uint64_t)i};
        episode->recording.wind_seed = course->level.tuning.crane.wind_seed;
        episode_reset(episode, &batch->rules);
    }
    return batch;
}

void hawser_batch_destroy(HawserBatch *batch)
{
    if (!batch)
        return;
    for (int i = 0; i < batch->count; i++)
        episode_destroy(&batch->episodes[i]);
    episode_rules_destroy(&batch->rules);
    free(batch->episodes);
    free(batch->replay.data);
    free(batch);
}

static HawserStatus set_ticks(uint32_t *ticks, int value, int min, int max)
{
    if (value < min || value > max)
        return HAWSER_OUT_OF_RANGE;
    *ticks = (uint32_t)value;
    return HAWSER_OK;
}

static HawserStatus set_switch(bool *on, int value)
{
    if (value != 0 && value != 1)
        return HAWSER_OUT_OF_RANGE;
    *on = value;
    return HAWSER_OK;
}

HawserStatus hawser_batch_set_option(HawserBatch *batch, HawserBatchOption option, int value)
{
    if (!batch)
        return HAWSER_NULL_ARGUMENT;
    switch (option) {
    case HAWSER_BATCH_ACTION_REPEAT:
        return set_ticks(&batch->rules.action_repeat, value, 1, HELD_TICKS_MAX);
    case HAWSER_BATCH_TICK_LIMIT:
        return set_ticks(&batch->rules.tick_limit, value, 1, TICK_LIMIT_MAX);
    case HAWSER_BATCH_START_TICKS:
        return set_ticks(&batch->rules.start_ticks, value, 0, HELD_TICKS_MAX);
    case HAWSER_BATCH_VARY_WIND:
        return set_switch(&batch->rules.vary_wind, value);
    case HAWSER_BATCH_AUTORESET:
        return set_switch(&batch->autoreset, value);
    }
    return HAWSER_OUT_OF_RANGE;
}

int hawser_batch_action_size(const HawserBatch *batch)
{
    return batch ? batch->action_size : 0;
}

int hawser_batch_observation_size(const HawserBatch *batch)
{
    return batch ? batch->observation_size : 0;
}

const char *hawser_batch_action_name(const HawserBatch *batch, int column)
{
    if (column < 0 || column >= hawser_batch_action_size(batch))
        return NULL;
    const Environment *environment = batch->rules.environment;
    return environment->actions[column % environment->action_count];
}

static ObservedColumn column_of(const HawserBatch *batch, int column)
{
    if (column < 0 || column >= hawser_batch_observation_size(batch))
        return (ObservedColumn){NULL, NAN};
    const Environment *environment = batch->rules.environment;
    return environment->columns[column % environment->column_count];
}

const char *hawser_batch_observation_name(const HawserBatch *batch, int column)
{
    return column_of(batch, column).name;
}

double hawser_batch_observation_limit(const HawserBatch *batch, int column)
{
    return column_of(batch, column).limit;
}

static bool has_episode(const HawserBatch *batch, int index)
{
    return index >= 0 && index < batch->count;
}

HawserStatus hawser_batch_reset(HawserBatch *batch, int index, const uint64_t *seed)
{
    if (!batch)
        return HAWSER_NULL_ARGUMENT;
    if (!has_episode(batch, index))
        return HAWSER_OUT_OF_RANGE;
    if (seed)
        batch->episodes[index].seeds = (Random){*seed};
    episode_reset(&batch->episodes[index], &batch->rules);
    return HAWSER_OK;
}

static void observe_row(const HawserBatch *batch, size_t index, float *observations,
                        uint32_t *counts)
{
    const Environment *environment = batch->rules.environment;
    const ObservedRun *run = &batch->episodes[index].run;
    environment->observe(run, episode_level(&batch->episodes[index], &batch->rules),
                         observations + index * (size_t)batch->observation_size);
    uint32_t *row = counts + index * HAWSER_COUNT_COLUMNS;
    memset(row, 0, HAWSER_COUNT_COLUMNS * sizeof *row);
    row[HAWSER_COUNT_TICKS] = run->state.progress.ticks;
    row[HAWSER_COUNT_TIME_MS] = run->state.progress.time_ms;
    row[HAWSER_COUNT_STAGE] = run->state.progress.stage;
    environment->count(&run->state, row);
}

HawserStatus hawser_batch_observe(const HawserBatch *batch, float *observations, uint32_t *counts)
{
    if (!batch || !observations || !counts)
        return HAWSER_NULL_ARGUMENT;
    for (size_t i = 0; i < (size_t)batch->count; i++)
        observe_row(batch, i, observations, counts);
    return HAWSER_OK;
}

HawserStatus hawser_batch_step(HawserBatch *batch, const float *actions, float *observations,
                               double *rewards, uint8_t *terminated, uint8_t *truncated,
                               uint32_t *counts)
{
    if (!batch || !actions || !observations || !rewards || !terminated || !truncated || !counts)
        return HAWSER_NULL_ARGUMENT;
    for (int i = 0; i < batch->count * batch->action_size; i++)
        if (isnan(actions[i]))
            return HAWSER_OUT_OF_RANGE;
    for (size_t i = 0; i < (size_t)batch->count; i++, actions += batch->action_size) {
        Episode *episode = &batch->episodes[i];
        rewards[i] = 0;
        if (batch->autoreset && (episode->terminated || episode->truncated))
            episode_reset(episode, &batch->rules);
        else
            rewards[i] = episode_step(episode, &batch->rules, actions);
        terminated[i] = episode->terminated;
        truncated[i] = episode->truncated;
        observe_row(batch, i, observations, counts);
    }
    return HAWSER_OK;
}

HawserStatus hawser_batch_copy_episode(HawserBatch *to, int to_index, const HawserBatch *from,
                                       int from_index)
{
    if (!to || !from)
        return HAWSER_NULL_ARGUMENT;
    if (!has_episode(to, to_index) || !has_episode(from, from_index))
        return HAWSER_OUT_OF_RANGE;
    if (!course_hash_equal(to->hash, from->hash))
        return HAWSER_OTHER_COURSE;
    episode_copy(&to->episodes[to_index], &from->episodes[from_index]);
    return HAWSER_OK;
}

HawserStatus hawser_batch_replay(HawserBatch *batch, int index, int previous, const char *name,
                                 const uint8_t **bytes, size_t *size)
{
    if (!batch || !name || !bytes || !size)
        return HAWSER_NULL_ARGUMENT;
    if (!has_episode(batch, index))
        return HAWSER_OUT_OF_RANGE;
    const Episode *episode = &batch->episodes[index];
    free(batch->replay.data);
    batch->replay =
        recording_replay(previous ? &episode->previous : &episode->recording, &batch->rules, name);
    *bytes = batch->replay.data;
    *size = batch->replay.size;
    return HAWSER_OK;
}

HawserStatus hawser_batch_draw(const HawserBatch *batch, int index, uint8_t *pixels, int width,
                               int height)
{
    if (!batch || !pixels)
        return HAWSER_NULL_ARGUMENT;
    if (!has_episode(batch, index) || width < 1 || width > HAWSER_FRAME_MAX || height < 1 ||
        height > HAWSER_FRAME_MAX)
        return HAWSER_OUT_OF_RANGE;
    Painter painter = {.width = width, .height = height};
    painter.pixels = pixels;
    const Episode *episode = &batch->episodes[index];
    batch->rules.environment->draw(&painter, &episode->run.state,
                                   episode_level(episode, &batch->rules));
    return HAWSER_OK;
}
