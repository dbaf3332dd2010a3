/* Commands from within the game: runs the lines of chat that start with "/", and answers the menu's
 * requests. The server only queues those, so whoever runs it calls this after its ticks. */
#pragma once

#include "server/admin/command.h"

enum { CHAT_COMMANDS_MAX = 16 };

typedef struct {
    AdminCommand *command; /* NULL while it is free */
    Client *client;        /* to answer, if it still has this id */
    uint32_t client_id;
} ChatCommand;

/* The admin commands under way. All zero is none. */
typedef struct {
    ChatCommand running[CHAT_COMMANDS_MAX];
} ChatCommands;

void chat_commands_update(ChatCommands *commands, const AdminTarget *target);
/* Waits for their jobs, and ends them. Call it before the server is destroyed. */
void chat_commands_stop(ChatCommands *commands);
