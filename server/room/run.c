#include "server/room/run.h"

#include "shared/base/memory.h"

#include <stdlib.h>

void run_begin(Run *run, const Level *level, uint32_t start)
{
    run->start = start;
    run->seat_count = level_seats(level);
    if (!run->history)
        run->history = allocate((size_t)run->seat_count * RUN_HISTORY, sizeof(Input));
    for (RunSeat *seat = run->seats; seat < run->seats + run->seat_count; seat++)
        seat->received = seat->changed = seat->missed = 0;
    run->last = (RunInput){0};
    run->extrapolating = run->touched = run->attempt_ended = false;
    input_log_clear(&run->inputs);
    game_start(&run->confirmed, level);
}

void run_destroy(Run *run)
{
    input_log_clear(&run->inputs);
    free(run->history);
}

uint32_t run_age(const Run *run, uint32_t room_tick)
{
    return room_tick > run->start ? room_tick - run->start : 0;
}

Input run_input_at(const Run *run, int seat, uint32_t tick)
{
    return run->history[(size_t)seat * RUN_HISTORY + tick % RUN_HISTORY];
}

static Input newest_input(const Run *run, int seat)
{
    const uint32_t received = run->seats[seat].received;
    return received > 0 ? run_input_at(run, seat, received - 1) : (Input){0};
}

void run_push(Run *run, int seat, Input input)
{
    RunSeat *queue = &run->seats[seat];
    if (run->seat_count > 1 && !input_same_keys(input, newest_input(run, seat)))
        queue->changed = queue->received + 1;
    /* The provisional state stands for as long as its guesses come true. */
    if (run->extrapolating && !input_equal(input, newest_input(run, seat)))
        run->extrapolating = false;
    queue->missed = 0;
    run->history[(size_t)seat * RUN_HISTORY + queue->received++ % RUN_HISTORY] = input;
}

bool run_receive(Run *run, int seat, const InputPacket *inputs, uint32_t room_tick)
{
    const RunSeat *queue = &run->seats[seat];
    if (inputs->first > queue->received)
        return false;
    const uint32_t early = run_age(run, room_tick + INPUT_WINDOW);
    const uint32_t full = run->confirmed.progress.ticks + RUN_BUFFER;
    uint32_t end = inputs->first;
    for (int i = 0; i < inputs->span_count; i++) {
        end += inputs->spans[i].ticks;
        while (queue->received < end && queue->received < early && queue->received < full)
            run_push(run, seat, inputs->spans[i].input);
    }
    return true;
}

static void make_up_input(Run *run, int seat)
{
    const uint32_t missed = run->seats[seat].missed;
    const bool repeats = run->seat_count > 1 && missed < TEAM_REPEAT_TICKS;
    run_push(run, seat, repeats ? newest_input(run, seat) : (Input){0});
    run->seats[seat].missed = missed + 1;
}

/* Whether every seat has an input for the next tick, once those that are too late are made up. */
static bool complete_inputs(Run *run, uint32_t age)
{
    const uint32_t tick = run->confirmed.progress.ticks;
    const uint32_t patience = run->seat_count > 1 ? TEAM_WAIT_TICKS : INPUT_WINDOW;
    for (int seat = 0; seat < run->seat_count; seat++) {
        if (run->seats[seat].received > tick)
            continue;
        if (age - tick <= patience)
            return false;
        make_up_input(run, seat);
    }
    return true;
}

static void note_held(RunSeat *seat, Input input)
{
    const Input held = {input.move, input.reel, input.buttons & ~BUTTON_AIM & 0xff, 0};
    seat->input_changed |= !input_equal(held, seat->held);
    seat->held = held;
}

bool run_confirm(Run *run, const Level *level, uint32_t limit, uint32_t room_tick)
{
    const Progress *progress = &run->confirmed.progress;
    if (progress->finished)
        return false;
    const uint32_t age = run_age(run, room_tick);
    while (progress->ticks < run_age(run, limit) && !progress->finished &&
           complete_inputs(run, age)) {
        for (int seat = 0; seat < run->seat_count; seat++) {
            run->last.seats[seat] = run_input_at(run, seat, progress->ticks);
            note_held(&run->seats[seat], run->last.seats[seat]);
            run->touched = run->touched || !input_is_neutral(run->last.seats[seat]);
        }
        input_log_add(&run->inputs, progress->ticks, run->last, run->seat_count);
        game_step(&run->confirmed, run->last, level);
        run->extrapolating =
            run->extrapolating && run->provisional.progress.ticks > progress->ticks;
    }
    return progress->finished;
}

static RunInput guess_input(const Run *run, uint32_t tick)
{
    RunInput input = {0};
    for (int seat = 0; seat < run->seat_count; seat++)
        input.seats[seat] = tick < run->seats[seat].received ? run_input_at(run, seat, tick)
                                                             : newest_input(run, seat);
    return input;
}

void run_extrapolate(Run *run, const Level *level, uint32_t room_tick)
{
    const Progress *confirmed = &run->confirmed.progress;
    const uint32_t age = run_age(run, room_tick);
    if (confirmed->finished || confirmed->ticks >= age)
        return;
    if (!run->extrapolating)
        run->provisional = run->confirmed;
    run->extrapolating = true;
    const Progress *guessed = &run->provisional.progress;
    while (guessed->ticks < age && guessed->ticks < confirmed->ticks + PROVISIONAL_TICKS &&
           !guessed->finished)
        game_step(&run->provisional, guess_input(run, guessed->ticks), level);
}

const RunState *run_shown(const Run *run)
{
    return run->extrapolating ? &run->provisional : &run->confirmed;
}
