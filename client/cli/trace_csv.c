#include "client/cli/trace_csv.h"

#include "client/cli/output.h"
#include "shared/sim/crane/instruments.h"

static void write_racer(FILE *file, const RunState *state, const Level *level)
{
    (void)level;
    const Racer *racer = &state->race.racers[0];
    const Grappler *body = &racer->body;
    fprintf(file, "%u,%.17g,%.17g,%.17g,%.17g,%d,%d,%.17g,%.17g,%.17g,%u,%u\n",
            state->progress.ticks, body->pos.x, body->pos.y, body->vel.x, body->vel.y,
            racer_is_grounded(racer), body->attached, body->anchor.x, body->anchor.y,
            body->rope_length, state->progress.stage, state->race.respawns);
}

static void write_crane(FILE *file, const RunState *state, const Level *level)
{
    const Crane *crane = &state->crane;
    const Vec2 load = crane_load(crane);
    fprintf(file, "%u,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%u,%s,%d\n",
            state->progress.ticks, crane->trolley_x, crane->trolley_v, crane->swing.length,
            crane->swing.theta, crane->swing.omega, crane->wind, load.x, load.y,
            instruments_read(crane, level).amplitude,
            state->progress.stage + !state->progress.finished, crane_event_name(crane_event(crane)),
            crane->carrying);
}

static const struct {
    const char *header;
    void (*write_row)(FILE *file, const RunState *state, const Level *level);
} layouts[GAME_COUNT] = {
    [GAME_RACE] =
        {"tick,x,y,vx,vy,grounded,attached,anchor_x,anchor_y,rope_length,checkpoints,respawns",
         write_racer},
    [GAME_CRANE] = {"tick,trolley_x,trolley_v,rope_length,theta,omega,wind,load_x,load_y,amplitude,"
                    "box,event,carrying",
                    write_crane},
};

bool trace_play(const char *path, const InputTrack *track, const Level *level, uint32_t ticks,
                RunState *state, Error *error)
{
    FILE *file = output_open(path, "the trace", error);
    if (!file)
        return false;
    const GameKind game = kit_game(level->kit);
    fprintf(file, "%s\n", layouts[game].header);
    TrackPlayer player = track_player_start(track, level, ticks, state);
    do
        layouts[game].write_row(file, state, level);
    while (!ferror(file) && track_player_step(&player));
    return output_close(file, path, "the trace", error);
}
