/* Reads a server's HTTP answer to a request for WebSocket. */
#pragma once

#include "shared/base/error.h"

#include <stddef.h>

typedef enum {
    ANSWER_INCOMPLETE,
    ANSWER_UPGRADED,
    ANSWER_UNAVAILABLE, /* it may work later: a proxy says so while its server restarts */
    ANSWER_REFUSED,
} AnswerKind;

/* `text` is all that has come, followed by a NUL, and `ended` says that no more will. With
 * ANSWER_UPGRADED, frames begin after `*head_size` bytes. The last two kinds set `error`. */
AnswerKind websocket_answer_read(const char *text, bool ended, const char *accept,
                                 size_t *head_size, Error *error);
