/* The wardrobe's menu rows and its mirror, shared by the wardrobe screen and the in-game menu. What
 * is locked can be tried on, but is not worn. */
#pragma once

#include "client/app/profile.h"
#include "client/app/ui/menu.h"
#include "client/game/wardrobe.h"

/* The id of these rows. */
enum { WARDROBE_ROWS = 200 };

/* All zero is closed. */
typedef struct {
    Profile *profile; /* NULL while it is closed */
    Outfit before;    /* what was worn when it opened */
    int tried[PART_COUNT];
    char titles[PART_COUNT][GARMENTS_MAX][32];
    const char *options[PART_COUNT][GARMENTS_MAX];
    OutfitPart focus;
    Job *times[COURSES_TEAM + 1]; /* for each group of courses, until it is in the tally */
    MedalTally tally;
} WardrobeRows;

void wardrobe_rows_open(WardrobeRows *rows, Profile *profile);
/* Puts on what has been chosen, in the profile's settings, and lists the rows. */
void wardrobe_rows_list(WardrobeRows *rows, Menu *menu);
/* Saves the outfit. It may be closed already. */
void wardrobe_rows_close(WardrobeRows *rows);
