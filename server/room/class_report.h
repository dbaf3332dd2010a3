/* Sums up every crane in a room, for the class view. */
#pragma once

#include "protocol/codec/class_messages.h"
#include "server/room/room_state.h"

/* The room's course must be a crane's. A team has one crane. */
void class_report_make(ClassReport *report, const Room *room);
