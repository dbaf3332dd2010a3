/* Every message of the protocol. docs/protocol.md gives their bits. */
#pragma once

#include "protocol/codec/bitstream.h"
#include "protocol/codec/lobby_messages.h"
#include "protocol/codec/room_messages.h"
#include "shared/crypto/identity.h"
#include "shared/sim/input.h"

enum { SPANS_MAX = 127, SPAN_TICKS_MAX = 256, PLAYER_INFOS_MAX = 24, REASON_SIZE = 256 };

/* The values are the first byte on the wire. */
typedef enum {
    MESSAGE_HELLO = 1,
    MESSAGE_INPUTS,
    MESSAGE_COURSE_LOADED,
    MESSAGE_READY,
    MESSAGE_FOLLOW,
    MESSAGE_DOWNLOAD_REQUEST,
    MESSAGE_JOIN,
    MESSAGE_SAY,
    MESSAGE_LIST,
    MESSAGE_SWITCH,
    MESSAGE_VOTE,
    MESSAGE_PARENT,

    MESSAGE_FROM_SERVER = 64,
    MESSAGE_DISCONNECT = MESSAGE_FROM_SERVER,
    MESSAGE_WELCOME,
    MESSAGE_ROUND,
    MESSAGE_SNAPSHOT,
    MESSAGE_STATE,
    MESSAGE_STANDINGS,
    MESSAGE_PLAYER_INFO,
    MESSAGE_RESULT,
    MESSAGE_DOWNLOAD_CHUNK,
    MESSAGE_BOARD,
    MESSAGE_SAVE_RESULT,
    MESSAGE_CHALLENGE,
    MESSAGE_CHAT,
    MESSAGE_ROOMS,
    MESSAGE_ROOM_CHANGED,
    MESSAGE_VOTE_OPTIONS,
    MESSAGE_VOTE_STATUS,
    MESSAGE_TYPE_END,
} MessageType;

enum { EPHEMERAL_SIZE = 32, PASSWORD_PROOF_SIZE = 32 };

typedef struct {
    uint16_t version; /* nothing after it is read if it is not PROTOCOL_VERSION */
    uint8_t ephemeral[EPHEMERAL_SIZE];
} Hello;

/* A key, and the proof that the sender holds it: see handshake.h. */
typedef struct {
    PublicKey key;
    uint8_t signature[SIGNATURE_SIZE];
} Credential;

typedef struct {
    uint8_t ephemeral[EPHEMERAL_SIZE];
    Credential server;
} Challenge;

/* With its key, a member's claim to its place. */
typedef struct {
    uint8_t bytes[8];
} ResumeToken;

typedef struct {
    Credential player;
    bool bot, spectator;
    char name[NAME_SIZE];
    char room[NAME_SIZE]; /* empty: the server's first */
    bool has_password;
    uint8_t password_proof[PASSWORD_PROOF_SIZE];
    bool has_token;
    ResumeToken token; /* of the last Welcome */
} Join;

/* A run is known by its round and its start tick. */
typedef struct {
    uint8_t round;
    uint32_t start;
} RunId;

typedef struct {
    Input input;
    uint16_t ticks;
} InputSpan;

typedef struct {
    uint16_t stamp; /* the sender's clock in ms, to be echoed */
    bool has_seen;
    uint16_t seen; /* the low bits of the newest snapshot's tick */
    bool has_run, wants_state;
    RunId run;
    uint32_t first; /* the run's tick at which the spans begin */
    uint8_t span_count;
    InputSpan spans[SPANS_MAX];
} InputPacket;

typedef enum { FOLLOW_NAME, FOLLOW_NEXT, FOLLOW_PREVIOUS, FOLLOW_SLOT, FOLLOW_COUNT } FollowKind;

typedef struct {
    FollowKind kind;
    char name[NAME_SIZE]; /* with FOLLOW_NAME; empty leaves the choice to the server */
    uint16_t slot;        /* with FOLLOW_SLOT */
} Follow;

typedef enum {
    DISCONNECT_OTHER,
    DISCONNECT_VERSION,
    DISCONNECT_FULL,
    DISCONNECT_NAME,
    DISCONNECT_ROOM,
    DISCONNECT_SHUTDOWN,
    DISCONNECT_TAMPERED,
    DISCONNECT_PASSWORD, /* none was given, or a wrong one */
    DISCONNECT_LIMIT,
    DISCONNECT_BANNED,
    DISCONNECT_KICKED,
    DISCONNECT_SLOW, /* the handshake was: another try may succeed */
} DisconnectCause;

/* Why the server is closing the connection. Its layout is the same in every version. */
typedef struct {
    uint8_t cause; /* a DisconnectCause, or one from a later version */
    char reason[REASON_SIZE];
} Disconnect;

typedef struct {
    uint16_t slot;
    ResumeToken token;
} Welcome;

typedef struct {
    Round round;
    Standings podium; /* in PHASE_PODIUM */
} RoundUpdate;

/* What the server has of the receiver's own run. */
typedef struct {
    uint32_t start;
    uint32_t received;  /* ticks of input, without a gap */
    uint32_t confirmed; /* ticks stepped */
    uint32_t hash;      /* the low half of that state's hash */
} InputAck;

typedef struct {
    uint16_t slot;
    uint32_t start;
    Input input;
    ByteSpan state; /* game_save, coarse */
} FollowedRun;

enum { ECHO_AGE_MAX = 63 };

typedef struct {
    uint32_t tick;
    uint8_t round;
    bool has_echo, has_own, has_followed;
    uint16_t echo;    /* the newest stamp received */
    uint8_t echo_age; /* ticks since it was */
    InputAck own;
    FollowedRun followed;
    uint8_t baseline_age; /* ticks back to the snapshot that `entities` builds on; 0: none */
    ByteSpan entities;    /* snapshot_delta_encode */
} Snapshot;

typedef struct {
    RunId run;
    ByteSpan state; /* game_save, exact */
} FullState;

typedef struct {
    uint8_t count;
    PlayerInfo player_infos[PLAYER_INFOS_MAX];
} PlayerInfoList;

enum { CHUNK_BYTES = 1024, DOWNLOAD_BYTES_MAX = (1 << 24) - 1 };

typedef enum {
    DOWNLOAD_COURSE, /* its canonical bytes */
    DOWNLOAD_HINTS,
    DOWNLOAD_RECORD, /* the replay at the head of the people's board, or else of the bots' */
    DOWNLOAD_BEST,   /* the replay of the receiver's own best */
    DOWNLOAD_KIND_COUNT,
} DownloadKind;

/* A file that a client can fetch, about the room's present course. */
typedef struct {
    DownloadKind kind;
    CourseHash course;
} DownloadId;

typedef struct {
    DownloadId id;
    uint32_t total; /* bytes in the file; 0 if there is none */
    uint32_t offset;
    ByteSpan piece;
} DownloadChunk;

typedef struct {
    char room[NAME_SIZE]; /* empty: the present one */
    bool spectator;
} RoomSwitch;

/* Follows the WELCOME to another room, or to another part in the same one. */
typedef struct {
    uint32_t tick; /* snapshots and standings up to this one are of the room that was left */
    bool spectator;
} RoomChanged;

typedef struct {
    uint8_t round;
    uint8_t choice; /* NO_CHOICE takes the vote back */
} Ballot;

enum { CHOICES_PER_PAGE = 8 };

typedef struct {
    uint8_t first, count;
    VoteOption choices[CHOICES_PER_PAGE];
} VoteOptionPage;

typedef struct {
    MessageType type;
    union {
        Hello hello;
        Challenge challenge;
        Credential parent; /* a bot sends it just before Join */
        Join join;
        InputPacket inputs;
        uint8_t round_number; /* HOLDING: "I have this round's course"; and READY */
        Follow follow;
        Disconnect disconnect;
        Welcome welcome;
        RoundUpdate round_update;
        Snapshot snapshot;
        FullState exact;
        Standings standings;
        PlayerInfoList player_infos;
        Result result;
        DownloadId fetch;
        DownloadChunk chunk;
        Board board;
        SaveResult saved;
        char say[CHAT_SIZE];
        RoomSwitch room_switch;
        Ballot ballot;
        ChatLine chat;
        RoomList rooms;
        RoomChanged moved;
        VoteOptionPage page;
        VoteStatus vote_status;
    };
} Message;

Channel message_channel(MessageType type);

/* Leaves the message as it was. Returns the size, or 0 if it is out of range or does not fit. */
size_t message_encode(Message *message, uint8_t out[MESSAGE_MAX]);
/* Fails unless the bytes are exactly one valid message. Its blobs point into them. */
bool message_decode(Message *message, ByteSpan bytes);
