#include "server/room/advancement.h"

#include "server/room/heat.h"
#include "shared/platform/log.h"

#include <stdlib.h>
#include <string.h>

/* By room, an object from keys to names. */
static const char qualifiers_kind[] = "qualifiers";
/* By room and key. */
static const char invitation_kind[] = "room-invitation";

enum { INVITATION_SECONDS = 24 * 3600, INVITATION_KEY_SIZE = NAME_SIZE + KEY_TEXT_SIZE };

static void add_qualifier(json_t *qualifiers, PublicKey player, const char *name)
{
    char key[KEY_TEXT_SIZE];
    json_object_set_new(qualifiers, key_text(key, player), json_string(name));
}

static json_t *best_of_board(const Room *room, uint32_t wanted)
{
    const Qualifying *board = &room->qualifying;
    json_t *qualifiers = json_object();
    for (size_t i = 0; board->state == QUALIFYING_CLOSED && i < board->count && i < wanted; i++)
        add_qualifier(qualifiers, board->times[i].key, board->times[i].name);
    return qualifiers;
}

static json_t *best_of_cup(const Room *room, uint32_t wanted)
{
    json_t *qualifiers = json_object();
    Member **order = allocate(room->capacity, sizeof(Member *));
    const uint16_t count = cup_order(room, order);
    for (uint16_t i = 0; i < count && json_object_size(qualifiers) < wanted; i++)
        if (order[i]->kind == MEMBER_PLAYER)
            add_qualifier(qualifiers, order[i]->keys.key, order[i]->info.name);
    free(order);
    return qualifiers;
}

static void announce(Room *room, json_t *qualifiers)
{
    const char *next = room->rotation.latest.rules.advance_to;
    char text[CHAT_SIZE];
    text_format(text, sizeof text, "Going on to \"%s\"", next);
    const char *separator = ": ";
    for (void *at = json_object_iter(qualifiers); at; at = json_object_iter_next(qualifiers, at)) {
        const char *name = json_string_value(json_object_iter_value(at));
        log_line("advance room=%s from=%s key=%s name=%s", next, room->name,
                 json_object_iter_key(at), name);
        text_append(text, sizeof text, separator, name);
        separator = ", ";
    }
    room_notify(room, NULL, text);
}

static void publish(Room *room, json_t *qualifiers)
{
    SharedEntries *entries = records_entries(room->records);
    const json_t *known = shared_entries_get(entries, qualifiers_kind, room->name, room->date);
    const bool any = json_object_size(qualifiers) > 0;
    const bool changed = known ? !json_equal(known, qualifiers) : any;
    room->advancement.moves_due = any;
    if (any && (changed || room->member_count > 0))
        announce(room, qualifiers);
    if (changed)
        shared_entries_put(entries, qualifiers_kind, room->name, json_incref(qualifiers), 0);
    json_decref(qualifiers);
}

void advancement_update(Room *room)
{
    Advancement *done = &room->advancement;
    const uint32_t wanted = room->rotation.latest.rules.advance;
    const Qualifying *board = &room->qualifying;
    const bool by_board = board->state != QUALIFYING_NONE;
    if (wanted > 0 && by_board && (done->board_version != board->version || done->count != wanted))
        publish(room, best_of_board(room, wanted));
    if (wanted > 0 && !by_board && room->cup.table.over && !done->cup_over) {
        publish(room, best_of_cup(room, wanted));
        heat_set_paused(room, true, &(Error){0});
    }
    done->board_version = board->version;
    done->count = wanted;
    done->cup_over = room->cup.table.over;
}

bool advancement_has_qualified(const RecordQueue *records, const char *source, PublicKey player)
{
    char key[KEY_TEXT_SIZE];
    return json_object_get(shared_entries_get(records_entries(records), qualifiers_kind, source, 0),
                           key_text(key, player)) != NULL;
}

static const char *invitation_key(char out[INVITATION_KEY_SIZE], const Room *room, PublicKey player)
{
    char key[KEY_TEXT_SIZE];
    text_format(out, INVITATION_KEY_SIZE, "%s/%s", room->name, key_text(key, player));
    return out;
}

void advancement_invite(Room *room, PublicKey player)
{
    char key[INVITATION_KEY_SIZE];
    shared_entries_put(records_entries(room->records), invitation_kind,
                       invitation_key(key, room, player), json_object(),
                       room->date + INVITATION_SECONDS);
}

void advancement_withdraw(Room *room, PublicKey player)
{
    char key[INVITATION_KEY_SIZE];
    if (advancement_is_invited(room, player))
        shared_entries_remove(records_entries(room->records), invitation_kind,
                              invitation_key(key, room, player));
}

bool advancement_is_invited(const Room *room, PublicKey player)
{
    char key[INVITATION_KEY_SIZE];
    return shared_entries_get(records_entries(room->records), invitation_kind,
                              invitation_key(key, room, player), room->date) != NULL;
}
