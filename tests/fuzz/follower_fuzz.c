/* A broadcast's follower that is served any segments, and plays, rewinds and draws them. */
#include "client/net/broadcast/follower.h"
#include "protocol/broadcast/segment.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

enum { SEGMENTS_MAX = 8, FRAMES = 48 };

static const char stream[] = "0123456789abcdef";

typedef struct {
    ByteSpan segments[SEGMENTS_MAX];
    uint32_t count;
} Site;

static void serve(const Site *site, Follower *follower, FetchLane lane, double now)
{
    BroadcastRequest request;
    if (!follower_request(follower, lane, now, &request))
        return;
    BroadcastIndex index = {.room = "race", .next = site->count};
    text_copy(index.stream, sizeof index.stream, stream);
    char *json = broadcast_index_write(&index);
    ByteSpan file = {lane == LANE_INDEX ? (uint8_t *)json : NULL, strlen(json)};
    char path[BROADCAST_PATH_SIZE];
    for (uint32_t i = 0; i < site->count; i++)
        if (strcmp(request.path, broadcast_segment_path(path, stream, i)) == 0)
            file = site->segments[i];
    FetchResult result = {.ok = true, .status = 200, .bytes = file.bytes, .size = file.size};
    if (!file.bytes) {
        result = (FetchResult){.status = 404};
        error_set_code(&result.error, ERROR_NOT_FOUND, "not found");
    }
    follower_receive(follower, lane, &result, now);
    free(json);
}

static void hear(void *context, const AiredEvent *event)
{
    (void)context, (void)event;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Site site = {0};
    ByteSpan input = {data, size};
    while (site.count < SEGMENTS_MAX && fuzz_next(&input, &site.segments[site.count]))
        site.count++;
    Follower *follower = follower_create(
        &(FollowerDef){.unpaced = size % 2, .rewind_seconds = SEGMENTS_MAX, .listener = hear});
    for (int frame = 0; frame < FRAMES; frame++) {
        const double now = 1000 + frame * 0.1;
        for (FetchLane lane = 0; lane < LANE_COUNT; lane++)
            serve(&site, follower, lane, now);
        follower_update(follower, now);
        Scene scene;
        follower_scene(follower, &scene);
        if (frame == FRAMES / 2)
            follower_rewind_to_mishap(follower);
        else if (frame == 3 * FRAMES / 4)
            follower_seek(follower, 0.5);
    }
    follower_destroy(follower);
    return 0;
}
