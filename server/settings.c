#include "server/settings.h"

#include "protocol/codec/limits.h"

const char *const mode_names[MODE_COUNT] = {"race", "practice", "crane"};

ServerSettings server_settings_default(void)
{
    return (ServerSettings){.bind = "0.0.0.0",
                            .port = DEFAULT_PORT,
                            .name = "Hawser",
                            .max_clients = 256,
                            .max_per_address = 64,
                            .handshake_seconds = 8,
                            .message_rate = 120,
                            .backlog_kib = 256,
                            .chat_per_minute = 30,
                            .chat_burst = 5,
                            .chat_mute_seconds = 60};
}
