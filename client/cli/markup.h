#pragma once

#include <stdio.h>

/* Writes plain text so that it stays text in XML or HTML, between tags or in a quoted attribute. */
void markup_write_text(FILE *file, const char *text);
