#include "server/records/held_copies.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Record *record;
    Withheld earlier; /* its id is empty until one is found */
} Search;

static void look_at_note(void *context, const StoreEntry *entry)
{
    Search *search = context;
    json_t *note = json_loads(entry->value, 0, NULL);
    Withheld other;
    if (withheld_read_note(&other, entry->key, note) && other.for_review &&
        course_hash_equal(other.record.course, search->record->course) &&
        key_equal(other.record.author.key, search->record->author.key))
        search->earlier = other;
    json_decref(note);
}

HeldCopy *held_copy_store(RecordStore *store, const Submission *submission, const char *reason,
                          Error *error)
{
    const Record *record = &submission->record;
    Search search = {.record = record};
    if (!store_entries(store, WITHHELD_KIND, look_at_note, &search, error))
        return NULL;
    const Withheld *earlier = &search.earlier;
    HeldCopy *held = allocate(1, sizeof *held);
    held->is_new = !earlier->id[0] || record->time_ms < earlier->record.time_ms;
    if (!held->is_new) {
        held->run = *earlier;
        return held;
    }
    held->run = (Withheld){.record = *record, .for_review = true, .date = record->author.date};
    memcpy(held->run.parents, submission->parents, sizeof held->run.parents);
    text_copy(held->run.reason, sizeof held->run.reason, reason);
    if (!store_withhold(store, &held->run, submission->replay, error)) {
        free(held);
        return NULL;
    }
    /* If this fails, a moderator merely has both to review. */
    if (earlier->id[0] && store_discard_withheld(store, earlier->id, &(Error){0}))
        text_copy(held->replaced, sizeof held->replaced, earlier->id);
    return held;
}

void held_copy_share(const HeldCopy *held, SharedEntries *entries)
{
    if (held->is_new)
        shared_entries_put(entries, WITHHELD_KIND, held->run.id, withheld_note(&held->run), 0);
    if (held->replaced[0])
        shared_entries_remove(entries, WITHHELD_KIND, held->replaced);
}
