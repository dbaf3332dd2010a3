/* Message dispatch: one table says what the client does with each message from the server. */
#pragma once

#include "client/net/session_internal.h"

/* A message that is malformed, or has no handler, is counted as rejected. */
void session_handle_message(Session *session, const Message *message);
