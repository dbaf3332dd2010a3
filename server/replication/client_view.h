/* What the server remembers of what a connected member has been told. */
#pragma once

#include "server/replication/file_sender.h"
#include "server/replication/interest.h"
#include "server/replication/leaderboard_sender.h"
#include "server/room/ranking.h"

enum { SENT_MAX = BASELINE_AGE_MAX / SNAPSHOT_EVERY + 1 };

typedef struct {
    uint32_t tick;
    SlotList entities;
} SentSnapshot;

struct ClientView {
    Member *member;
    PeerChannel *peer_channel;

    /* From its inputs. */
    uint16_t stamp;
    uint32_t stamp_tick; /* when that came; 0 before the first */
    uint32_t seen;       /* the tick of the newest snapshot that it has */
    bool wants_state;

    /* Whom it wishes to watch: by name, else the one it picked, else the room's featured run. */
    char wanted_name[NAME_SIZE];
    MemberRef picked;
    uint32_t searched_roster_version;

    uint32_t round_version, snapshot_tick, standings_tick;
    uint32_t vote_options_version, vote_version;
    uint8_t vote_choice;
    MemberRef focus;
    SlotList interest;
    uint32_t interest_roster_version, interest_tick;
    FileTransfer transfers[DOWNLOAD_KIND_COUNT];
    LeaderboardSync boards;
    uint32_t *named; /* by slot: the serial of the member whose badge it was sent */
    SentSnapshot sent[SENT_MAX];
};

ClientView *client_view_create(Member *member, PeerChannel *peer_channel);
/* Carries on over a new connection, repeating what the old one may have lost. */
void client_view_reconnect(ClientView *view, PeerChannel *peer_channel);
/* Accepts NULL. */
void client_view_destroy(ClientView *view);

PlayerKeys member_keys(const Member *member);

void client_view_on_inputs(ClientView *view, const InputPacket *inputs);

void client_view_on_download(ClientView *view, DownloadId id);

void follow_choose(Member *member, const Follow *follow);
/* Whom a spectator, or an entrant who has finished, is watching. NULL for nobody. */
Member *follow_target(Member *member);
