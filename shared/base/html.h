/* HTML escaping. */
#pragma once

#include <stdio.h>

/* Writes plain text so that it stays text in XML or HTML, between tags or in a quoted attribute. */
void html_write_text(FILE *file, const char *text);
/* Percent-encodes `text` as one value in a URL's query. The result is safe in an attribute. */
void html_write_query_value(FILE *file, const char *text);
