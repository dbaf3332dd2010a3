#include "client/cli/trace_csv.h"

#include "client/cli/output.h"
#include "shared/base/memory.h"
#include "shared/sim/crane/instruments.h"

static void write_racer_header(FILE *file, const Level *level)
{
    static const char *const columns[] = {"x",           "y",           "vx",       "vy",
                                          "grounded",    "attached",    "anchor_x", "anchor_y",
                                          "rope_length", "checkpoints", "respawns"};
    for (int seat = 0; seat < level_seats(level); seat++)
        for (size_t i = 0; i < COUNT_OF(columns); i++) {
            fprintf(file, ",%s", columns[i]);
            if (seat > 0)
                fprintf(file, "_%d", seat);
        }
}

static void write_racers(FILE *file, const RunState *state, const Level *level)
{
    for (int seat = 0; seat < level_seats(level); seat++) {
        const Racer *racer = &state->race.racers[seat];
        const Grappler *body = &racer->body;
        fprintf(file, ",%.17g,%.17g,%.17g,%.17g,%d,%d,%.17g,%.17g,%.17g,%u,%u", body->pos.x,
                body->pos.y, body->vel.x, body->vel.y, racer_is_grounded(racer), body->attached,
                body->anchor.x, body->anchor.y, body->rope_length, state->progress.stage,
                state->race.respawns);
    }
}

static void write_crane_header(FILE *file, const Level *level)
{
    (void)level;
    fputs(",trolley_x,trolley_v,rope_length,theta,omega,wind,load_x,load_y,amplitude,box,event,"
          "carrying",
          file);
}

static void write_crane(FILE *file, const RunState *state, const Level *level)
{
    const Crane *crane = &state->crane;
    const Vec2 load = crane_load(crane, level);
    fprintf(file, ",%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%u,%s,%d",
            crane->trolley_x, crane->trolley_v, crane->swing.length, crane->swing.theta,
            crane->swing.omega, crane->wind, load.x, load.y,
            instruments_read(crane, level).amplitude,
            state->progress.stage + !state->progress.finished, crane_event_name(crane_event(crane)),
            crane->carrying);
}

/* The columns after `tick`. */
static const struct {
    void (*write_header)(FILE *file, const Level *level);
    void (*write_row)(FILE *file, const RunState *state, const Level *level);
} layouts[GAME_COUNT] = {
    [GAME_RACE] = {write_racer_header, write_racers},
    [GAME_CRANE] = {write_crane_header, write_crane},
};

bool trace_play(const char *path, const InputTrack *track, const Level *level, uint32_t ticks,
                RunState *state, Error *error)
{
    FILE *file = output_open(path, "the trace", error);
    if (!file)
        return false;
    const GameKind game = kit_game(level->kit);
    fputs("tick", file);
    layouts[game].write_header(file, level);
    fputc('\n', file);
    TrackPlayer player = track_player_start(track, level, ticks, state);
    do {
        fprintf(file, "%u", state->progress.ticks);
        layouts[game].write_row(file, state, level);
        fputc('\n', file);
    } while (!ferror(file) && track_player_step(&player));
    return output_close(file, path, "the trace", error);
}
