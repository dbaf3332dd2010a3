#include "server/replication/input_sender.h"

#include "server/room/member_run.h"

static InputSync *sync_of(ClientView *view)
{
    if (view->team_inputs.runs_begun != view->member->runs_begun)
        view->team_inputs = (InputSync){.runs_begun = view->member->runs_begun};
    return &view->team_inputs;
}

void input_sender_on_ack(ClientView *view, const SeatInputPacket *packet)
{
    const Member *member = view->member;
    const Run *run = member->run;
    if (!member->team_run || packet->own.run.round != member->room->round ||
        packet->own.run.start != run->start || packet->own.stamp != view->stamp)
        return;
    InputSync *sync = sync_of(view);
    for (int seat = 0; seat < run->seat_count; seat++) {
        const uint32_t received = run->seats[seat].received;
        sync->known[seat] = packet->known[seat] < received ? packet->known[seat] : received;
    }
}

/* Whether the client lacks inputs that the run no longer holds. */
static bool is_out_of_reach(const InputSync *sync, const Run *run)
{
    for (int seat = 0; seat < run->seat_count; seat++)
        if (run->seats[seat].received - sync->known[seat] > RUN_HISTORY)
            return true;
    return false;
}

static void send_state(const ClientView *view)
{
    const Room *room = view->member->room;
    const Run *run = view->member->run;
    uint8_t state[STATE_PARTS_MAX * STATE_BYTES_MAX];
    const size_t size = game_save(&run->confirmed, room_level(room), false, state, sizeof state);
    for (size_t offset = 0; offset < size; offset += STATE_BYTES_MAX) {
        const size_t left = size - offset;
        const StatePart part = {
            .run = {room->round, run->start},
            .ticks = run->confirmed.progress.ticks,
            .index = (uint8_t)(offset / STATE_BYTES_MAX),
            .last_index = (uint8_t)((size - 1) / STATE_BYTES_MAX),
            .bytes = {state + offset, left < STATE_BYTES_MAX ? left : STATE_BYTES_MAX}};
        peer_channel_send(view->peer_channel, &(Message){MESSAGE_STATE_PART, .state_part = part});
    }
}

static void send_inputs(ClientView *view)
{
    const Member *member = view->member;
    const Run *run = member->run;
    InputSync *sync = sync_of(view);
    const bool from_state = is_out_of_reach(sync, run);
    Message message = {MESSAGE_TEAM_INPUTS,
                       .team_inputs = {.tick = member->room->tick,
                                       .run = {member->room->round, run->start},
                                       .crew = member_crew(member)}};
    for (int seat = 0; seat < run->seat_count; seat++) {
        ForwardedInputs *out = &message.team_inputs.seats[seat];
        out->first = from_state ? run->confirmed.progress.ticks : sync->known[seat];
        uint32_t tick = out->first;
        while (tick < run->seats[seat].received &&
               input_spans_add(out->spans, &out->span_count, FORWARDED_SPANS_MAX,
                               run_input_at(run, seat, tick)))
            tick++;
        sync->changed[seat] = run->seats[seat].changed;
    }
    sync->announced = true;
    peer_channel_send(view->peer_channel, &message);
}

/* A client takes a state that is ahead of its inputs as the only way on, and so loses the record of
 * its run. Where the inputs can lead there, they go first. */
void input_sender_update(ClientView *view)
{
    const bool out_of_reach = is_out_of_reach(sync_of(view), view->member->run);
    if (out_of_reach)
        send_state(view);
    send_inputs(view);
    if (view->wants_state && !out_of_reach)
        send_state(view);
    view->wants_state = false;
}

static bool has_news(ClientView *view)
{
    const Member *member = view->member;
    const InputSync *sync = sync_of(view);
    for (int seat = 0; seat < member->run->seat_count; seat++)
        if (seat != member->run_seat && sync->changed[seat] != member->run->seats[seat].changed)
            return true;
    return !sync->announced;
}

void input_sender_forward_changes(RoomAudience *audience)
{
    if (level_seats(room_level(audience->room)) == 1)
        return;
    for (uint32_t slot = 0; slot < audience->room->slots_used; slot++) {
        ClientView *view = audience->views[slot];
        if (view && view->peer_channel && view->member->team_run && has_news(view))
            send_inputs(view);
    }
}
