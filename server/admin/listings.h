/* Answers a client's request for the rows of its menu, as far as its role allows. */
#pragma once

#include "server/admin/command.h"

void listings_send(const AdminTarget *target, Client *client, const ListingRequest *request);
