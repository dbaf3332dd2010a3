/* The site as JSON, under /api/v1. docs/site.md describes it. Fields may be added, never changed.
 */
#pragma once

#include "server/http/page.h"

HttpReply api_rooms(const WebPage *page);
HttpReply api_servers(const WebPage *page);
HttpReply api_boards(const WebPage *page);
HttpReply api_board(const WebPage *page);
HttpReply api_not_found(const WebPage *page);
