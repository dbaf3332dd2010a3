#include "server/config/config_file.h"
#include "server/http/websocket_policy.h"
#include "shared/base/memory.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static Address host(const char *text)
{
    Address address;
    ck_assert(address_parse_host(text, &address));
    return address;
}

static WebSocketPolicy policy_from(const char *ini)
{
    ServerSettings settings = server_settings_default();
    Error error;
    ck_assert_msg(config_file_read(scratch_write("server.ini", ini), &settings, &error), "%s",
                  error.text);
    const WebSocketPolicy policy = websocket_policy_of(&settings, host(settings.bind));
    server_settings_clear(&settings);
    return policy;
}

static bool admits(const WebSocketPolicy *policy, Visitor visitor)
{
    return !websocket_policy_refusal(policy, &visitor, &(Address){0});
}

START_TEST(by_default_it_admits_just_those_who_could_reach_the_udp_port)
{
    const Address self = host("127.0.0.1"), lan = host("10.0.0.1"), wan = host("192.0.2.1");
    const Address neighbour = host("10.0.0.2"), stranger = host("198.51.100.7");
    const struct {
        Visitor visitor;
        bool by_loopback, by_lan;
    } cases[] = {
        {{self, self, .host = "127.0.0.1:80"}, true, true},
        {{host("::1"), host("::1"), "[::1]", .origin = "http://[::1]"}, true, true},
        {{self, self, "LocalHost:80", .origin = "http://localhost:3000"}, true, true},
        {{neighbour, lan, "10.0.0.1:80", .origin = "http://10.0.0.1:80"}, false, true},
        {{stranger, wan, .host = "127.0.0.1"}, false, false},
        {{self, self, "127.0.0.1", .relayed = true}, false, false}, /* a proxy */
        {{neighbour, lan, "10.0.0.1", .relayed = true}, false, false},
        {{self, self, .host = "pier.example:80"}, false, false}, /* a tunnel */
        {{self, self, .host = "localhost.pier.example"}, false, false},
        {{self, self, .host = NULL}, false, false},
        {{self, self, "127.0.0.1", .origin = "https://pier.example"}, false, false},
        {{self, self, "127.0.0.1", .origin = "null"}, false, false},
    };
    const WebSocketPolicy on_loopback = policy_from("[server]\nbind = 127.0.0.1\n");
    const WebSocketPolicy on_lan = policy_from("[server]\nbind = 10.0.0.1\n");
    const WebSocketPolicy on_all = policy_from("[server]\n");
    const WebSocketPolicy opened = policy_from("[server]\nbind = 127.0.0.1\nwebsocket = open\n");
    const WebSocketPolicy off = policy_from("[server]\nwebsocket = Off\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Visitor visitor = cases[i].visitor;
        ck_assert_msg(admits(&on_loopback, visitor) == cases[i].by_loopback, "%zu", i);
        ck_assert_msg(admits(&on_lan, visitor) == cases[i].by_lan, "%zu", i);
        ck_assert(admits(&on_all, visitor) && admits(&opened, visitor) && !admits(&off, visitor));
    }
}
END_TEST

START_TEST(only_what_a_trusted_proxy_appended_is_believed)
{
    const WebSocketPolicy policy =
        policy_from("[server]\ntrusted-proxy = 127.0.0.1, 172.16.0.0/12\ntrusted-proxy = ::1\n");
    const struct {
        const char *peer, *forwarded_for, *player; /* NULL: refused */
    } cases[] = {
        {"192.0.2.1", "198.51.100.7", "192.0.2.1"},
        {"172.32.0.1", "nonsense", "172.32.0.1"},
        {"127.0.0.1", NULL, "127.0.0.1"},
        {"127.0.0.1", "198.51.100.7", "198.51.100.7"},
        {"::1", "nonsense, 192.0.2.9 ,\t198.51.100.7 ", "198.51.100.7"},
        {"127.0.0.1", "192.0.2.9, 198.51.100.7:4000, 172.31.255.1", "198.51.100.7"},
        {"172.16.0.1", "2001:db8::7", "2001:db8::7"},
        {"172.16.0.1", "[2001:db8::7]:4000", "2001:db8::7"},
        {"127.0.0.1", "::ffff:198.51.100.7", "198.51.100.7"},
        {"127.0.0.1", "198.51.100.7, unknown", NULL},
        {"127.0.0.1", "198.51.100.7, ", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Visitor visitor = {host(cases[i].peer), .forwarded_for = cases[i].forwarded_for};
        Address player;
        char text[HOST_TEXT_SIZE];
        const char *refusal = websocket_policy_refusal(&policy, &visitor, &player);
        ck_assert_pstr_eq(refusal ? NULL : address_host_text(text, player), cases[i].player);
    }
}
END_TEST

START_TEST(a_bad_choice_or_proxy_in_the_file_is_named)
{
    const char *const cases[][2] = {{"[server]\nwebsocket = yes\n", "auto"},
                                    {"[server]\ntrusted-proxy = localhost\n", "\"localhost\""},
                                    {"[server]\ntrusted-proxy = 10.0.0.0/33\n", "10.0.0.0/33"},
                                    {"[server]\ntrusted-proxy = 10.0.0.0/\n", "10.0.0.0/\""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ServerSettings settings = server_settings_default();
        Error error;
        ck_assert(!config_file_read(scratch_write("server.ini", cases[i][0]), &settings, &error));
        ASSERT_MENTIONS(error.text, cases[i][1]);
        server_settings_clear(&settings);
    }
}
END_TEST

RUN_TESTS("websocket policy", by_default_it_admits_just_those_who_could_reach_the_udp_port,
          only_what_a_trusted_proxy_appended_is_believed,
          a_bad_choice_or_proxy_in_the_file_is_named)
