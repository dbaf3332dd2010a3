/* Settings as the host gives them: the defaults, then a file, then the command line. */
#pragma once

#include "server/settings.h"

typedef struct {
    int argc;
    char **argv;
    const char *path; /* of the file; NULL: none */
    const char *password_file;
    bool check, exit_with_stdin;
    ServerSettings settings;
    char **texts; /* what the settings point to */
    size_t text_count, text_capacity;
} Config;

/* Exits after --help and on bad usage. Call config_clear whether or not it succeeds. */
bool config_load(Config *config, int argc, char **argv, Error *error);
void config_clear(Config *config);
