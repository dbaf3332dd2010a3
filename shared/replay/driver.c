#include "shared/replay/driver.h"

#include <string.h>

const char *const driver_names[DRIVER_COUNT] = {"person", "bot", "script", "controller", "pilot"};

void driver_mark_pilot(char name[NAME_SIZE])
{
    static const char mark[] = " (pilot)";
    char kept[NAME_SIZE];
    text_copy(kept, sizeof kept - strlen(mark), name);
    text_format(name, NAME_SIZE, "%s%s", kept, mark);
}
