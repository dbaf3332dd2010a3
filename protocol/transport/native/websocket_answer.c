#include "protocol/transport/native/websocket_answer.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { WORDS_MAX = 300 };

/* `head_end` is the empty line's CRLF CRLF. */
static bool header_begins(const char *text, const char *head_end, const char *name,
                          const char *value)
{
    for (const char *line = strstr(text, "\r\n"); line < head_end; line = strstr(line, "\r\n")) {
        line += 2;
        if (strncasecmp(line, name, strlen(name)) != 0)
            continue;
        line += strlen(name);
        return strncmp(line + strspn(line, " \t"), value, strlen(value)) == 0;
    }
    return false;
}

AnswerKind websocket_answer_read(const char *text, bool ended, const char *accept,
                                 size_t *head_size, Error *error)
{
    static const char version[] = "HTTP/1.";
    const char *head_end = strstr(text, "\r\n\r\n");
    if (strncmp(text, version, strnlen(text, strlen(version))) != 0) {
        error_set(error, "it answers, but not as a web server does");
        return ANSWER_REFUSED;
    }
    if (!head_end) {
        error_set(error, "it closed the connection without an answer");
        return ended ? ANSWER_UNAVAILABLE : ANSWER_INCOMPLETE;
    }
    const char *status = text + strcspn(text, " \r");
    const long code = strtol(status, NULL, 10);
    const char *body = head_end + 4;
    *head_size = (size_t)(body - text);
    if (code == 101 && header_begins(text, head_end, "Sec-WebSocket-Accept:", accept))
        return ANSWER_UPGRADED;
    /* Hawser's own refusals are a line of plain text. */
    const bool has_words = code >= 400 && header_begins(text, head_end, "X-Hawser-Refusal:", "");
    const size_t length = strcspn(body, "\n");
    if (has_words && !body[length] && !ended)
        return ANSWER_INCOMPLETE;
    if (has_words)
        error_set(error, "%.*s", length < WORDS_MAX ? (int)length : WORDS_MAX, body);
    else
        error_set(error, "it answered \"HTTP%.*s\", and did not open a WebSocket%s",
                  (int)strcspn(status, "\r"), status,
                  code >= 500 ? "" : ": check the address, which usually ends in /ws");
    return code >= 500 || code == 429 ? ANSWER_UNAVAILABLE : ANSWER_REFUSED;
}
