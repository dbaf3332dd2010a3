#include "tests/virtual/world.h"

#include "server/admin/native/native_commands.h"
#include "server/server_open.h"
#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"

#include <stdlib.h>

ServerSettings world_settings(const char *course)
{
    ServerSettings settings = server_settings_default();
    settings.bind = "127.0.0.1";
    settings.port = 0;
    settings.max_per_address = GUESTS_MAX;
    settings.courses = (StringList){{course}, 1};
    settings.lobby = settings.announce_joins = false;
    settings.hold_copies = false; /* its guests play the kept routes, as people */
    settings.flight_seconds = settings.vote_seconds = settings.ceremony_seconds = 0;
    return settings;
}

void world_find_routes(HostedCourse *hosted)
{
    course_routes_clear(&hosted->routes);
    Route *routes = hosted->routes.by_skill;
    routes[SKILL_ACE] = kept_routes_best(hosted->course, NULL, NULL);
    ck_assert(routes[SKILL_ACE].progress.finished);
    for (Skill skill = SKILL_ACE + 1; skill < SKILL_COUNT; skill++)
        routes[skill] = kept_routes_eased(hosted->course, &routes[SKILL_ACE], skill, NULL, NULL);
    hosted->routes.state = ROUTES_READY;
}

const InputTrack *world_route(World *world, Skill skill)
{
    CourseRoutes *routes = &world->hosted->routes;
    if (routes->state != ROUTES_READY)
        world_find_routes(world->hosted);
    return &routes->by_skill[skill].track;
}

/* It stands in for the kernel's times of arrival. */
static double waited(const Transport *transport, PeerId peer)
{
    return network_waited(transport_peer_address(transport, peer).port);
}

World *world_create(ServerSettings settings)
{
    World *world = allocate(1, sizeof *world);
    world->now = 1000;
    world->tick_timer.origin = world->now + 0.5 / WORLD_HZ;
    Error error;
    network_select(0);
    world->server = server_open(&settings, &error);
    ck_assert_msg(world->server, "%s", error.text);
    world->transport_ops = *world->server->transport->ops;
    world->transport_ops.waited = waited;
    world->server->transport->ops = &world->transport_ops;
    address_text(world->address, transport_address(world->server->transport));
    world->hosted = world->server->room_manager.hosted_courses[0];
    if (settings.bots > 0)
        world_route(world, SKILL_ACE);
    return world;
}

void world_leave(Guest *guest)
{
    if (guest->session)
        session_destroy(guest->session);
    guest->session = NULL;
}

void world_destroy(World *world)
{
    for (int i = 0; i < world->guest_count; i++)
        world_leave(&world->guests[i]);
    chat_commands_stop(&world->chat_commands);
    server_destroy(world->server);
    free(world);
}

static Input drive(void *context, const RunState *state, const Course *course)
{
    (void)course;
    Guest *guest = context;
    if (guest->track)
        return input_track_at(guest->track, state->progress.ticks)
            .seats[guest->status->teams.own.seat];
    return guest->mashing ? masher_next(&guest->masher) : (Input){0};
}

Guest *world_join(World *world, SessionConfig config, const char *bad_link)
{
    ck_assert_int_lt(world->guest_count, GUESTS_MAX);
    Guest *guest = &world->guests[world->guest_count++];
    *guest = (Guest){.machine = world->guest_count,
                     .masher = masher_create((uint64_t)world->guest_count),
                     .clock_rate = 1};
    char name[NAME_SIZE];
    text_format(name, sizeof name, "guest %d", guest->machine);
    config.name = config.name ? config.name : name;
    config.address = world->address;
    config.input = config.input ? config.input : drive;
    config.context = config.context ? config.context : guest;
    Error error;
    ck_assert_msg(network_conditions_parse(bad_link, &config.bad_link, &error), "%s", error.text);
    config.bad_link.seed += (uint32_t)guest->machine;
    network_select(guest->machine);
    guest->session = session_create(&config, world->now, &error);
    ck_assert_msg(guest->session, "%s", error.text);
    guest->status = session_status(guest->session);
    return guest;
}

Guest *world_play(World *world, const char *room, const InputTrack *track, const char *bad_link)
{
    Guest *guest = world_join(world, (SessionConfig){.room = room}, bad_link);
    guest->track = track;
    return guest;
}

Guest *world_watch(World *world, const char *room, const char *bad_link)
{
    return world_join(world, (SessionConfig){.room = room, .spectator = true}, bad_link);
}

static void update_guest(const World *world, Guest *guest)
{
    network_select(guest->machine);
    session_update(guest->session, 1000 + (world->now - 1000) * guest->clock_rate);
    for (SessionEvent event; session_poll(guest->session, &event);) {
        if (event.kind == EVENT_CHAT) {
            guest->chat = event.chat;
            guest->heard[event.chat.sender]++;
        }
        if (event.kind == EVENT_EMOTE) {
            guest->emote = event.emote;
            guest->emote_count++;
        }
        if (event.kind == EVENT_SAVED) {
            guest->saved = event.saved;
            guest->saved_count++;
        }
        if (event.kind != EVENT_RESULT || guest->result_count == GUEST_RESULTS_MAX ||
            (!guest->status->spectator && event.result.who.slot != guest->status->slot))
            continue;
        guest->results[guest->result_count++] = event.result;
        guest->result_tick = world->server->tick;
    }
}

/* The server wakes when its event loop would. */
static void update_server(World *world)
{
    Server *server = world->server;
    if (world->now <
        tick_timer_next_deadline(&world->tick_timer) + server->deferred_ticks * TICK_SECONDS)
        return;
    server_advance(server, tick_timer_take(&world->tick_timer, world->now), world->now);
    server->deferred_ticks = server_ticks_to_defer(server);
}

void world_step(World *world)
{
    world->now = 1000 + (double)++world->steps / WORLD_HZ;
    network_set_now(world->now);
    if (!world->frozen)
        update_server(world);
    const AdminTarget target = native_commands_target(world->server, NULL);
    chat_commands_update(&world->chat_commands, &target);
    /* The disk takes none of the world's time, so that a test goes the same way every time. */
    records_wait(world->server->records);
    for (size_t i = 0; i < CHAT_COMMANDS_MAX; i++)
        if (world->chat_commands.running[i].command)
            job_wait(world->chat_commands.running[i].command->job);
    /* Each guest draws 120 frames a second, half of them out of step with the others. */
    for (int i = (int)(world->steps % 2); i < world->guest_count; i += 2)
        if (world->guests[i].session && !world->guests[i].frozen)
            update_guest(world, &world->guests[i]);
}

void world_run(World *world, double seconds)
{
    for (int i = 0; i < seconds * WORLD_HZ; i++)
        world_step(world);
}

Room *world_room(const World *world, const char *name)
{
    Error error;
    Room *room = room_manager_find(&world->server->room_manager, name, &error);
    ck_assert_msg(room, "%s", error.text);
    return room;
}

Member *world_member(const World *world, const Guest *guest)
{
    ck_assert_int_eq(guest->status->state, SESSION_JOINED);
    return world_room(world, guest->status->round.room)->slots[guest->status->slot];
}

ClientView *world_view(const World *world, const Guest *guest)
{
    const Member *member = world_member(world, guest);
    const RoomAudience *audience = world->server->replication.audiences;
    while (audience->room != member->room)
        audience = audience->next;
    return audience->views[member->info.slot];
}

void assert_same_as_offline(const Guest *guest, const Result *result, const InputTrack *track)
{
    const Level *level = &guest->session->course->level;
    RunState state;
    input_track_play(track, level, 600 * TICK_HZ, &state);
    ck_assert(state.progress.finished);
    ck_assert_uint_eq(result->time_ms, state.progress.time_ms);
    ck_assert_uint_eq(result->hash, game_hash(&state, level));
}
