#include "protocol/query.h"

#include "protocol/coding.h"

#include <string.h>

/* To ENet, the first two bytes say "compressed, and from no peer", which it never sends. */
static const uint8_t tag[] = {0xff, 0xff, 'H', 'W', 'S', 'R'};

static bool code_heading(Bits *bits, uint8_t kind, uint32_t *nonce)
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
    Bits bits = bits_writer(out, size);
    code_heading(&bits, '?', &nonce);
    bits_finish(&bits);
}

bool query_decode(uint32_t *nonce, Blob datagram)
{
    *nonce = 0;
    Bits bits = bits_reader(datagram.bytes, datagram.size);
    return datagram.size >= QUERY_SHORT && code_heading(&bits, '?', nonce);
}

static bool code_answer(Bits *bits, Answer *answer)
{
    const bool matches = code_heading(bits, '!', &answer->nonce);
    bits_u16(bits, &answer->version);
    bits_u32(bits, &answer->cookie);
    return matches && bits_finish(bits) > 0;
}

size_t answer_encode(Answer *answer, uint8_t out[QUERY_LONG])
{
    Bits bits = bits_writer(out, QUERY_SHORT);
    code_answer(&bits, answer);
    if (answer->notice.size > 0)
        memcpy(out + QUERY_SHORT, answer->notice.bytes, answer->notice.size);
    return QUERY_SHORT + answer->notice.size;
}

bool answer_decode(Answer *answer, Blob datagram)
{
    if (datagram.size < QUERY_SHORT)
        return false;
    *answer = (Answer){.notice = {datagram.bytes + QUERY_SHORT, datagram.size - QUERY_SHORT}};
    Bits bits = bits_reader(datagram.bytes, QUERY_SHORT);
    return code_answer(&bits, answer);
}

static void code_notice(Bits *bits, Notice *notice)
{
    bits_text(bits, notice->name, sizeof notice->name);
    bits_text(bits, notice->release, sizeof notice->release);
    bits_bool(bits, &notice->password);
    bits_u16(bits, &notice->clients);
    bits_u16(bits, &notice->max_clients);
    code_room_list(bits, &notice->rooms);
}

size_t notice_encode(Notice notice, uint8_t out[NOTICE_MAX])
{
    Bits bits = bits_writer(out, NOTICE_MAX);
    code_notice(&bits, &notice);
    return bits_finish(&bits);
}

bool notice_decode(Notice *notice, Blob bytes)
{
    *notice = (Notice){0};
    Bits bits = bits_reader(bytes.bytes, bytes.size);
    code_notice(&bits, notice);
    return !bits.failed; /* a later release may add fields */
}
