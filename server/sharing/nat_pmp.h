/* NAT-PMP (RFC 6886), through libnatpmp. It asks the default gateway. */
#pragma once

#include "server/sharing/router.h"

extern const RouterProtocol nat_pmp_protocol;
