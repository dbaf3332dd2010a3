#include "client/view/hud/room_menu.h"

#include <string.h>

enum { PICK_RESUME = 1, PICK_PART, PICK_LEAVE, PICK_ROOM, PICK_COURSE };

void room_menu_open(RoomMenu *room, Session *session)
{
    *room = (RoomMenu){true, {.title = "The game goes on"}};
    room_menu_update(room, session);
}

bool room_menu_event(RoomMenu *room, Session *session, const SDL_Event *event)
{
    const SessionStatus *status = session_status(session);
    const Picked picked = menu_event(&room->menu, event);
    if (picked.id == PICK_COURSE)
        session_vote(session,
                     (uint8_t)(picked.item == status->tally.own ? NO_CHOICE : picked.item));
    else if (picked.id == PICK_PART)
        session_switch(session, NULL, !status->spectator);
    else if (picked.id == PICK_ROOM &&
             strcmp(status->rooms.rooms[picked.item].name, status->round.room) != 0)
        session_switch(session, status->rooms.rooms[picked.item].name, status->spectator);
    room->open = picked.id == MENU_NOTHING || picked.id == PICK_COURSE;
    return picked.id == PICK_LEAVE;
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

void room_menu_update(RoomMenu *room, Session *session)
{
    session_list_rooms(session);
    const SessionStatus *status = session_status(session);
    Menu *menu = &room->menu;
    menu_begin(menu);
    menu_add(menu, (Row){.id = PICK_RESUME}, "Resume");
    menu_add(menu, (Row){.id = PICK_PART}, status->spectator ? "Play" : "Watch");
    menu_add(menu, (Row){.id = PICK_LEAVE}, "Leave");
    list_rooms(menu, status);
    if (status->tally.count > 1)
        list_courses(menu, status);
    menu_end(menu);
}
