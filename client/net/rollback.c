#include "client/net/rollback.h"

#include <string.h>

static Input guess_seat(const Rollback *rollback, int seat, uint32_t tick, Input own)
{
    const uint32_t known = rollback->known[seat];
    if (tick < known)
        return rollback->inputs[seat][tick % HISTORY_TICKS];
    if (seat == rollback->crew.seat)
        return own;
    return known > 0 ? rollback->inputs[seat][(known - 1) % HISTORY_TICKS] : (Input){0};
}

RunInput rollback_guess(const Rollback *rollback, uint32_t tick, Input own)
{
    RunInput input = {0};
    for (int seat = 0; seat < rollback->crew.count; seat++)
        input.seats[seat] = guess_seat(rollback, seat, tick, own);
    return input;
}

bool rollback_add(Rollback *rollback, const TeamInputs *inputs, const Input *own, uint32_t played)
{
    const uint32_t full = rollback->confirmed.progress.ticks + HISTORY_TICKS / 2;
    bool surprising = false;
    for (int seat = 0; seat < rollback->crew.count; seat++) {
        const ForwardedInputs *sent = &inputs->seats[seat];
        uint32_t *known = &rollback->known[seat];
        if (sent->first > *known)
            continue;
        uint32_t end = sent->first;
        for (const InputSpan *span = sent->spans; span < sent->spans + sent->span_count; span++)
            for (end += span->ticks; *known < end && *known < full; ++*known) {
                const Input guess = guess_seat(rollback, seat, *known, own[*known % HISTORY_TICKS]);
                surprising |= *known < played && !input_equal(guess, span->input);
                rollback->inputs[seat][*known % HISTORY_TICKS] = span->input;
            }
    }
    return surprising;
}

bool rollback_can_confirm(const Rollback *rollback)
{
    const Progress *progress = &rollback->confirmed.progress;
    for (int seat = 0; seat < rollback->crew.count; seat++)
        if (rollback->known[seat] <= progress->ticks)
            return false;
    return !progress->finished;
}

void rollback_reset(Rollback *rollback, const RunState *exact)
{
    const uint32_t ticks = exact->progress.ticks;
    rollback->confirmed = *exact;
    for (int seat = 0; seat < rollback->crew.count; seat++) {
        if (rollback->known[seat] >= ticks)
            continue;
        rollback->known[seat] = ticks;
        rollback->inputs[seat][(ticks - 1) % HISTORY_TICKS] = (Input){0};
    }
}

bool state_assembly_add(StateAssembly *assembly, const StatePart *part)
{
    if (part->run.round != assembly->run.round || part->run.start != assembly->run.start ||
        part->ticks != assembly->ticks || part->last_index != assembly->last_index) {
        assembly->run = part->run;
        assembly->ticks = part->ticks;
        assembly->last_index = part->last_index;
        assembly->parts = 0;
    }
    const size_t offset = (size_t)part->index * STATE_BYTES_MAX;
    if (part->bytes.size > 0)
        memcpy(assembly->bytes + offset, part->bytes.bytes, part->bytes.size);
    if (part->index == part->last_index)
        assembly->size = offset + part->bytes.size;
    assembly->parts |= 1U << part->index;
    return assembly->parts == (2U << part->last_index) - 1;
}
