/* Reads any bytes as a broadcast's index, and as a segment, which must survive a round trip. */
#include "protocol/broadcast/index.h"
#include "protocol/broadcast/segment.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Segment segment, again;
    BroadcastIndex index;
    Error error;
    if (broadcast_index_read(&index, (ByteSpan){data, size}, &error))
        free(broadcast_index_write(&index));
    if (!segment_decode(&segment, (ByteSpan){data, size}, &error))
        return 0;
    const Bytes bytes = segment_encode(&segment);
    if (!segment_decode(&again, (ByteSpan){bytes.data, bytes.size}, &error) ||
        again.clip_count != segment.clip_count)
        abort();
    free(bytes.data);
    return 0;
}
