#include "client/cli/commands/commands.h"
#include "client/cli/table.h"
#include "client/host/admin_client.h"
#include "protocol/admin_verbs.h"
#include "shared/base/text.h"
#include "shared/platform/clock.h"
#include "shared/platform/signals.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { PATIENCE_SECONDS = 30 };

static void describe_verbs(char *out, size_t size)
{
    text_copy(out, size, "Runs a command on a server of yours on this machine.");
    for (const AdminVerb *verb = admin_verbs; verb->name; verb++) {
        char form[64];
        text_format(form, sizeof form, "%s %s", verb->name, verb->operands);
        const size_t used = strlen(out);
        snprintf(out + used, size - used, "%s\n  %-30s %s", verb == admin_verbs ? "\n" : "", form,
                 verb->help);
    }
}

static int conclude(AdminClient *call, bool as_json)
{
    Error error;
    for (const double until = clock_seconds() + PATIENCE_SECONDS; !admin_client_poll(call);
         uv_sleep(2))
        if (clock_seconds() > until) {
            error_set(&error, "the server has not answered in %d seconds", PATIENCE_SECONDS);
            return error_report(PROGRAM, &error);
        }
    json_t *result = admin_client_result(call, &error);
    if (!result)
        return error_report(PROGRAM, &error);
    if (as_json) {
        json_dumpf(result, stdout, JSON_ENCODE_ANY);
        putchar('\n');
    } else {
        table_print(result);
    }
    return EXIT_SUCCESS;
}

int command_admin(int argc, char **argv)
{
    const char *data = NULL;
    AdminFlags flags = {0};
    uint32_t port = 0;
    bool as_json = false;
    const Option options[] = {
        {"data", "DIR", "the server's folder (default: ~/.local/share/hawser/server)",
         .text = &data},
        {"port", "N", "which server, if several share the folder", .whole = &port, .min = 1,
         .max = UINT16_MAX},
        {"for", "TIME", "30m, 12h, 7d: of a ban (default: for ever) or a mute (1h)",
         .text = &flags.term},
        {"room", "NAME", "the room that a command is for (default: the first)",
         .text = &flags.room},
        {"by-address", NULL, "ban the player's address, not their key", .flag = &flags.by_address},
        {"withhold-records", NULL, "with a ban, take their records off the boards",
         .flag = &flags.withhold_records},
        {"json", NULL, "print the result as JSON", .flag = &as_json},
        {0},
    };
    char summary[4096];
    describe_verbs(summary, sizeof summary);
    const Usage usage = {PROGRAM " admin", "COMMAND", summary, 1, STRING_LIST_MAX, options};
    const StringList words = options_parse(&usage, argc, argv);
    Error error;
    char usual[PATH_SIZE];
    if (!data && !fs_user_path(usual, FOLDER_DATA, "server", &error))
        return error_report(PROGRAM, &error);

    json_t *request = admin_request_of(&words, &flags, &error);
    if (!request)
        options_refuse(&usage, "%s", error.text);
    signals_ignore_broken_pipe();
    AdminClient *call = admin_client_create(data ? data : usual, (uint16_t)port, request);
    const int status = conclude(call, as_json);
    admin_client_destroy(call);
    return status;
}
