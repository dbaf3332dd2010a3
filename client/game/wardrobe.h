/* The wardrobe: the names of the things that a player can wear, and the medals that they take. */
#pragma once

#include "client/game/course_info.h"
#include "client/game/medal.h"
#include "protocol/codec/outfit.h"

typedef enum { PART_DYE, PART_HAT, PART_WAKE, PART_COUNT } OutfitPart;

enum { GARMENTS_MAX = 16 };

typedef struct {
    const char *name;  /* in the settings */
    const char *title; /* in menus */
    Medal medal;       /* it takes this medal or a better one... */
    int courses;       /* ...on this many courses */
} Garment;

/* The choices for one part, in the order of its enum. */
typedef struct {
    const char *title;
    const Garment *garments;
    int count;
} GarmentList;

extern const GarmentList wardrobe[PART_COUNT];

/* For each medal, on how many courses the player has won it or a better one. */
typedef struct {
    int courses[MEDAL_ACE + 1];
} MedalTally;

void medal_tally_add(MedalTally *tally, const CourseInfo *infos, int count);
bool garment_is_unlocked(const Garment *garment, const MedalTally *tally);

uint8_t *outfit_part(Outfit *outfit, OutfitPart part);
