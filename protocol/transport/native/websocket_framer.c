#include "protocol/transport/native/websocket_framer.h"

#include "shared/base/memory.h"
#include "shared/base/rate_limiter.h"
#include "shared/base/text.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <wslay/wslay.h>

/* Of pings, pongs and fragments, which the server's limit on messages never sees. */
static const Rate other_frames_rate = {120, 600};

typedef struct {
    uint8_t *bytes;
    size_t start, end, capacity;
} ByteQueue;

struct WebSocketFramer {
    wslay_event_context_ptr wslay;
    ByteSpan input; /* during a feed: what wslay has not taken yet */
    double now;
    ByteQueue received, held; /* messages, each after its size */
    ByteQueue output;
    RateLimiter other_frames;
    WebSocketEnd end;
};

static size_t queue_size(const ByteQueue *queue)
{
    return queue->end - queue->start;
}

static void queue_append(ByteQueue *queue, const void *bytes, size_t size)
{
    if (queue->start > 0 && queue->start >= queue_size(queue)) {
        memmove(queue->bytes, queue->bytes + queue->start, queue_size(queue));
        queue->end -= queue->start;
        queue->start = 0;
    }
    queue->bytes = reserve(queue->bytes, &queue->capacity, queue->end + size, 1);
    memcpy(queue->bytes + queue->end, bytes, size);
    queue->end += size;
}

static void queue_push_message(ByteQueue *queue, ByteSpan message)
{
    const uint16_t size = (uint16_t)message.size;
    queue_append(queue, &size, sizeof size);
    queue_append(queue, message.bytes, size);
}

static bool queue_pop_message(ByteQueue *queue, ByteSpan *message)
{
    if (queue_size(queue) == 0)
        return false;
    uint16_t size;
    memcpy(&size, queue->bytes + queue->start, sizeof size);
    *message = (ByteSpan){queue->bytes + queue->start + sizeof size, size};
    queue->start += sizeof size + size;
    return true;
}

static void refuse(WebSocketFramer *framer, RejectReason fault, uint16_t code, const char *reason)
{
    if (framer->end.ended)
        return;
    framer->end = (WebSocketEnd){.ended = true, .fault = fault};
    wslay_event_queue_close(framer->wslay, code, (const uint8_t *)reason, strlen(reason));
    wslay_event_shutdown_read(framer->wslay);
}

static ssize_t on_read(wslay_event_context_ptr wslay, uint8_t *out, size_t size, int flags,
                       void *context)
{
    (void)flags;
    ByteSpan *input = &((WebSocketFramer *)context)->input;
    if (input->size == 0) {
        wslay_event_set_error(wslay, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    if (size > input->size)
        size = input->size;
    memcpy(out, input->bytes, size);
    *input = (ByteSpan){input->bytes + size, input->size - size};
    return (ssize_t)size;
}

static ssize_t on_write(wslay_event_context_ptr wslay, const uint8_t *bytes, size_t size, int flags,
                        void *context)
{
    (void)wslay, (void)flags;
    queue_append(&((WebSocketFramer *)context)->output, bytes, size);
    return (ssize_t)size;
}

static int on_mask(wslay_event_context_ptr wslay, uint8_t *out, size_t size, void *context)
{
    (void)wslay, (void)context;
    randombytes_buf(out, size);
    return 0;
}

static void on_frame(wslay_event_context_ptr wslay,
                     const struct wslay_event_on_frame_recv_start_arg *frame, void *context)
{
    (void)wslay;
    WebSocketFramer *framer = context;
    if (frame->opcode == WSLAY_TEXT_FRAME)
        refuse(framer, REJECT_MALFORMED, WSLAY_CODE_UNSUPPORTED_DATA, "only binary messages");
    else if ((!frame->fin || wslay_is_ctrl_frame(frame->opcode)) &&
             !rate_limiter_take(&framer->other_frames, other_frames_rate, framer->now))
        refuse(framer, REJECT_RATE, WSLAY_CODE_POLICY_VIOLATION, "too many pings or fragments");
}

static void note_close(WebSocketFramer *framer, const struct wslay_event_on_msg_recv_arg *close)
{
    WebSocketEnd *end = &framer->end;
    *end =
        (WebSocketEnd){.ended = true, .deliberate = close->status_code == WEBSOCKET_CLOSE_NORMAL};
    const size_t code_size = sizeof close->status_code;
    if (close->msg_length > code_size)
        text_format(end->reason, sizeof end->reason, "%.*s", (int)(close->msg_length - code_size),
                    (const char *)close->msg + code_size);
}

static void on_message(wslay_event_context_ptr wslay,
                       const struct wslay_event_on_msg_recv_arg *message, void *context)
{
    (void)wslay;
    WebSocketFramer *framer = context;
    if (framer->end.ended)
        return;
    if (message->opcode == WSLAY_CONNECTION_CLOSE)
        note_close(framer, message);
    if (message->opcode != WSLAY_BINARY_FRAME)
        return;
    if (message->msg_length > 0 &&
        (message->msg[0] < CHANNEL_COUNT || message->msg[0] == WEBSOCKET_QUERY_BYTE))
        queue_push_message(&framer->received, (ByteSpan){message->msg, message->msg_length});
    else
        refuse(framer, REJECT_MALFORMED, WSLAY_CODE_POLICY_VIOLATION, "no such channel");
}

WebSocketFramer *websocket_framer_create(WebSocketRole role)
{
    static const struct wslay_event_callbacks callbacks = {on_read, on_write, on_mask, on_frame,
                                                           .on_msg_recv_callback = on_message};
    WebSocketFramer *framer = allocate(1, sizeof *framer);
    const int status = role == WEBSOCKET_SERVER
                           ? wslay_event_context_server_init(&framer->wslay, &callbacks, framer)
                           : wslay_event_context_client_init(&framer->wslay, &callbacks, framer);
    if (status != 0)
        abort(); /* out of memory, which allocate does not survive either */
    wslay_event_config_set_max_recv_msg_length(framer->wslay, WEBSOCKET_MESSAGE_MAX);
    return framer;
}

void websocket_framer_destroy(WebSocketFramer *framer)
{
    wslay_event_context_free(framer->wslay);
    free(framer->received.bytes);
    free(framer->held.bytes);
    free(framer->output.bytes);
    free(framer);
}

void websocket_framer_feed(WebSocketFramer *framer, ByteSpan bytes, double now)
{
    if (framer->end.ended)
        return;
    framer->input = bytes;
    framer->now = now;
    const bool failed = wslay_event_recv(framer->wslay) != 0;
    if (wslay_event_want_write(framer->wslay))
        wslay_event_send(framer->wslay);
    if (framer->end.ended || (!failed && wslay_event_want_read(framer->wslay)))
        return;
    const bool oversized =
        wslay_event_get_status_code_sent(framer->wslay) == WSLAY_CODE_MESSAGE_TOO_BIG;
    framer->end =
        (WebSocketEnd){.ended = true, .fault = oversized ? REJECT_OVERSIZED : REJECT_MALFORMED};
}

bool websocket_framer_next(WebSocketFramer *framer, ByteSpan *message)
{
    return queue_pop_message(&framer->received, message);
}

const WebSocketEnd *websocket_framer_end(const WebSocketFramer *framer)
{
    return &framer->end;
}

static void write_frame(WebSocketFramer *framer, uint8_t opcode, ByteSpan payload)
{
    const struct wslay_event_msg message = {opcode, payload.bytes, payload.size};
    if (wslay_event_queue_msg(framer->wslay, &message) == 0)
        wslay_event_send(framer->wslay);
}

static ByteSpan join(uint8_t out[WEBSOCKET_MESSAGE_MAX], uint8_t channel, ByteSpan packet)
{
    assert(packet.size < WEBSOCKET_MESSAGE_MAX);
    out[0] = channel;
    if (packet.size > 0)
        memcpy(out + 1, packet.bytes, packet.size);
    return (ByteSpan){out, 1 + packet.size};
}

void websocket_framer_send(WebSocketFramer *framer, uint8_t channel, ByteSpan packet)
{
    uint8_t message[WEBSOCKET_MESSAGE_MAX];
    write_frame(framer, WSLAY_BINARY_FRAME, join(message, channel, packet));
}

void websocket_framer_ping(WebSocketFramer *framer)
{
    write_frame(framer, WSLAY_PING, (ByteSpan){0});
}

void websocket_framer_close(WebSocketFramer *framer, uint16_t code, const char *reason)
{
    websocket_framer_release(framer, SIZE_MAX);
    if (wslay_event_queue_close(framer->wslay, code, (const uint8_t *)reason, strlen(reason)) == 0)
        wslay_event_send(framer->wslay);
}

void websocket_framer_hold(WebSocketFramer *framer, uint8_t channel, ByteSpan packet)
{
    uint8_t message[WEBSOCKET_MESSAGE_MAX];
    queue_push_message(&framer->held, join(message, channel, packet));
}

size_t websocket_framer_held(const WebSocketFramer *framer)
{
    return queue_size(&framer->held);
}

void websocket_framer_release(WebSocketFramer *framer, size_t size)
{
    ByteSpan message;
    while (queue_size(&framer->output) < size && queue_pop_message(&framer->held, &message))
        write_frame(framer, WSLAY_BINARY_FRAME, message);
}

ByteSpan websocket_framer_output(const WebSocketFramer *framer)
{
    const ByteQueue *output = &framer->output;
    return (ByteSpan){output->bytes ? output->bytes + output->start : NULL, queue_size(output)};
}

void websocket_framer_consume(WebSocketFramer *framer, size_t size)
{
    assert(size <= queue_size(&framer->output));
    framer->output.start += size;
}
