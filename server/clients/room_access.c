#include "server/clients/room_access.h"

#include "server/room/advancement.h"
#include "server/room/playable.h"

#include <sodium.h>
#include <string.h>

static const TournamentSettings *settings_of(const Server *server, const Room *room)
{
    static const TournamentSettings ordinary;
    const RoomSettings *settings = server_settings_room(&server->settings, room->name);
    return settings ? &settings->tournament : &ordinary;
}

bool room_access_anybody_may_watch(const Server *server, const Room *room)
{
    /* A room that is closing has lost its settings, but must not open for that. */
    if (room_manager_is_closing(&server->room_manager, room))
        return !room->rotation.latest.tournament;
    return !settings_of(server, room)->closed_to_spectators;
}

bool room_access_has_passwords(const Server *server)
{
    const ServerSettings *settings = &server->settings;
    for (size_t i = 0; i < settings->room_count; i++)
        if (settings->rooms[i].tournament.password.set ||
            settings->rooms[i].tournament.spectator_password.set)
            return true;
    return settings->password.set;
}

static bool take_proof_of(Client *client, const Join *join, const Password *password)
{
    if (!password->set || !handshake_has_password(&client->handshake, password, join))
        return false;
    client->password = *password;
    return true;
}

bool room_access_take_proof(const Server *server, Client *client, const Join *join)
{
    const ServerSettings *settings = &server->settings;
    if (take_proof_of(client, join, &settings->password))
        return true;
    for (size_t i = 0; i < settings->room_count; i++) {
        const TournamentSettings *room = &settings->rooms[i].tournament;
        if (take_proof_of(client, join, &room->password) ||
            take_proof_of(client, join, &room->spectator_password)) {
            client->room_guest = settings->password.set;
            return true;
        }
    }
    return false;
}

static bool knows(const Client *client, const Password *password)
{
    return password->set && client->password.set &&
           sodium_memcmp(client->password.digest, password->digest, sizeof password->digest) == 0;
}

static bool knows_either(const Client *client, const TournamentSettings *room)
{
    return knows(client, &room->password) || knows(client, &room->spectator_password);
}

/* Anybody can type a name, so a listed one admits only its owner. */
static bool is_listed(const Server *server, const Client *client, const TournamentSettings *room)
{
    const PlayerKeys keys = {client->join.player.key, client->handshake.parent};
    const char *name = client->join.name;
    const bool owner =
        room->entrant_count > 0 && records_judge_name(server->records, name, keys) == NAME_OWN;
    const FoldedName folded = name_fold(name);
    for (size_t i = 0; i < room->entrant_count; i++) {
        const ListedEntrant *entrant = &room->entrants[i];
        if (entrant->name[0] ? owner && strcmp(name_fold(entrant->name).text, folded.text) == 0
                             : key_equal(entrant->key, keys.key))
            return true;
    }
    return false;
}

static bool has_been_sent(const Server *server, const Room *room, PublicKey player)
{
    for (size_t i = 0; i < server->settings.room_count; i++) {
        const RoomSettings *source = &server->settings.rooms[i];
        if (strcmp(source->tournament.rules.advance_to, room->name) == 0 &&
            advancement_has_qualified(server->records, source->name, player))
            return true;
    }
    return advancement_is_invited(room, player);
}

static RoomAccess ask_for_password(const Client *client, const Room *room, bool spectator,
                                   Error *error)
{
    error_set(error, "%s the room \"%s\" takes %s password", spectator ? "watching" : "playing in",
              room->name, client->password.set ? "another" : "a");
    return ACCESS_NEEDS_PASSWORD;
}

RoomAccess room_access_judge(const Server *server, const Client *client, const Room *room,
                             bool spectator, Error *error)
{
    const TournamentSettings *settings = settings_of(server, room);
    const bool sent = has_been_sent(server, room, client->join.player.key);
    if (client->room_guest && !sent && !knows_either(client, settings))
        return ask_for_password(client, room, spectator, error);
    if (!spectator && settings->people_only && client->join.bot) {
        error_set(error, "the room \"%s\" is for people: a bot may not play there", room->name);
        return ACCESS_REFUSED;
    }
    const bool by_entry =
        settings->entry_list_file || server_settings_advance_to(&server->settings, room->name);
    const bool open =
        spectator ? !settings->closed_to_spectators : !by_entry && !settings->password.set;
    if (open || sent || knows(client, &settings->password) ||
        (spectator && knows(client, &settings->spectator_password)) ||
        is_listed(server, client, settings))
        return ACCESS_GRANTED;
    if (settings->password.set || (spectator && settings->spectator_password.set))
        return ask_for_password(client, room, spectator, error);
    error_set(error, "the room \"%s\" is for its entrants, and you are not on the list%s",
              room->name, settings->closed_to_spectators ? "" : ": you may watch");
    return ACCESS_REFUSED;
}

Room *room_access_usual_room(const Server *server, const Client *client, bool spectator)
{
    const RoomManager *rooms = &server->room_manager;
    const uint16_t protocol =
        client->view ? client->view->member->protocol : client->peer_channel.protocol.version;
    Room *first = NULL;
    for (size_t i = 0; i < rooms->room_count; i++) {
        Room *room = rooms->rooms[i];
        if (protocol < playable_min_protocol(room) ||
            room_access_judge(server, client, room, spectator, &(Error){0}) != ACCESS_GRANTED)
            continue;
        if (knows_either(client, settings_of(server, room)))
            return room;
        first = first ? first : room;
    }
    return first ? first : room_manager_first(rooms, protocol);
}
