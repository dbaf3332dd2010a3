/* UPnP's Internet Gateway Device, through miniupnpc. */
#pragma once

#include "server/sharing/router.h"

extern const RouterProtocol upnp_protocol;
