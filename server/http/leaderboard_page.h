/* The leaderboards, as HTML. */
#pragma once

#include "server/http/page.h"

/* One course's boards, or the records on them that match a search. */
HttpReply leaderboard_page(const WebPage *page);
/* The records on all courses that match a search. */
HttpReply leaderboard_search_page(const WebPage *page);

/* The front page's section, with the top of each course. Returns the HTTP status: with 503 the
 * section says that the records cannot be read, and with 404 there is no such page of courses. */
unsigned leaderboard_write_cards(const WebPage *page);
/* The boards of the course of the day, and of the days before it. */
HttpReply leaderboard_daily_page(const WebPage *page);
