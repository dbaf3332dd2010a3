#include "protocol/crypto/packet_cipher.h"
#include "shared/crypto/identity.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <sodium.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    uint8_t bytes[CIPHER_OVERHEAD + 3];
} Packet;

static Packet encrypted(PacketCipher *cipher, Channel channel)
{
    Packet packet;
    packet_encrypt(cipher, channel, (ByteSpan){(const uint8_t *)"abc", 3}, packet.bytes);
    return packet;
}

static DecryptResult verdict_on(PacketCipher *cipher, Channel channel, Packet packet)
{
    uint8_t out[3];
    const DecryptResult verdict =
        packet_decrypt(cipher, channel, (ByteSpan){packet.bytes, sizeof packet.bytes}, out);
    if (verdict == DECRYPT_OK && memcmp(out, "abc", 3) != 0)
        ck_abort_msg("it opened to other bytes");
    return verdict;
}

/* The expected bytes come from docs/protocol.md and OpenSSL's ChaCha20-Poly1305. */
START_TEST(a_packet_is_encrypted_as_documented)
{
    PacketCipher cipher = {.send_key = {1, [31] = 32}, .sent[CHANNEL_BULK] = 0x10203};
    const Packet packet = encrypted(&cipher, CHANNEL_BULK);
    char hex[2 * sizeof packet + 1];
    ck_assert_str_eq(sodium_bin2hex(hex, sizeof hex, packet.bytes, sizeof packet),
                     "03027060d1f4bb3d05447a294dd94fcf5854d2841d");
}
END_TEST

START_TEST(no_bit_can_be_changed_nor_a_packet_moved_to_another_channel)
{
    PacketCipher cipher = {0};
    const Packet packet = encrypted(&cipher, CHANNEL_LIVE);
    for (size_t bit = 0; bit < 8 * sizeof packet; bit++) {
        Packet altered = packet;
        altered.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        ck_assert_int_eq(verdict_on(&cipher, CHANNEL_LIVE, altered), DECRYPT_FORGED);
    }
    ck_assert_int_eq(verdict_on(&cipher, CHANNEL_CONTROL, packet), DECRYPT_FORGED);
    ck_assert_int_eq(verdict_on(&cipher, CHANNEL_LIVE, packet), DECRYPT_OK);
}
END_TEST

START_TEST(live_packets_open_once_each_in_any_order_within_the_window)
{
    PacketCipher cipher = {0};
    Packet packets[100];
    for (int i = 0; i < 100; i++)
        packets[i] = encrypted(&cipher, CHANNEL_LIVE);
    for (int i = 99; i >= 0; i--)
        ck_assert_int_eq(verdict_on(&cipher, CHANNEL_LIVE, packets[i]),
                         i >= 100 - 64 ? DECRYPT_OK : DECRYPT_REPLAYED);
    for (int i = 0; i < 100; i++)
        ck_assert_int_eq(verdict_on(&cipher, CHANNEL_LIVE, packets[i]), DECRYPT_REPLAYED);
}
END_TEST

START_TEST(the_counter_carries_past_16_bits_and_an_old_packet_does_not_come_round_again)
{
    PacketCipher cipher = {0};
    const Packet first = encrypted(&cipher, CHANNEL_LIVE);
    while (cipher.sent[CHANNEL_LIVE] < 140000) {
        cipher.sent[CHANNEL_LIVE] += 500; /* lost */
        ck_assert_int_eq(verdict_on(&cipher, CHANNEL_LIVE, encrypted(&cipher, CHANNEL_LIVE)),
                         DECRYPT_OK);
        ck_assert_int_ne(verdict_on(&cipher, CHANNEL_LIVE, first), DECRYPT_OK);
    }
}
END_TEST

START_TEST(reliable_packets_open_only_in_order)
{
    PacketCipher cipher = {0};
    const Packet first = encrypted(&cipher, CHANNEL_CONTROL);
    const Packet second = encrypted(&cipher, CHANNEL_CONTROL);
    ck_assert_int_eq(verdict_on(&cipher, CHANNEL_CONTROL, second), DECRYPT_SKIPPED);
    ck_assert_int_eq(verdict_on(&cipher, CHANNEL_CONTROL, first), DECRYPT_OK);
    ck_assert_int_eq(verdict_on(&cipher, CHANNEL_CONTROL, first), DECRYPT_REPLAYED);
    ck_assert_int_eq(verdict_on(&cipher, CHANNEL_CONTROL, second), DECRYPT_OK);
}
END_TEST

static Identity identity_at(const char *path)
{
    Identity identity;
    Error error;
    ck_assert_msg(identity_open(&identity, path, &error), "%s", error.text);
    return identity;
}

START_TEST(a_key_is_made_once_for_its_owner_only_and_a_damaged_one_is_left_alone)
{
    const Identity made = identity_at("keys/new.key");
    ck_assert(key_equal(identity_at("keys/new.key").key, made.key));
    struct stat facts;
    ck_assert_int_eq(stat("keys/new.key", &facts), 0);
    ck_assert_uint_eq(facts.st_mode & 0777, 0600);

    /* RFC 8032's first seed and key, as a Windows editor would save it. */
    char text[KEY_TEXT_SIZE];
    scratch_write("rfc.key",
                  "\xef\xbb\xbf"
                  "9D61B19DEFFD5A60BA844AF492EC2CC44449C5697B326919703BAC031CAE7F60\r\n");
    ck_assert_str_eq(key_text(text, identity_at("rfc.key").key),
                     "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");

    Identity identity;
    Error error;
    ck_assert(!identity_open(&identity, scratch_write("cut.key", "9d61"), &error));
    ASSERT_MENTIONS(error.text, "cut.key: it is not a key");
    ck_assert_int_eq(stat("cut.key", &facts), 0);
    ck_assert_int_eq(facts.st_size, 4);
}
END_TEST

RUN_TESTS("packet_cipher", a_packet_is_encrypted_as_documented,
          no_bit_can_be_changed_nor_a_packet_moved_to_another_channel,
          live_packets_open_once_each_in_any_order_within_the_window,
          the_counter_carries_past_16_bits_and_an_old_packet_does_not_come_round_again,
          reliable_packets_open_only_in_order,
          a_key_is_made_once_for_its_owner_only_and_a_damaged_one_is_left_alone)
