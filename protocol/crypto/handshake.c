#include "protocol/crypto/handshake.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

enum { LABEL_SIZE = 16, STATEMENT_MAX = 128 };

/* The bytes that are signed or hashed: a label, then the transcript. */
typedef struct {
    uint8_t bytes[STATEMENT_MAX];
    size_t size;
} Statement;

/* What a statement is for, in protocol 1 and in later ones. */
typedef struct {
    char first[LABEL_SIZE], later[LABEL_SIZE];
} Label;

static const Label server_label = {"hawser server 1", "hawser server 2"};
static const Label player_label = {"hawser player 1", "hawser player 2"};
static const Label parent_label = {.later = "hawser parent 2"};
static const Label client_proof_label = {"hawser secret 1", "hawser secret 2"};
static const Label server_proof_label = {.later = "hawser answer 2"};

static Statement statement_of(Label label, Transcript transcript)
{
    const bool later = transcript.chosen.version >= 2;
    Statement statement;
    BitStream bits = bits_writer(statement.bytes, sizeof statement.bytes);
    bits_bytes(&bits, (uint8_t *)(later ? label.later : label.first), LABEL_SIZE);
    bits_bytes(&bits, transcript.client_ephemeral, EPHEMERAL_SIZE);
    bits_bytes(&bits, transcript.server_ephemeral, EPHEMERAL_SIZE);
    bits_bytes(&bits, transcript.server.bytes, KEY_SIZE);
    if (later) {
        bits_u16(&bits, &transcript.offered.version);
        bits_u32(&bits, &transcript.offered.features);
        bits_u16(&bits, &transcript.chosen.version);
        bits_u32(&bits, &transcript.chosen.features);
        bits_bool(&bits, &transcript.has_password);
    }
    statement.size = bits_finish(&bits);
    assert(statement.size > 0);
    return statement;
}

static Credential sign(Label label, const Transcript *transcript, const Identity *signer)
{
    const Statement statement = statement_of(label, *transcript);
    Credential credential = {.key = signer->key};
    crypto_sign_detached(credential.signature, NULL, statement.bytes, statement.size,
                         signer->secret);
    return credential;
}

static bool is_signed(Label label, const Transcript *transcript, const Credential *credential)
{
    const Statement statement = statement_of(label, *transcript);
    return crypto_sign_verify_detached(credential->signature, statement.bytes, statement.size,
                                       credential->key.bytes) == 0;
}

Hello handshake_client_hello(Handshake *handshake, Protocol offer)
{
    Hello hello = {offer.version, .features = offer.features};
    handshake->transcript.offered = offer;
    crypto_kx_keypair(hello.ephemeral, handshake->secret);
    memcpy(handshake->transcript.client_ephemeral, hello.ephemeral, EPHEMERAL_SIZE);
    return hello;
}

bool handshake_challenge(Handshake *handshake, const Hello *hello, HandshakeServer server,
                         Challenge *challenge, PacketCipher *cipher)
{
    Transcript *transcript = &handshake->transcript;
    crypto_kx_keypair(challenge->ephemeral, handshake->secret);
    memcpy(transcript->client_ephemeral, hello->ephemeral, EPHEMERAL_SIZE);
    memcpy(transcript->server_ephemeral, challenge->ephemeral, EPHEMERAL_SIZE);
    transcript->server = server.identity->key;
    transcript->offered = (Protocol){hello->version, hello->features};
    transcript->chosen = challenge->chosen = (Protocol){
        hello->version < server.highest.version ? hello->version : server.highest.version,
        hello->features & server.highest.features};
    transcript->has_password = challenge->has_password = server.has_password;
    challenge->server = sign(server_label, transcript, server.identity);

    *cipher = (PacketCipher){0};
    const int status =
        crypto_kx_server_session_keys(cipher->receive_key, cipher->send_key, challenge->ephemeral,
                                      handshake->secret, hello->ephemeral);
    sodium_memzero(handshake->secret, sizeof handshake->secret);
    return status == 0;
}

/* Protocol 1 signs no version, so it is never a valid choice from a higher offer. */
static bool is_choice_from(Protocol offered, Protocol chosen)
{
    return (chosen.version >= 2 || offered.version == 1) && chosen.version <= offered.version &&
           (chosen.features & ~offered.features) == 0;
}

bool handshake_client_finish(Handshake *handshake, const Challenge *challenge,
                             const Identity *player, Join *join, PacketCipher *cipher)
{
    Transcript *transcript = &handshake->transcript;
    memcpy(transcript->server_ephemeral, challenge->ephemeral, EPHEMERAL_SIZE);
    transcript->server = challenge->server.key;
    transcript->chosen =
        transcript->offered.version >= 2 ? challenge->chosen : (Protocol){.version = 1};
    transcript->has_password = challenge->has_password;
    if (!is_choice_from(transcript->offered, transcript->chosen) ||
        !is_signed(server_label, transcript, &challenge->server))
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

static PasswordProof prove(Label label, const Transcript *transcript, const Password *password)
{
    const bool later = transcript->chosen.version >= 2;
    assert(!later || password->stretched);
    const Statement statement = statement_of(label, *transcript);
    PasswordProof proof;
    crypto_generichash(proof.bytes, sizeof proof.bytes, statement.bytes, statement.size,
                       later ? password->key : password->digest, PASSWORD_DIGEST_SIZE);
    return proof;
}

static bool is_proved(Label label, const Transcript *transcript, const Password *password,
                      const PasswordProof *proof)
{
    if (transcript->chosen.version >= 2 && !password->stretched)
        return false;
    const PasswordProof expected = prove(label, transcript, password);
    return sodium_memcmp(proof->bytes, expected.bytes, sizeof expected.bytes) == 0;
}

void handshake_add_password(const Handshake *handshake, const Password *password, Join *join)
{
    join->has_password = true;
    join->password_proof = prove(client_proof_label, &handshake->transcript, password);
}

bool handshake_has_password(const Handshake *handshake, const Password *password, const Join *join)
{
    return join->has_password &&
           is_proved(client_proof_label, &handshake->transcript, password, &join->password_proof);
}

PasswordProof handshake_server_proof(const Handshake *handshake, const Password *password)
{
    return prove(server_proof_label, &handshake->transcript, password);
}

bool handshake_verify_server_proof(const Handshake *handshake, const Password *password,
                                   const PasswordProof *proof)
{
    return is_proved(server_proof_label, &handshake->transcript, password, proof);
}
