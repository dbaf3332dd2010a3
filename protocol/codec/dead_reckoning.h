/* Protocol 2's coding of the other runs in a snapshot. Both ends carry each run of the baseline on
 * in a straight line, and only the error of that guess is sent. Nothing is lost: the decoded list
 * is the one that snapshot_delta.h gives in protocol 1. */
#pragma once

#include "protocol/codec/snapshot_delta.h"

/* How far a run moved in the `ticks` since its snapshot's own baseline. All zero: not known. */
typedef struct {
    int32_t x, y;
    uint32_t ticks;
} EntityMotion;

/* What the receiver keeps of a snapshot, as the baseline of later ones. */
typedef struct {
    EntityList entities;
    EntityMotion motions[OTHERS_MAX];
} TrackedEntities;

/* What the sender keeps of one. */
typedef struct {
    uint32_t tick;
    uint8_t baseline_age; /* 0: it had no baseline */
    uint8_t kept;         /* this many of the first entities were in its baseline */
    SlotList entities;
} SentSnapshot;

/* A run's bits, which are the same for all receivers whose baselines are equally old. */
typedef struct {
    uint32_t tick;
    uint8_t age, motion_ticks, width;
    uint32_t words[4];
} EntityCode;

enum { ENTITY_FRAMES = BASELINE_AGE_MAX + 1, ENTITY_CODE_ROWS = 16 };

/* The sender's runs, in rows of `capacity` that are indexed by slot. */
typedef struct {
    EntityState *states; /* a row for each tick, modulo ENTITY_FRAMES */
    EntityCode *codes;   /* a cache, which starts as zeros */
    uint32_t capacity;
} EntityFrames;

EntityFrames entity_frames_create(uint32_t capacity);
void entity_frames_destroy(EntityFrames *frames);

/* A tick's row must not change once a snapshot of that tick has been encoded. */
static inline EntityState *entity_frames_at(const EntityFrames *frames, uint32_t tick)
{
    return &frames->states[(size_t)(tick % ENTITY_FRAMES) * frames->capacity];
}

/* Sets `snapshot->kept`. The baseline has no entities when there is none. Returns the size, or 0 if
 * it does not fit. */
size_t dead_reckoning_encode(EntityFrames *frames, SentSnapshot *snapshot,
                             const SentSnapshot *baseline, uint8_t *out, size_t size);
/* `age` is at most BASELINE_AGE_MAX. A failure leaves the list empty. */
bool dead_reckoning_decode(TrackedEntities *tracked, const TrackedEntities *baseline, uint32_t age,
                           ByteSpan bytes);
