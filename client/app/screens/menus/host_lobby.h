/* The screen of a hosted server while its host is in none of its rooms. */
#pragma once

#include "client/app/app.h"
#include "client/app/ui/host_panel.h"
#include "shared/crypto/password.h"

/* Takes over `host_panel`. `error` is shown, unless it is empty. */
Screen *host_lobby_screen(HostPanel *host_panel, Password password, const Error *error);
