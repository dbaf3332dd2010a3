/* A real server and real sessions on the in-memory network, far faster than real time. */
#pragma once

#include "client/net/session.h"
#include "client/net/session_internal.h"
#include "server/admin/chat_commands.h"
#include "server/server.h"
#include "server/tick_timer.h"
#include "tests/support/masher.h"
#include "tests/virtual/network.h"

#include <check.h>

enum { GUESTS_MAX = 400, GUEST_RESULTS_MAX = 64, WORLD_HZ = 240 };

typedef struct {
    Session *session; /* NULL once it has left */
    const SessionStatus *status;
    int machine;

    const InputTrack *track; /* its inputs, else `masher`'s if it is mashing, else none */
    bool mashing;
    Masher masher;
    bool frozen;
    double clock_rate;

    Result
        results[GUEST_RESULTS_MAX]; /* the first that it heard: a player's own, a spectator's all */
    int result_count;
    uint32_t result_tick; /* the server's, when the last one came */
    SaveResult saved;     /* the latest */
    int saved_count;
    ChatLine chat; /* the latest */
    int heard[SENDER_COUNT];
    PlayerEmote emote; /* the latest */
    int emote_count;
} Guest;

typedef struct {
    double now;
    uint64_t steps;
    Server *server;
    TransportOps transport_ops; /* the server's */
    HostedCourse *hosted;       /* of the first course in its settings */
    TickTimer tick_timer;
    ChatCommands chat_commands;
    bool frozen; /* the server */
    char address[ADDRESS_TEXT_SIZE];
    Guest guests[GUESTS_MAX];
    int guest_count;
} World;

/* Default settings for one course, but without the lobby, flight, ceremony and announcements. */
ServerSettings world_settings(const char *course);
World *world_create(ServerSettings settings);
void world_destroy(World *world);

/* The address and the input source are filled in. `bad_link` is as for --bad-link. */
Guest *world_join(World *world, SessionConfig config, const char *bad_link);
Guest *world_play(World *world, const char *room, const InputTrack *track, const char *bad_link);
Guest *world_watch(World *world, const char *room, const char *bad_link);
void world_leave(Guest *guest);

void world_step(World *world);
void world_run(World *world, double seconds);

/* Fails the test if `condition` does not come true within that much of the world's time. */
#define RUN_UNTIL(world, seconds, condition)                                             \
    for (const double until = (world)->now + (seconds); !(condition); world_step(world)) \
        if ((world)->now > until)                                                        \
    ck_abort_msg("never happened: %s", #condition)

Room *world_room(const World *world, const char *name);
/* The server's side of a guest that has joined. */
Member *world_member(const World *world, const Guest *guest);
ClientView *world_view(const World *world, const Guest *guest);

/* Does at once what a real server's route worker does in the background. */
void world_find_routes(HostedCourse *hosted);
/* The first course's route for `skill`. */
const InputTrack *world_route(World *world, Skill skill);
/* That `result` is what `track` gives offline in the guest's course. */
void assert_same_as_offline(const Guest *guest, const Result *result, const InputTrack *track);
