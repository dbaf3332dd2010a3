/* The host's link, its QR code and the router's answer, above the rows of a menu. */
#pragma once

#include "client/app/ui/menu.h"
#include "client/host/local_server.h"

/* It is empty if there is nothing to say. `invitation` must last until the menu is drawn. */
MenuBanner invitation_banner(const LocalInvitation *invitation);
