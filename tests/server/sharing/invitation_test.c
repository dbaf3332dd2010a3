#include "server/sharing/invitation.h"
#include "server/sharing/network.h"
#include "server/sharing/qr_code.h"
#include "tests/support/suite.h"

#include <string.h>

static const RouterProtocol protocol = {.name = "UPnP"};

static Address at(const char *host, uint16_t port)
{
    Address address;
    ck_assert(address_parse_host(host, &address));
    address.port = port;
    return address;
}

static PortMap mapped_by(const char *router)
{
    return (PortMap){true,
                     {&protocol, .outside = at(router, 0)},
                     {{PORT_GAME, at("0.0.0.0", 7390), .outside = 7390},
                      {PORT_WEB, at("0.0.0.0", 8080), .outside = 8081}}};
}

static Invitation invite(const char *public_url, const char *bound, const PortMap *map)
{
    return invitation_from(
        &(InvitationFacts){public_url, at(bound, 8080), at("192.168.1.5", 0), map});
}

static void assert_says(const char *text, const char *part)
{
    ck_assert_msg(strstr(text, part), "no \"%s\" in \"%s\"", part, text);
}

START_TEST(each_range_ends_where_its_rfc_says)
{
    static const struct {
        const char *host;
        NetworkKind kind;
    } cases[] = {
        {"100.63.255.255", NETWORK_PUBLIC},
        {"100.64.0.0", NETWORK_CARRIER},
        {"100.127.255.255", NETWORK_CARRIER},
        {"100.128.0.0", NETWORK_PUBLIC},
        {"172.15.255.255", NETWORK_PUBLIC},
        {"172.16.0.0", NETWORK_PRIVATE},
        {"172.31.255.255", NETWORK_PRIVATE},
        {"172.32.0.0", NETWORK_PUBLIC},
        {"10.255.0.1", NETWORK_PRIVATE},
        {"192.0.0.2", NETWORK_CARRIER},
        {"127.8.0.1", NETWORK_LOOPBACK},
        {"::1", NETWORK_LOOPBACK},
        {"0.0.0.0", NETWORK_ANY},
        {"::", NETWORK_ANY},
        {"fd00::1", NETWORK_PRIVATE},
        {"2001:db8::1", NETWORK_PUBLIC},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        ck_assert_msg(network_kind(at(cases[i].host, 0)) == cases[i].kind, "%s", cases[i].host);
}
END_TEST

START_TEST(the_link_is_the_public_url_or_else_the_routers_or_else_the_machines)
{
    const PortMap map = mapped_by("203.0.113.9");
    Invitation invitation = invite("https://example.org/", "0.0.0.0", &map);
    ck_assert_str_eq(invitation.link, "https://example.org/");

    invitation = invite(NULL, "0.0.0.0", &map);
    ck_assert_str_eq(invitation.link, "http://203.0.113.9:8081/");
    ck_assert_str_eq(invitation.address, "203.0.113.9:7390");
    ck_assert(!invitation.reach[0] && !invitation.trouble);

    invitation = invite(NULL, "::", NULL);
    ck_assert_str_eq(invitation.link, "http://192.168.1.5:8080/");
    assert_says(invitation.reach, "only on your own network");
    ck_assert_str_eq(invitation.router, "");
}
END_TEST

START_TEST(pages_on_one_address_are_linked_there)
{
    Invitation invitation = invite(NULL, "::1", NULL);
    ck_assert_str_eq(invitation.link, "http://[::1]:8080/");
    assert_says(invitation.reach, "only on this machine");
    invitation = invite(NULL, "203.0.113.9", NULL);
    ck_assert_str_eq(invitation.reach, "");
}
END_TEST

START_TEST(a_router_behind_another_gives_no_link_to_the_internet)
{
    const PortMap map = mapped_by("10.0.0.7");
    const Invitation invitation = invite(NULL, "0.0.0.0", &map);
    ck_assert_str_eq(invitation.link, "http://192.168.1.5:8080/");
    ck_assert(invitation.trouble && !invitation.address[0]);
    assert_says(invitation.router, "behind another router");
    assert_says(invitation.router, "10.0.0.7");
}
END_TEST

START_TEST(one_refused_port_leaves_the_other_usable)
{
    PortMap map = mapped_by("203.0.113.9");
    map.mappings[PORT_WEB].outside = 0;
    error_set(&map.mappings[PORT_WEB].refusal, "not allowed");
    const Invitation invitation = invite(NULL, "0.0.0.0", &map);
    ck_assert_str_eq(invitation.link, "http://192.168.1.5:8080/");
    ck_assert_str_eq(invitation.address, "203.0.113.9:7390");
    ck_assert(invitation.trouble);
    assert_says(invitation.router, "forwards UDP port 7390,");
    assert_says(invitation.router, "refuses to forward TCP port 8080 (not allowed)");
}
END_TEST

START_TEST(silence_is_not_called_a_refusal)
{
    PortMap map = mapped_by("203.0.113.9");
    map.mappings[PORT_WEB].outside = 0;
    error_set_code(&map.mappings[PORT_WEB].refusal, ERROR_IO, "no answer");
    const Invitation invitation = invite(NULL, "0.0.0.0", &map);
    ck_assert(invitation.trouble && !strstr(invitation.router, "refuses"));
    assert_says(invitation.router, "TCP port 8080 yet (no answer). It will be asked again.");
}
END_TEST

START_TEST(the_longest_link_has_a_qr_code)
{
    char link[PUBLIC_URL_SIZE] = "";
    ck_assert_int_eq(qr_code_of(link).size, 0);
    memset(link, 'x', sizeof link - 1);
    ck_assert_int_eq(qr_code_of(link).size, QR_SIZE_MAX);
}
END_TEST

RUN_TESTS("invitation", each_range_ends_where_its_rfc_says,
          the_link_is_the_public_url_or_else_the_routers_or_else_the_machines,
          pages_on_one_address_are_linked_there,
          a_router_behind_another_gives_no_link_to_the_internet,
          one_refused_port_leaves_the_other_usable, silence_is_not_called_a_refusal,
          the_longest_link_has_a_qr_code)
