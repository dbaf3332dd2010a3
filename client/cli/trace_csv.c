#include "client/cli/trace_csv.h"

#include "client/cli/output.h"
#include "shared/base/memory.h"
#include "shared/sim/crane/instruments.h"

static void write_seats_header(FILE *file, const Level *level, const char *const *columns,
                               size_t count)
{
    for (int seat = 0; seat < level_seats(level); seat++)
        for (size_t i = 0; i < count; i++) {
            fprintf(file, ",%s", columns[i]);
            if (seat > 0)
                fprintf(file, "_%d", seat);
        }
}

static void write_racer_header(FILE *file, const Level *level)
{
    static const char *const columns[] = {"x",           "y",           "vx",       "vy",
                                          "grounded",    "attached",    "anchor_x", "anchor_y",
                                          "rope_length", "checkpoints", "respawns"};
    write_seats_header(file, level, columns, COUNT_OF(columns));
}

static void write_racer_inputs_header(FILE *file, const Level *level)
{
    static const char *const columns[] = {"move_x", "reel", "grapple", "jump", "shoot",
                                          "climb",  "tie",  "respawn", "aim"};
    write_seats_header(file, level, columns, COUNT_OF(columns));
}

static void write_racer_inputs(FILE *file, const RunState *state, RunInput inputs,
                               const Level *level)
{
    (void)state;
    static const Button buttons[] = {BUTTON_GRAPPLE, BUTTON_JUMP, BUTTON_SHOOT,
                                     BUTTON_CLIMB,   BUTTON_TIE,  BUTTON_RESPAWN};
    for (int seat = 0; seat < level_seats(level); seat++) {
        const Input input = inputs.seats[seat];
        fprintf(file, ",%.17g,%.17g", axis_value(input.move), axis_value(input.reel));
        for (size_t i = 0; i < COUNT_OF(buttons); i++)
            fprintf(file, ",%d", (input.buttons & buttons[i]) != 0);
        fputc(',', file);
        if (input.buttons & BUTTON_AIM)
            fprintf(file, "%.17g", input_aim_degrees(input));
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

static void write_crane_inputs_header(FILE *file, const Level *level)
{
    (void)level;
    fputs(",trolley,hoist,hoist_v,scuffs,strikes", file);
}

static void write_crane_inputs(FILE *file, const RunState *state, RunInput input,
                               const Level *level)
{
    const Crane *crane = &state->crane;
    fprintf(file, ",%.17g,%.17g,%.17g,%u,%u", axis_value(input.seats[0].move),
            axis_value(input.seats[level_seats(level) - 1].reel), crane->hoist_v, crane->scuffs,
            crane->strikes);
}

/* A row is `tick`, the state, `seconds`, `time_ms`, and the inputs with any later columns. */
static const struct {
    void (*write_header)(FILE *file, const Level *level);
    void (*write_state)(FILE *file, const RunState *state, const Level *level);
    void (*write_inputs_header)(FILE *file, const Level *level);
    void (*write_inputs)(FILE *file, const RunState *state, RunInput input, const Level *level);
} layouts[GAME_COUNT] = {
    [GAME_RACE] = {write_racer_header, write_racers, write_racer_inputs_header, write_racer_inputs},
    [GAME_CRANE] = {write_crane_header, write_crane, write_crane_inputs_header, write_crane_inputs},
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
    fputs(",seconds,time_ms", file);
    layouts[game].write_inputs_header(file, level);
    fputc('\n', file);
    TrackPlayer player = track_player_start(track, level, ticks, state);
    do {
        const Progress *progress = &state->progress;
        const bool last = progress->finished || progress->ticks == ticks;
        fprintf(file, "%u", progress->ticks);
        layouts[game].write_state(file, state, level);
        fprintf(file, ",%.17g,%u", (double)progress->ticks / TICK_HZ, progress->time_ms);
        layouts[game].write_inputs(
            file, state, last ? (RunInput){0} : input_track_at(track, progress->ticks), level);
        fputc('\n', file);
    } while (!ferror(file) && track_player_step(&player));
    return output_close(file, path, "the trace", error);
}
