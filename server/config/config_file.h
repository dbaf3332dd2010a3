/* The sections and keys of a configuration file. */
#pragma once

#include "server/config/config.h"

/* Reads the file at `config->path` over what `config` holds. */
bool config_file_read(Config *config, Error *error);
/* Prints every key outside the rooms with its value, on stdout. */
void config_file_print(Config *config);
/* A room's courses: the names of built-ins, or paths. */
void config_file_print_rotation(const char *const *courses, size_t count);
