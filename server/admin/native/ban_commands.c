#include "server/admin/native/ban_commands.h"

#include "server/admin/lookup.h"
#include "server/admin/moderation_commands.h"
#include "server/admin/native/withheld_commands.h"
#include "server/clients/ban_files.h"
#include "server/clients/shared_bans.h"
#include "shared/base/memory.h"

#include <string.h>

/* Whether it is meant as an address or a range, so that a faulty one is not sought as a name. */
static bool is_address(const char *text)
{
    return address_parse_host(text, &(Address){0}) ||
           (strchr(text, '/') && strpbrk(text, ".:") &&
            !text[strspn(text, "0123456789abcdefABCDEF.:/")]);
}

static bool aim_at_address(AdminCommand *command, const char *target, Ban *ban)
{
    if (json_flag_in(command->request, "withhold_records"))
        return error_set(&command->error, "an address has no records: give a player or a key");
    return ban_target_parse(ban->target, target, &command->error);
}

static bool aim_at_person(AdminCommand *command, const char *target, Ban *ban, Person *person)
{
    if (!admin_find_person(command, target, person) || !admin_check_outranks(command, person->key))
        return false;
    text_copy(ban->name, sizeof ban->name, person->name);
    if (!json_flag_in(command->request, "by_address"))
        key_text(ban->target, person->key);
    else if (person->id != 0)
        ban_target_of_address(ban->target, person->address);
    else
        return error_set(&command->error, "a key has no address unless its player is here or has "
                                          "left lately: give the address");
    return true;
}

bool admin_ban(AdminCommand *command)
{
    Server *server = command->server;
    const char *target = admin_command_text(command, "target");
    const json_t *seconds = json_object_get(command->request, "seconds");
    Ban ban = {.expires = seconds ? server->date + json_integer_value(seconds) : 0};
    Person person = {0};
    if (!(is_address(target) ? aim_at_address(command, target, &ban)
                             : aim_at_person(command, target, &ban, &person)))
        return false;
    text_copy(ban.reason, sizeof ban.reason, admin_command_text(command, "reason"));
    text_copy(ban.by, sizeof ban.by, command->actor.name);
    shared_bans_put(server, &ban);
    command->result = ban_json(&ban);
    if (json_flag_in(command->request, "withhold_records"))
        admin_withhold_records_of(command, person.key);
    else
        command->then = admin_await_store;
    return true;
}

static bool erase_files(AdminCommand *command)
{
    return ban_files_erase(command->state, command->server->data, &command->error);
}

static bool lift_ban(AdminCommand *command)
{
    bans_drop(&command->server->bans, command->state);
    shared_bans_drop(command->server, command->state);
    command->then = admin_await_store;
    return true;
}

/* `typed` is a ban's target, or the name of the player whom it was aimed at. */
static const Ban *find_ban(const Server *server, const char *typed, Error *error)
{
    char target[KEY_TEXT_SIZE];
    const bool by_target = ban_target_parse(target, typed, error);
    const Bans *lists[] = {&server->shared_bans, &server->bans};
    const Ban *found = NULL;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const Ban *ban = lists[i]->by_target; ban; ban = ban->hh.next) {
            if (!*typed || !ban_holds(ban, server->date) ||
                strcmp(by_target ? ban->target : ban->name, by_target ? target : typed) != 0)
                continue;
            if (found && strcmp(found->target, ban->target) != 0) {
                error_set(error, "\"%s\" has more than one ban: give %s or %s", typed,
                          found->target, ban->target);
                return NULL;
            }
            found = ban;
        }
    if (!found)
        error_set(error, "\"%s\" is not banned: give a name, key or address from \"bans\"", typed);
    return found;
}

bool admin_unban(AdminCommand *command)
{
    const Server *server = command->server;
    const Ban *ban = find_ban(server, admin_command_text(command, "target"), &command->error);
    if (!ban)
        return false;
    text_copy(command->subject, sizeof command->subject, ban->name);
    command->state = allocate(1, KEY_TEXT_SIZE);
    text_copy(command->state, KEY_TEXT_SIZE, ban->target);
    command->work = bans_find(&server->bans, ban->target, server->date) ? erase_files : NULL;
    command->then = lift_ban;
    return true;
}

bool admin_bans(AdminCommand *command)
{
    const Server *server = command->server;
    command->result = json_array();
    for (const Ban *ban = server->bans.by_target; ban; ban = ban->hh.next)
        if (ban_holds(ban, server->date) &&
            !bans_find(&server->shared_bans, ban->target, server->date))
            json_array_append_new(command->result, ban_json(ban));
    for (const Ban *ban = server->shared_bans.by_target; ban; ban = ban->hh.next)
        if (ban_holds(ban, server->date))
            json_array_append_new(command->result, ban_json(ban));
    return true;
}
