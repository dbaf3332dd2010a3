/* The message types, and their encoding. Each message's struct and fields are in the *_messages
 * file of its subject: connection, run, room, cup, class, download, lobby, listing or team.
 * docs/protocol.md gives their bits. */
#pragma once

#include "protocol/codec/class_messages.h"
#include "protocol/codec/connection_messages.h"
#include "protocol/codec/cup_messages.h"
#include "protocol/codec/download_messages.h"
#include "protocol/codec/listing_messages.h"
#include "protocol/codec/lobby_messages.h"
#include "protocol/codec/room_messages.h"
#include "protocol/codec/run_messages.h"
#include "protocol/codec/team_messages.h"

/* The values are the first byte on the wire. */
typedef enum {
    MESSAGE_UNKNOWN, /* stands for any type that the protocol in use lacks */
    MESSAGE_HELLO,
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
    MESSAGE_FALLBACK,
    MESSAGE_TEAM_REQUEST,
    MESSAGE_SIGNAL,
    MESSAGE_SEAT_INPUTS,
    MESSAGE_UNREADY,
    MESSAGE_REMATCH,
    MESSAGE_EMOTE,
    MESSAGE_DRESS,
    MESSAGE_CLASS_REQUEST,
    MESSAGE_LISTING_REQUEST,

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
    MESSAGE_PASSWORD_PROOF,
    MESSAGE_TEAM_STATUS,
    MESSAGE_TEAM_LIST,
    MESSAGE_TEAM_REFUSAL,
    MESSAGE_TEAM_SIGNAL,
    MESSAGE_TEAM_INPUTS,
    MESSAGE_STATE_PART,
    MESSAGE_GATHERING,
    MESSAGE_CUP_TABLE,
    MESSAGE_PLAYER_EMOTE,
    MESSAGE_CLASS_REPORT,
    MESSAGE_PASSWORD_NEEDED,
    MESSAGE_LISTING,
    MESSAGE_RESULTS,
    MESSAGE_TYPE_END,
} MessageType;

typedef struct {
    MessageType type;
    union {
        Hello hello;
        Challenge challenge;
        Credential parent;        /* a bot sends it just before Join */
        uint16_t highest_version; /* FALLBACK: what the client would rather have spoken */
        Join join;
        PasswordProof password_proof;
        InputPacket inputs;
        uint8_t round_number; /* COURSE_LOADED, READY, UNREADY and REMATCH */
        Follow follow;
        Disconnect disconnect;
        Welcome welcome;
        RoundUpdate round_update;
        Snapshot snapshot;
        FullState exact;
        SeatInputPacket seat_inputs;
        TeamInputs team_inputs;
        StatePart state_part;
        Standings standings;
        PlayerInfoList player_infos;
        Result result;
        ResultBatch results;
        DownloadId fetch;
        DownloadChunk chunk;
        Board board;
        Gathering gathering;
        CupTable cup_table;
        bool wants_class; /* CLASS_REQUEST */
        ClassReport class_report;
        SaveResult saved;
        char say[CHAT_SIZE]; /* SAY and TEAM_REFUSAL */
        RoomSwitch room_switch;
        Ballot ballot;
        ChatLine chat;
        PlayerEmote emote; /* EMOTE and PLAYER_EMOTE */
        Outfit outfit;
        ListingRequest listing_request;
        ListingPage listing;
        RoomList rooms;
        RoomChanged moved;
        VoteOptionPage page;
        VoteStatus vote_status;
        TeamRequest team_request;
        TeamStatus team_status;
        TeamList team_list;
        TeamSignal signal; /* SIGNAL and TEAM_SIGNAL */
    };
} Message;

Channel message_channel(MessageType type);
bool message_exists(MessageType type, Protocol protocol);

/* Leaves the message as it was. Returns the size, or 0 if it is out of range or does not fit. */
size_t message_encode(Message *message, Protocol protocol, uint8_t out[MESSAGE_MAX]);
/* Fails unless the bytes are a valid message. Its spans point into them. From protocol 2 on, bytes
 * after the last field are ignored, and a type from a later release gives MESSAGE_UNKNOWN. */
bool message_decode(Message *message, Protocol protocol, ByteSpan bytes);
