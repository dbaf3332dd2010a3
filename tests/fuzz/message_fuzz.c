/* Whatever decodes as a message encodes again, to bytes that mean the same. */
#include "protocol/codec/hints_codec.h"
#include "protocol/codec/message.h"
#include "protocol/codec/query.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void try_message(ByteSpan bytes)
{
    Message message;
    if (bytes.size > MESSAGE_MAX || !message_decode(&message, (Protocol){.version = 1}, bytes) ||
        (message.type == MESSAGE_HELLO && message.hello.version != PROTOCOL_VERSION))
        return;
    uint8_t first[MESSAGE_MAX];
    uint8_t second[MESSAGE_MAX];
    const size_t size = message_encode(&message, (Protocol){.version = 1}, first);
    const bool same = message_decode(&message, (Protocol){.version = 1}, (ByteSpan){first, size}) &&
                      message_encode(&message, (Protocol){.version = 1}, second) == size &&
                      memcmp(first, second, size) == 0;
    assert(same);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const ByteSpan bytes = {data, size};
    try_message(bytes);
    QueryReply answer;
    ServerInfo info;
    if (query_reply_decode(&answer, bytes))
        server_info_decode(&info, answer.info);
    Hints hints = {0};
    hints_decode(&hints, bytes);
    return 0;
}
