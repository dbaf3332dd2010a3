/* The messages about runs in progress: inputs, snapshots, full states, and whose run to follow. */
#pragma once

#include "protocol/codec/bitstream.h"
#include "shared/course/course.h"
#include "shared/sim/input.h"

enum { SPANS_MAX = 127, SPAN_TICKS_MAX = 256 };

/* A run is known by its round and its start tick. */
typedef struct {
    uint8_t round;
    uint32_t start;
} RunId;

typedef struct {
    Input input;
    uint16_t ticks;
} InputSpan;

/* It is also the acknowledgement of snapshots and the ping, so spectators send it too. */
typedef struct {
    uint16_t stamp; /* the sender's clock in ms, to be echoed */
    bool has_seen;
    uint16_t seen; /* the low bits of the newest snapshot's tick */
    bool has_run, wants_state;
    RunId run;
    uint32_t first; /* the run's tick at which the spans begin */
    uint8_t span_count;
    InputSpan spans[SPANS_MAX];
} InputPacket;

typedef enum { FOLLOW_NAME, FOLLOW_NEXT, FOLLOW_PREVIOUS, FOLLOW_SLOT, FOLLOW_COUNT } FollowKind;

typedef struct {
    FollowKind kind;
    char name[NAME_SIZE]; /* with FOLLOW_NAME; empty leaves the choice to the server */
    uint16_t slot;        /* with FOLLOW_SLOT */
} Follow;

/* What the server has of the receiver's own run. */
typedef struct {
    uint32_t start;
    uint32_t received;  /* ticks of input, without a gap */
    uint32_t confirmed; /* ticks stepped */
    uint32_t hash;      /* the low half of that state's hash */
} InputAck;

/* Who sits where in a team's run. */
typedef struct {
    uint8_t count;             /* of seats */
    uint8_t seat;              /* of the receiver, or of the player whom it follows */
    uint16_t slots[SEATS_MAX]; /* NO_SLOT where the player has left */
} Crew;

typedef struct {
    uint16_t slot;
    uint32_t start;
    RunInput input;
    ByteSpan state; /* game_save, coarse */
    Crew crew;      /* from protocol 2 on; `count` is 0 unless the run is a team's */
} FollowedRun;

enum { ECHO_AGE_MAX = 63 };

typedef struct {
    uint32_t tick;
    uint8_t round;
    bool has_echo, has_own, has_followed;
    uint16_t echo;    /* the newest stamp received */
    uint8_t echo_age; /* ticks since that stamp arrived */
    InputAck own;
    FollowedRun followed;
    uint8_t baseline_age; /* ticks back to the snapshot that `entities` builds on; 0: none */
    ByteSpan entities;    /* snapshot_delta_encode */
} Snapshot;

typedef struct {
    RunId run;
    ByteSpan state; /* game_save, exact */
} FullState;

/* What a seat of a team sends in place of an InputPacket. */
typedef struct {
    InputPacket own; /* it has a run */
    bool wants_restart;
    uint8_t seat_count;
    uint32_t known[SEATS_MAX]; /* the ticks of each seat's inputs that it has had from the server */
} SeatInputPacket;

enum { FORWARDED_SPANS_MAX = 31 };

typedef struct {
    uint32_t first; /* the run's tick at which the spans begin */
    uint8_t span_count;
    InputSpan spans[FORWARDED_SPANS_MAX];
} ForwardedInputs;

/* Announces a team's run to one of its seats, with the inputs that this one has not acknowledged.
 * They are final, and include its own, for which the server may have had to make some up. */
typedef struct {
    uint32_t tick; /* the room's */
    RunId run;
    Crew crew;
    ForwardedInputs seats[SEATS_MAX];
} TeamInputs;

/* A piece of a team's exact state. All but the last have STATE_BYTES_MAX bytes. */
typedef struct {
    RunId run;
    uint32_t ticks; /* that the state has been stepped */
    uint8_t index, last_index;
    ByteSpan bytes;
} StatePart;

/* Whether two inputs differ at most in their aim. Any other change is sent to partners at once. */
static inline bool input_same_keys(Input a, Input b)
{
    return a.move == b.move && a.reel == b.reel && a.buttons == b.buttons;
}

/* Adds one tick to spans that have room for `max`. Returns false if they are full. */
bool input_spans_add(InputSpan *spans, uint8_t *count, int max, Input input);

/* Each writes or reads the fields of one message, as `bits` does. */
void serialize_inputs(BitStream *bits, InputPacket *inputs);
void serialize_follow(BitStream *bits, Follow *follow);
void serialize_snapshot(BitStream *bits, Snapshot *snapshot);
void serialize_full_state(BitStream *bits, FullState *full);
void serialize_seat_inputs(BitStream *bits, SeatInputPacket *inputs);
void serialize_team_inputs(BitStream *bits, TeamInputs *inputs);
void serialize_state_part(BitStream *bits, StatePart *part);
