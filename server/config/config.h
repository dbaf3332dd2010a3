/* The configuration of hawser-server: the defaults, then a file, then the command line. */
#pragma once

#include "server/settings.h"

typedef struct {
    int argc;
    char **argv;      /* NULL if a program filled in the settings itself */
    const char *path; /* of the file; NULL: none */
    bool check, exit_with_stdin;
    bool pages; /* serve them even if no address is given */
    ServerSettings settings;
} Config;

/* Exits after --help and on bad usage. Clear the settings whether or not it succeeds. */
bool config_load(Config *config, int argc, char **argv, Error *error);
/* Reads the settings again from where `config` got them. They may borrow its texts. Clear them
 * whether or not it succeeds. */
bool config_reload(const Config *config, ServerSettings *settings, Error *error);
