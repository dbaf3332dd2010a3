#include "client/app/screens/join_request.h"

#include <stdio.h>

static const char *keep_text(char *out, size_t size, const char *text)
{
    snprintf(out, size, "%s", text ? text : "");
    return text ? out : NULL;
}

void join_request_copy(OwnedJoinRequest *kept, const JoinRequest *join_request)
{
    kept->join_request = *join_request;
    SessionConfig *session = &kept->join_request.session;
    session->address = keep_text(kept->address, sizeof kept->address, session->address);
    session->room = keep_text(kept->room, sizeof kept->room, session->room);
    session->name = keep_text(kept->name, sizeof kept->name, session->name);
    session->course = NULL;
    kept->join_request.follow = keep_text(kept->follow, sizeof kept->follow, join_request->follow);
    kept->join_request.course = keep_text(kept->course, sizeof kept->course, join_request->course);
}
