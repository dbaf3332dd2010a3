/* Admin commands as people type them, in a shell or in the chat, and the JSON requests that those
 * words stand for. */
#pragma once

#include "shared/base/options.h"

#include <jansson.h>

typedef struct {
    const char *name;
    const char *members[2]; /* what its operands become; the last takes all the words left */
    const char *operands, *help;
} AdminVerb;

/* A row without a name ends it. */
extern const AdminVerb admin_verbs[];

/* NULL if there is none. */
const AdminVerb *admin_verb_find(const char *name);

/* What may follow any verb. All zero is none. */
typedef struct {
    const char *term; /* as in "30m" */
    const char *room;
    bool by_address, withhold_records;
} AdminFlags;

/* `words` are a verb and its operands. NULL on failure. */
json_t *admin_request_of(const StringList *words, const AdminFlags *flags, Error *error);
