/* Draws the class view: a heading, a page of tiles, and a foot with the keys or the latest chat. */
#pragma once

#include "client/app/hud/chat/chat.h"
#include "client/app/spectate/class_view.h"

/* Fills the window. With `covered` it is dimmed and declares no panels, to lie behind a menu or the
 * open chat. The view must be shown. In the layout space. */
void class_grid_draw(ClassView *view, const Frame *frame, const Chat *chat, bool covered);
