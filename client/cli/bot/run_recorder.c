#include "client/cli/bot/run_recorder.h"

#include "client/cli/commands/commands.h"
#include "client/cli/output.h"
#include "client/cli/trace_csv.h"
#include "shared/platform/job.h"

#include <string.h>
#include <time.h>

typedef struct {
    RunRecorder run; /* it owns the course and the track */
    bool has_result;
    uint64_t server_hash;
} SaveJob;

static bool can_write(const char *path, const char *what, Error *error)
{
    if (!path || fs_is_stream(path))
        return true;
    FILE *file = output_open(path, what, error);
    if (file)
        fclose(file);
    return file != NULL;
}

bool recording_check(const RecordingFiles *recording, Error *error)
{
    return can_write(recording->record, "the replay", error) &&
           can_write(recording->trace, "the trace", error);
}

/* "run.csv" becomes "run-2.csv" for the second run, and "run.7-2.csv" for that of client 7. */
static const char *number_path(char out[PATH_SIZE], const char *path, const RunRecorder *run)
{
    if (fs_is_stream(path))
        return path;
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    const char *suffix = dot && dot != name ? dot : name + strlen(name);
    char client[16] = "";
    char number[16] = "";
    if (run->client > 0)
        snprintf(client, sizeof client, ".%u", run->client);
    if (run->saved > 1)
        snprintf(number, sizeof number, "-%u", run->saved);
    snprintf(out, PATH_SIZE, "%.*s%s%s%s", (int)(suffix - path), path, client, number, suffix);
    return out;
}

static void save(void *data)
{
    const SaveJob *job = data;
    const RunRecorder *run = &job->run;
    RecordingFiles *recording = run->recording;
    Replay replay = replay_create(run->course, &run->track, run->ticks, &run->authors[0]);
    memcpy(replay.authors, run->authors, sizeof replay.authors);
    if (job->has_result && replay.hash != job->server_hash)
        fprintf(stderr,
                PROGRAM ": warning: run %u is saved with the inputs that were sent, but some "
                        "reached the server too late, so its result there differs\n",
                run->saved);
    char path[PATH_SIZE];
    RunState state;
    Error error;
    if ((recording->record &&
         !output_write_replay(number_path(path, recording->record, run), &replay, &error)) ||
        (recording->trace &&
         !trace_play(number_path(path, recording->trace, run), &replay.track, &run->course->level,
                     replay.progress.ticks, &state, &error))) {
        error_report(PROGRAM, &error);
        recording->failed = true;
    }
    replay_destroy(&replay);
}

static void clear(void *data)
{
    SaveJob *job = data;
    course_release(job->run.course);
    input_track_destroy(&job->run.track);
}

static bool has_input(const InputTrack *track)
{
    for (size_t i = 0; i < track->count; i++)
        if (!run_input_equal(track->changes[i].input, (RunInput){0}))
            return true;
    return false;
}

/* A run in which the bot only waited, as for its controller to start, is not worth a file. */
static void close_run(RunRecorder *recorder, const Result *result)
{
    static const JobKind kind = {save, clear, .ordered = true};
    if (recorder->course && (result || has_input(&recorder->track))) {
        recorder->saved++;
        SaveJob *data = allocate(1, sizeof *data);
        *data = (SaveJob){*recorder, result != NULL, result ? result->hash : 0};
        Job *job = job_start(&kind, data);
        job_release(&job);
    } else {
        course_release(recorder->course);
        input_track_destroy(&recorder->track);
    }
    recorder->course = NULL;
    recorder->track = (InputTrack){0};
    recorder->ticks = 0;
    recorder->closed = true;
}

static void note_authors(RunRecorder *recorder, const Session *session)
{
    const SessionStatus *status = session_status(session);
    const int seats = level_seats(&recorder->course->level);
    for (int seat = 0; seat < seats; seat++) {
        const PlayerInfo who = seats > 1 ? status->teams.own.seats[seat].who
                                         : session_player_info(session, status->slot);
        Author *author = &recorder->authors[seat];
        if (who.name[0])
            text_copy(author->name, sizeof author->name, who.name);
        author->bot |= who.bot;
    }
}

void run_recorder_follow(RunRecorder *recorder, const Session *session)
{
    OwnRun run;
    if ((!recorder->recording->record && !recorder->recording->trace) ||
        !session_own_run(session, &run))
        return;
    const bool same = run.id.round == recorder->id.round && run.id.start == recorder->id.start;
    if (same && recorder->closed)
        return;
    if (!same || !recorder->course) {
        close_run(recorder, NULL);
        recorder->id = run.id;
        recorder->closed = false;
        recorder->course = course_retain(run.course);
        for (int seat = 0; seat < SEATS_MAX; seat++)
            recorder->authors[seat] = (Author){.date = time(NULL)};
    }
    note_authors(recorder, session);
    for (; recorder->ticks < run.ticks && recorder->ticks < REPLAY_TICKS_MAX; recorder->ticks++)
        input_track_set(&recorder->track, recorder->ticks,
                        input_track_at(run.inputs, recorder->ticks));
}

void run_recorder_finish(RunRecorder *recorder, const Result *result)
{
    if (recorder->course && result->start == recorder->id.start)
        close_run(recorder, result);
}

void run_recorder_stop(RunRecorder *recorder)
{
    close_run(recorder, NULL);
}
