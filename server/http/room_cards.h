/* The rooms as HTML: the part of the front page that static/live.js keeps fresh. */
#pragma once

#include "server/http/page.h"

void room_cards_write(const WebPage *page);

/* Whether a visitor who pressed Play or Watch would get in, given any password. */
bool room_cards_can_join(const WebPage *page);
