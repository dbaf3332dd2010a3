/* A server that is up for others, while its host is in none of its rooms. */
#pragma once

#include "client/view/app.h"
#include "client/view/helm.h"
#include "shared/files/password.h"

/* Takes over `helm`. `trouble` is shown, unless it is empty. */
Screen *host_lobby_screen(Helm *helm, Password password, const Error *trouble);
