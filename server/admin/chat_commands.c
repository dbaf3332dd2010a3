#include "server/admin/chat_commands.h"

#include "protocol/admin_verbs.h"
#include "server/admin/listings.h"
#include "server/admin/player_commands.h"
#include "server/admin/result_text.h"
#include "server/clients/chat.h"
#include "server/clients/staff.h"

#include <string.h>

enum { ROWS_SHOWN = 20 };

/* Cuts the next word off `*rest`. One in double quotes may hold spaces. NULL at the end. */
static char *take_word(char **rest)
{
    char *word = *rest + strspn(*rest, " ");
    if (!*word)
        return NULL;
    char *end = *word == '"' ? strchr(word + 1, '"') : NULL;
    if (end)
        word++;
    else
        end = word + strcspn(word, " ");
    *rest = end + (*end != '\0');
    *end = '\0';
    return word;
}

static bool take_flag(const char *flag, char **rest, AdminFlags *flags, Error *error)
{
    const char **value = NULL;
    if (strcmp(flag, "--by-address") == 0)
        flags->by_address = true;
    else if (strcmp(flag, "--withhold-records") == 0)
        flags->withhold_records = true;
    else if (strcmp(flag, "--for") == 0)
        value = &flags->term;
    else if (strcmp(flag, "--room") == 0)
        value = &flags->room;
    else
        return error_set(error, "there is no option %s", flag);
    if (value)
        *value = take_word(rest);
    return !value || *value || error_set(error, "%s needs a value", flag);
}

/* As a shell's words, except that all after "--", or past the most words, is one operand. */
static bool split_line(char *line, StringList *words, AdminFlags *flags, Error *error)
{
    while (words->count < STRING_LIST_MAX - 1) {
        const bool quoted = line[strspn(line, " ")] == '"';
        const char *word = take_word(&line);
        if (!word || (!quoted && strcmp(word, "--") == 0))
            break;
        if (quoted || strncmp(word, "--", 2) != 0)
            words->items[words->count++] = word;
        else if (!take_flag(word, &line, flags, error))
            return false;
    }
    if (line[strspn(line, " ")])
        words->items[words->count++] = line + strspn(line, " ");
    return true;
}

static void refuse(Client *client, const Error *error)
{
    char text[sizeof error->text + 16];
    text_format(text, sizeof text, "Not done: %s.", error->text);
    chat_tell(client, text);
}

static ChatCommand *free_place(ChatCommands *commands)
{
    for (size_t i = 0; i < CHAT_COMMANDS_MAX; i++)
        if (!commands->running[i].command)
            return &commands->running[i];
    return NULL;
}

static bool start_admin(ChatCommands *commands, const AdminTarget *target, Client *client,
                        const StringList *words, const AdminFlags *flags, Error *error)
{
    const Member *member = client->view->member;
    AdminActor actor = {.key = member->keys.key,
                        .role = staff_role_of(target->server, member->keys.key)};
    text_copy(actor.name, sizeof actor.name, member->info.name);
    const AdminCommandDef *def = admin_command_find(target, words->items[0]);
    ChatCommand *place = free_place(commands);
    if (!def)
        return error_set(error, "there is no command /%s. /help lists yours", words->items[0]);
    if (!admin_command_check_role(def, actor.role, error))
        return false;
    if (!place)
        return error_set(error, "too many commands are under way: try again in a moment");
    json_t *request = admin_request_of(words, flags, error);
    if (!request)
        return false;
    if (admin_command_takes(def, "room") && !json_object_get(request, "room"))
        json_object_set_new(request, "room", json_string(member->room->name));
    const uint32_t id = client->id;
    *place = (ChatCommand){admin_command_start_as(target, &actor, request), client, id};
    return true;
}

static void run_line(ChatCommands *commands, const AdminTarget *target, Client *client, char *line)
{
    /* A phone's keyboard may give a capital. */
    for (char *letter = line; *letter && *letter != ' '; letter++)
        if (*letter >= 'A' && *letter <= 'Z')
            *letter = (char)(*letter - 'A' + 'a');
    StringList words = {.items = {take_word(&line)}, .count = 1};
    AdminFlags flags = {0};
    Error error;
    if (!split_line(line, &words, &flags, &error)) {
        refuse(client, &error);
        return;
    }
    char operand[CHAT_SIZE] = "";
    for (int i = 1; i < words.count; i++)
        text_append(operand, sizeof operand, " ", words.items[i]);
    if (!player_commands_run(target, client, words.items[0], operand) &&
        !start_admin(commands, target, client, &words, &flags, &error))
        refuse(client, &error);
}

static void tell_rows(Client *client, const json_t *rows, int64_t date)
{
    const size_t count = json_array_size(rows);
    char text[CHAT_SIZE];
    for (size_t i = 0; i < count && i < ROWS_SHOWN; i++) {
        text[0] = '\0';
        result_text_append_all(text, sizeof text, json_array_get(rows, i), date);
        chat_tell(client, text);
    }
    text_format(text, sizeof text, "And %zu more.", count - ROWS_SHOWN);
    if (count == 0 || count > ROWS_SHOWN)
        chat_tell(client, count == 0 ? "None." : text);
}

static void answer(Client *client, const AdminCommand *command)
{
    char members[2 * CHAT_SIZE] = "";
    char text[sizeof members + 16];
    if (!command->ok) {
        refuse(client, &command->error);
    } else if (json_is_array(command->result)) {
        tell_rows(client, command->result, command->server->date);
    } else {
        result_text_append_all(members, sizeof members, command->result, command->server->date);
        if (!members[0])
            text_copy(members, sizeof members, command->subject);
        text_format(text, sizeof text, "Done: %s%s%s.", command->def->name, *members ? " " : "",
                    members);
        chat_tell(client, command->def->only_reads ? members : text);
    }
}

static bool is_present(const Client *client, uint32_t id)
{
    return client->state == CLIENT_JOINED && client->id == id;
}

void chat_commands_update(ChatCommands *commands, const AdminTarget *target)
{
    Server *server = target->server;
    for (size_t i = 0; i < server->request_count; i++) {
        ClientRequest *request = &server->requests[i];
        if (!is_present(request->client, request->client_id))
            continue;
        if (request->line[0])
            run_line(commands, target, request->client, request->line);
        else
            listings_send(target, request->client, &request->listing);
    }
    server->request_count = 0;
    for (size_t i = 0; i < CHAT_COMMANDS_MAX; i++) {
        ChatCommand *running = &commands->running[i];
        if (!running->command || !admin_command_poll(running->command))
            continue;
        if (is_present(running->client, running->client_id))
            answer(running->client, running->command);
        admin_command_destroy(running->command);
        running->command = NULL;
    }
}

void chat_commands_stop(ChatCommands *commands)
{
    for (size_t i = 0; i < CHAT_COMMANDS_MAX; i++)
        admin_command_destroy(commands->running[i].command);
    *commands = (ChatCommands){0};
}
