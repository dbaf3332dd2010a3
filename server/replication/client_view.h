/* The replication state that this folder's modules share: what each client has been sent, and what
 * is kept once for all the clients of a room. */
#pragma once

#include "server/replication/file_sender.h"
#include "server/replication/interest.h"

enum { SENT_MAX = BASELINE_AGE_MAX / SNAPSHOT_EVERY + 1 };

typedef struct RoomAudience RoomAudience;

/* What a client has been sent of the records, and is still to be sent. */
typedef struct {
    const HostedCourse *hosted; /* of the last Board sent */
    uint32_t version, par_ms, tick;
    SaveResult *saved; /* those still to be sent */
    size_t saved_count, saved_capacity;
    SaveResult last;             /* the last that was sent; all zero before the first */
    bool awaits_best;            /* the replay of the player's own best is being read, */
    CourseHash best_course;      /* on this course */
    uint32_t qualifying_version; /* of the room's own board, when one was last sent */
} LeaderboardSync;

/* What a seat of a team has of its run's inputs. */
typedef struct {
    uint32_t runs_begun; /* the member's, which tells the run that this is about */
    bool announced;
    uint32_t known[SEATS_MAX];   /* as in its latest SeatInputPacket */
    uint32_t changed[SEATS_MAX]; /* as in RunSeat, when it was last sent inputs */
} InputSync;

/* One client's stay in one room. */
typedef struct {
    Member *member;
    RoomAudience *audience;
    PeerChannel *peer_channel; /* NULL while the connection is down */

    /* From the client's latest InputPacket. */
    uint16_t stamp;
    uint32_t stamp_tick;          /* the room's when that was read; 0 before the first */
    uint32_t stamp_overdue_ticks; /* as in replication_on_inputs */
    uint32_t seen;                /* the tick of the newest snapshot that the client has */
    bool wants_state;

    bool wants_class; /* from its latest ClassRequest */

    /* The versions and ticks of what it was last sent. */
    uint32_t round_version, snapshot_tick, standings_tick;
    uint32_t vote_options_version, vote_version;
    uint8_t vote_choice;
    uint32_t gathering_version, cup_version;
    uint32_t team_version, team_list_version;

    MemberRef focus; /* the run around which `interest` was chosen */
    SlotList interest;
    uint32_t interest_roster_version, interest_tick;
    FileTransfer transfers[DOWNLOAD_KIND_COUNT];
    LeaderboardSync boards;
    uint32_t *named;             /* by slot: the info_serial of the PlayerInfo that it was sent */
    SentSnapshot sent[SENT_MAX]; /* possible baselines, whose states are in the history */
    InputSync team_inputs;
} ClientView;

/* The clients of one room. It exists while there is at least one. */
struct RoomAudience {
    RoomAudience *next;
    Room *room;
    ClientView **views; /* by slot; NULL where there is no client */
    uint32_t view_count;
    SnapshotHistory history;
    ClassReport class_report; /* the latest that any client was sent */
    DownloadCache downloads;
    SharedBuffer *closest[2]; /* copies of the room's replays, or NULL, */
    uint32_t closest_version; /* as of this version of its cup */
    uint32_t chunk_budget;    /* download chunks that may still be sent in this tick */
};
