#include "server/records/kept_runs.h"

#include "shared/base/memory.h"

#include <stdlib.h>

void kept_runs_add(KeptRuns *runs, const Course *course, const StoredResult *result,
                   InputLog *inputs)
{
    if (!runs->course)
        runs->course = course_retain(course);
    runs->items = reserve(runs->items, &runs->capacity, runs->count + 1, sizeof(KeptRun));
    KeptRun *run = &runs->items[runs->count++];
    *run = (KeptRun){.added.result = *result};
    if (inputs) {
        run->wants_replay = !inputs->overflowed;
        run->inputs = *inputs;
        *inputs = (InputLog){0};
    }
    runs->bytes += sizeof *run + run->inputs.capacity;
}

void kept_runs_clear(KeptRuns *runs)
{
    for (size_t i = 0; i < runs->count; i++) {
        input_log_clear(&runs->items[i].inputs);
        free(runs->items[i].added.replay.data);
    }
    free(runs->items);
    course_release(runs->course);
    *runs = (KeptRuns){0};
}
