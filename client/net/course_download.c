#include "client/net/session_internal.h"

#include "protocol/codec/hints_codec.h"

static void fetch(Session *session, DownloadKind kind)
{
    Message message =
        download_begin(&session->downloads[kind], (DownloadId){kind, session->status.round.hash});
    session_send(session, &message);
}

static void hold(Session *session, Course *course)
{
    session->course = course;
    if (!session->params.join.bot && course != session->given && !session->narrow_path)
        fetch(session, DOWNLOAD_HINTS);

    session_send(session,
                 &(Message){MESSAGE_COURSE_LOADED, .round_number = session->status.round.number});
}

void course_download_find(Session *session)
{
    const Round *round = &session->status.round;
    Download *download = &session->downloads[DOWNLOAD_COURSE];
    Course *course =
        session->given && course_hash_equal(session->given->hash, round->hash)
            ? course_retain(session->given)
            : course_cache_find(session->course_cache, round->hash, round->course, round->title);
    course_release(session->course);
    session->course = NULL;
    if (course) {
        download_cancel(download);
        hold(session, course);
    } else if (!download->active || !course_hash_equal(download->id.course, round->hash)) {
        fetch(session, DOWNLOAD_COURSE);
    }
}

static void receive_course(Session *session, Bytes bytes)
{
    const Round *round = &session->status.round;
    if (bytes.size == 0) { /* the room had moved on when it was asked */
        course_download_find(session);
        return;
    }
    Error error;
    Course *course = course_cache_add(session->course_cache, round->hash, round->course,
                                      round->title, bytes, &error);
    if (course) {
        hold(session, course);
        return;
    }
    error_within(&error, "the server's course \"%s\"", round->course);
    session_fail(session, &error);
}

void course_download_receive(Session *session, DownloadId id, Bytes bytes)
{
    if (id.kind == DOWNLOAD_COURSE)
        receive_course(session, bytes);
    else if (session->course && course_hash_equal(session->course->hash, id.course))
        hints_decode(&session->course->hints, (ByteSpan){bytes.data, bytes.size});
}
