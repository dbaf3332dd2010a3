/* Admin commands: checking a JSON request, running its steps, and making the reply. Requests come
 * from the admin socket, or straight from the program that the server runs in. */
#pragma once

#include "protocol/codec/role.h"
#include "server/server.h"
#include "shared/platform/job.h"

#include <jansson.h>

typedef struct AdminCommand AdminCommand;
/* Returning false, with the command's error set, ends the command. */
typedef bool AdminStep(AdminCommand *command);

/* One row of a table of commands. A row without a name ends the table. */
typedef struct {
    const char *name;
    AdminStep *begin;
    const char *needs;    /* the member that the request must have */
    const char *takes[4]; /* its optional members */
    StaffRole role;       /* the least that may give it in the game; STAFF_NONE: only the host */
    bool only_reads;      /* so it is not logged */
} AdminCommandDef;

/* What commands act on, and which ones there are. */
typedef struct {
    Server *server;
    const AdminCommandDef *tables[2]; /* the second may be NULL */
    void *context;                    /* for the commands of the second table */
    json_t *extra_status;             /* more members for "status"; may be NULL */
} AdminTarget;

/* Who gave a command. */
typedef struct {
    char name[NAME_SIZE]; /* "the host" for the admin socket, and for the server's own window */
    PublicKey key;        /* all zero for the host */
    StaffRole role;       /* STAFF_NONE for the host */
    bool is_host;         /* who may do everything */
} AdminActor;

struct AdminCommand {
    Server *server;
    void *context;        /* the target's */
    json_t *extra_status; /* the target's */
    AdminActor actor;
    json_t *request;
    json_t *result; /* NULL if there is nothing to tell */
    Error error;
    int64_t date;            /* when it was given */
    char subject[NAME_SIZE]; /* the name of the player whom it is about, for the log */
    json_t *scratch;         /* for what `state` borrows; released with the command */
    void *state; /* passed from step to step; from `allocate`, and freed with the command */

    /* A step sets these to go on later. `work` runs as a job, where it may use only the command and
     * the server's data folder. `then` follows on the tick thread. With no `work`, `then` runs at
     * the next poll, so a step that waits for something sets `then` to itself. */
    AdminStep *work, *then;

    const AdminCommandDef *def; /* NULL if the request names no known command */
    Job *job;
    bool ok;
};

/* Takes over `request`, and runs the first step. */
AdminCommand *admin_command_start(const AdminTarget *target, json_t *request);
/* The same for somebody in the game, who is refused unless their role allows it. */
AdminCommand *admin_command_start_as(const AdminTarget *target, const AdminActor *actor,
                                     json_t *request);
/* Runs the next step, if it is due. True once the command has ended: `ok`, `result` and `error`
 * then hold its outcome. It never waits. */
bool admin_command_poll(AdminCommand *command);
/* Logs the outcome, and who gave it. It waits for a job that is still running. Accepts NULL. */
void admin_command_destroy(AdminCommand *command);

/* NULL if the target has no such command. */
const AdminCommandDef *admin_command_find(const AdminTarget *target, const char *name);
bool admin_command_allows(const AdminCommandDef *def, StaffRole role);
/* The same, with the reason. */
bool admin_command_check_role(const AdminCommandDef *def, StaffRole role, Error *error);
bool admin_command_takes(const AdminCommandDef *def, const char *member);

/* A text member of the request, or "" if it is absent. */
const char *admin_command_text(const AdminCommand *command, const char *name);
