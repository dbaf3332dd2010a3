#include "protocol/codec/query.h"

#include <string.h>

/* To ENet, the first two bytes say "compressed, and from no peer", which it never sends. */
static const uint8_t tag[] = {0xff, 0xff, 'H', 'W', 'S', 'R'};

static bool serialize_header(BitStream *bits, uint8_t kind, uint32_t *nonce)
{
    bool matches = true;
    for (size_t i = 0; i < sizeof tag; i++)
        matches &= bits_word(bits, tag[i], 8) == tag[i];
    matches &= bits_word(bits, kind, 8) == kind;
    bits_u32(bits, nonce);
    return matches && !bits->failed;
}

void query_encode(Query query, uint8_t *out)
{
    memset(out, 0, query.size);
    BitStream bits = bits_writer(out, query.size);
    serialize_header(&bits, '?', &query.nonce);
    /* Protocol 1 had only padding here, so 0 stands for 1. */
    bits_word(&bits, query.version > 1 ? query.version : 0, 16);
    bits_finish(&bits);
}

bool query_decode(Query *query, ByteSpan datagram)
{
    *query = (Query){.size = datagram.size};
    BitStream bits = bits_reader(datagram.bytes, datagram.size);
    if (datagram.size < QUERY_SHORT || !serialize_header(&bits, '?', &query->nonce))
        return false;
    bits_u16(&bits, &query->version);
    if (query->version == 0)
        query->version = 1;
    return true;
}

static bool serialize_reply(BitStream *bits, QueryReply *reply)
{
    const bool matches = serialize_header(bits, '!', &reply->nonce);
    bits_u16(bits, &reply->version);
    bits_u32(bits, &reply->cookie);
    return matches && bits_finish(bits) > 0;
}

/* New fields go at the end. They take their space from the list of rooms. */
static void serialize_info(BitStream *bits, ServerInfo *info)
{
    bits_text(bits, info->name, sizeof info->name);
    bits_text(bits, info->release, sizeof info->release);
    bits_bool(bits, &info->password);
    bits_u16(bits, &info->clients);
    bits_u16(bits, &info->max_clients);
    serialize_room_list(bits, &info->rooms);
    if (bits->protocol.version < 2)
        return;
    info->rooms_omitted = (uint8_t)bits_up_to(bits, info->rooms_omitted, ROOM_LIST_MAX);
    bits_count(bits, &info->min_protocol);
}

/* Writes `all` with those of its rooms that fit in `budget` bytes and can be coded in `protocol`.
 * Returns the size, which exceeds the budget only if the other fields do. */
static size_t encode_info(const ServerInfo *all, Protocol protocol, size_t budget,
                          uint8_t out[SERVER_INFO_MAX])
{
    BitStream bits = bits_writer(out, SERVER_INFO_MAX);
    bits.protocol = protocol;
    ServerInfo info = *all;
    info.rooms.count = 0;
    BitStream trial = bits;
    serialize_info(&trial, &info);
    for (int i = 0; i < all->rooms.count; i++) {
        RoomEntry room = all->rooms.rooms[i];
        BitStream longer = trial;
        serialize_room_entry(&longer, &room);
        if (protocol.version >= room.min_protocol && !longer.failed &&
            longer.used + (longer.held + 7) / 8 <= budget) {
            trial = longer;
            info.rooms.rooms[info.rooms.count++] = room;
        }
    }
    info.rooms_omitted = (uint8_t)(all->rooms.count - info.rooms.count);
    serialize_info(&bits, &info);
    return bits_finish(&bits);
}

size_t query_reply_encode(Query query, uint32_t cookie, const ServerInfo *info,
                          uint8_t out[QUERY_LONG])
{
    const uint16_t version = query.version < PROTOCOL_VERSION ? query.version : PROTOCOL_VERSION;
    BitStream bits = bits_writer(out, QUERY_SHORT);
    serialize_reply(&bits, &(QueryReply){query.nonce, version, .cookie = cookie});
    const size_t space = query.size - QUERY_SHORT;
    if (space == 0)
        return QUERY_SHORT;
    const size_t budget = version >= 2 && space < SERVER_INFO_MAX ? space : SERVER_INFO_MAX;
    const size_t size =
        encode_info(info, (Protocol){.version = version}, budget, out + QUERY_SHORT);
    return QUERY_SHORT + (size <= space ? size : 0);
}

bool query_reply_decode(QueryReply *reply, ByteSpan datagram)
{
    if (datagram.size < QUERY_SHORT)
        return false;
    *reply = (QueryReply){.info = {datagram.bytes + QUERY_SHORT, datagram.size - QUERY_SHORT}};
    BitStream bits = bits_reader(datagram.bytes, QUERY_SHORT);
    return serialize_reply(&bits, reply);
}

bool server_info_decode(ServerInfo *info, const QueryReply *reply)
{
    *info = (ServerInfo){0};
    if (reply->version == 0 || reply->version > PROTOCOL_VERSION)
        return false;
    info->min_protocol = 1;
    BitStream bits = bits_reader(reply->info.bytes, reply->info.size);
    bits.protocol.version = reply->version;
    serialize_info(&bits, info);
    return !bits.failed; /* a later release may add fields */
}
