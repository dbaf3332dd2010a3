/* The site as JSON, under /api/v1. docs/site.md describes it. Fields may be added, never changed.
 */
#pragma once

#include "server/http/page.h"

HttpReply api_rooms(const WebPage *page);
HttpReply api_servers(const WebPage *page);
HttpReply api_boards(const WebPage *page);
HttpReply api_board(const WebPage *page);
HttpReply api_not_found(const WebPage *page);
/* Stored results, oldest first, and heats and finished cups in brief, newest first. */
HttpReply api_results(const WebPage *page);
HttpReply api_heats(const WebPage *page);
HttpReply api_cups(const WebPage *page);
/* One cup, with its standings. */
HttpReply api_cup(const WebPage *page);
