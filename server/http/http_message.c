#include "server/http/http_message.h"

#include "shared/replay/replay.h"

#include <inttypes.h>
#include <microhttpd.h>
#include <stdlib.h>

HttpReply http_text_reply(FILE *body, unsigned code, const char *text)
{
    fprintf(body, "%s\n", text);
    return (HttpReply){.code = code, .type = "text/plain; charset=utf-8"};
}

/* The file's name holds no text from a player or a map, so it needs no escaping. */
HttpReply http_replay_reply(FILE *body, Bytes replay, const char *what, int64_t id,
                            uint32_t time_ms)
{
    fwrite(replay.data, 1, replay.size, body);
    free(replay.data);
    HttpReply reply = {.code = MHD_HTTP_OK, .type = "application/octet-stream"};
    snprintf(reply.disposition, sizeof reply.disposition,
             "attachment; filename=\"%s-%" PRId64 "-%" PRIu32 "ms" REPLAY_SUFFIX "\"", what, id,
             time_ms);
    return reply;
}
