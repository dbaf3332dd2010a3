#include "client/app/screens/join_request.h"

#include <stdio.h>

static const char *copy_text(char *out, size_t size, const char *text)
{
    snprintf(out, size, "%s", text ? text : "");
    return text ? out : NULL;
}

void join_request_copy(OwnedJoinRequest *copy, const JoinRequest *join_request)
{
    copy->join_request = *join_request;
    SessionConfig *session = &copy->join_request.session;
    session->address = copy_text(copy->address, sizeof copy->address, session->address);
    session->room = copy_text(copy->room, sizeof copy->room, session->room);
    session->name = copy_text(copy->name, sizeof copy->name, session->name);
    session->team = copy_text(copy->team, sizeof copy->team, session->team);
    session->course = NULL;
    copy->join_request.follow = copy_text(copy->follow, sizeof copy->follow, join_request->follow);
    copy->join_request.course = copy_text(copy->course, sizeof copy->course, join_request->course);
}
