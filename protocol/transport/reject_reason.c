#include "protocol/transport/reject_reason.h"

const char *reject_reason_name(RejectReason rejection)
{
    static const char *const names[REJECT_COUNT] = {
        [REJECT_NONE] = "none",
        [REJECT_OVERSIZED] = "oversized",
        [REJECT_MALFORMED] = "malformed",
        [REJECT_OUT_OF_TURN] = "out_of_turn",
        [REJECT_FORGED] = "forged",
        [REJECT_REPLAYED] = "replayed",
        [REJECT_JUNK] = "junk",
        [REJECT_COOKIE] = "cookie",
        [REJECT_CROWDED] = "crowded",
        [REJECT_PASSWORD] = "password",
        [REJECT_BANNED] = "banned",
        [REJECT_SLOW_HANDSHAKE] = "slow_handshake",
        [REJECT_RATE] = "rate",
        [REJECT_BACKLOG] = "backlog",
        [REJECT_FRAGMENT] = "fragment",
        [REJECT_UNENCODABLE] = "unencodable",
        [REJECT_UNKNOWN_TYPE] = "unknown_type",
    };
    return names[rejection];
}
