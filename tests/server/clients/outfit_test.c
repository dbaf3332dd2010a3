#include "client/net/session_requests.h"
#include "server/clients/mutes.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#include <string.h>

static const Outfit regal = {DYE_LIME, HAT_CROWN, WAKE_STARS};
static const Outfit nautical = {DYE_SKY, HAT_SAILOR, WAKE_BUBBLES};

static Guest *arrive(World *world, SessionConfig config)
{
    config.room = "race";
    Guest *guest = world_join(world, config, "");
    RUN_UNTIL(world, 5, guest->status->state == SESSION_JOINED);
    return guest;
}

static bool sees(const Guest *viewer, const Guest *wearer, Outfit outfit)
{
    const PlayerInfo info = session_player_info(viewer->session, wearer->status->slot);
    return memcmp(&info.outfit, &outfit, sizeof outfit) == 0;
}

START_TEST(an_outfit_is_seen_by_all_and_a_change_follows_its_wearer_to_another_room)
{
    World *world = world_create(world_settings("girders"));
    const Guest *ada = arrive(world, (SessionConfig){.name = "Ada", .outfit = regal});
    const Guest *rival = arrive(world, (SessionConfig){.name = "Bo"});
    const Guest *watcher = arrive(world, (SessionConfig){.name = "Cy", .spectator = true});
    RUN_UNTIL(world, 2, sees(rival, ada, regal) && sees(watcher, ada, regal));

    session_dress(ada->session, nautical);
    RUN_UNTIL(world, 1.5,
              sees(rival, ada, nautical) && sees(watcher, ada, nautical) &&
                  sees(ada, ada, nautical));
    ck_assert(sees(ada, rival, (Outfit){0}));

    session_switch(ada->session, "practice", false);
    RUN_UNTIL(world, 2,
              strcmp(ada->status->round.room, "practice") == 0 && sees(ada, ada, nautical));
    world_destroy(world);
}
END_TEST

START_TEST(a_part_from_a_later_release_becomes_the_default)
{
    World *world = world_create(world_settings("girders"));
    const Guest *ada = arrive(world, (SessionConfig){.name = "Ada", .outfit = {DYE_LIME, 63, 40}});
    RUN_UNTIL(world, 2, sees(ada, ada, (Outfit){.dye = DYE_LIME}));
    world_destroy(world);
}
END_TEST

START_TEST(an_emote_reaches_the_room_unless_its_sender_is_muted_or_watching)
{
    World *world = world_create(world_settings("girders"));
    const Guest *ada = arrive(world, (SessionConfig){.name = "Ada", .bot = true});
    const Guest *watcher = arrive(world, (SessionConfig){.name = "Cy", .spectator = true});
    session_emote(ada->session, EMOTE_LAUGH);
    RUN_UNTIL(world, 1, watcher->emote_count == 1 && ada->emote_count == 1);
    ck_assert_int_eq(watcher->emote.slot, ada->status->slot);
    ck_assert_int_eq(watcher->emote.emote, EMOTE_LAUGH);

    mutes_put_here(world->server, world_member(world, ada)->keys.key, 60);
    session_emote(ada->session, EMOTE_CRY);
    session_emote(watcher->session, EMOTE_WAVE);
    world_run(world, 1);
    ck_assert_int_eq(watcher->emote_count, 1);
    ck_assert_ptr_nonnull(strstr(ada->chat.text, "muted"));
    world_destroy(world);
}
END_TEST

RUN_TESTS("outfit", an_outfit_is_seen_by_all_and_a_change_follows_its_wearer_to_another_room,
          a_part_from_a_later_release_becomes_the_default,
          an_emote_reaches_the_room_unless_its_sender_is_muted_or_watching)
