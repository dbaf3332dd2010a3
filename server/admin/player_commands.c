#include "server/admin/player_commands.h"

#include "protocol/admin_verbs.h"
#include "server/admin/lookup.h"
#include "server/clients/chat.h"
#include "server/clients/kick_vote.h"
#include "server/clients/staff.h"

#include <string.h>

enum { LIST_SIZE = 3 * CHAT_SIZE };

typedef struct {
    const AdminTarget *target;
    Client *client;
    const char *operand;
    char answer[LIST_SIZE];
    Error error;
} Call;

typedef bool Handler(Call *call);

static Handler help, who, key, ignore, unignore, vote_kick, agree;

static const struct {
    const char *name;
    Handler *run;
    const char *operands, *help;
} commands[] = {
    {"help", help, " [COMMAND]", "what you can type here"},
    {"who", who, "", "who is in this room, with their ids"},
    {"ignore", ignore, " PLAYER", "mute somebody for yourself, while you stay"},
    {"unignore", unignore, " PLAYER", "hear them again"},
    {"votekick", vote_kick, " PLAYER", "vote to send somebody away for 10 minutes"},
    {"yes", agree, "", "join the latest vote to kick"},
    {"key", key, "", "your key, which a host needs to give you a role"},
};

static bool is_allowed(const Call *call, const char *name)
{
    const AdminCommandDef *def = admin_command_find(call->target, name);
    return def && admin_command_allows(
                      def, staff_role_of(call->target->server, call->client->join.player.key));
}

static bool explain(Call *call, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(commands[i].name, name) == 0) {
            text_format(call->answer, LIST_SIZE, "/%s%s: %s", name, commands[i].operands,
                        commands[i].help);
            return true;
        }
    const AdminVerb *verb = admin_verb_find(name);
    if (!verb || !is_allowed(call, name))
        return error_set(&call->error, "you have no command /%s", name);
    const AdminCommandDef *def = admin_command_find(call->target, name);
    text_format(call->answer, LIST_SIZE, "/%s%s%s%s%s%s%s: %s", name, *verb->operands ? " " : "",
                verb->operands, admin_command_takes(def, "seconds") ? " [--for 30m]" : "",
                admin_command_takes(def, "room") ? " [--room NAME]" : "",
                admin_command_takes(def, "by_address") ? " [--by-address]" : "",
                admin_command_takes(def, "withhold_records") ? " [--withhold-records]" : "",
                verb->help);
    return true;
}

static bool help(Call *call)
{
    if (*call->operand)
        return explain(call, call->operand + (*call->operand == '/'));
    char list[LIST_SIZE] = "";
    for (const AdminVerb *verb = admin_verbs; verb->name; verb++)
        if (is_allowed(call, verb->name))
            text_append(list, sizeof list, " /", verb->name);
    if (list[0]) {
        text_format(call->answer, LIST_SIZE, "With your role: /%s", list);
        chat_tell(call->client, call->answer);
    }
    list[0] = '\0';
    for (size_t i = 1; i < COUNT_OF(commands); i++) {
        char form[64];
        text_format(form, sizeof form, "/%s%s", commands[i].name, commands[i].operands);
        text_append(list, sizeof list, ", ", form);
    }
    text_format(call->answer, LIST_SIZE, "%s. /help COMMAND explains one.", list);
    return true;
}

static bool who(Call *call)
{
    const Server *server = call->target->server;
    uint32_t more = 0;
    char item[NAME_SIZE + 16];
    for (uint16_t i = 0; i < server->client_count; i++) {
        const Client *other = &server->clients[i];
        if (!other->view || other->view->member->room != call->client->view->member->room)
            continue;
        text_format(item, sizeof item, "%s (%u)", other->view->member->info.name, other->id);
        if (strlen(call->answer) + 2 * sizeof item < LIST_SIZE)
            text_append(call->answer, LIST_SIZE, ", ", item);
        else
            more++;
    }
    text_format(item, sizeof item, "and %u more", more);
    if (more > 0)
        text_append(call->answer, LIST_SIZE, " ", item);
    return true;
}

static bool key(Call *call)
{
    key_text(call->answer, call->client->join.player.key);
    return true;
}

static Client *find_other(Call *call)
{
    Client *other = lookup_client(call->target->server, call->operand, &call->error);
    if (!other)
        error_set(&call->error, "give one player's name, or an id from /who");
    return other;
}

static bool set_ignoring(Call *call, bool ignoring)
{
    const Client *other = find_other(call);
    if (!other)
        return false;
    if (other == call->client)
        return error_set(&call->error, "that is you");
    chat_set_ignoring(call->client, other->join.player.key, ignoring);
    text_format(call->answer, LIST_SIZE,
                ignoring ? "You no longer hear %s. Others still do." : "You hear %s again.",
                other->view->member->info.name);
    return true;
}

static bool ignore(Call *call)
{
    return set_ignoring(call, true);
}

static bool unignore(Call *call)
{
    return set_ignoring(call, false);
}

static bool vote_kick(Call *call)
{
    Client *other = find_other(call);
    return other && kick_vote_cast(call->target->server, call->client, other, &call->error);
}

static bool agree(Call *call)
{
    Client *other = kick_vote_latest(call->target->server, call->client);
    return other ? kick_vote_cast(call->target->server, call->client, other, &call->error)
                 : error_set(&call->error, "there is no vote to kick: start one with /votekick");
}

bool player_commands_run(const AdminTarget *target, Client *client, const char *name,
                         const char *operand)
{
    Call call = {target, client, .operand = operand};
    /* To somebody who cannot mute for everybody, "mute" means their own. */
    if (!is_allowed(&call, name) && (strcmp(name, "mute") == 0 || strcmp(name, "unmute") == 0))
        name = name[0] == 'm' ? "ignore" : "unignore";
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i].name, name) != 0)
            continue;
        if (!commands[i].run(&call))
            text_format(call.answer, LIST_SIZE, "Not done: %s.", call.error.text);
        chat_tell(client, call.answer);
        return true;
    }
    return false;
}
