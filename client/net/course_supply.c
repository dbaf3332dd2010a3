#include "client/net/session_state.h"

#include "protocol/hint_parcel.h"

static void fetch(Session *session, ParcelKind kind)
{
    Message message =
        download_begin(&session->downloads[kind], (ParcelId){kind, session->status.round.hash});
    session_send(session, &message);
}

static void hold(Session *session, Course *course)
{
    session->course = course;
    if (!session->destination.join.bot && course != session->given && !session->narrow_path)
        fetch(session, PARCEL_HINTS);

    session_send(session,
                 &(Message){MESSAGE_HOLDING, .round_number = session->status.round.number});
}

void course_supply_find(Session *session)
{
    const Round *round = &session->status.round;
    Download *download = &session->downloads[PARCEL_COURSE];
    Course *course = session->given && course_hash_equal(session->given->hash, round->hash)
                         ? course_retain(session->given)
                         : shelf_find(session->shelf, round->hash, round->course, round->title);
    course_destroy(session->course);
    session->course = NULL;
    if (course) {
        download_cancel(download);
        hold(session, course);
    } else if (!download->active || !course_hash_equal(download->id.course, round->hash)) {
        fetch(session, PARCEL_COURSE);
    }
}

static void receive_course(Session *session, Bytes bytes)
{
    const Round *round = &session->status.round;
    if (bytes.size == 0) { /* the room had moved on when it was asked */
        course_supply_find(session);
        return;
    }
    Error error;
    Course *course =
        shelf_add(session->shelf, round->hash, round->course, round->title, bytes, &error);
    if (course) {
        hold(session, course);
        return;
    }
    error_within(&error, "the server's course \"%s\"", round->course);
    session_fail(session, &error);
}

void course_supply_receive(Session *session, ParcelId id, Bytes bytes)
{
    if (id.kind == PARCEL_COURSE)
        receive_course(session, bytes);
    else if (session->course && course_hash_equal(session->course->hash, id.course))
        hint_parcel_read(&session->course->hints, (Blob){bytes.data, bytes.size});
}
