/* The results that the site may show. As with who is in a room, those behind a password are for the
 * people inside. */
#pragma once

#include "server/http/page.h"
#include "shared/store/result_list.h"

/* As result_list_read, but it leaves out the private ones, and on a server with a password all. */
bool site_results_read(const WebPage *page, ResultQuery query, ResultList *list);

/* Reads a cup's number from the start of `text`. Returns what follows, or NULL if there is none. */
const char *site_results_parse_cup(const char *text, int64_t *cup);

/* Sends the replay with that digest. A digest cannot be guessed, so the replay of a private result
 * goes to whoever has been given its link. */
HttpReply site_results_download(const WebPage *page, ReplayDigest digest);
