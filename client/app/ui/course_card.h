/* A menu's card for a built-in course: its picture, difficulty and medal over a caption. */
#pragma once

#include "client/app/ui/menu.h"

/* Draws the part of the card in `box` that lies between the top and the bottom of `view`. A row
 * without a course gets a plain sky for a picture. */
void course_card_draw(const Frame *frame, const Row *row, Bounds box, Bounds view, bool focused);
