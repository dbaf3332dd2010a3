/* Whatever decodes as a message encodes again, to bytes that mean the same. */
#include "protocol/codec/hints_codec.h"
#include "protocol/codec/message.h"
#include "protocol/codec/query.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void try_message(Protocol protocol, ByteSpan bytes)
{
    Message message;
    if (bytes.size > MESSAGE_MAX || !message_decode(&message, protocol, bytes) ||
        message.type == MESSAGE_UNKNOWN)
        return;
    uint8_t first[MESSAGE_MAX];
    uint8_t second[MESSAGE_MAX];
    const size_t size = message_encode(&message, protocol, first);
    const bool same = message_decode(&message, protocol, (ByteSpan){first, size}) &&
                      message_encode(&message, protocol, second) == size &&
                      memcmp(first, second, size) == 0;
    assert(same);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const ByteSpan bytes = {data, size};
    for (int version = 1; version <= PROTOCOL_VERSION; version++)
        try_message((Protocol){(uint16_t)version, 0}, bytes);
    QueryReply answer;
    ServerInfo info;
    if (query_reply_decode(&answer, bytes))
        server_info_decode(&info, &answer);
    Hints hints = {0};
    hints_decode(&hints, bytes);
    return 0;
}
