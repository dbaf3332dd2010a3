/* An administrator's request, on its way to being answered. */
#pragma once

#include "server/server.h"

#include <jansson.h>

typedef struct AdminCommand AdminCommand;
/* False, with the order's error set, ends the order. */
typedef bool AdminStep(AdminCommand *admin_command);

struct AdminCommand {
    Server *server;
    json_t *request;
    json_t *result; /* NULL if there is nothing to tell */
    Error error;

    /* A step that needs the disk sets both. `work` runs on another thread, where it may read only
     * the order and the server's `data`; `then` follows on the tick thread. */
    AdminStep *work, *then;
    bool reloads; /* its outcome is that of a reload, which is yet to be asked for */
    Ban ban;
    Record record;
};

/* The first step. */
bool admin_command_begin(AdminCommand *admin_command, Server *server, const char *line,
                         size_t size);
/* Logs it, releases what it holds, and returns the reply. */
json_t *admin_command_end(AdminCommand *admin_command, bool well);

/* A member of the request, or "". Its type has been checked. */
const char *admin_command_text(const AdminCommand *admin_command, const char *name);

AdminStep admin_players, admin_kick, admin_ban, admin_unban, admin_bans;
AdminStep admin_mute, admin_unmute, admin_say, admin_next, admin_start, admin_bots, admin_reload;
AdminStep admin_open, admin_close, admin_records, admin_remove_record, admin_free_name;
