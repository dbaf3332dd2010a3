#include "server/settings.h"

#include "protocol/codec/limits.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

const char *const mode_names[MODE_COUNT] = {"race", "practice", "crane"};

ServerSettings server_settings_default(void)
{
    return (ServerSettings){.bind = "0.0.0.0",
                            .port = DEFAULT_PORT,
                            .name = "Hawser",
                            .min_protocol = 1,
                            .max_clients = 256,
                            .max_per_address = 64,
                            .handshake_seconds = 8,
                            .message_rate = 120,
                            .backlog_kib = 256,
                            .chat_per_minute = 30,
                            .chat_burst = 5,
                            .chat_mute_seconds = 60};
}

char *server_settings_keep(ServerSettings *settings, const char *text)
{
    settings->texts = reserve(settings->texts, &settings->text_capacity, settings->text_count + 1,
                              sizeof(char *));
    const size_t size = strlen(text) + 1;
    return settings->texts[settings->text_count++] = memcpy(allocate(size, 1), text, size);
}

void server_settings_clear(ServerSettings *settings)
{
    for (size_t i = 0; i < settings->text_count; i++)
        free(settings->texts[i]);
    free(settings->texts);
    *settings = (ServerSettings){0};
}
