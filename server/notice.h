/* What the server says of itself to anyone who asks. */
#pragma once

#include "server/server.h"

Notice notice_of(const Server *server);
