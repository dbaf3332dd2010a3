#include "client/app/hud/room_menu.h"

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
    if (room->host_panel)
        host_panel_choose_room(room->host_panel, session_status(room->session)->round.room);
    turn_to(room, ROOM_MENU_FRONT);
    room_menu_update(room, now);
}

void room_menu_close(RoomMenu *room)
{
    settings_rows_save(&room->settings, room->profile);
    room->open = false;
}

static void pick_in_front(RoomMenu *room, MenuSelection selection)
{
    Session *session = room->session;
    const SessionStatus *status = session_status(session);
    if (selection.id == PICK_PART)
        session_switch(session, NULL, !status->spectator);
    else if (selection.id == PICK_ROOM &&
             strcmp(status->rooms.rooms[selection.item].name, status->round.room) != 0)
        session_switch(session, status->rooms.rooms[selection.item].name, status->spectator);

    if (selection.id == PICK_COURSE)
        session_vote(
            session,
            (uint8_t)(selection.item == status->vote_status.own ? NO_CHOICE : selection.item));
    else if (selection.id == PICK_HELM || selection.id == PICK_SETTINGS)
        turn_to(room, selection.id == PICK_HELM ? ROOM_MENU_HOST : ROOM_MENU_SETTINGS);
    else if (selection.id != MENU_NOTHING)
        room_menu_close(room);
}

static void pick(RoomMenu *room, MenuSelection selection)
{
    if (room->side == ROOM_MENU_FRONT)
        pick_in_front(room, selection);
    else if (selection.id == MENU_BACK)
        turn_to(room, ROOM_MENU_FRONT);
    else if (room->side == ROOM_MENU_HOST)
        host_panel_pick(room->host_panel, &room->menu, selection);
    else
        settings_rows_pick(&room->settings, &room->profile->settings, selection);
}

Action room_menu_event(RoomMenu *room, const SDL_Event *event)
{
    const MenuSelection selection = menu_event(&room->menu, event);
    pick(room, selection);
    if (selection.id == PICK_LEAVE)
        return ACTION_LEAVE;
    return selection.id == PICK_BOARDS ? ACTION_BOARDS : ACTION_NONE;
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
    const VoteStatus *vote_status = &status->vote_status;
    Row *row = menu_add(menu, (Row){0}, "VOTE FOR THE NEXT COURSE");
    if (vote_status->decided)
        text_copy(row->detail, sizeof row->detail, "decided");
    else if (vote_status->needed > 0)
        text_format(row->detail, sizeof row->detail, "%d needed", vote_status->needed);
    for (int i = 0; i < vote_status->count; i++) {
        const VoteOption *choice = &status->choices[i];
        row = menu_add(menu, (Row){PICK_COURSE, .item = i},
                       choice->title[0] ? choice->title : choice->name);
        text_format(row->detail, sizeof row->detail, "%s%s%s%d vote%s",
                    i == vote_status->own ? "✓ yours · " : "",
                    i == vote_status->current ? "now · " : "",
                    i == vote_status->next ? "next · " : "", vote_status->votes[i],
                    vote_status->votes[i] == 1 ? "" : "s");
    }
}

static void list_front(RoomMenu *room)
{
    session_list_rooms(room->session);
    const SessionStatus *status = session_status(room->session);
    Menu *menu = &room->menu;
    const bool hosts_others = room->host_panel && host_panel_is_public(room->host_panel);
    menu_add(menu, (Row){.id = PICK_RESUME}, "Resume");
    menu_add(menu, (Row){.id = PICK_PART}, status->spectator ? "Play" : "Watch");
    Row *row = menu_add(menu, (Row){.id = PICK_LEAVE}, "Leave");
    text_copy(row->detail, sizeof row->detail, hosts_others ? "the server stays up" : "");
    if (room->host_panel) {
        row = menu_add(menu, (Row){.id = PICK_HELM}, "Your server");
        text_copy(row->detail, sizeof row->detail,
                  hosts_others ? "addresses, courses, bots, kicking"
                               : "let others watch, set bots");
    }
    menu_add(menu, (Row){.id = PICK_BOARDS}, "Boards");
    menu_add(menu, (Row){.id = PICK_SETTINGS}, "Settings");
    list_rooms(menu, status);
    if (status->vote_status.count > 1)
        list_courses(menu, status);
}

void room_menu_update(RoomMenu *room, double now)
{
    Menu *menu = &room->menu;
    pick(room, menu_repeat(menu, now));
    menu_begin(menu);
    const PlayerInfo own = session_player_info(room->session, session_status(room->session)->slot);
    if (room->side == ROOM_MENU_FRONT)
        list_front(room);
    else if (room->side == ROOM_MENU_HOST)
        host_panel_list(room->host_panel, menu, own.name[0] ? own.name : room->profile->name, now);
    else
        settings_rows_list(&room->settings, menu, &room->profile->settings);
    if (room->side != ROOM_MENU_FRONT)
        menu_add_back(menu);
    menu_end(menu);
}
