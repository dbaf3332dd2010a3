/* Whatever decodes as a message encodes again, to bytes that mean the same. */
#include "protocol/hint_parcel.h"
#include "protocol/message.h"
#include "protocol/query.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void try_message(Blob bytes)
{
    Message message;
    if (bytes.size > MESSAGE_MAX || !message_decode(&message, bytes) ||
        (message.type == MESSAGE_HELLO && message.hello.version != PROTOCOL_VERSION))
        return;
    uint8_t first[MESSAGE_MAX];
    uint8_t second[MESSAGE_MAX];
    const size_t size = message_encode(&message, first);
    const bool same = message_decode(&message, (Blob){first, size}) &&
                      message_encode(&message, second) == size && memcmp(first, second, size) == 0;
    assert(same);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Blob bytes = {data, size};
    try_message(bytes);
    Answer answer;
    Notice notice;
    if (answer_decode(&answer, bytes))
        notice_decode(&notice, answer.notice);
    Hints hints = {0};
    hint_parcel_read(&hints, bytes);
    return 0;
}
