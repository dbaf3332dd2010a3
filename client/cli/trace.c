#include "client/cli/trace.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef enum { CELL_REAL, CELL_COUNT, CELL_FLAG, CELL_POSITIVE /* a real, as a flag */ } CellKind;

typedef struct {
    const char *name; /* NULL ends a table */
    CellKind kind;
    size_t offset; /* in RunState */
} Column;

#define AT(member) offsetof(RunState, member)

static const Column race_columns[] = {
    {"tick", CELL_COUNT, AT(progress.ticks)},
    {"x", CELL_REAL, AT(racer.body.pos.x)},
    {"y", CELL_REAL, AT(racer.body.pos.y)},
    {"vx", CELL_REAL, AT(racer.body.vel.x)},
    {"vy", CELL_REAL, AT(racer.body.vel.y)},
    {"grounded", CELL_POSITIVE, AT(racer.contacts.ground.y)},
    {"attached", CELL_FLAG, AT(racer.body.attached)},
    {"anchor_x", CELL_REAL, AT(racer.body.anchor.x)},
    {"anchor_y", CELL_REAL, AT(racer.body.anchor.y)},
    {"rope_length", CELL_REAL, AT(racer.body.rope_length)},
    {"checkpoints", CELL_COUNT, AT(progress.stage)},
    {"respawns", CELL_COUNT, AT(racer.respawns)},
    {0},
};

static const Column *const game_columns[GAME_COUNT] = {[GAME_RACE] = race_columns};

static void write_cell(FILE *file, const Column *column, const RunState *state)
{
    const void *value = (const char *)state + column->offset;
    switch (column->kind) {
    case CELL_REAL:
        fprintf(file, "%.17g", *(const double *)value);
        break;
    case CELL_COUNT:
        fprintf(file, "%u", *(const uint32_t *)value);
        break;
    case CELL_FLAG:
        fprintf(file, "%d", *(const bool *)value);
        break;
    case CELL_POSITIVE:
        fprintf(file, "%d", *(const double *)value > 0);
        break;
    }
}

static void write_header(FILE *file, const Column *columns)
{
    for (const Column *column = columns; column->name; column++)
        fprintf(file, "%s%c", column->name, column[1].name ? ',' : '\n');
}

static void write_row(FILE *file, const Column *columns, const RunState *state)
{
    for (const Column *column = columns; column->name; column++) {
        write_cell(file, column, state);
        fputc(column[1].name ? ',' : '\n', file);
    }
}

static bool refuse(const char *path, Error *error)
{
    return error_set(error, "%s: cannot write the trace: %s", path, strerror(errno));
}

bool trace_play(const char *path, const Tape *tape, const Level *level, uint32_t ticks,
                RunState *state, Error *error)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return refuse(path, error);
    const Column *columns = game_columns[kit_game(level->kit)];
    write_header(file, columns);
    game_start(state, level);
    write_row(file, columns, state);
    for (uint32_t tick = 0; tick < ticks && !state->progress.finished && !ferror(file); tick++) {
        game_step(state, tape_at(tape, tick), level);
        write_row(file, columns, state);
    }
    const bool written = !ferror(file);
    return (fclose(file) == 0 && written) || refuse(path, error);
}
