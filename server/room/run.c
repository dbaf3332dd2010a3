#include "server/room/run.h"

void run_begin(Run *run, const Level *level, uint32_t start)
{
    run->start = start;
    run->received = 0;
    run->last = (Input){0};
    run->extrapolating = false;
    input_log_clear(&run->inputs);
    game_start(&run->confirmed, level);
}

void run_destroy(Run *run)
{
    input_log_clear(&run->inputs);
}

uint32_t run_age(const Run *run, uint32_t room_tick)
{
    return room_tick > run->start ? room_tick - run->start : 0;
}

void run_push(Run *run, Input input)
{
    run->pending[run->received++ % RUN_BUFFER] = input;
}

bool run_receive(Run *run, const InputPacket *inputs, uint32_t room_tick)
{
    if (inputs->first > run->received)
        return false;
    const uint32_t early = run_age(run, room_tick + INPUT_WINDOW);
    const uint32_t full = run->confirmed.progress.ticks + RUN_BUFFER;
    uint32_t end = inputs->first;
    for (int i = 0; i < inputs->span_count; i++) {
        end += inputs->spans[i].ticks;
        while (run->received < end && run->received < early && run->received < full)
            run_push(run, inputs->spans[i].input);
    }
    return true;
}

static void note_held(Run *run)
{
    const Input held = {run->last.move, run->last.reel, run->last.buttons & ~BUTTON_AIM & 0xff, 0};
    run->input_changed |= !input_equal(held, run->held);
    run->held = held;
}

bool run_confirm(Run *run, const Level *level, uint32_t limit, uint32_t room_tick)
{
    const Progress *progress = &run->confirmed.progress;
    if (progress->finished)
        return false;
    const uint32_t age = run_age(run, room_tick);
    while (progress->ticks < run_age(run, limit) && !progress->finished) {
        if (progress->ticks == run->received) {
            if (age - progress->ticks <= INPUT_WINDOW)
                break;
            run_push(run, (Input){0});
        }
        run->last = run->pending[progress->ticks % RUN_BUFFER];
        note_held(run);
        run->extrapolating = false;
        input_log_add(&run->inputs, progress->ticks, input_alone(run->last), 1);
        game_step(&run->confirmed, input_alone(run->last), level);
    }
    return progress->finished;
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
        game_step(&run->provisional, input_alone(run->last), level);
}

const RunState *run_shown(const Run *run)
{
    return run->extrapolating ? &run->provisional : &run->confirmed;
}
