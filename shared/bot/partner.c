#include "shared/bot/partner.h"

#include "shared/bot/door_duty.h"
#include "shared/bot/footing.h"
#include "shared/sim/race/carrying.h"
#include "shared/sim/race/hook.h"

/* It keeps within the first of its leader, and lands the second short of them. In metres. */
static const double follow_distance = 2.5, landing_distance = 1.5;
/* Ground this far down is not counted on. */
static const double sight_depth = 30;
/* A partner who dangles faster than this is swinging, and is not hauled in. */
static const double swinging_speed = 4;

static const Input brace = {.buttons = BUTTON_CLIMB};
static const Input haul = {.reel = -AXIS_MAX, .buttons = BUTTON_CLIMB};

/* What the bot derives from one tick's state. */
typedef struct {
    const Race *race;
    const Level *level;
    int seat;
    const Racer *self, *leader;
    Vec2 pos, to_leader;
    Vec2 goal;     /* the team's next gate */
    double onward; /* the way to the leader's next gate: -1 or 1 */
} Outlook;

static Vec2 gate_centre(const Level *level, uint32_t stage)
{
    const uint32_t last = level->geometry.checkpoint_count;
    return bounds_centre(level->geometry.gates[stage < last ? stage : last]);
}

/* A jump needs a fresh press. */
static Input with_jump(const Outlook *outlook, Input input)
{
    input.buttons |= ~outlook->self->buttons & BUTTON_JUMP;
    return input;
}

static Input steer_to(const Outlook *outlook, double x)
{
    return (Input){.move = axis_from(footing_steer(outlook->self, x))};
}

static Input climb_rope(const Outlook *outlook)
{
    Input input = steer_to(outlook, outlook->leader->body.pos.x);
    input.reel = -AXIS_MAX;
    return input;
}

/* Whether a hook that is fired now takes a fixed point above the bot. If so, it sets `point`. */
static bool finds_anchor(const Outlook *outlook, Vec2 *point)
{
    const HookTarget target = hook_target(outlook->race, outlook->seat, (Input){0}, outlook->level);
    *point = target.point;
    return target.found && target.body == NO_BODY && target.point.y > outlook->pos.y;
}

static bool jump_lands(const Outlook *outlook, Vec2 from, double speed, double x, Vec2 *landing)
{
    return footing_lands(outlook->level, from, (Vec2){speed, outlook->level->tuning.jump_speed}, x,
                         landing);
}

/* A leader who braces at a gap too wide to jump asks for somebody to swing from. */
static bool leader_wants_a_swing(const Outlook *outlook)
{
    const Level *level = outlook->level;
    const Vec2 pos = outlook->leader->body.pos;
    const Vec2 past_edge = {pos.x + 3 * outlook->onward, pos.y};
    Vec2 landing;
    return racer_is_braced(outlook->leader, level) && fabs(outlook->to_leader.y) < 1 &&
           !footing_below(level, past_edge, sight_depth) &&
           !footing_wall_ahead(level, pos, outlook->onward, 3) &&
           !jump_lands(outlook, pos, outlook->onward * level->tuning.run_speed,
                       pos.x + outlook->onward * sight_depth, &landing);
}

/* Hangs short, so that the leader can swing below, and pays out to set them down. */
static Input hang(const Outlook *outlook)
{
    const Racer *leader = outlook->leader;
    const Level *level = outlook->level;
    const Vec2 pos = leader->body.pos;
    const bool across = (pos.x - outlook->self->body.anchor.x) * outlook->onward > 0;
    const bool braced = racer_is_braced(leader, level);
    if (racer_is_grounded(leader) &&
        (braced ? across : footing_below(level, outlook->pos, sight_depth)))
        return climb_rope(outlook);
    Input input = leader->down ? haul : (Input){.reel = -AXIS_MAX};
    if (!leader->down && across &&
        footing_below(level, (Vec2){pos.x + 2 * outlook->onward, pos.y}, sight_depth))
        input = (Input){.move = axis_from(outlook->onward), .reel = AXIS_MAX};
    input.buttons |= BUTTON_GRAPPLE;
    return input;
}

/* Beside the leader if there is room, and otherwise beyond them. */
static double landing_place(const Outlook *outlook)
{
    const Vec2 pos = outlook->leader->body.pos;
    const double short_of = copysign(landing_distance, outlook->to_leader.x);
    if (footing_below(outlook->level, (Vec2){pos.x - 1.5 * short_of, pos.y},
                      footing_jump_height(&outlook->level->tuning) + 1) &&
        (outlook->to_leader.y < 1 ||
         footing_below(outlook->level, (Vec2){pos.x - short_of, pos.y}, 1)))
        return pos.x - short_of;
    return pos.x + short_of;
}

static Input fly(const Outlook *outlook, double x)
{
    const Racer *self = outlook->self;
    const Level *level = outlook->level;
    Vec2 landing;
    const bool lands = footing_lands(level, outlook->pos, self->body.vel, x, &landing);
    if (racer_is_braced(outlook->leader, level) &&
        (!lands || landing.y < outlook->leader->body.pos.y - 1))
        return climb_rope(outlook);
    if (lands)
        return steer_to(outlook, x);
    if (outlook->leader->body.attached)
        return (Input){.move = axis_from(outlook->onward)};
    if (footing_lands(level, outlook->pos, self->body.vel, outlook->pos.x, &landing))
        return steer_to(outlook, outlook->pos.x);
    Input input = steer_to(outlook, x);
    if (self->body.vel.y < 0 && finds_anchor(outlook, &landing))
        input.buttons = BUTTON_GRAPPLE;
    return input;
}

/* Runs to `x`, over walls, partners and gaps. It stops at a gap that it cannot clear. */
static Input walk(const Outlook *outlook, double x)
{
    const Level *level = outlook->level;
    const Vec2 pos = outlook->pos;
    const Input run = steer_to(outlook, x);
    const double way = copysign(1, x - pos.x);
    const double distance = fabs(x - pos.x);
    const double speed = outlook->self->body.vel.x;
    const double stopping = 0.7 + max_real(speed * way, 0) * 0.1;
    const double leader_ahead = outlook->to_leader.x * way;
    Vec2 landing;
    if (distance < RACER_RADIUS)
        return run;
    if (footing_wall_ahead(level, pos, way, min_real(stopping + 0.5, distance)))
        return jump_lands(outlook, pos, speed, x, &landing) &&
                       (landing.y > pos.y + 0.1 || (landing.x - pos.x) * way > stopping + 1)
                   ? with_jump(outlook, run)
                   : run;
    const bool blocked = leader_ahead > 0 &&
                         leader_ahead < min_real(stopping + 1, distance - 0.5) &&
                         fabs(outlook->to_leader.y) < 1;
    if (!blocked && footing_below(level, (Vec2){pos.x + way * stopping, pos.y}, sight_depth))
        return run;
    if (jump_lands(outlook, pos, speed, x, &landing) && (landing.x - pos.x) * way > stopping)
        return with_jump(outlook, run);
    const bool held = racer_is_braced(outlook->leader, level) ||
                      (outlook->leader->body.attached && outlook->self->tugged);
    return held && !blocked ? with_jump(outlook, run) : brace;
}

/* Whether the leader has gone over an edge, or waits below a ledge that the team must climb. */
static bool leader_needs_holding(const Outlook *outlook)
{
    const Racer *leader = outlook->leader;
    const Vec2 pos = leader->body.pos;
    if (leader->down)
        return true;
    if (leader->body.attached)
        return outlook->to_leader.x * outlook->onward < -follow_distance &&
               !footing_below(outlook->level, pos, sight_depth);
    if (outlook->to_leader.y > RACER_RADIUS)
        return !racer_is_grounded(leader) && leader->body.vel.x * outlook->to_leader.x < 0 &&
               !footing_below(outlook->level, pos, sight_depth);
    if (!racer_is_grounded(leader) && !footing_below(outlook->level, pos, sight_depth))
        return outlook->to_leader.y < 0 || vec_length(leader->body.vel) < 2 * swinging_speed;
    return outlook->to_leader.y < -RACER_RADIUS && outlook->to_leader.x * outlook->onward < 0 &&
           footing_wall_ahead(outlook->level, pos, outlook->onward, fabs(outlook->to_leader.x));
}

static Input hold(const Outlook *outlook)
{
    const Racer *leader = outlook->leader;
    const bool dangles = !racer_is_grounded(leader) && !leader->body.attached &&
                         fabs(leader->body.vel.x) < swinging_speed;
    return leader->down || dangles ? haul : brace;
}

static bool is_in_the_way(const Outlook *outlook)
{
    const Racer *leader = outlook->leader;
    return racer_is_grounded(leader) && fabs(outlook->to_leader.y) < RACER_RADIUS &&
           fabs(outlook->to_leader.x) < 2.2 * RACER_RADIUS &&
           leader->body.vel.x * outlook->to_leader.x < -1;
}

static Input stand(const Outlook *outlook)
{
    const Racer *leader = outlook->leader;
    const Vec2 to_leader = outlook->to_leader;
    const double onward = outlook->onward;
    Vec2 anchor;
    double x;
    if (leader_needs_holding(outlook))
        return hold(outlook);
    if (leader_wants_a_swing(outlook)) {
        if (finds_anchor(outlook, &anchor) && (anchor.x - leader->body.pos.x) * onward > 0)
            return with_jump(outlook, (Input){.reel = -AXIS_MAX, .buttons = BUTTON_GRAPPLE});
        return walk(outlook, leader->body.pos.x - 1.1 * onward);
    }
    if (racer_is_braced(leader, outlook->level) &&
        to_leader.y > footing_jump_height(&outlook->level->tuning))
        return with_jump(outlook, climb_rope(outlook));
    if (door_duty_find(outlook->race, outlook->level, outlook->self, leader, outlook->goal, &x))
        return walk(outlook, x);
    if (leader->stage > outlook->self->stage &&
        fabs(outlook->goal.x - outlook->pos.x) < 2 * follow_distance)
        return walk(outlook,
                    outlook->goal.x + copysign(RACER_RADIUS, outlook->goal.x - outlook->pos.x));
    /* It steps in from a corner, and down from a head. */
    if (!footing_below(outlook->level, outlook->pos, 2 * RACER_RADIUS))
        return vec_length(to_leader) < 2.2 * RACER_RADIUS && to_leader.y < -RACER_RADIUS
                   ? steer_to(outlook, landing_place(outlook))
                   : (Input){.move = axis_from(copysign(1, -outlook->self->contacts.ground.x))};
    if (is_in_the_way(outlook))
        return walk(outlook,
                    leader->body.pos.x + copysign(landing_distance + RACER_RADIUS, to_leader.x));
    /* A leader who is jumping about may be aiming for its head. */
    const double leeway = racer_is_grounded(leader) ? 0 : 1;
    if (fabs(to_leader.x) > follow_distance + leeway)
        return walk(outlook, landing_place(outlook));
    return to_leader.y > RACER_RADIUS && fabs(to_leader.x) < 3 * RACER_RADIUS ? brace : (Input){0};
}

static Input race_input(const PartnerBot *bot, const Race *race, const Level *level)
{
    PosedLevel posed;
    PosedParts parts;
    level = devices_pose(&posed, &race->devices, level);
    if (level->moving.count > 0)
        level = carrying_pose(&parts, &posed, race, level, ~(PartSet)0);
    const Racer *self = &race->racers[bot->seat];
    const Racer *leader = &race->racers[bot->leader];
    const Outlook outlook = {race,
                             level,
                             bot->seat,
                             self,
                             leader,
                             self->body.pos,
                             vec_sub(leader->body.pos, self->body.pos),
                             gate_centre(level, race->progress.stage),
                             copysign(1, gate_centre(level, leader->stage).x - leader->body.pos.x)};
    if (self->down)
        return (Input){0};
    if (self->body.attached)
        return hang(&outlook);
    if (racer_is_grounded(self))
        return stand(&outlook);
    double x = landing_place(&outlook);
    door_duty_find(race, outlook.level, self, leader, outlook.goal, &x);
    return fly(&outlook, x);
}

PartnerBot partner_bot_create(int seat, unsigned people)
{
    const bool person_below = people & ((1U << seat) - 1);
    return (PartnerBot){seat, person_below || seat == SEATS_MAX - 1 ? seat - 1 : seat + 1,
                        .autopilot.skill = SKILL_GOOD};
}

Input partner_bot_next(PartnerBot *bot, const RunState *state, const Level *level)
{
    if (kit_game(level->kit) == GAME_RACE)
        return race_input(bot, &state->race, level);
    const Input both = autopilot_next(&bot->autopilot, &state->crane, level);
    return bot->seat == 0 ? (Input){.move = both.move} : (Input){.reel = both.reel};
}
