#include "protocol/codec/connection_messages.h"

void serialize_hello(BitStream *bits, Hello *hello)
{
    bits_u16(bits, &hello->version);
    bits->protocol.version = hello->version; /* nothing has been agreed yet */
    bits_bytes(bits, hello->ephemeral, sizeof hello->ephemeral);
    if (bits->protocol.version >= 2)
        bits_u32(bits, &hello->features);
}

void serialize_credential(BitStream *bits, Credential *credential)
{
    bits_bytes(bits, credential->key.bytes, sizeof credential->key.bytes);
    bits_bytes(bits, credential->signature, sizeof credential->signature);
}

void serialize_challenge(BitStream *bits, Challenge *challenge)
{
    bits_bytes(bits, challenge->ephemeral, sizeof challenge->ephemeral);
    serialize_credential(bits, &challenge->server);
    if (bits->protocol.version < 2)
        return;
    bits_u16(bits, &challenge->chosen.version);
    bits_u32(bits, &challenge->chosen.features);
    bits_bool(bits, &challenge->has_password);
}

void serialize_password_proof(BitStream *bits, PasswordProof *proof)
{
    bits_bytes(bits, proof->bytes, sizeof proof->bytes);
}

void serialize_join(BitStream *bits, Join *join)
{
    serialize_credential(bits, &join->player);
    bits_bool(bits, &join->bot);
    bits_bool(bits, &join->spectator);
    bits_text(bits, join->name, sizeof join->name);
    bits_text(bits, join->room, sizeof join->room);
    if (bits_bool(bits, &join->has_password))
        serialize_password_proof(bits, &join->password_proof);
    if (bits_bool(bits, &join->has_token))
        bits_bytes(bits, join->token.bytes, sizeof join->token.bytes);
    serialize_outfit(bits, &join->outfit);
    if (bits->protocol.version >= 2 && join->bot)
        bits_u8(bits, &join->driver);
}

void serialize_disconnect(BitStream *bits, Disconnect *disconnect)
{
    bits_u8(bits, &disconnect->cause);
    bits_text(bits, disconnect->reason, sizeof disconnect->reason);
    if (bits->protocol.version < 2 || disconnect->cause != DISCONNECT_REDIRECT)
        return;
    Redirect *redirect = &disconnect->redirect;
    bits_text(bits, redirect->address, sizeof redirect->address);
    bits_text(bits, redirect->websocket, sizeof redirect->websocket);
    bits_text(bits, redirect->room, sizeof redirect->room);
}

void serialize_welcome(BitStream *bits, Welcome *welcome)
{
    bits_slot(bits, &welcome->slot);
    bits_bytes(bits, welcome->token.bytes, sizeof welcome->token.bytes);
}
