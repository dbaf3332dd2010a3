/* The operating system's account of the user who runs the program. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DATE_TEXT_SIZE = 24 };

/* The login name as plain text, cut to fit. It is "" if there is none. */
void user_login_name(char *out, size_t size);
/* Fails if there is no home folder, or its path does not fit. */
bool user_home_folder(char *out, size_t size);
/* "YYYY-MM-DD" in the user's time zone. It is "" for a time of 0, or one out of range. Returns
 * `out`. */
const char *user_local_date(char out[DATE_TEXT_SIZE], int64_t unix_time);
