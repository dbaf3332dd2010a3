/* The top left corner of a room's screen: its course and heat. In the layout space. */
#pragma once

#include "client/app/gfx/frame.h"
#include "protocol/codec/room_messages.h"

enum { TITLE_HEIGHT = 92 };

/* As in "race · heat 2 of 4". */
void room_title_describe(char *out, size_t size, const Frame *frame, const Round *round);
/* Also draws the course's credits. Unless the layout is compact, the panel that it returns has a
 * line left for reminders of keys. */
Bounds room_title_draw(const Frame *frame, const Course *course, const char *detail);
