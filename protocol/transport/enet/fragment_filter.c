#include "protocol/transport/enet/fragment_filter.h"

#include <enet/enet.h>
#include <stddef.h>

static size_t big_endian_16(const uint8_t *bytes)
{
    return (size_t)bytes[0] << 8 | bytes[1];
}

/* The bytes that follow a whole command. */
static size_t payload_size(uint8_t number, const uint8_t *command)
{
    switch (number) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return big_endian_16(command + offsetof(ENetProtocolSendReliable, dataLength));
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        return big_endian_16(command + offsetof(ENetProtocolSendUnreliable, dataLength));
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return big_endian_16(command + offsetof(ENetProtocolSendUnsequenced, dataLength));
    default:
        return 0;
    }
}

bool fragments_present(ByteSpan datagram)
{
    size_t at = offsetof(ENetProtocolHeader, sentTime);
    if (datagram.size >= at && big_endian_16(datagram.bytes) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME)
        at = sizeof(ENetProtocolHeader);
    while (at < datagram.size) {
        const uint8_t number = datagram.bytes[at] & ENET_PROTOCOL_COMMAND_MASK;
        if (number == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT ||
            number == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT)
            return true;
        const size_t size =
            number < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(number) : 0;
        if (size == 0 || size > datagram.size - at)
            return false; /* ENet stops here too */
        at += size + payload_size(number, datagram.bytes + at);
    }
    return false;
}
