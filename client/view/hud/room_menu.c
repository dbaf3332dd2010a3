#include "client/view/hud/room_menu.h"

#include <string.h>

enum {
    PICK_RESUME = 1,
    PICK_PART,
    PICK_LEAVE,
    PICK_HELM,
    PICK_BOARDS,
    PICK_SETTINGS,
    PICK_ROOM,
    PICK_COURSE
};

static void turn_to(RoomMenu *room, RoomMenuSide side)
{
    static const char *const titles[] = {"The game goes on", "Settings", "Your server"};
    settings_rows_save(&room->settings, room->profile);
    room->side = side;
    room->menu = (Menu){.title = titles[side]};
}

void room_menu_open(RoomMenu *room, double now)
{
    room->open = true;
    if (room->helm)
        helm_choose_room(room->helm, session_status(room->session)->round.room);
    turn_to(room, ROOM_MENU_FRONT);
    room_menu_update(room, now);
}

void room_menu_close(RoomMenu *room)
{
    settings_rows_save(&room->settings, room->profile);
    room->open = false;
}

static void pick_in_front(RoomMenu *room, Picked picked)
{
    Session *session = room->session;
    const SessionStatus *status = session_status(session);
    if (picked.id == PICK_PART)
        session_switch(session, NULL, !status->spectator);
    else if (picked.id == PICK_ROOM &&
             strcmp(status->rooms.rooms[picked.item].name, status->round.room) != 0)
        session_switch(session, status->rooms.rooms[picked.item].name, status->spectator);

    if (picked.id == PICK_COURSE)
        session_vote(session,
                     (uint8_t)(picked.item == status->tally.own ? NO_CHOICE : picked.item));
    else if (picked.id == PICK_HELM || picked.id == PICK_SETTINGS)
        turn_to(room, picked.id == PICK_HELM ? ROOM_MENU_HELM : ROOM_MENU_SETTINGS);
    else if (picked.id != MENU_NOTHING)
        room_menu_close(room);
}

static void pick(RoomMenu *room, Picked picked)
{
    if (room->side == ROOM_MENU_FRONT)
        pick_in_front(room, picked);
    else if (picked.id == MENU_BACK)
        turn_to(room, ROOM_MENU_FRONT);
    else if (room->side == ROOM_MENU_HELM)
        helm_pick(room->helm, &room->menu, picked);
    else
        settings_rows_pick(&room->settings, &room->profile->settings, picked);
}

Action room_menu_event(RoomMenu *room, const SDL_Event *event)
{
    const Picked picked = menu_event(&room->menu, event);
    pick(room, picked);
    if (picked.id == PICK_LEAVE)
        return ACTION_LEAVE;
    return picked.id == PICK_BOARDS ? ACTION_BOARDS : ACTION_NONE;
}

static void list_rooms(Menu *menu, const SessionStatus *status)
{
    menu_add(menu, (Row){0}, "ROOMS");
    for (int i = 0; i < status->rooms.count; i++) {
        const RoomEntry *entry = &status->rooms.rooms[i];
        Row *row = menu_add(menu, (Row){PICK_ROOM, .item = i}, entry->name);
        text_format(row->detail, sizeof row->detail, "%s%s · %d playing · %d watching",
                    strcmp(entry->name, status->round.room) == 0 ? "here · " : "", entry->course,
                    entry->players, entry->spectators);
    }
}

static void list_courses(Menu *menu, const SessionStatus *status)
{
    const Tally *tally = &status->tally;
    Row *row = menu_add(menu, (Row){0}, "VOTE FOR THE NEXT COURSE");
    if (tally->decided)
        text_copy(row->detail, sizeof row->detail, "decided");
    else if (tally->needed > 0)
        text_format(row->detail, sizeof row->detail, "%d needed", tally->needed);
    for (int i = 0; i < tally->count; i++) {
        const Choice *choice = &status->choices[i];
        row = menu_add(menu, (Row){PICK_COURSE, .item = i},
                       choice->title[0] ? choice->title : choice->name);
        text_format(row->detail, sizeof row->detail, "%s%s%s%d vote%s",
                    i == tally->own ? "✓ yours · " : "", i == tally->current ? "now · " : "",
                    i == tally->next ? "next · " : "", tally->votes[i],
                    tally->votes[i] == 1 ? "" : "s");
    }
}

static void list_front(RoomMenu *room)
{
    session_list_rooms(room->session);
    const SessionStatus *status = session_status(room->session);
    Menu *menu = &room->menu;
    const bool hosts_others = room->helm && helm_is_public(room->helm);
    menu_add(menu, (Row){.id = PICK_RESUME}, "Resume");
    menu_add(menu, (Row){.id = PICK_PART}, status->spectator ? "Play" : "Watch");
    Row *row = menu_add(menu, (Row){.id = PICK_LEAVE}, "Leave");
    text_copy(row->detail, sizeof row->detail, hosts_others ? "the server stays up" : "");
    if (room->helm) {
        row = menu_add(menu, (Row){.id = PICK_HELM}, "Your server");
        text_copy(row->detail, sizeof row->detail,
                  hosts_others ? "addresses, courses, bots, kicking"
                               : "let others watch, set bots");
    }
    menu_add(menu, (Row){.id = PICK_BOARDS}, "Boards");
    menu_add(menu, (Row){.id = PICK_SETTINGS}, "Settings");
    list_rooms(menu, status);
    if (status->tally.count > 1)
        list_courses(menu, status);
}

void room_menu_update(RoomMenu *room, double now)
{
    Menu *menu = &room->menu;
    pick(room, menu_repeat(menu, now));
    menu_begin(menu);
    const Badge own = session_badge(room->session, session_status(room->session)->slot);
    if (room->side == ROOM_MENU_FRONT)
        list_front(room);
    else if (room->side == ROOM_MENU_HELM)
        helm_list(room->helm, menu, own.name[0] ? own.name : room->profile->name, now);
    else
        settings_rows_list(&room->settings, menu, &room->profile->settings);
    if (room->side != ROOM_MENU_FRONT)
        menu_add_back(menu);
    menu_end(menu);
}
