#include "client/game/wardrobe.h"

static const Garment dyes[DYE_COUNT] = {
    [DYE_AUTOMATIC] = {"automatic", "Automatic"},
    [DYE_SKY] = {"sky", "Sky"},
    [DYE_ROSE] = {"rose", "Rose"},
    [DYE_LIME] = {"lime", "Lime"},
    [DYE_LILAC] = {"lilac", "Lilac"},
    [DYE_SNOW] = {"snow", "Snow"},
    [DYE_LAGOON] = {"lagoon", "Lagoon"},
    [DYE_CORAL] = {"coral", "Coral"},
    [DYE_COBALT] = {"cobalt", "Cobalt"},
    [DYE_AMBER] = {"amber", "Amber"},
};

static const Garment hats[HAT_COUNT] = {
    [HAT_HARD] = {"hard_hat", "Hard hat"},
    [HAT_BEANIE] = {"beanie", "Beanie"},
    [HAT_SAILOR] = {"sailor_cap", "Sailor's cap"},
    [HAT_CONE] = {"cone", "Traffic cone"},
    [HAT_NONE] = {"none", "No hat"},
    [HAT_PROPELLER] = {"propeller", "Propeller", MEDAL_BRONZE, 1},
    [HAT_TOP] = {"top_hat", "Top hat", MEDAL_SILVER, 3},
    [HAT_VIKING] = {"horns", "Horns", MEDAL_GOLD, 3},
    [HAT_CROWN] = {"crown", "Crown", MEDAL_GOLD, 10},
};

static const Garment wakes[WAKE_COUNT] = {
    [WAKE_STREAK] = {"streak", "Streak"},
    [WAKE_BUBBLES] = {"bubbles", "Bubbles"},
    [WAKE_NONE] = {"none", "No trail"},
    [WAKE_HEARTS] = {"hearts", "Hearts", MEDAL_BRONZE, 3},
    [WAKE_STARS] = {"stars", "Stars", MEDAL_SILVER, 6},
    [WAKE_RAINBOW] = {"rainbow", "Rainbow", MEDAL_ACE, 1},
};

_Static_assert(DYE_COUNT + 0 <= GARMENTS_MAX && HAT_COUNT + 0 <= GARMENTS_MAX &&
                   WAKE_COUNT + 0 <= GARMENTS_MAX,
               "every list fits");

const GarmentList wardrobe[PART_COUNT] = {
    [PART_DYE] = {"Colour", dyes, DYE_COUNT},
    [PART_HAT] = {"Hat", hats, HAT_COUNT},
    [PART_WAKE] = {"Trail", wakes, WAKE_COUNT},
};

void medal_tally_add(MedalTally *tally, const CourseInfo *infos, int count)
{
    for (int i = 0; i < count; i++)
        for (Medal won = medal_for(infos[i].best_ms, infos[i].par_ms); won > MEDAL_NONE; won--)
            tally->courses[won]++;
}

bool garment_is_unlocked(const Garment *garment, const MedalTally *tally)
{
    return tally->courses[garment->medal] >= garment->courses;
}

uint8_t *outfit_part(Outfit *outfit, OutfitPart part)
{
    return part == PART_DYE ? &outfit->dye : part == PART_HAT ? &outfit->hat : &outfit->wake;
}
