#include "server/clients/chat.h"

#include "server/clients/mutes.h"
#include "server/clients/staff.h"
#include "server/room/presence.h"
#include "shared/platform/log.h"

#include <math.h>
#include <string.h>

/* The limit for a whole room, however many speak. Nobody could read more. */
static const Rate room_rate = {5, 20};
/* Lines over the limit that earn only a warning. */
static const Rate excess_rate = {1.0 / 20, 3};
static const Rate refusal_rate = {1, 5};
static const Rate command_rate = {1, 10}, listing_rate = {4, 8};

/* Ends a line that is only the start of a longer one at its last space, if it has one. */
static size_t break_at_space(char *line)
{
    char *space = strrchr(line, ' ');
    if (!space)
        return 0;
    *space = '\0';
    return 1;
}

static void send_lines(Client *client, ChatSender sender, const char *text)
{
    while (*text) {
        const size_t length = strcspn(text, "\r\n");
        Message message = {MESSAGE_CHAT, .chat = {.sender = sender}};
        text_format(message.chat.text, CHAT_SIZE, "%.*s", (int)length, text);
        if (sender == SENDER_SERVER && length >= CHAT_SIZE)
            text += break_at_space(message.chat.text);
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

void chat_tell_role(Client *client, StaffRole role)
{
    char text[CHAT_SIZE];
    text_format(text, sizeof text, "Your role here: %s. /help lists your commands.",
                staff_role_names[role]);
    chat_tell(client, text);
}

void chat_greet(Server *server, Client *client)
{
    send_lines(client, SENDER_WELCOME, server->settings.welcome);
    const StaffRole role = staff_role_of(server, client->join.player.key);
    if (role != STAFF_NONE)
        chat_tell_role(client, role);
}

void chat_announce(Server *server, const char *text)
{
    log_line("announce: %s", text);
    for (uint16_t i = 0; i < server->client_count; i++)
        if (server->clients[i].state == CLIENT_JOINED)
            chat_tell(&server->clients[i], text);
}

static const char *mute_text(char out[CHAT_SIZE], double seconds)
{
    const double rounding = 1e-6; /* so that rounding errors do not turn 60 s into 61 */
    if (seconds <= 0)
        text_format(out, CHAT_SIZE, "You may chat again.");
    else if (seconds <= 120)
        text_format(out, CHAT_SIZE, "You are muted for %.0f s.", ceil(seconds - rounding));
    else if (seconds > 2 * 86400)
        text_format(out, CHAT_SIZE, "You are muted for %.0f days.", ceil(seconds / 86400));
    else
        text_format(out, CHAT_SIZE, "You are muted for %.0f minutes.",
                    ceil(seconds / 60 - rounding));
    return out;
}

void chat_tell_mute(Server *server, PublicKey key, double seconds)
{
    char text[KEY_TEXT_SIZE];
    char notice[CHAT_SIZE];
    log_line("mute key=%s seconds=%.0f", key_text(text, key), seconds);
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (client->view && key_equal(client->join.player.key, key))
            chat_tell(client, mute_text(notice, seconds));
    }
}

bool chat_ignores(const Client *client, PublicKey key)
{
    for (int i = 0; i < client->ignored_count; i++)
        if (key_equal(client->ignored[i], key))
            return true;
    return false;
}

void chat_set_ignoring(Client *client, PublicKey key, bool ignoring)
{
    if (ignoring == chat_ignores(client, key))
        return;
    const int first = ignoring && client->ignored_count == IGNORED_MAX;
    uint8_t kept = 0;
    for (int i = first; i < client->ignored_count; i++)
        if (!key_equal(client->ignored[i], key))
            client->ignored[kept++] = client->ignored[i];
    if (ignoring)
        client->ignored[kept++] = key;
    client->ignored_count = kept;
}

bool chat_room_takes_line(const Server *server, Room *room)
{
    return rate_limiter_take(&room->chat, room_rate, server->now);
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
    if (seconds == 0 || rate_limiter_take(&client->chat_excess, excess_rate, server->now)) {
        refuse(server, client, "Not sent: slow down, or you will be muted.");
        return;
    }
    mutes_put_here(server, client->join.player.key, seconds);
    chat_tell_mute(server, client->join.player.key, seconds);
}

/* To all in the speaker's room who do not ignore them, or the person whose bot they are. */
static void send_to_listeners(Server *server, const Client *speaker, Message *message)
{
    const Member *member = speaker->view->member;
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (client->state == CLIENT_JOINED && client->view->member->room == member->room &&
            !chat_ignores(client, member->keys.key) && !chat_ignores(client, member->keys.parent))
            peer_channel_send(&client->peer_channel, message);
    }
}

static void broadcast(Server *server, const Client *client, const char *text)
{
    const Member *member = client->view->member;
    const ChatSender sender = member->kind == MEMBER_SPECTATOR ? SENDER_SPECTATOR : SENDER_PLAYER;
    Message message = {MESSAGE_CHAT, .chat = {.sender = sender}};
    text_copy(message.chat.name, NAME_SIZE, member->info.name);
    text_copy(message.chat.text, CHAT_SIZE, text);
    char key[KEY_TEXT_SIZE];
    log_line("chat room=%s key=%s name=%s: %s", member->room->name,
             key_text(key, client->join.player.key), member->info.name, text);
    send_to_listeners(server, client, &message);
}

/* Counts a line or an emote against the limits. If it may not go out, tells the client why. */
static bool may_speak(Server *server, Client *client)
{
    const Rate rate = {server->settings.chat_per_minute / 60.0, server->settings.chat_burst};
    char notice[CHAT_SIZE];
    const double muted = max_real(mutes_seconds_left(server, client->join.player.key),
                                  mutes_seconds_left(server, client->view->member->keys.parent));
    if (rate.per_second == 0)
        refuse(server, client, "Chat is off on this server.");
    else if (muted > 0)
        refuse(server, client, mute_text(notice, muted));
    else if (!rate_limiter_take(&client->chat_lines, rate, server->now))
        check_flood(server, client);
    else if (!owns_name(server, client))
        refuse(server, client, "Not sent: your name is taken here. Join under another to chat.");
    else if (!chat_room_takes_line(server, client->view->member->room))
        refuse(server, client, "Not sent: the room's chat is too busy. Try again in a moment.");
    else
        return true;
    return false;
}

/* NULL if too many are waiting. */
static ClientRequest *add_request(Server *server, Client *client)
{
    if (server->request_count == REQUESTS_MAX)
        return NULL;
    ClientRequest *request = &server->requests[server->request_count++];
    *request = (ClientRequest){client, .client_id = client->id};
    return request;
}

static bool is_command(const char *text)
{
    return text[0] == '/' &&
           ((text[1] >= 'a' && text[1] <= 'z') || (text[1] >= 'A' && text[1] <= 'Z'));
}

static void queue_command(Server *server, Client *client, const char *line)
{
    ClientRequest *request = rate_limiter_take(&client->commands, command_rate, server->now)
                                 ? add_request(server, client)
                                 : NULL;
    if (request)
        text_copy(request->line, sizeof request->line, line);
    else
        refuse(server, client, "Not done: too many commands. Try again in a moment.");
}

/* A client asks again each second, so one may be dropped, and they leave room for commands. */
RejectReason chat_on_listing_request(Server *server, Client *client, const Message *message)
{
    presence_note_menu(client->view->member);
    if (server->request_count < REQUESTS_MAX / 2 &&
        rate_limiter_take(&client->listings, listing_rate, server->now))
        add_request(server, client)->listing = message->listing_request;
    return REJECT_NONE;
}

RejectReason chat_on_say(Server *server, Client *client, const Message *message)
{
    presence_note(client->view->member);
    const char *text = message->say + strspn(message->say, " ");
    if (is_command(text))
        queue_command(server, client, text + 1);
    else if (*text && may_speak(server, client))
        broadcast(server, client, text);
    return REJECT_NONE;
}

RejectReason chat_on_emote(Server *server, Client *client, const Message *message)
{
    Member *member = client->view->member;
    presence_note(member);
    const PlayerEmote emote = {member->info.slot, message->emote.emote};
    if (emote.emote != EMOTE_NONE && member->kind != MEMBER_SPECTATOR && may_speak(server, client))
        send_to_listeners(server, client, &(Message){MESSAGE_PLAYER_EMOTE, .emote = emote});
    return REJECT_NONE;
}
