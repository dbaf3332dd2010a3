#include "server/clients/kick_vote.h"

#include "server/clients/acts.h"
#include "server/clients/chat.h"
#include "server/clients/mutes.h"
#include "server/clients/shared_bans.h"
#include "server/clients/staff.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"

#include <stdlib.h>
#include <string.h>

enum { VOTE_SECONDS = 60, BAN_SECONDS = 600, VOTES_MIN = 2 };

static const Rate vote_rate = {1.0 / 30, 3};

/* Keys cost nothing, so a network has one vote, however many it brings. */
typedef struct {
    uint8_t who[KEY_SIZE];
    bool agrees;
} Voter;

typedef struct {
    uint32_t votes, needed;
} KickCount;

static bool plays_in(const Client *client, const Room *room)
{
    const Member *member = client->state == CLIENT_JOINED ? client->view->member : NULL;
    return member && member->room == room && member->kind != MEMBER_SPECTATOR && !member->info.bot;
}

static bool has_vote(const Server *server, const Client *client)
{
    return client->kick_vote.target != 0 && server->now < client->kick_vote.until;
}

/* Those who come through a tunnel all seem to be on loopback, so there a key has one vote. */
static Voter voter_of(const Server *server, const Client *client, const Client *target)
{
    Voter voter = {.agrees = has_vote(server, client) && client->kick_vote.target == target->id};
    const Address network = address_network(client->address);
    if (address_is_loopback(client->address))
        memcpy(voter.who, client->join.player.key.bytes, KEY_SIZE);
    else
        memcpy(voter.who, network.host, sizeof network.host);
    return voter;
}

static int compare_voters(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Voter));
}

static KickCount count_votes(const Server *server, const Client *target)
{
    Voter *voters = allocate(server->client_count, sizeof *voters);
    size_t count = 0;
    for (uint16_t i = 0; i < server->client_count; i++) {
        const Client *client = &server->clients[i];
        if (plays_in(client, target->view->member->room) &&
            !key_equal(client->join.player.key, target->join.player.key))
            voters[count++] = voter_of(server, client, target);
    }
    qsort(voters, count, sizeof *voters, compare_voters);
    uint32_t networks = 0;
    uint32_t votes = 0;
    /* The last of each network agrees if any of them does. */
    for (size_t i = 0; i < count; i++)
        if (i + 1 == count || memcmp(voters[i].who, voters[i + 1].who, KEY_SIZE) != 0) {
            networks++;
            votes += voters[i].agrees;
        }
    free(voters);
    return (KickCount){votes, networks / 2 + 1 > VOTES_MIN ? networks / 2 + 1 : VOTES_MIN};
}

static void kick(Server *server, Client *target, uint32_t votes)
{
    const Member *member = target->view->member;
    Ban ban = {.reason = "the other players voted you out",
               .by = "a vote",
               .expires = server->date + BAN_SECONDS};
    key_text(ban.target, member->keys.key);
    text_copy(ban.name, sizeof ban.name, member->info.name);
    log_line("voted out room=%s votes=%u key=%s name=%s", member->room->name, votes, ban.target,
             ban.name);
    char text[CHAT_SIZE];
    text_format(text, sizeof text, "kick %s", ban.name);
    acts_add(server, ban.by, NULL, text);
    bans_put(&server->bans, &ban);
    client_check_ban(server, target, member->keys.key);
}

static bool check_vote(Server *server, Client *voter, const Client *target, Error *error)
{
    const Room *room = voter->view->member->room;
    if (!server->settings.kick_votes || room->rotation.active.tournament)
        return error_set(error, "there are no votes to kick here");
    if (!plays_in(voter, room) || mutes_seconds_left(server, voter->join.player.key) > 0)
        return error_set(error, "spectators, bots and muted players have no vote");
    if (target->view->member->room != room)
        return error_set(error, "they are in another room");
    if (key_equal(target->join.player.key, voter->join.player.key))
        return error_set(error, "that is you");
    if (staff_role_of(server, target->join.player.key) != STAFF_NONE)
        return error_set(error, "they have a role here, so no vote can kick them");
    if (has_vote(server, voter) && voter->kick_vote.target == target->id)
        return error_set(error, "your vote is counted already");
    return rate_limiter_take(&voter->kick_vote.casts, vote_rate, server->now) ||
           error_set(error, "you are voting too often: wait a moment");
}

bool kick_vote_cast(Server *server, Client *voter, Client *target, Error *error)
{
    if (!check_vote(server, voter, target, error))
        return false;
    voter->kick_vote.target = target->id;
    voter->kick_vote.until = server->now + VOTE_SECONDS;
    const KickCount count = count_votes(server, target);
    const char *name = target->view->member->info.name;
    Message message = {MESSAGE_CHAT, .chat = {.sender = SENDER_SERVER}};
    if (count.votes < count.needed)
        text_format(message.chat.text, CHAT_SIZE,
                    "%s votes to kick %s (%u of %u). Say /yes to agree.",
                    voter->view->member->info.name, name, count.votes, count.needed);
    else
        text_format(message.chat.text, CHAT_SIZE, "%s is voted out for %d minutes.", name,
                    BAN_SECONDS / 60);
    /* In a crowd, not every vote is announced. */
    if (count.votes >= count.needed || chat_room_takes_line(server, voter->view->member->room))
        replication_broadcast(voter->view, &message);
    else
        chat_tell(voter, message.chat.text);
    if (count.votes >= count.needed)
        kick(server, target, count.votes);
    return true;
}

Client *kick_vote_latest(Server *server, const Client *voter)
{
    const Client *latest = NULL;
    for (uint16_t i = 0; i < server->client_count; i++) {
        const Client *client = &server->clients[i];
        if (plays_in(client, voter->view->member->room) && has_vote(server, client) &&
            (!latest || client->kick_vote.until > latest->kick_vote.until))
            latest = client;
    }
    for (uint16_t i = 0; latest && i < server->client_count; i++)
        if (server->clients[i].view && server->clients[i].id == latest->kick_vote.target)
            return &server->clients[i];
    return NULL;
}
