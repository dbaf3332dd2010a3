#include "client/view/screens/visit.h"

#include <stdio.h>

static const char *keep_text(char *out, size_t size, const char *text)
{
    snprintf(out, size, "%s", text ? text : "");
    return text ? out : NULL;
}

void visit_keep(KeptVisit *kept, const Visit *visit)
{
    kept->visit = *visit;
    SessionConfig *session = &kept->visit.session;
    session->address = keep_text(kept->address, sizeof kept->address, session->address);
    session->room = keep_text(kept->room, sizeof kept->room, session->room);
    session->name = keep_text(kept->name, sizeof kept->name, session->name);
    session->course = NULL;
    kept->visit.follow = keep_text(kept->follow, sizeof kept->follow, visit->follow);
    kept->visit.course = keep_text(kept->course, sizeof kept->course, visit->course);
}
