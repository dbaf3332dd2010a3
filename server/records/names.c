/* Who may play under which name. */
#include "server/records/record_queue.h"

#include <string.h>

enum { NAME_READS_MAX = 64 };

static void refresh_name(RecordQueue *records, const char *name)
{
    if (records->name_reads == NAME_READS_MAX)
        return;
    records->name_reads++;
    Record record = {0};
    text_copy(record.author.name, sizeof record.author.name, name);
    job_list_append(&records->reads, record_job_create(records, JOB_READ_NAME, &record));
}

void names_conclude(RecordQueue *records, RecordJob *job)
{
    const char *name = job->submission.record.author.name;
    records->name_reads--;
    if (job->read && !job->owners_outdated[0] && !name_cache_is_reserved(&records->names, name))
        name_cache_replace(&records->names, name, &job->owners[0]);
}

NameStanding records_judge_name(const RecordQueue *records, const char *name, PlayerKeys player)
{
    return name_cache_judge(&records->names, name, player);
}

bool records_name_owner(const RecordQueue *records, const char *name, PublicKey *key)
{
    return strlen(name) < NAME_SIZE && name_cache_owner(&records->names, name, key);
}

bool records_check_name(RecordQueue *records, const char *name, PlayerKeys player, bool spectator,
                        Error *error)
{
    const NameStanding standing = records_judge_name(records, name, player);
    if (standing == NAME_OWN)
        return true; /* an owner keeps a name that today's rules would refuse */
    const FoldedName folded = name_fold(name);
    if (!folded.text[0])
        return error_set(error, "a name needs a character that can be seen");
    if (strcmp(folded.text, "server") == 0)
        return error_set(error, "the name \"%s\" looks like the server's own: choose another",
                         name);
    if (spectator || standing != NAME_TAKEN)
        return true;
    refresh_name(records, name);
    return error_set(error, "the name \"%s\" belongs to another player here: choose another", name);
}

void records_forget_name(RecordQueue *records, const char *name)
{
    name_cache_replace(&records->names, name, &(NameOwners){0});
    const FoldedName freed = name_fold(name);
    for (size_t i = 0; i < records->batch.count; i++) {
        RecordJob *job = records->batch.jobs[i];
        const Record *record = &job->submission.record;
        for (int seat = 0; seat < record_player_count(record); seat++)
            job->owners_outdated[seat] |=
                strcmp(name_fold(record_players(record)[seat].name).text, freed.text) == 0;
    }
}
