/* How a player looks to others: their outfit and their emotes. The values are those on the wire. */
#pragma once

#include "protocol/codec/bitstream.h"

typedef enum {
    DYE_AUTOMATIC, /* amber in the wearer's own view, and by their slot in that of others */
    DYE_SKY,
    DYE_ROSE,
    DYE_LIME,
    DYE_LILAC,
    DYE_SNOW,
    DYE_LAGOON,
    DYE_CORAL,
    DYE_COBALT,
    DYE_AMBER,
    DYE_COUNT,
} Dye;

typedef enum {
    HAT_HARD,
    HAT_BEANIE,
    HAT_SAILOR,
    HAT_CONE,
    HAT_NONE,
    HAT_PROPELLER,
    HAT_TOP,
    HAT_VIKING,
    HAT_CROWN,
    HAT_COUNT,
} Hat;

typedef enum {
    WAKE_STREAK,
    WAKE_BUBBLES,
    WAKE_NONE,
    WAKE_HEARTS,
    WAKE_STARS,
    WAKE_RAINBOW,
    WAKE_COUNT,
} Wake;

/* All zero is the default. */
typedef struct {
    uint8_t dye;  /* a Dye: the body's colour */
    uint8_t hat;  /* a Hat */
    uint8_t wake; /* a Wake: the style of the trail */
} Outfit;

typedef enum { EMOTE_NONE, EMOTE_WAVE, EMOTE_CHEER, EMOTE_LAUGH, EMOTE_CRY, EMOTE_COUNT } Emote;

typedef struct {
    uint16_t slot; /* whose it is; the server fills it in */
    Emote emote;
} PlayerEmote;

/* Puts the default in place of each part that this release does not have. */
Outfit outfit_checked(Outfit outfit);
/* For those who cannot choose. It depends only on the name, and has nothing that takes medals. */
Outfit outfit_for_name(const char *name);

/* Protocol 1 has no outfits. What is read has been through outfit_checked. */
void serialize_outfit(BitStream *bits, Outfit *outfit);
/* An emote from a later release is read as EMOTE_NONE. */
void serialize_emote(BitStream *bits, PlayerEmote *emote);
