/* Results as CSV for a spreadsheet: a row for each, and a set of columns for each box. */
#pragma once

#include <jansson.h>
#include <stdio.h>

/* `results` is an array of what result_json gives. */
void results_csv_write(FILE *file, const json_t *results);
