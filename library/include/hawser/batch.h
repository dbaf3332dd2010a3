/* A batch of episodes on one course, for learning agents. One call steps them all. An episode is a
 * run with a seeded start, a reward and a time limit; docs/gymnasium.md defines those, and the
 * actions and observations. Each array has one row for each episode, and `index` counts from 0.
 * A batch records its inputs, and ends the program if memory runs out. Even its const calls
 * are for one thread at a time. */
#ifndef HAWSER_BATCH_H
#define HAWSER_BATCH_H

#include <hawser/course.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HAWSER_BATCH_MAX 65536
#define HAWSER_FRAME_MAX 4096

typedef struct HawserBatch HawserBatch;

typedef enum HawserBatchOption {
    HAWSER_BATCH_ACTION_REPEAT = 0, /* ticks to a step: 1, or up to 600 */
    HAWSER_BATCH_TICK_LIMIT = 1,    /* ticks until truncation: 10,800, or from 1 to 215,000 */
    HAWSER_BATCH_START_TICKS = 2,   /* of seeded inputs before an episode begins: 0, or up to 600 */
    HAWSER_BATCH_VARY_WIND = 3,     /* 0, or 1: each episode draws its own wind_seed */
    HAWSER_BATCH_AUTORESET = 4      /* 0, or 1: the step after an episode's end resets it */
} HawserBatchOption;

/* The columns of `counts`. A row is HAWSER_COUNT_COLUMNS long, and unused columns are 0. */
typedef enum HawserCount {
    HAWSER_COUNT_TICKS = 0,
    HAWSER_COUNT_TIME_MS = 1,
    HAWSER_COUNT_STAGE = 2, /* boxes seated, or checkpoints passed */
    HAWSER_COUNT_SCUFFS = 3,
    HAWSER_COUNT_STRIKES = 4,
    HAWSER_COUNT_RESPAWNS = 5,
    HAWSER_COUNT_COLUMNS = 8
} HawserCount;

/* Episode n starts as if reset with the seed n. NULL if `course` is, or unless `count` is from 1 to
 * HAWSER_BATCH_MAX. */
HAWSER_API HawserBatch *hawser_batch_create(const HawserCourse *course, int count);
/* NULL is allowed. */
HAWSER_API void hawser_batch_destroy(HawserBatch *batch);
/* Those about an episode's start count from its next reset. */
HAWSER_API HawserStatus hawser_batch_set_option(HawserBatch *batch, HawserBatchOption option,
                                                int value);

/* The lengths of a row. 0 if `batch` is NULL. */
HAWSER_API int hawser_batch_action_size(const HawserBatch *batch);
HAWSER_API int hawser_batch_observation_size(const HawserBatch *batch);
/* A column's name, which lasts as long as the library, or NULL. A team's seats repeat the names. */
HAWSER_API const char *hawser_batch_action_name(const HawserBatch *batch, int column);
HAWSER_API const char *hawser_batch_observation_name(const HawserBatch *batch, int column);
/* The column is clipped to this, either way. NaN if there is none. */
HAWSER_API double hawser_batch_observation_limit(const HawserBatch *batch, int column);

/* Begins a new episode. With a NULL `seed`, it goes on with the sequence of the last one. */
HAWSER_API HawserStatus hawser_batch_reset(HawserBatch *batch, int index, const uint64_t *seed);
/* What hawser_batch_step would tell of the episodes as they are now. */
HAWSER_API HawserStatus hawser_batch_observe(const HawserBatch *batch, float *observations,
                                             uint32_t *counts);

/* Actions are clipped to -1..1, and only NaN is out of range. An episode that has ended ignores its
 * action and earns 0. `terminated` and `truncated` are 0 or 1. */
HAWSER_API HawserStatus hawser_batch_step(HawserBatch *batch, const float *actions,
                                          float *observations, double *rewards, uint8_t *terminated,
                                          uint8_t *truncated, uint32_t *counts);

/* Sets an episode to the state of another, with its past and its sequence of seeds. `from` may be
 * `to`, or any batch on the same course and tuning. */
HAWSER_API HawserStatus hawser_batch_copy_episode(HawserBatch *to, int to_index,
                                                  const HawserBatch *from, int from_index);

/* Gives the bytes of a replay file, which last until the batch's next replay or its end. It is of
 * the episode so far, or with `previous` of the one before its last reset. `name` is the author's,
 * who is marked as a bot. */
HAWSER_API HawserStatus hawser_batch_replay(HawserBatch *batch, int index, int previous,
                                            const char *name, const uint8_t **bytes, size_t *size);

/* Draws an episode into `height` rows, from the top, of `width` pixels of red, green and blue.
 * Each is from 1 to HAWSER_FRAME_MAX. */
HAWSER_API HawserStatus hawser_batch_draw(const HawserBatch *batch, int index, uint8_t *pixels,
                                          int width, int height);

#ifdef __cplusplus
}
#endif

#endif
