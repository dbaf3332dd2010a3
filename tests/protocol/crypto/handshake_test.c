#include "protocol/crypto/handshake.h"
#include "tests/support/suite.h"

#include <sodium.h>
#include <string.h>

typedef struct {
    Identity server_identity, player;
    Handshake client, server;
    PacketCipher client_cipher, server_cipher;
    Hello hello;
    Challenge challenge;
    Join join;
} Exchange;

static Exchange begin(Protocol offer)
{
    ck_assert_int_ge(sodium_init(), 0);
    static const Identity root;
    Exchange exchange = {0};
    exchange.server_identity = identity_derive(&root, "server");
    exchange.player = identity_derive(&root, "player");
    exchange.hello = handshake_client_hello(&exchange.client, offer);
    return exchange;
}

static bool challenge(Exchange *exchange, Protocol highest)
{
    return handshake_challenge(&exchange->server, &exchange->hello,
                               (HandshakeServer){&exchange->server_identity, highest, true},
                               &exchange->challenge, &exchange->server_cipher);
}

static bool finish(Exchange *exchange)
{
    return handshake_client_finish(&exchange->client, &exchange->challenge, &exchange->player,
                                   &exchange->join, &exchange->client_cipher);
}

static Exchange completed(uint16_t version)
{
    Exchange exchange = begin((Protocol){version, 0});
    ck_assert(challenge(&exchange, (Protocol){2, 0}) && finish(&exchange));
    return exchange;
}

static Password password_for(const char *text, PublicKey server)
{
    Password password;
    Error error;
    ck_assert_int_ge(sodium_init(), 0);
    ck_assert(password_parse(&password, text, &error) &&
              password_stretch(&password, server, &error));
    return password;
}

START_TEST(a_handshake_proves_both_keys_and_serves_for_no_other_connection)
{
    for (uint16_t version = 1; version <= 2; version++) {
        Exchange one = completed(version);
        const Exchange two = completed(version);
        ck_assert(handshake_verify_join(&one.server, &one.join));
        ck_assert(!handshake_verify_join(&two.server, &one.join));
        one.join.player = one.challenge.server;
        ck_assert(!handshake_verify_join(&one.server, &one.join));

        const uint8_t *key = one.client_cipher.send_key;
        ck_assert_mem_eq(key, one.server_cipher.receive_key, CIPHER_KEY_SIZE);
        ck_assert_mem_ne(key, one.client_cipher.receive_key, CIPHER_KEY_SIZE);
        ck_assert_mem_ne(key, two.server_cipher.receive_key, CIPHER_KEY_SIZE);

        Exchange replayed = begin((Protocol){version, 0});
        replayed.challenge = one.challenge;
        ck_assert(!finish(&replayed));
        memset(replayed.hello.ephemeral, 0, EPHEMERAL_SIZE);
        ck_assert(!challenge(&replayed, (Protocol){2, 0}));
    }
}
END_TEST

START_TEST(both_ends_take_the_highest_version_and_the_features_that_they_share)
{
    const Protocol cases[][3] = {/* offered, the server's, chosen */
                                 {{1, 0}, {2, 7}, {1, 0}},
                                 {{2, 3}, {2, 6}, {2, 2}},
                                 {{9, 1}, {2, 1}, {2, 1}},
                                 {{2, 0}, {9, 1}, {2, 0}}};
    for (int i = 0; i < 4; i++) {
        Exchange exchange = begin(cases[i][0]);
        ck_assert(challenge(&exchange, cases[i][1]) && finish(&exchange));
        ck_assert(handshake_verify_join(&exchange.server, &exchange.join));
        ck_assert_int_eq(exchange.client.transcript.chosen.version, cases[i][2].version);
        ck_assert_uint_eq(exchange.client.transcript.chosen.features, cases[i][2].features);
    }
}
END_TEST

START_TEST(no_version_feature_or_password_flag_can_be_altered_on_the_way)
{
    enum { OFFER, OFFER_TO_1, OFFERED_BITS, CHOICE, CHOSEN_BITS, PASSWORD, NOTHING };
    for (int altered = OFFER; altered <= NOTHING; altered++) {
        Exchange exchange = begin((Protocol){3, 3});
        exchange.hello.version = altered == OFFER ? 2 : altered == OFFER_TO_1 ? 1 : 3;
        exchange.hello.features = altered == OFFERED_BITS ? 1 : 3;
        ck_assert(challenge(&exchange, (Protocol){3, 1}));
        if (altered == CHOICE)
            exchange.challenge.chosen.version = 2;
        if (altered == CHOSEN_BITS)
            exchange.challenge.chosen.features = 0;
        exchange.challenge.has_password = altered != PASSWORD;
        ck_assert_int_eq(finish(&exchange), altered == NOTHING);
    }
}
END_TEST

START_TEST(each_password_proof_needs_the_password_its_direction_and_its_connection)
{
    Exchange one = completed(2);
    const Exchange two = completed(2);
    const Password right = password_for("bowline", one.server_identity.key);
    const Password others[] = {password_for("Bowline", one.server_identity.key),
                               password_for("bowline", one.player.key),
                               {.set = true}};
    handshake_add_password(&one.client, &right, &one.join);
    const PasswordProof reply = handshake_server_proof(&one.server, &right);
    ck_assert(handshake_has_password(&one.server, &right, &one.join));
    ck_assert(handshake_verify_server_proof(&one.client, &right, &reply));
    for (int i = 0; i < 3; i++) {
        ck_assert(!handshake_has_password(&one.server, &others[i], &one.join));
        ck_assert(!handshake_verify_server_proof(&one.client, &others[i], &reply));
    }
    ck_assert(!handshake_has_password(&two.server, &right, &one.join));
    ck_assert(!handshake_verify_server_proof(&two.client, &right, &reply));
    ck_assert(!handshake_verify_server_proof(&one.client, &right, &one.join.password_proof));
}
END_TEST

static void assert_proof(PasswordProof proof, const char *expected)
{
    char hex[2 * sizeof proof + 1];
    ck_assert_str_eq(sodium_bin2hex(hex, sizeof hex, proof.bytes, sizeof proof), expected);
}

/* The expected bytes come from docs/protocol.md, Python's BLAKE2b and the reference Argon2. */
START_TEST(password_proofs_have_the_documented_bytes)
{
    Handshake handshake = {.transcript = {{1}, {2}, {{3}}, {3, 5}, {2, 4}, true}};
    const Password password = password_for("bowline", handshake.transcript.server);
    Join join;
    handshake_add_password(&handshake, &password, &join);
    assert_proof(join.password_proof,
                 "7a654b11bf2a352ab7bfb2d94c94fd524f382d4fde860ee3903fe499c2f1033e");
    assert_proof(handshake_server_proof(&handshake, &password),
                 "4d39df6164027c14ed2a2cd967f2b8f395530aefed5f74fbafa3a0e33551ea92");
    handshake.transcript.chosen.version = 1;
    handshake_add_password(&handshake, &password, &join);
    assert_proof(join.password_proof,
                 "cf8d9d55fd844d03ae516547ec8a7f7df52a55a2d89161764904f3239acbc001");
}
END_TEST

static void assert_signed(const Exchange *exchange, const char *label, Credential credential)
{
    uint8_t bytes[125] = {[112] = 2, [118] = 2, [124] = 1};
    memcpy(bytes, label, 16);
    memcpy(bytes + 16, exchange->hello.ephemeral, 32);
    memcpy(bytes + 48, exchange->challenge.ephemeral, 32);
    memcpy(bytes + 80, exchange->server_identity.key.bytes, 32);
    const size_t size = exchange->hello.version == 1 ? 112 : 125;
    ck_assert_int_eq(
        crypto_sign_verify_detached(credential.signature, bytes, size, credential.key.bytes), 0);
}

START_TEST(signatures_cover_the_documented_bytes)
{
    const Exchange one = completed(1);
    assert_signed(&one, "hawser server 1", one.challenge.server);
    assert_signed(&one, "hawser player 1", one.join.player);
    const Exchange two = completed(2);
    assert_signed(&two, "hawser server 2", two.challenge.server);
    assert_signed(&two, "hawser player 2", two.join.player);
    assert_signed(&two, "hawser parent 2", handshake_prove_parent(&two.client, &two.player));
}
END_TEST

RUN_TESTS("handshake", a_handshake_proves_both_keys_and_serves_for_no_other_connection,
          both_ends_take_the_highest_version_and_the_features_that_they_share,
          no_version_feature_or_password_flag_can_be_altered_on_the_way,
          each_password_proof_needs_the_password_its_direction_and_its_connection,
          password_proofs_have_the_documented_bytes, signatures_cover_the_documented_bytes)
