/* An HTTP request and its reply, as the routes see them. */
#pragma once

#include "shared/base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* A header or an argument that was not sent is NULL. */
typedef struct {
    const char *method, *path;
    const char *host, *accept_encoding, *if_none_match; /* headers */
    const char *search, *page, *limit, *offset;         /* arguments of the query, decoded */
    const char *room, *cup, *heat, *view;
    bool may_join;  /* the server would admit this visitor over WebSocket */
    bool may_watch; /* the visitor could reach the game as a spectator, by WebSocket or not */
} HttpRequest;

typedef enum { CACHE_NEVER, CACHE_REVALIDATE, CACHE_FOR_A_SECOND, CACHE_FOR_EVER } CachePolicy;

typedef struct {
    unsigned code;
    const char *type;
    CachePolicy cache;
    bool is_game;         /* it may run WebAssembly, and open a WebSocket */
    bool cross_origin;    /* other sites' scripts may read it */
    char disposition[96]; /* Content-Disposition; empty except for a download */
    char link[512];       /* Link; empty unless a further page follows */
    char total[16];       /* X-Total-Count; empty except for a page of a list */
    /* If `open`, this is sent in place of the written body, and whoever sends it closes it. */
    struct {
        bool open, gzipped;
        int descriptor;
        uint64_t size;
        char etag[64];
    } file;
} HttpReply;

/* One line of plain text. */
HttpReply http_text_reply(FILE *body, unsigned code, const char *text);
/* The download of a "record" or a "result". It frees the replay. */
HttpReply http_replay_reply(FILE *body, Bytes replay, const char *what, int64_t id,
                            uint32_t time_ms);
