#include "server/clients/chat.h"

#include "server/room/presence.h"
#include "shared/platform/log.h"

#include <math.h>
#include <string.h>

/* The limit for a whole room, however many speak. Nobody could read more. */
static const Rate room_rate = {5, 20};
/* Lines over the limit that earn only a warning. */
static const Rate excess_rate = {1.0 / 20, 3};
static const Rate refusal_rate = {1, 5};

static void send_lines(Client *client, ChatSender sender, const char *text)
{
    while (*text) {
        const size_t length = strcspn(text, "\r\n");
        Message message = {MESSAGE_CHAT, .chat = {.sender = sender}};
        text_format(message.chat.text, CHAT_SIZE, "%.*s", (int)length, text);
        peer_channel_send(&client->peer_channel, &message);
        text += strlen(message.chat.text);
        text += *text == '\r';
        text += *text == '\n';
    }
}

void chat_tell(Client *client, const char *text)
{
    send_lines(client, SENDER_SERVER, text);
}

void chat_greet(Server *server, Client *client)
{
    send_lines(client, SENDER_WELCOME, server->settings.welcome);
}

void chat_announce(Server *server, const char *text)
{
    log_line("announce: %s", text);
    for (uint16_t i = 0; i < server->client_count; i++)
        if (server->clients[i].state == CLIENT_JOINED)
            chat_tell(&server->clients[i], text);
}

/* The index of the key's own mute, or else of the one that ends first. */
static size_t mute_index(const Mute mutes[MUTES_MAX], PublicKey key)
{
    size_t first = 0;
    for (size_t i = 0; i < MUTES_MAX; i++) {
        if (key_equal(mutes[i].key, key))
            return i;
        if (mutes[i].until < mutes[first].until)
            first = i;
    }
    return first;
}

double chat_muted_for(const Server *server, PublicKey key)
{
    const Mute *mute = &server->mutes[mute_index(server->mutes, key)];
    return key_equal(mute->key, key) && mute->until > server->now ? mute->until - server->now : 0;
}

static const char *mute_text(char out[CHAT_SIZE], double seconds)
{
    const double rounding = 1e-6; /* so that rounding errors do not turn 60 s into 61 */
    if (seconds <= 0)
        text_format(out, CHAT_SIZE, "You may chat again.");
    else if (seconds <= 120)
        text_format(out, CHAT_SIZE, "You are muted for %.0f s.", ceil(seconds - rounding));
    else
        text_format(out, CHAT_SIZE, "You are muted for %.0f minutes.",
                    ceil(seconds / 60 - rounding));
    return out;
}

void chat_mute(Server *server, PublicKey key, double seconds)
{
    if (seconds <= 0 && chat_muted_for(server, key) == 0)
        return;
    server->mutes[mute_index(server->mutes, key)] = (Mute){key, server->now + seconds};
    char text[KEY_TEXT_SIZE];
    char notice[CHAT_SIZE];
    log_line("mute key=%s seconds=%.0f", key_text(text, key), seconds);
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (client->view && key_equal(client->join.player.key, key))
            chat_tell(client, mute_text(notice, seconds));
    }
}

/* A name belongs to the owner of its records. If it has none, it belongs to whoever joined under it
 * first, for as long as they stay. */
static bool owns_name(const Server *server, const Client *client)
{
    const char *folded = client->folded_name.text;
    const PlayerKeys keys = client->view->member->keys;
    const NameStanding standing =
        records_judge_name(server->records, client->view->member->info.name, keys);
    if (strcmp(folded, "server") == 0 || strcmp(folded, "admin") == 0)
        return false;
    if (standing != NAME_FREE)
        return standing != NAME_TAKEN;
    for (uint16_t i = 0; i < server->client_count; i++) {
        const Client *other = &server->clients[i];
        if (other->view && other->id < client->id && strcmp(other->folded_name.text, folded) == 0 &&
            !player_keys_related(other->view->member->keys, keys))
            return false;
    }
    return true;
}

static void refuse(const Server *server, Client *client, const char *why)
{
    if (rate_limiter_take(&client->chat_refusals, refusal_rate, server->now))
        chat_tell(client, why);
}

static void check_flood(Server *server, Client *client)
{
    const uint32_t seconds = server->settings.chat_mute_seconds;
    if (seconds == 0 || rate_limiter_take(&client->chat_excess, excess_rate, server->now))
        refuse(server, client, "Not sent: slow down, or you will be muted.");
    else
        chat_mute(server, client->join.player.key, seconds);
}

static void broadcast(const Client *client, const char *text)
{
    const Member *member = client->view->member;
    const ChatSender sender = member->kind == MEMBER_SPECTATOR ? SENDER_SPECTATOR : SENDER_PLAYER;
    Message message = {MESSAGE_CHAT, .chat = {.sender = sender}};
    text_copy(message.chat.name, NAME_SIZE, member->info.name);
    text_copy(message.chat.text, CHAT_SIZE, text);
    char key[KEY_TEXT_SIZE];
    log_line("chat room=%s key=%s name=%s: %s", member->room->name,
             key_text(key, client->join.player.key), member->info.name, text);
    replication_broadcast(client->view, &message);
}

/* Counts a line or an emote against the limits. If it may not go out, tells the client why. */
static bool may_speak(Server *server, Client *client)
{
    const Rate rate = {server->settings.chat_per_minute / 60.0, server->settings.chat_burst};
    char notice[CHAT_SIZE];
    const double muted = chat_muted_for(server, client->join.player.key);
    if (rate.per_second == 0)
        refuse(server, client, "Chat is off on this server.");
    else if (muted > 0)
        refuse(server, client, mute_text(notice, muted));
    else if (!rate_limiter_take(&client->chat_lines, rate, server->now))
        check_flood(server, client);
    else if (!owns_name(server, client))
        refuse(server, client, "Not sent: your name is taken here. Join under another to chat.");
    else if (!rate_limiter_take(&client->view->member->room->chat, room_rate, server->now))
        refuse(server, client, "Not sent: the room's chat is too busy. Try again in a moment.");
    else
        return true;
    return false;
}

RejectReason chat_on_say(Server *server, Client *client, const Message *message)
{
    presence_note(client->view->member);
    const char *text = message->say + strspn(message->say, " ");
    if (*text && may_speak(server, client))
        broadcast(client, text);
    return REJECT_NONE;
}

RejectReason chat_on_emote(Server *server, Client *client, const Message *message)
{
    Member *member = client->view->member;
    presence_note(member);
    const PlayerEmote emote = {member->info.slot, message->emote.emote};
    if (emote.emote != EMOTE_NONE && member->kind != MEMBER_SPECTATOR && may_speak(server, client))
        replication_broadcast(client->view, &(Message){MESSAGE_PLAYER_EMOTE, .emote = emote});
    return REJECT_NONE;
}
