/* The data of a room and its members, which the other modules of this folder share. Each part of
 * a Room or a Member names the one module that writes it. Times are room ticks. */
#pragma once

#include "server/records/records.h"
#include "server/room/hosted_course.h"
#include "server/room/run.h"
#include "server/settings.h"
#include "shared/base/options.h"
#include "shared/base/rate_limiter.h"
#include "shared/bot/bot_plan.h"
#include "shared/platform/job.h"

typedef struct Room Room;
typedef struct Team Team;
typedef struct TeamRun TeamRun;
typedef struct EndedRun EndedRun;

typedef enum { MEMBER_PLAYER, MEMBER_SPECTATOR, MEMBER_SERVER_BOT } MemberKind;

/* A weak reference to a member, who may have left since. All zero is nobody. */
typedef struct {
    uint16_t slot;
    uint32_t serial;
} MemberRef;

/* How far a run has come. */
typedef struct {
    bool finished;
    uint32_t time_ms, stage;
    double distance_left;
} Score;

/* heat.c: a member's part in the present heat. A new round clears it. */
typedef struct {
    bool ready, entrant;
    bool settled;  /* the entrant's score is final */
    uint32_t team; /* the serial of the team that it entered with, or 0 */
} HeatEntry;

/* heat_copies.c: the check of a member's latest finish in a heat. */
typedef struct {
    uint64_t ticket;        /* the id under which it went to the records */
    uint32_t start;         /* of that heat */
    uint32_t awaited_until; /* 0 once the verdict has come */
    bool held;
} MemberCopyCheck;

/* cup.c: a member's part in the present cup. A new cup clears it. */
typedef struct {
    bool entered;   /* it has been in one of its heats */
    bool rematch;   /* it has asked for one */
    uint8_t out_in; /* these three are as in CupRow */
    uint16_t place, places[CUP_HEATS_MAX];
} MemberCup;

/* ranking.c: a member's score and place in the present round. A new round clears it. */
typedef struct {
    Score score;
    uint16_t place;    /* from 1; 0 if unranked */
    Partners partners; /* who share it */
} MemberRank;

/* presence.c: signs that somebody is at the controls. */
typedef struct {
    bool idle;        /* forfeited a heat, and has done nothing since */
    uint32_t active;  /* when the run's input last changed, or a held input last made headway */
    uint32_t present; /* when the person last changed an input, chatted, voted or used a menu */
    uint32_t menu_opened, menu_seen;
    Score furthest; /* the furthest that the present run has come on held inputs */
} MemberPresence;

/* vote.c */
typedef struct {
    bool cast;
    uint8_t choice; /* an index into the rotation */
} MemberVote;

/* spectate.c: whom the member watches, and who watches the member. */
typedef struct {
    MemberRef picked;
    char wanted_name[NAME_SIZE];      /* searched for while `picked` is nobody */
    uint32_t searched_roster_version; /* the roster in which that search last failed */
    uint16_t watcher_count, watchers[WATCHERS_MAX]; /* as in Standings */
} MemberSpectating;

typedef struct {
    uint32_t team; /* its serial */
    MemberRef from;
    uint32_t expires;
} MemberInvitation;

/* team.c and team_requests.c */
typedef struct {
    uint32_t version;                              /* rises whenever its TeamStatus changes */
    uint32_t back_by;                              /* as in TeamSeat */
    MemberInvitation invitations[INVITATIONS_MAX]; /* oldest first */
    uint8_t invitation_count;
    bool chose_seat; /* it asked for its seat, so pairing gives it no other */
    RateLimiter requests, invitations_sent, signals;
} MemberTeaming;

/* attempts.c */
typedef struct {
    RateLimiter restarts;
    bool warned; /* that some were not kept */
} MemberAttempts;

/* A player, a spectator or a server bot in a room. What every tick reads comes first, up to the
 * run's state, so that it takes few cache lines. */
typedef struct {
    /* roster.c */
    Room *room;
    MemberKind kind;
    PlayerInfo info;
    uint32_t serial;      /* tells apart the members who have held one slot; never 0 */
    uint32_t info_serial; /* changes with `info`, so that viewers know to resend it */
    uint16_t protocol;    /* the version that its client speaks; 0 for a server bot */
    bool connected;       /* it has a client, whose connection works */
    bool connection_lost; /* its connection failed, and it has had none since */
    bool departed;        /* it has left, and is kept only for its result or its points */

    /* room.c */
    bool holds_course;    /* it has loaded the present round's course */
    uint32_t result_tick; /* when `result` was confirmed; 0 before the first */

    HeatEntry entry;
    uint16_t points; /* cup.c: in the present cup */
    MemberCup cup;
    MemberVote vote;
    MemberPresence presence;

    /* member_run.c */
    bool has_run;
    uint32_t runs_begun;
    int run_seat;
    Run *run;          /* `own_run`, or that of `team_run`; never NULL */
    TeamRun *team_run; /* NULL unless it has a seat in one */
    Run own_run;

    /* roster.c */
    Driver driver;
    PlayerKeys keys; /* all zero for a server bot */
    Skill skill;     /* of a server bot */
    uint32_t joined;
    RecordTicket ticket; /* brings the records' outcomes back to this stay in the room */

    /* team.c */
    Team *team;   /* NULL if it is in none */
    uint8_t seat; /* 0 if it is in none */
    MemberTeaming teaming;

    Result result;        /* room.c: of its latest finish */
    BotPlan plan;         /* server_bot.c: for a server bot's present run */
    InputLog heat_inputs; /* closest_finish.c: of its finish in a heat, until the podium */
    MemberRank rank;
    MemberCopyCheck copy_check;
    MemberAttempts attempts;
    MemberSpectating spectating;
} Member;

/* member_run.c: a team's run. It lasts for as long as somebody has a seat in it. */
struct TeamRun {
    Run run;
    Member *crew[SEATS_MAX]; /* NULL where the player has left */
};

/* team.c: the players who share one run. It exists while it has at least one. */
struct Team {
    char name[NAME_SIZE];
    Member *seats[SEATS_MAX]; /* NULL where free, and beyond the course's seats */
    Room *room;
    FoldedName folded_name;
    uint32_t serial;   /* never 0 */
    bool open;         /* whoever is waiting may be given its free seats */
    uint32_t count_go; /* team_requests.c: when its latest "3, 2, 1" ends */
};

/* team.c */
typedef struct {
    Team **items; /* oldest first */
    size_t count, capacity;
    uint32_t last_serial;
    int seat_count; /* that the teams were last fitted to */
    TeamList list;
    bool list_stale;
    uint32_t list_version; /* rises whenever `list` is made again */
} Teams;

/* What a room plays. The courses must outlive their use. */
typedef struct {
    bool heats;
    bool teams; /* every course has several seats; otherwise none has */
    bool knockout;
    bool host_starts; /* a class: each heat waits for the host, and then for its slowest entrant */
    bool keep_attempts, hold_copies;
    bool tournament; /* it has any of a tournament's settings, or another room's best come to it */
    TournamentRules rules;
    bool lobby, announce_joins;
    uint32_t flight_ticks, vote_ticks, ceremony_ticks; /* 0 for none */
    uint32_t heat_ticks; /* how long a heat may last; 0 leaves that to the course */
    uint32_t bots;
    BotLevel bot_level;
    HostedCourse *rotation[STRING_LIST_MAX];
    bool daily[STRING_LIST_MAX]; /* whether that turn is the course of the day's */
    size_t rotation_count;
} RoomConfig;

/* rotation.c: the room's course, and the change of course that is coming. */
typedef struct {
    RoomConfig active;
    RoomConfig latest;     /* the newest that the room was given */
    bool pending;          /* `latest` is not yet in force */
    uint32_t list_version; /* rises whenever the list of courses changes */
    size_t index;          /* of the present course in `active.rotation` */
    bool decided;          /* a vote or the host has chosen the next course: */
    size_t next;
    uint32_t decided_tick;
    VoteStatus status;       /* as members are told it, but for `own` */
    uint32_t status_version; /* rises whenever `status` changes */
} Rotation;

/* heat.c */
typedef struct {
    Phase phase;
    uint32_t phase_tick;    /* as in Round */
    uint32_t opened;        /* when the warm-up's timer began */
    uint32_t start;         /* 0 until the countdown begins */
    bool start_wanted;      /* the host has asked for a heat that could not begin at once */
    uint8_t number;         /* heats completed in this cup before this round */
    bool paused;            /* by a referee: no heat begins */
    bool called_off;        /* the heat under way is to be run again */
    bool on_hold;           /* the warm-up is waiting for a referee, or for a cup's players */
    uint32_t awaited_until; /* a cup that outlived a restart waits so long for its players */
    bool lobby, untimed;    /* these four are as in Gathering */
    uint32_t flight_start, ceremony_start;
    uint32_t podium_shown; /* from this tick, a podium goes on only while people hold it */
    int64_t date;          /* of the heat's start, in seconds since 1970 */
    int64_t cup_id;        /* as `cup` in StoredResult */
    CourseHash flown;      /* the course of the last flight */
} Heat;

/* cup.c */
typedef struct {
    bool knockout;    /* as the room was set when the cup began */
    uint8_t size;     /* how many heats a knockout is expected to take */
    bool stale;       /* roster.c: somebody in the table has been removed */
    CupTable table;   /* all but `own` and `closest` */
    uint32_t version; /* rises whenever the table or the closest finish changes */
} Cup;

/* heat_results.c: the runs of the present heat that have ended. */
typedef struct {
    EndedRun *items;
    size_t count, capacity;
    Course *course; /* retained, unless there are none */
    uint32_t start; /* of their heat */
    bool due;       /* a player's finish is among them */
} EndedRuns;
/* A player's best on a qualifying board. */
typedef struct {
    PublicKey key;
    char name[NAME_SIZE];
    bool bot;
    uint32_t time_ms;
    int64_t date;
} QualifyingTime;

typedef enum {
    QUALIFYING_NONE,
    QUALIFYING_COMING,
    QUALIFYING_OPEN,
    QUALIFYING_CLOSED
} QualifyingState;

extern const char *const qualifying_state_names[];

enum { BOARD_NAME_SIZE = NAME_SIZE + 64, SAVED_CUP_KEY_SIZE = KEY_TEXT_SIZE + NAME_SIZE + 8 };

/* qualifying.c */
typedef struct {
    QualifyingState state;
    QualifyingTime *times; /* fastest first; of equal times, the earlier */
    size_t count, capacity;
    uint32_t version;           /* rises whenever the board or its state may have changed */
    uint64_t read_at;           /* the version of the shared entries that it was read from */
    uint64_t checked_at;        /* the sum of the versions of all that the check for copies read */
    char name[BOARD_NAME_SIZE]; /* in the store */
} Qualifying;

/* advancement.c: what the room's qualifiers were last drawn from. */
typedef struct {
    uint32_t board_version, count;
    bool cup_over;
    bool moves_due; /* those who are here have yet to be moved on */
} Advancement;

/* saved_cup.c: the state that was last saved. It also restores cup.c's and heat.c's parts. */
typedef struct {
    char key[SAVED_CUP_KEY_SIZE]; /* in the store; empty if the room's cups are not saved */
    uint32_t version;
    uint8_t round;
    bool paused;
    uint8_t heats; /* that the store is known to have */
} SavedCup;

/* closest_finish.c */
typedef struct {
    ClosestFinish finish;
    Bytes replays[2];
    Job *job; /* makes the replays of a closer one; or NULL */
} Closest;

/* gathering.c */
typedef struct {
    Gathering status;       /* all but `watching` */
    uint32_t version;       /* rises whenever it, or who is watching, may have changed */
    uint32_t round_version; /* that it was made for */
} RoomGathering;

/* announcer.c: the joins, or the leaves, that are yet to be announced. */
typedef struct {
    uint32_t count;
    char first[NAME_SIZE];
} Movers;

typedef struct {
    Movers joined, left;
    bool left_first;
    uint32_t last_tick; /* of the last announcement */
    uint32_t since;     /* when the first of `joined` or `left` came */
} Announcer;

/* ranking.c */
typedef struct {
    Standings table; /* all but `followed` and the watchers */
    Member **order;  /* the ranked members, best first; valid only just after an update */
} Ranking;

/* A line of chat in the server's voice. */
typedef struct {
    MemberRef to; /* nobody means everybody */
    char text[CHAT_SIZE];
} RoomNotice;

struct Room {
    char name[NAME_SIZE];
    RecordQueue *records;
    uint32_t tick;
    uint8_t round;
    uint32_t round_version;  /* rises whenever the round or its phase changes */
    uint32_t roster_version; /* rises whenever the set of members with a run changes */
    uint64_t finishes;       /* since the room opened */
    const char *link;        /* the server's, which outlives the room; may be NULL */
    bool is_private;         /* not everybody may watch it */
    int64_t date;            /* the server's, in seconds since 1970 */
    RateLimiter chat;        /* shared by all who chat here */

    /* roster.c */
    Member **members;    /* in order of arrival */
    Member **slots;      /* NULL where free */
    uint32_t slots_used; /* slots from this one on have never been taken */
    uint32_t member_count, departed_count, capacity, last_serial;

    Rotation rotation;
    Teams teams;
    Heat heat;
    Cup cup;
    SavedCup saved_cup;
    Qualifying qualifying;
    Advancement advancement;
    Closest closest;
    EndedRuns ended_runs;
    RoomGathering gathering;
    Announcer announcer;
    Ranking ranking;
    MemberRef featured; /* spectate.c: the run shown to spectators who have picked none */

    RoomNotice *notices; /* those of the present tick, and any added since */
    size_t notice_count, notice_capacity;
    size_t notices_due; /* how many there were when that tick ended: the next one drops them */
};

/* Caches go cold between ticks, so a loop over a large room calls these ahead of itself: the first
 * for a member and its own run, and the second, which reads those, for what they point to. */
PREFETCHER void member_prefetch(const Member *member)
{
    prefetch(member, offsetof(Member, own_run) + RUN_HOT_BYTES);
}

PREFETCHER void member_prefetch_inputs(const Member *member)
{
    if (member->has_run)
        run_prefetch_inputs(member->run, member->run_seat);
}

HostedCourse *room_course(const Room *room);
const Level *room_level(const Room *room);
/* True in a room without heats, and during a warm-up. */
bool room_is_between_heats(const Room *room);
/* Adds a notice for one member, or with NULL for all. */
void room_notify(Room *room, const Member *member, const char *text);

/* Accepts NULL. */
MemberRef member_ref(const Member *member);
/* NULL if that member has left. */
Member *member_find(const Room *room, MemberRef ref);
/* Whether it is a player or a spectator who has not left. Its connection may be down. */
bool member_has_client(const Member *member);
/* Whether it is a person whose game can show lobbies, flights and ceremonies. */
bool member_sees_gathering(const Member *member);
/* Whether it has dropped out of a knockout, and is a spectator for the present heat. */
bool member_is_sidelined(const Member *member);
/* Whether it has raced in a tournament's present cup, and so stays in the table if it leaves. */
bool member_is_in_tournament(const Member *member);
/* Whether its finish in the present heat is held as a copy. */
bool member_finish_is_held(const Member *member);
/* Who plays that seat of the member's run. NULL if that player has left the team. */
Member *member_in_seat(Member *member, int seat);
/* As others are told it. In a class, the built-in pilot's name says what it is. */
PlayerInfo member_shown_info(const Member *member);
/* Of its confirmed run, as it stands. */
Score member_score(const Member *member);
