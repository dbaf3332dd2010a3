#include "protocol/crypto/handshake.h"

#include <sodium.h>
#include <string.h>

enum { LABEL_SIZE = 16 };

typedef struct {
    uint8_t bytes[LABEL_SIZE + 2 * EPHEMERAL_SIZE + KEY_SIZE];
} Statement;

static const char server_label[LABEL_SIZE] = "hawser server 1";
static const char player_label[LABEL_SIZE] = "hawser player 1";
static const char parent_label[LABEL_SIZE] = "hawser parent 1";
static const char password_label[LABEL_SIZE] = "hawser secret 1";

static Statement statement_of(const char label[LABEL_SIZE], const Transcript *transcript)
{
    Statement statement;
    uint8_t *at = statement.bytes;
    memcpy(at, label, LABEL_SIZE);
    memcpy(at += LABEL_SIZE, transcript->client_ephemeral, EPHEMERAL_SIZE);
    memcpy(at += EPHEMERAL_SIZE, transcript->server_ephemeral, EPHEMERAL_SIZE);
    memcpy(at + EPHEMERAL_SIZE, transcript->server.bytes, KEY_SIZE);
    return statement;
}

static Credential sign(const char label[LABEL_SIZE], const Transcript *transcript,
                       const Identity *signer)
{
    const Statement statement = statement_of(label, transcript);
    Credential credential = {.key = signer->key};
    crypto_sign_detached(credential.signature, NULL, statement.bytes, sizeof statement.bytes,
                         signer->secret);
    return credential;
}

static bool is_signed(const char label[LABEL_SIZE], const Transcript *transcript,
                      const Credential *credential)
{
    const Statement statement = statement_of(label, transcript);
    return crypto_sign_verify_detached(credential->signature, statement.bytes,
                                       sizeof statement.bytes, credential->key.bytes) == 0;
}

Error handshake_mismatch(uint16_t server_version, uint16_t client_version)
{
    Error error;
    error_set(&error, "the server speaks protocol version %d and this client %d: update the older",
              server_version, client_version);
    return error;
}

Hello handshake_client_hello(Handshake *handshake)
{
    Hello hello = {.version = PROTOCOL_VERSION};
    crypto_kx_keypair(hello.ephemeral, handshake->secret);
    memcpy(handshake->transcript.client_ephemeral, hello.ephemeral, EPHEMERAL_SIZE);
    return hello;
}

bool handshake_challenge(Handshake *handshake, const Hello *hello, const Identity *server,
                         Challenge *challenge, PacketCipher *cipher)
{
    Transcript *transcript = &handshake->transcript;
    crypto_kx_keypair(challenge->ephemeral, handshake->secret);
    memcpy(transcript->client_ephemeral, hello->ephemeral, EPHEMERAL_SIZE);
    memcpy(transcript->server_ephemeral, challenge->ephemeral, EPHEMERAL_SIZE);
    transcript->server = server->key;
    challenge->server = sign(server_label, transcript, server);

    *cipher = (PacketCipher){0};
    const int status =
        crypto_kx_server_session_keys(cipher->receive_key, cipher->send_key, challenge->ephemeral,
                                      handshake->secret, hello->ephemeral);
    sodium_memzero(handshake->secret, sizeof handshake->secret);
    return status == 0;
}

bool handshake_client_finish(Handshake *handshake, const Challenge *challenge,
                             const Identity *player, Join *join, PacketCipher *cipher)
{
    Transcript *transcript = &handshake->transcript;
    memcpy(transcript->server_ephemeral, challenge->ephemeral, EPHEMERAL_SIZE);
    transcript->server = challenge->server.key;
    if (!is_signed(server_label, transcript, &challenge->server))
        return false;
    join->player = sign(player_label, transcript, player);

    *cipher = (PacketCipher){0};
    const int status = crypto_kx_client_session_keys(cipher->receive_key, cipher->send_key,
                                                     transcript->client_ephemeral,
                                                     handshake->secret, challenge->ephemeral);
    sodium_memzero(handshake->secret, sizeof handshake->secret);
    return status == 0;
}

bool handshake_verify_join(const Handshake *handshake, const Join *join)
{
    return is_signed(player_label, &handshake->transcript, &join->player);
}

Credential handshake_prove_parent(const Handshake *handshake, const Identity *parent)
{
    return sign(parent_label, &handshake->transcript, parent);
}

bool handshake_accept_parent(Handshake *handshake, const Credential *parent)
{
    if (!is_signed(parent_label, &handshake->transcript, parent))
        return false;
    handshake->parent = parent->key;
    return true;
}

void handshake_add_password(const Handshake *handshake, const Password *password, Join *join)
{
    const Statement statement = statement_of(password_label, &handshake->transcript);
    join->has_password = true;
    crypto_generichash(join->password_proof.bytes, sizeof join->password_proof.bytes,
                       statement.bytes, sizeof statement.bytes, password->digest,
                       sizeof password->digest);
}

bool handshake_has_password(const Handshake *handshake, const Password *password, const Join *join)
{
    Join expected;
    handshake_add_password(handshake, password, &expected);
    return join->has_password &&
           sodium_memcmp(join->password_proof.bytes, expected.password_proof.bytes,
                         PASSWORD_PROOF_SIZE) == 0;
}
