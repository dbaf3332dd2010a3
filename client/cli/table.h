/* Prints JSON as a text table. */
#pragma once

#include <jansson.h>

/* An array of objects is a table; an object is a line for each member. */
void table_print(json_t *value);
