/* The front page: what Hawser is, the rooms, and the top of each leaderboard. */
#pragma once

#include "server/http/page.h"

HttpReply front_page(const WebPage *page);
/* Only its rooms, which it fetches to stay fresh. They need no store. */
HttpReply front_page_rooms(const WebPage *page);
