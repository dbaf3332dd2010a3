/* HTML escaping, and the style sheet of generated pages. */
#pragma once

#include <stdio.h>

/* The CSS that all of Hawser's pages start from. */
extern const char html_page_style[];

/* Writes plain text so that it stays text in XML or HTML, between tags or in a quoted attribute. */
void html_write_text(FILE *file, const char *text);
