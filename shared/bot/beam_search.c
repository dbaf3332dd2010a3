#include "shared/bot/beam_search.h"

#include "shared/base/memory.h"
#include "shared/bot/moves.h"
#include "shared/bot/pruned_level.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOVE_TICKS = 6,
    PATIENCE_TICKS = 15 * TICK_HZ, /* without getting a metre nearer, or roaming anywhere new */
    PER_PLACE_MIN = 4,             /* a layer may keep this many states in one place, */
    WIDTH_PER_EXTRA = 128,         /* and one more for this much width */
    VISIT_SLOTS = 1 << 18,
    SLOTS_PER_STATE = 64, /* of a layer's hash tables, where a collision only loses a candidate */
};

/* Costs are in metres still to go. */
static const double look_ahead_seconds = 0.4;
static const double energy_worth = 0.4; /* per metre of height that the racer has or could reach */
static const double visit_cost = 0.25;  /* per layer that has had a state in the same place */
static const double roaming_visit_cost = 5;
static const double obstacle_length = 10;
static const double hurried_change_cost = 0.15;
static const double paced_change_cost = 1;
static const double pace_leeway = 8;
static const double straying_cost = 0.3; /* per move, per metre beyond the leeway */
static const double place_size = 2;
static const double longest_wait = 60; /* seconds */
/* A falling racer can rank first until it dies, so part of the beam is kept for safe states. */
static const double airborne_share_max = 0.6;

/* A move, and the one before it. Step 0 stands for the start. */
typedef struct {
    uint32_t parent;
    RunInput input;
} PathStep;

typedef struct {
    RunState state;
    double distance;
    double toll; /* for changing input and straying from the pace, since the start */
    uint32_t path_step;
} Node;

/* A node without its state, which is large, and is stepped again for the few that are kept. */
typedef struct {
    double cost;
    uint64_t state_key, place_key;
    uint32_t serial, parent;
    RunInput input;
    bool airborne;
} Candidate;

typedef struct {
    BeamSearch *search;
    SearchParams params;
    double clear_distance; /* nearer than this, this search has passed the obstacle */
    Node *nodes, *next_nodes;
    uint32_t node_count;
    Candidate *candidates;
    size_t candidate_count, candidate_capacity;
    PathStep *path_steps;
    size_t path_step_count, path_step_capacity;
    uint32_t *visits;
    uint8_t *twins, *place_counts;
    size_t slot_count;
    double start_distance;
    Node best;
    double milestone;        /* the best distance when patience was last renewed */
    uint32_t milestone_tick; /* and when that was */
} Beam;

bool search_goes_on(BeamSearch *search)
{
    if (search->watch && !search->abandoned && !search->watch(search->context, search->share)) {
        search->abandoned = true;
        search->steps_left = 0;
    }
    return !search->abandoned;
}

/* In a team, the mean of its racers', each of which passes the gates for itself. */
static double distance_of(const BeamSearch *search, const RunState *state)
{
    if (state->progress.finished)
        return 0;
    const DistanceField *field = distance_field_for(search->field, &state->race.devices);
    const int seats = level_seats(search->level);
    double sum = 0;
    for (const Racer *racer = state->race.racers; racer < state->race.racers + seats; racer++) {
        const uint32_t stage = seats > 1 ? racer->stage : state->progress.stage;
        if (stage <= search->level->geometry.checkpoint_count)
            sum += distance_field_distance(field, stage, racer->body.pos);
    }
    return sum / seats;
}

static void play(const BeamSearch *search, const InputTrack *track, uint32_t ticks, RunState *state)
{
    TrackPlayer player = track_player_start(track, search->level, ticks, state);
    if (search->scope.from)
        *state = *search->scope.from;
    while (track_player_step(&player))
        continue;
}

static double distance_after(const BeamSearch *search, const Route *route)
{
    RunState end;
    play(search, &route->track, route->progress.ticks, &end);
    return distance_of(search, &end);
}

static uint32_t add_step(Beam *beam, PathStep path_step)
{
    beam->path_steps = reserve(beam->path_steps, &beam->path_step_capacity,
                               beam->path_step_count + 1, sizeof path_step);
    beam->path_steps[beam->path_step_count] = path_step;
    return (uint32_t)beam->path_step_count++;
}

/* The node at which the first `ticks` of `track` end. */
static Node retrace(Beam *beam, const InputTrack *track, uint32_t ticks)
{
    Node node = {.path_step = add_step(beam, (PathStep){0})};
    ticks -= ticks % MOVE_TICKS;
    for (uint32_t tick = 0; tick < ticks; tick += MOVE_TICKS)
        node.path_step = add_step(beam, (PathStep){node.path_step, input_track_at(track, tick)});
    play(beam->search, track, ticks, &node.state);
    node.distance = distance_of(beam->search, &node.state);
    return node;
}

static Beam beam_create(BeamSearch *search, SearchParams params, const Route *best)
{
    const size_t slot_count = (size_t)params.width * SLOTS_PER_STATE;
    Beam beam = {.search = search,
                 .params = params,
                 .clear_distance = distance_after(search, best) - obstacle_length,
                 .nodes = allocate(params.width, sizeof(Node)),
                 .next_nodes = allocate(params.width, sizeof(Node)),
                 .node_count = 1,
                 .visits = allocate(VISIT_SLOTS, sizeof(uint32_t)),
                 .twins = allocate(slot_count, 1),
                 .place_counts = allocate(slot_count, 1),
                 .slot_count = slot_count,
                 .start_distance =
                     distance_field_distance(search->field, 0, search->level->geometry.start)};
    const uint32_t ticks = best->progress.ticks;
    beam.best =
        retrace(&beam, &best->track, ticks > params.rewind_ticks ? ticks - params.rewind_ticks : 0);
    beam.nodes[0] = beam.best;
    beam.milestone = beam.best.distance;
    beam.milestone_tick = beam.best.state.progress.ticks;
    return beam;
}

static void beam_destroy(Beam *beam)
{
    free(beam->nodes);
    free(beam->next_nodes);
    free(beam->candidates);
    free(beam->path_steps);
    free(beam->visits);
    free(beam->twins);
    free(beam->place_counts);
}

/* Near the schedule only changes of input cost, which makes for long, easy swings. */
static double toll_for(const Beam *beam, const Node *node, bool changed)
{
    if (beam->search->due_ticks == 0)
        return changed * hurried_change_cost;
    const double elapsed = (double)node->state.progress.ticks / beam->search->due_ticks;
    const double scheduled = beam->start_distance * max_real(1 - elapsed, 0);
    const double leeway = min_real(pace_leeway, scheduled / 2);
    return changed * paced_change_cost +
           max_real(fabs(node->distance - scheduled) - leeway, 0) * straying_cost;
}

static void make_move(const Beam *beam, const Level *level, const Node *parent, RunInput input,
                      Node *child)
{
    BeamSearch *search = beam->search;
    *child = *parent;
    for (int tick = 0; tick < MOVE_TICKS; tick++)
        game_step(&child->state, input, level);
    search->steps_left -= search->steps_left < MOVE_TICKS ? search->steps_left : MOVE_TICKS;
    child->distance = distance_of(search, &child->state);
    child->toll +=
        toll_for(beam, child, !run_input_equal(input, beam->path_steps[parent->path_step].input));
}

/* The height that the racers have or could reach, on average. */
static double energy_of(const Race *race, const Level *level)
{
    const double gravity = level->tuning.grappler.gravity;
    double sum = 0;
    for (int seat = 0; seat < level_seats(level) && gravity > 1; seat++) {
        const Grappler *body = &race->racers[seat].body;
        sum += body->pos.y + vec_dot(body->vel, body->vel) / (2 * gravity);
    }
    return sum / level_seats(level);
}

static double prospect_cost(const Beam *beam, const Node *parent, const Node *child)
{
    const Tuning *tuning = &beam->search->level->tuning;
    const double closing = (parent->distance - child->distance) / (MOVE_TICKS * TICK_SECONDS);
    const double energy = energy_of(&child->state.race, beam->search->level);
    return child->distance - energy * energy_worth -
           clamp(closing, -tuning->speed_cap, tuning->speed_cap) * look_ahead_seconds;
}

static bool is_allowed(const BeamSearch *search, const RunState *state)
{
    return state->race.respawns == 0 &&
           !(state->progress.finished && state->progress.ticks < search->due_ticks);
}

static double cost_of(const Beam *beam, const Node *parent, const Node *child, uint64_t place_key)
{
    const Progress *progress = &child->state.progress;
    if (progress->finished)
        return progress->time_ms - 0x1p40; /* ahead of all the unfinished */
    const double per_visit = beam->params.roams ? roaming_visit_cost : visit_cost;
    return child->toll + beam->visits[place_key % VISIT_SLOTS] * per_visit +
           (beam->search->due_ticks ? 0 : prospect_cost(beam, parent, child));
}

static bool is_airborne(const Race *race, const Level *level)
{
    for (const Racer *racer = race->racers; racer < race->racers + level_seats(level); racer++)
        if (racer->body.attached || racer_is_grounded(racer) || racer->grip.side != 0)
            return false;
    return true;
}

/* `from` is node number `parent`, as it is in `pruned`. */
static void propose(Beam *beam, uint32_t parent, const Node *from, const Level *pruned,
                    RunInput input)
{
    Node child;
    make_move(beam, pruned, from, input, &child);
    if (!is_allowed(beam->search, &child.state))
        return;
    const uint64_t place_key = moves_place_key(&child.state.race, pruned, place_size);
    const size_t serial = beam->candidate_count++;
    beam->candidates =
        reserve(beam->candidates, &beam->candidate_capacity, serial + 1, sizeof(Candidate));
    beam->candidates[serial] = (Candidate){.cost = cost_of(beam, from, &child, place_key),
                                           .state_key = moves_state_key(&child.state.race, pruned),
                                           .place_key = place_key,
                                           .serial = (uint32_t)serial,
                                           .parent = parent,
                                           .input = input,
                                           .airborne = is_airborne(&child.state.race, pruned)};
}

/* A total order, so that every qsort gives the same result. */
static int by_cost(const void *left, const void *right)
{
    const Candidate *a = left;
    const Candidate *b = right;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return COMPARE(a->serial, b->serial);
}

/* One seat changes its move at a time, so a team's choices add up rather than multiply. */
static void propose_moves(Beam *beam, uint32_t parent)
{
    const Level *level = beam->search->level;
    const Node *node = &beam->nodes[parent];
    Node from = *node;
    const Level pruned = pruned_level(&from.state.race, level, MOVE_TICKS * TICK_SECONDS);
    for (int seat = 0; seat < level_seats(level); seat++) {
        Moves moves;
        moves_list(&moves, &node->state.race, seat, level);
        RunInput input = beam->path_steps[node->path_step].input;
        for (uint32_t i = 0; i < moves.count; i++) {
            input.seats[seat] = moves.inputs[i];
            if (!(input.seats[seat].buttons & beam->search->scope.forbidden))
                propose(beam, parent, &from, &pruned, input);
        }
    }
}

static void expand(Beam *beam)
{
    beam->candidate_count = 0;
    for (uint32_t parent = 0; parent < beam->node_count && search_goes_on(beam->search); parent++)
        propose_moves(beam, parent);
    if (beam->candidate_count > 0)
        qsort(beam->candidates, beam->candidate_count, sizeof(Candidate), by_cost);
}

/* Whether this layer has room for one more like `candidate`, which then takes it. */
static bool claim_room(Beam *beam, const Candidate *candidate)
{
    uint8_t *twin = &beam->twins[candidate->state_key % beam->slot_count];
    uint8_t *place_count = &beam->place_counts[candidate->place_key % beam->slot_count];
    if (*twin || *place_count >= PER_PLACE_MIN + beam->params.width / WIDTH_PER_EXTRA)
        return false;
    if (*place_count == 0 && beam->visits[candidate->place_key % VISIT_SLOTS]++ == 0 &&
        beam->params.roams)
        beam->milestone_tick = beam->nodes[0].state.progress.ticks;
    *twin = 1;
    ++*place_count;
    return true;
}

static bool is_goal(const Beam *beam, const Node *node)
{
    return search_scope_is_covered(beam->search->scope, node->state.progress);
}

static void note_progress(Beam *beam, const Node *node)
{
    if (is_goal(beam, &beam->best))
        return;
    if (is_goal(beam, node) || node->distance < beam->best.distance)
        beam->best = *node;
    if (node->distance < beam->milestone - 1) {
        beam->milestone = node->distance;
        beam->milestone_tick = node->state.progress.ticks;
    }
}

static void keep_best(Beam *beam)
{
    const uint32_t width = beam->params.width;
    uint32_t airborne_room = (uint32_t)(width * airborne_share_max);
    memset(beam->twins, 0, beam->slot_count);
    memset(beam->place_counts, 0, beam->slot_count);
    Node *kept = beam->next_nodes;
    uint32_t count = 0;
    for (size_t i = 0; i < beam->candidate_count && count < width; i++) {
        const Candidate *candidate = &beam->candidates[i];
        if ((candidate->airborne && airborne_room == 0) || !claim_room(beam, candidate))
            continue;
        if (!search_goes_on(beam->search))
            break;
        airborne_room -= candidate->airborne;
        Node *node = &kept[count];
        make_move(beam, beam->search->level, &beam->nodes[candidate->parent], candidate->input,
                  node);
        if (!is_allowed(beam->search, &node->state))
            continue; /* a far prop made a difference */
        count++;
        node->path_step = add_step(beam, (PathStep){node->path_step, candidate->input});
        note_progress(beam, node);
    }
    beam->next_nodes = beam->nodes;
    beam->nodes = kept;
    beam->node_count = count;
}

static void report(const Beam *beam)
{
    BeamSearch *search = beam->search;
    const double covered = 1 - beam->best.distance / max_real(beam->start_distance, 1);
    search->share = max_real(search->share, covered);
    search_goes_on(search);
}

/* A racer may have to wait a whole cycle for a moving part. */
static uint32_t patience_of(const Level *level)
{
    double longest = 0;
    for (int i = 0; i < level->moving.count; i++)
        longest = max_real(longest, moving_part_cycle(&level->moving.items[i]));
    return PATIENCE_TICKS + ticks_in(min_real(longest, longest_wait));
}

static bool is_over(const Beam *beam)
{
    return is_goal(beam, &beam->best) || beam->node_count == 0 || beam->search->steps_left == 0 ||
           beam->nodes[0].state.progress.ticks >
               beam->milestone_tick + patience_of(beam->search->level);
}

static Route best_route(const Beam *beam)
{
    const RunState *end = &beam->best.state;
    const uint32_t count = (end->progress.ticks + MOVE_TICKS - 1) / MOVE_TICKS;
    RunInput *inputs = allocate(count, sizeof *inputs);
    for (uint32_t i = count, path_step = beam->best.path_step; i-- > 0;
         path_step = beam->path_steps[path_step].parent)
        inputs[i] = beam->path_steps[path_step].input;

    Route route = {.progress = end->progress, .reached = end->race.racers[0].body.pos};
    for (uint32_t i = 0; i < count; i++)
        input_track_set(&route.track, i * MOVE_TICKS, inputs[i]);
    free(inputs);
    return route;
}

static bool is_past_obstacle(const Beam *beam)
{
    return beam->best.distance < beam->clear_distance;
}

bool beam_search_run(BeamSearch *search, SearchParams params, Route *best)
{
    if (best->progress.ticks == 0)
        best->reached = search->level->geometry.start;
    Beam beam = beam_create(search, params, best);
    while (!is_over(&beam)) {
        expand(&beam);
        keep_best(&beam);
        report(&beam);
        if (is_past_obstacle(&beam))
            beam.params = (SearchParams){.width = search->width};
    }
    if (is_goal(&beam, &beam.best) || beam.best.distance < beam.clear_distance + obstacle_length) {
        input_track_destroy(&best->track);
        *best = best_route(&beam);
    }
    const bool passed = is_past_obstacle(&beam);
    beam_destroy(&beam);
    return passed;
}
