#include "protocol/codec/outfit.h"

/* The range on the wire leaves room for later kinds. */
enum { WIRE_KIND_MAX = 63 };

Outfit outfit_checked(Outfit outfit)
{
    return (Outfit){outfit.dye < DYE_COUNT ? outfit.dye : DYE_AUTOMATIC,
                    outfit.hat < HAT_COUNT ? outfit.hat : HAT_HARD,
                    outfit.wake < WAKE_COUNT ? outfit.wake : WAKE_STREAK};
}

Outfit outfit_for_name(const char *name)
{
    uint32_t hash = 0;
    for (; *name; name++)
        hash = (hash * 31 + (uint8_t)*name) % 65521;
    const uint32_t dyes = DYE_AMBER - DYE_SKY;
    return (Outfit){(uint8_t)(DYE_SKY + hash % dyes), (uint8_t)(hash % (HAT_NONE + 1)),
                    (uint8_t)(hash / dyes % (WAKE_BUBBLES + 1))};
}

void serialize_outfit(BitStream *bits, Outfit *outfit)
{
    if (bits->protocol.version < 2)
        return;
    outfit->dye = (uint8_t)bits_up_to(bits, outfit->dye, WIRE_KIND_MAX);
    outfit->hat = (uint8_t)bits_up_to(bits, outfit->hat, WIRE_KIND_MAX);
    outfit->wake = (uint8_t)bits_up_to(bits, outfit->wake, WIRE_KIND_MAX);
    if (!bits->out)
        *outfit = outfit_checked(*outfit);
}

void serialize_emote(BitStream *bits, PlayerEmote *emote)
{
    bits_slot(bits, &emote->slot);
    const uint32_t kind = bits_up_to(bits, emote->emote, WIRE_KIND_MAX);
    if (!bits->out)
        emote->emote = kind < EMOTE_COUNT ? (Emote)kind : EMOTE_NONE;
}
