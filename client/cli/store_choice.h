/* The options by which a command is told which store to use. */
#pragma once

#include "shared/base/options.h"
#include "shared/store/store.h"

typedef struct {
    const char *data, *url; /* NULL unless given */
} StoreChoice;

Option store_choice_data(StoreChoice *choice);
Option store_choice_url(StoreChoice *choice);

/* Ends the program if both were given, or the URL is malformed. With neither, it opens the usual
 * data folder. */
RecordStore *store_choice_open(StoreChoice choice, const Usage *usage, StoreAccess access,
                               Error *error);
