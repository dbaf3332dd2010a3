#pragma once

#include <stdbool.h>

/* Whether `text` looks like a slip for the lower-case `word`: its plural, or a letter or two off.
 * Short words get no such leeway, or "wall" would be taken for "ball". */
bool spelling_is_near(const char *text, const char *word);
