#include "client/game/wardrobe.h"

static const Garment dyes[DYE_COUNT] = {
    [DYE_AUTOMATIC] = {.name = "automatic", .title = "Automatic"},
    [DYE_SKY] = {.name = "sky", .title = "Sky"},
    [DYE_ROSE] = {.name = "rose", .title = "Rose"},
    [DYE_LIME] = {.name = "lime", .title = "Lime"},
    [DYE_LILAC] = {.name = "lilac", .title = "Lilac"},
    [DYE_SNOW] = {.name = "snow", .title = "Snow"},
    [DYE_LAGOON] = {.name = "lagoon", .title = "Lagoon"},
    [DYE_CORAL] = {.name = "coral", .title = "Coral"},
    [DYE_COBALT] = {.name = "cobalt", .title = "Cobalt"},
    [DYE_AMBER] = {.name = "amber", .title = "Amber"},
};

static const Garment hats[HAT_COUNT] = {
    [HAT_HARD] = {.name = "hard_hat", .title = "Hard hat"},
    [HAT_BEANIE] = {.name = "beanie", .title = "Beanie"},
    [HAT_SAILOR] = {.name = "sailor_cap", .title = "Sailor's cap"},
    [HAT_CONE] = {.name = "cone", .title = "Traffic cone"},
    [HAT_NONE] = {.name = "none", .title = "No hat"},
    [HAT_PROPELLER] = {"propeller", "Propeller", MEDAL_BRONZE, 1},
    [HAT_TOP] = {"top_hat", "Top hat", MEDAL_SILVER, 3},
    [HAT_VIKING] = {"horns", "Horns", MEDAL_GOLD, 3},
    [HAT_CROWN] = {"crown", "Crown", MEDAL_GOLD, 10},
};

static const Garment wakes[WAKE_COUNT] = {
    [WAKE_STREAK] = {.name = "streak", .title = "Streak"},
    [WAKE_BUBBLES] = {.name = "bubbles", .title = "Bubbles"},
    [WAKE_NONE] = {.name = "none", .title = "No trail"},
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
