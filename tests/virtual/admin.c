#include "tests/virtual/admin.h"

#include "server/admin/native/native_commands.h"

#include <check.h>

void run_admin_command(World *world, const char *request)
{
    const AdminTarget target = native_commands_target(world->server, NULL);
    AdminCommand *command = admin_command_start(&target, json_loads(request, 0, NULL));
    while (!admin_command_poll(command)) {
        if (command->job)
            job_wait(command->job);
        else
            world_step(world);
    }
    ck_assert_msg(command->ok, "%s", command->error.text);
    admin_command_destroy(command);
}
