/* /standings: a room's live standings on a clear background, to lay over a stream. */
#pragma once

#include "server/http/page.h"

HttpReply standings_page(const WebPage *page);
