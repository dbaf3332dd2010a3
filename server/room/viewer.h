/* What the server remembers of what a connected member has been told. */
#pragma once

#include "server/replication/leaderboard_sender.h"
#include "server/room/interest.h"
#include "server/room/parcel.h"
#include "server/room/ranking.h"

enum { SENT_MAX = BASELINE_AGE_MAX / SNAPSHOT_EVERY + 1 };

typedef struct {
    uint32_t tick;
    SlotList crowd;
} SentCrowd;

struct Viewer {
    Member *member;
    Wire *wire;

    /* From its inputs. */
    uint16_t stamp;
    uint32_t stamp_tick; /* when that came; 0 before the first */
    uint32_t seen;       /* the tick of the newest snapshot that it has */
    bool wants_state;

    /* Whom it wishes to watch: by name, else the one it picked, else the room's featured run. */
    char wanted_name[NAME_SIZE];
    MemberRef picked;
    uint32_t searched_cast;

    uint32_t news, snapshot_tick, standings_tick;
    uint32_t vote_listing, vote_edition;
    uint8_t vote_choice;
    MemberRef focus;
    SlotList view;
    uint32_t view_cast, view_tick;
    Shipment shipments[PARCEL_KIND_COUNT];
    LeaderboardSync boards;
    uint32_t *named; /* by slot: the serial of the member whose badge it was sent */
    SentCrowd sent[SENT_MAX];
};

Viewer *viewer_create(Member *member, Wire *wire);
/* Carries on over a new connection, repeating what the old one may have lost. */
void viewer_reconnect(Viewer *viewer, Wire *wire);
/* Accepts NULL. */
void viewer_destroy(Viewer *viewer);

PlayerKeys member_keys(const Member *member);

void viewer_hear(Viewer *viewer, const Inputs *inputs);

void viewer_fetch(Viewer *viewer, ParcelId id);

void follow_choose(Member *member, const Follow *follow);
/* Whom a spectator, or an entrant who has finished, is watching. NULL for nobody. */
Member *follow_target(Member *member);
