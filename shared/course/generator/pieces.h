/* The pieces of generated courses. Each begins at the edge of a ledge, and can be passed from a
 * standing start there. They are frozen: see generator.h. */
#pragma once

#include "shared/course/generator/draft.h"
#include "shared/sim/random.h"
#include "shared/sim/tuning.h"

/* A course under construction, which grows to the right. */
typedef struct {
    Draft draft;
    Random random;
    Kit kit;
    int x, y; /* where the floor ends so far */
} Builder;

typedef struct {
    void (*build)(Builder *builder);
    unsigned kits;       /* a bit for each kit that it suits */
    int lowest, highest; /* the floors that it can begin from */
    bool needs_rope;
} Piece;

enum { PIECE_COUNT = 14 };
extern const Piece pieces[PIECE_COUNT];

/* From `low` to `high`, both included. C leaves the order of arguments and operands open, so a
 * statement must roll only once. */
int builder_roll(Builder *builder, int low, int high);
/* Lays level ground. */
void builder_ledge(Builder *builder, int length);
