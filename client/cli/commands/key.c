#include "client/cli/commands/commands.h"
#include "shared/base/options.h"
#include "shared/crypto/identity.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool print_key(Error *error)
{
    Bytes file;
    if (!identity_export(&file, error))
        return false;
    fwrite(file.data, 1, file.size, stdout);
    free(file.data);
    return true;
}

static bool print_public_key(Error *error)
{
    Identity identity;
    char text[KEY_TEXT_SIZE];
    if (!identity_of_user(&identity, error))
        return false;
    puts(key_text(text, identity.key));
    return true;
}

int command_key(int argc, char **argv)
{
    const char *summary =
        "Carries your secret key, and so your records, to or from a browser or another machine.\n"
        "Export writes it to a new FILE. Import makes the one in FILE yours, and keeps the key\n"
        "that it replaces in your data folder. A FILE of - is standard output or input.\n"
        "Show prints your public key, which is no secret, as for a tournament's entry list.";
    const Usage usage = {PROGRAM " key", "export FILE|import FILE|show", summary, 1, 2, NULL};
    const StringList operands = options_parse(&usage, argc, argv);
    const bool shows = strcmp(operands.items[0], "show") == 0;
    if (operands.count != (shows ? 1 : 2))
        options_refuse(&usage, "expected export FILE, import FILE or show");
    const char *path = operands.items[1];
    Error error;
    bool done = false;
    if (shows)
        done = print_public_key(&error);
    else if (strcmp(operands.items[0], "import") == 0)
        done = identity_import_file(path, &error);
    else if (strcmp(operands.items[0], "export") == 0)
        done = strcmp(path, "-") == 0 ? print_key(&error) : identity_export_file(path, &error);
    else
        options_refuse(&usage, "say export or import, not \"%s\"", operands.items[0]);
    return done ? EXIT_SUCCESS : error_report(PROGRAM, &error);
}
