#include "protocol/transport/enet/enet_transport.h"
#include "protocol/transport/server_query.h"
#include "shared/base/memory.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

static Address parse(const char *text)
{
    Address address;
    Error error;
    ck_assert_msg(address_resolve(text, 7390, &address, &error), "%s", error.text);
    return address;
}

START_TEST(each_form_of_an_address_has_one_spelling)
{
    static const char *const cases[][2] = {
        {"192.0.2.1", "192.0.2.1:7390"},
        {"192.0.2.1:5", "192.0.2.1:5"},
        {"::1", "[::1]:7390"},
        {"[::1]", "[::1]:7390"},
        {"[2001:DB8:0:0::1]:65535", "[2001:db8::1]:65535"},
        {"[::ffff:192.0.2.1]:5", "192.0.2.1:5"},
        {"[ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff]:65535",
         "[ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff]:65535"},
    };
    char text[ADDRESS_TEXT_SIZE];
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(address_text(text, parse(cases[i][0])), cases[i][1]);
}
END_TEST

START_TEST(a_malformed_address_is_named)
{
    static const char *const cases[] = {"",       ":5",     "[]",          "[::1",  "[::1]5",
                                        "[::1]:", "[pier]", "[::1]:65536", "a:b:c", "pier:x"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char host[HOST_NAME_SIZE];
        uint16_t port = 0;
        Error error;
        ck_assert_msg(!address_split(cases[i], host, &port, &error), "%s", cases[i]);
        ASSERT_MENTIONS(error.text, cases[i]);
    }
}
END_TEST

static bool share_limits(const char *a, const char *b)
{
    return address_equal(address_network(parse(a)), address_network(parse(b)));
}

START_TEST(limits_go_by_the_ipv4_host_or_the_ipv6_network)
{
    ck_assert(share_limits("192.0.2.1:1", "192.0.2.1:2"));
    ck_assert(!share_limits("192.0.2.1", "192.0.2.2"));
    ck_assert(share_limits("2001:db8:0:1::1", "2001:db8:0:1:ffff::2"));
    ck_assert(!share_limits("2001:db8:0:1::1", "2001:db8:0:2::1"));
    ck_assert(!share_limits("::1", "0.0.0.0"));
}
END_TEST

START_TEST(enet_refuses_ipv6_in_words)
{
    const Address address = parse("[::1]:0");
    uint64_t rejected[REJECT_COUNT];
    Error errors[3];
    ck_assert_ptr_null(enet_transport_listen(address, 1, rejected, &errors[0]));
    ck_assert_ptr_null(enet_transport_connect(address, &(NetworkConditions){0}, &errors[1]));
    ck_assert_ptr_null(server_query_one(address, &errors[2]));
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        ASSERT_MENTIONS(errors[i].text, "\"[::1]:0\": IPv6 is not supported");
}
END_TEST

RUN_TESTS("address", each_form_of_an_address_has_one_spelling, a_malformed_address_is_named,
          limits_go_by_the_ipv4_host_or_the_ipv6_network, enet_refuses_ipv6_in_words)
