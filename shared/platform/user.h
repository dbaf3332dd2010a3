/* The operating system's account of the user who runs the program. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The login name as plain text, cut to fit. It is "" if there is none. */
void user_login_name(char *out, size_t size);
/* Fails if there is no home folder, or its path does not fit. */
bool user_home_folder(char *out, size_t size);
