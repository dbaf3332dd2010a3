#include "server/settings.h"

#include "protocol/limits.h"

Settings settings_default(void)
{
    return (Settings){.bind = "0.0.0.0", .port = DEFAULT_PORT, .max_clients = 256};
}
