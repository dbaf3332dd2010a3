#include "server/admin/native/native_commands.h"

#include "server/admin/core_commands.h"
#include "server/admin/native/ban_commands.h"
#include "server/admin/native/listen_commands.h"
#include "server/admin/native/record_commands.h"
#include "server/admin/native/review_commands.h"
#include "server/admin/native/withheld_commands.h"
#include "server/clients/drain.h"
#include "shared/base/memory.h"

static bool await_reload(AdminCommand *command)
{
    const ReloadOutcome *outcome = reloader_outcome(command->context, *(uint64_t *)command->state);
    if (!outcome)
        command->then = await_reload;
    else if (outcome->ok)
        command->result = json_pack("{ss}", "outcome", outcome->text);
    else
        return error_set(&command->error, "%s", outcome->text);
    return true;
}

static bool admin_reload(AdminCommand *command)
{
    uint64_t *ticket = command->state = allocate(1, sizeof *ticket);
    *ticket = reloader_request(command->context);
    command->then = await_reload;
    return true;
}

static bool admin_drain(AdminCommand *command)
{
    drain_begin(command->server, "an admin asked");
    command->result = json_pack("{sI}", "clients", (json_int_t)command->server->joined);
    return true;
}

static const AdminCommandDef native_commands[] = {
    {"ban", admin_ban, .needs = "target",
     .takes = {"reason", "seconds", "by_address", "withhold_records"}, .role = STAFF_MODERATOR},
    {"bans", admin_bans, .only_reads = true, .role = STAFF_MODERATOR},
    {"unban", admin_unban, .needs = "target", .role = STAFF_MODERATOR},
    {"records", admin_records, .takes = {"course"}, .only_reads = true, .role = STAFF_MODERATOR},
    {"remove-record", admin_remove_record, .needs = "id", .role = STAFF_ADMIN},
    {"withheld", admin_withheld, .only_reads = true, .role = STAFF_MODERATOR},
    {"withhold-record", admin_withhold_record, .needs = "id", .takes = {"reason"},
     .role = STAFF_MODERATOR},
    {"restore-record", admin_restore_record, .needs = "record", .role = STAFF_MODERATOR},
    {"withhold-records", admin_withhold_records, .needs = "player", .takes = {"reason"},
     .role = STAFF_MODERATOR},
    {"restore-records", admin_restore_records, .needs = "player", .role = STAFF_MODERATOR},
    {"free-name", admin_free_name, .needs = "name", .role = STAFF_MODERATOR},
    {"held", admin_held, .only_reads = true, .role = STAFF_MODERATOR},
    {"review", admin_review, .needs = "record", .role = STAFF_MODERATOR},
    {"approve", admin_restore_record, .needs = "record", .role = STAFF_MODERATOR},
    {"reject", admin_reject, .needs = "record", .role = STAFF_MODERATOR},
    {"open", admin_open, .only_reads = false},
    {"close", admin_close, .only_reads = false},
    {"drain", admin_drain, .only_reads = false},
    {"reload", admin_reload, .role = STAFF_ADMIN},
    {0},
};

AdminTarget native_commands_target(Server *server, Reloader *reloader)
{
    return (AdminTarget){server, {core_commands, native_commands}, .context = reloader};
}
