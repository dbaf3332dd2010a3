#include "protocol/codec/query.h"

#include <string.h>

/* To ENet, the first two bytes say "compressed, and from no peer", which it never sends. */
static const uint8_t tag[] = {0xff, 0xff, 'H', 'W', 'S', 'R'};

static bool serialize_heading(BitStream *bits, uint8_t kind, uint32_t *nonce)
{
    bool matches = true;
    for (size_t i = 0; i < sizeof tag; i++)
        matches &= bits_word(bits, tag[i], 8) == tag[i];
    matches &= bits_word(bits, kind, 8) == kind;
    bits_u32(bits, nonce);
    return matches && !bits->failed;
}

void query_encode(uint32_t nonce, uint8_t *out, size_t size)
{
    memset(out, 0, size);
    BitStream bits = bits_writer(out, size);
    serialize_heading(&bits, '?', &nonce);
    bits_finish(&bits);
}

bool query_decode(uint32_t *nonce, ByteSpan datagram)
{
    *nonce = 0;
    BitStream bits = bits_reader(datagram.bytes, datagram.size);
    return datagram.size >= QUERY_SHORT && serialize_heading(&bits, '?', nonce);
}

static bool serialize_answer(BitStream *bits, QueryReply *answer)
{
    const bool matches = serialize_heading(bits, '!', &answer->nonce);
    bits_u16(bits, &answer->version);
    bits_u32(bits, &answer->cookie);
    return matches && bits_finish(bits) > 0;
}

size_t query_reply_encode(QueryReply *answer, uint8_t out[QUERY_LONG])
{
    BitStream bits = bits_writer(out, QUERY_SHORT);
    serialize_answer(&bits, answer);
    if (answer->info.size > 0)
        memcpy(out + QUERY_SHORT, answer->info.bytes, answer->info.size);
    return QUERY_SHORT + answer->info.size;
}

bool query_reply_decode(QueryReply *answer, ByteSpan datagram)
{
    if (datagram.size < QUERY_SHORT)
        return false;
    *answer = (QueryReply){.info = {datagram.bytes + QUERY_SHORT, datagram.size - QUERY_SHORT}};
    BitStream bits = bits_reader(datagram.bytes, QUERY_SHORT);
    return serialize_answer(&bits, answer);
}

static void serialize_notice(BitStream *bits, ServerInfo *info)
{
    bits_text(bits, info->name, sizeof info->name);
    bits_text(bits, info->release, sizeof info->release);
    bits_bool(bits, &info->password);
    bits_u16(bits, &info->clients);
    bits_u16(bits, &info->max_clients);
    serialize_room_list(bits, &info->rooms);
}

size_t server_info_encode(ServerInfo info, uint8_t out[SERVER_INFO_MAX])
{
    BitStream bits = bits_writer(out, SERVER_INFO_MAX);
    serialize_notice(&bits, &info);
    return bits_finish(&bits);
}

bool server_info_decode(ServerInfo *info, ByteSpan bytes)
{
    *info = (ServerInfo){0};
    BitStream bits = bits_reader(bytes.bytes, bytes.size);
    serialize_notice(&bits, info);
    return !bits.failed; /* a later release may add fields */
}
