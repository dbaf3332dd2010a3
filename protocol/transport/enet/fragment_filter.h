/* A filter for ENet's fragments. Hawser never sends one, and ENet allocates memory for all the
 * parts that a fragment claims, beyond any limit of its own. So neither end lets ENet see one. */
#pragma once

#include "protocol/codec/bitstream.h"

/* Whether ENet would come to a fragment among the commands of this datagram. */
bool fragments_present(ByteSpan datagram);
