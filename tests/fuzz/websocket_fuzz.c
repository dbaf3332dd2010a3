/* WebSocket frames, at either end, and the HTTP answer before them. However the bytes are split
 * into reads, the same messages come out. */
#include "protocol/transport/native/websocket_answer.h"
#include "protocol/transport/native/websocket_framer.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    uint64_t digest; /* of the messages */
    bool ended;
} Reading;

static Reading read_in_pieces(WebSocketRole role, ByteSpan input, size_t piece)
{
    WebSocketFramer *framer = websocket_framer_create(role);
    uint64_t digest = 0;
    for (size_t at = 0; at < input.size; at += piece) {
        const size_t size = piece < input.size - at ? piece : input.size - at;
        websocket_framer_feed(framer, (ByteSpan){input.bytes + at, size}, 1);
        for (ByteSpan message; websocket_framer_next(framer, &message);) {
            assert(message.size >= 1 && message.size <= WEBSOCKET_MESSAGE_MAX);
            assert(message.bytes[0] < CHANNEL_COUNT || message.bytes[0] == WEBSOCKET_QUERY_BYTE);
            for (size_t i = 0; i < message.size; i++)
                digest = digest * 31 + message.bytes[i] + message.size;
        }
    }
    /* A client's pong is longer than its ping by the mask, and a close frame may follow. */
    assert(websocket_framer_output(framer).size <= 3 * input.size + 64);
    const Reading reading = {digest, websocket_framer_end(framer)->ended};
    websocket_framer_destroy(framer);
    return reading;
}

/* wslay checks a close frame's reason for UTF-8 only from the third byte of each read. So a bad one
 * ends the connection either at once or with the frame's last byte, which the input may lack. */
static bool may_end_within_a_close(ByteSpan input)
{
    enum { CLOSE_FIRST_BYTE = 0x88, CLOSE_SIZE_MAX = 2 + 4 + 125 };
    const size_t tail = input.size < CLOSE_SIZE_MAX ? input.size : CLOSE_SIZE_MAX;
    return memchr(input.bytes + input.size - tail, CLOSE_FIRST_BYTE, tail) != NULL;
}

static void try_answer(ByteSpan input)
{
    char *text = fuzz_text(input.bytes, input.size);
    size_t head_size = 0;
    websocket_answer_read(text, input.size % 2, "key", &head_size, &(Error){0});
    assert(head_size <= input.size);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const ByteSpan input = {data, size};
    if (size == 0)
        return 0;
    for (WebSocketRole role = WEBSOCKET_SERVER; role <= WEBSOCKET_CLIENT; role++) {
        const Reading whole = read_in_pieces(role, input, size);
        const Reading split = read_in_pieces(role, input, 1 + size % 7);
        assert(whole.digest == split.digest);
        assert(whole.ended == split.ended || may_end_within_a_close(input));
    }
    try_answer(input);
    return 0;
}
