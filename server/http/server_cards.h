/* The servers that share this one's store, as the site shows them. */
#pragma once

#include "server/http/page.h"

/* The live ones, this one included. While the store cannot be read, that is the only one. Release
 * with server_list_clear. */
ServerList server_cards_list(const WebPage *page);
/* A section of the front page. A server that is alone has none. */
void server_cards_write(const WebPage *page);
