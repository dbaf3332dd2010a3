/* The host's link, its QR code and the router's answer, above the rows of a menu. */
#pragma once

#include "client/app/ui/menu.h"
#include "client/host/local_server.h"

/* It is empty if there is nothing to say. `invitation` must last until the menu is drawn. */
MenuBanner invitation_banner(const LocalInvitation *invitation);

/* Only the QR code, which it must have, right and down from `at`. Returns the length of its side,
 * which is at most `room` unless that is under a pixel for each module. */
double invitation_draw_code(const Frame *frame, const LocalInvitation *invitation, Vec2 at,
                            double room);
