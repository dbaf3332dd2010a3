#include "client/app/hud/menu/room_menu.h"

#include "client/app/hud/cup/vote_strip.h"
#include "client/net/session_requests.h"

#include <string.h>

enum {
    PICK_RESUME = 1,
    PICK_SPECTATE,
    PICK_LEAVE,
    PICK_BOARDS,
    PICK_GHOSTS,
    PICK_PAGE, /* its item is a RoomMenuPage */
    PICK_ROOM,
    PICK_COURSE
};

static const char *title_of(const RoomMenu *room_menu)
{
    if (room_menu->page == ROOM_MENU_MAIN)
        return room_menu->paused ? "Paused" : "The game goes on";
    if (room_menu->page == ROOM_MENU_WARDROBE)
        return "Wardrobe";
    return room_menu->page == ROOM_MENU_HOST ? "Your server" : "Settings";
}

static void show_page(RoomMenu *room_menu, RoomMenuPage page)
{
    settings_rows_save(&room_menu->settings, room_menu->profile);
    wardrobe_rows_close(&room_menu->wardrobe);
    if (page == ROOM_MENU_WARDROBE)
        wardrobe_rows_open(&room_menu->wardrobe, room_menu->profile);
    room_menu->players.session = room_menu->session;
    if (page == ROOM_MENU_PLAYERS)
        players_menu_open(&room_menu->players);
    room_menu->page = page;
    room_menu->menu = (Menu){.title = title_of(room_menu)};
}

void room_menu_open(RoomMenu *room_menu, double now)
{
    room_menu->open = true;
    if (room_menu->host_panel)
        host_panel_choose_room(room_menu->host_panel,
                               session_status(room_menu->session)->round.room);
    show_page(room_menu, ROOM_MENU_MAIN);
    room_menu_update(room_menu, now);
}

void room_menu_close(RoomMenu *room_menu)
{
    settings_rows_save(&room_menu->settings, room_menu->profile);
    wardrobe_rows_close(&room_menu->wardrobe);
    room_menu->open = false;
}

bool room_menu_is_about_others(const RoomMenu *room_menu)
{
    return room_menu->open &&
           (room_menu->page == ROOM_MENU_TEAM || room_menu->page == ROOM_MENU_PLAYERS);
}

void room_menu_hear(RoomMenu *room_menu, const ChatLine *line)
{
    if (room_menu->open && room_menu->page == ROOM_MENU_PLAYERS)
        players_menu_hear(&room_menu->players, &room_menu->menu, line);
}

void room_menu_open_team(RoomMenu *room_menu, double now)
{
    room_menu->open = true;
    show_page(room_menu, ROOM_MENU_TEAM);
    room_menu_update(room_menu, now);
}

void room_menu_follow_team(RoomMenu *room_menu, double now)
{
    const SessionStatus *status = session_status(room_menu->session);
    /* One who comes by a team's link may be about to fill it. */
    if (!room_menu->open && status->teams.joining)
        return;
    const bool lacks = team_menu_is_needed(status);
    const bool shown = room_menu->open && room_menu->page == ROOM_MENU_TEAM;
    room_menu->team.invited &= status->teams.own.invitation_count > 0;
    const bool invited = status->teams.own.invitation_count > 0 && !room_menu->team.invited;
    if (!room_menu->open && lacks && (!room_menu->lacked_team || invited))
        room_menu_open_team(room_menu, now);
    else if (shown && (!team_menu_applies(status) || (!lacks && room_menu->lacked_team)))
        room_menu_close(room_menu);
    room_menu->lacked_team = lacks;
}

static void switch_room(Session *session, int index)
{
    const SessionStatus *status = session_status(session);
    const char *room = status->lobby.rooms.rooms[index].name;
    if (strcmp(room, status->round.room) != 0)
        session_switch(session, room, status->spectator);
}

/* The menu stays open to show the count, unless the game is paused and so counts no votes. */
static void vote(RoomMenu *room_menu, int choice)
{
    const bool again = choice == session_status(room_menu->session)->lobby.vote_status.own;
    session_vote(room_menu->session, (uint8_t)(again ? NO_CHOICE : choice));
    if (room_menu->paused)
        room_menu_close(room_menu);
}

static void pick_on_main_page(RoomMenu *room_menu, MenuSelection selection)
{
    Session *session = room_menu->session;
    if (selection.id == PICK_SPECTATE)
        session_switch(session, NULL, !session_status(session)->spectator);
    else if (selection.id == PICK_ROOM)
        switch_room(session, selection.item);

    if (selection.id == PICK_PAGE)
        show_page(room_menu, (RoomMenuPage)selection.item);
    else if (selection.id == PICK_COURSE)
        vote(room_menu, selection.item);
    else if (selection.id != MENU_NOTHING && selection.id != PICK_GHOSTS)
        room_menu_close(room_menu);
}

static void pick_on_players_page(RoomMenu *room_menu, MenuSelection selection)
{
    if (!players_menu_pick(&room_menu->players, &room_menu->menu, selection))
        show_page(room_menu, ROOM_MENU_MAIN);
}

static void pick(RoomMenu *room_menu, MenuSelection selection)
{
    if (room_menu->page == ROOM_MENU_MAIN)
        pick_on_main_page(room_menu, selection);
    else if (room_menu->page == ROOM_MENU_TEAM && selection.id == MENU_BACK)
        room_menu_close(room_menu);
    else if (room_menu->page == ROOM_MENU_TEAM)
        team_menu_pick(&room_menu->team, &room_menu->menu, selection);
    else if (room_menu->page == ROOM_MENU_PLAYERS)
        pick_on_players_page(room_menu, selection);
    else if (selection.id == MENU_BACK)
        show_page(room_menu, ROOM_MENU_MAIN);
    else if (room_menu->page == ROOM_MENU_HOST)
        host_panel_pick(room_menu->host_panel, &room_menu->menu, selection);
    else if (room_menu->page == ROOM_MENU_SETTINGS)
        settings_rows_pick(&room_menu->settings, &room_menu->profile->settings, selection);
}

Action room_menu_event(RoomMenu *room_menu, const SDL_Event *event)
{
    const MenuSelection selection = menu_event(&room_menu->menu, event);
    const bool on_main_page = room_menu->page == ROOM_MENU_MAIN;
    pick(room_menu, selection);
    if (!on_main_page)
        return ACTION_NONE;
    if (selection.id == PICK_LEAVE)
        return ACTION_LEAVE;
    return selection.id == PICK_BOARDS ? ACTION_BOARDS : ACTION_NONE;
}

static void list_rooms(Menu *menu, const SessionStatus *status)
{
    menu_add(menu, (Row){0}, "ROOMS");
    for (int i = 0; i < status->lobby.rooms.count; i++) {
        const RoomEntry *entry = &status->lobby.rooms.rooms[i];
        Row *row = menu_add(menu, (Row){PICK_ROOM, .item = i}, entry->name);
        row_set_detail(row, "%s%s · %d playing · %d watching",
                       strcmp(entry->name, status->round.room) == 0 ? "here · " : "", entry->course,
                       entry->players, entry->spectators);
    }
}

static void list_courses(Menu *menu, const SessionStatus *status)
{
    const VoteStatus *vote_status = &status->lobby.vote_status;
    Row *row = menu_add(menu, (Row){0}, "VOTE FOR THE NEXT COURSE");
    if (vote_status->decided)
        row_set_detail(row, "decided");
    else if (vote_status->needed > 0)
        row_set_detail(row, "%d needed", vote_status->needed);
    for (int i = 0; i < vote_status->count; i++) {
        const VoteOption *choice = &status->lobby.choices[i];
        row = menu_add(menu, (Row){PICK_COURSE, .item = i, .course = vote_option_builtin(choice)},
                       choice->title[0] ? choice->title : choice->name);
        row_set_detail(row, "%s%s%s%d vote%s", i == vote_status->own ? "✓ yours · " : "",
                       i == vote_status->current ? "now · " : "",
                       i == vote_status->next ? "next · " : "", vote_status->votes[i],
                       vote_status->votes[i] == 1 ? "" : "s");
    }
}

static void list_main_page(RoomMenu *room_menu)
{
    session_list_rooms(room_menu->session);
    const SessionStatus *status = session_status(room_menu->session);
    Menu *menu = &room_menu->menu;
    const bool hosts_others = room_menu->host_panel && host_panel_is_public(room_menu->host_panel);
    menu_add(menu, (Row){.id = PICK_RESUME}, "Resume");
    menu_add(menu, (Row){.id = PICK_SPECTATE}, status->spectator ? "Play" : "Watch");
    Row *row = menu_add(menu, (Row){.id = PICK_LEAVE}, "Leave");
    row_set_detail(row, "%s", hosts_others ? "the server stays up" : "");
    if (team_menu_applies(status)) {
        row = menu_add(menu, (Row){PICK_PAGE, .item = ROOM_MENU_TEAM}, "Your team");
        row_set_detail(row, "%s", status->teams.own.name);
    }
    if (room_menu->host_panel) {
        row = menu_add(menu, (Row){PICK_PAGE, .item = ROOM_MENU_HOST}, "Your server");
        row_set_detail(row, "%s",
                       hosts_others ? "addresses, courses, bots, kicking"
                                    : "let others watch, set bots");
    }
    menu_add(menu, (Row){.id = PICK_BOARDS}, "Boards");
    if (room_menu->ghosts_hidden)
        menu_add(menu, (Row){PICK_GHOSTS, .toggle = room_menu->ghosts_hidden}, "Hide ghosts");
    menu_add(menu, (Row){PICK_PAGE, .item = ROOM_MENU_SETTINGS}, "Settings");
    menu_add(menu, (Row){PICK_PAGE, ROOM_MENU_WARDROBE, .detail = "your colour, hat and trail"},
             "Wardrobe");
    if (session_offers_listings(room_menu->session) && (!room_menu->host_panel || hosts_others))
        menu_add(menu, (Row){PICK_PAGE, ROOM_MENU_PLAYERS, .detail = "mute, kick, moderate"},
                 "Players");
    list_rooms(menu, status);
    if (status->lobby.vote_status.count > 1)
        list_courses(menu, status);
}

/* The host plays over loopback, which is of no use to a friend. */
static void list_team_page(RoomMenu *room_menu)
{
    TeamMenu *team = &room_menu->team;
    if (room_menu->host_panel) {
        team->site = host_panel_link(room_menu->host_panel);
        team->address = host_panel_address(room_menu->host_panel);
    }
    team_menu_list(team, &room_menu->menu);
}

void room_menu_update(RoomMenu *room_menu, double now)
{
    Menu *menu = &room_menu->menu;
    pick(room_menu, menu_repeat(menu, now));
    if (room_menu->page == ROOM_MENU_TEAM) {
        list_team_page(room_menu);
        return;
    }
    if (room_menu->page == ROOM_MENU_PLAYERS) {
        players_menu_list(&room_menu->players, menu, now);
        return;
    }
    menu_begin(menu);
    menu->title = title_of(room_menu);
    const PlayerInfo own =
        session_player_info(room_menu->session, session_status(room_menu->session)->slot);
    if (room_menu->page == ROOM_MENU_MAIN)
        list_main_page(room_menu);
    else if (room_menu->page == ROOM_MENU_HOST)
        host_panel_list(room_menu->host_panel, menu,
                        own.name[0] ? own.name : room_menu->profile->name);
    else if (room_menu->page == ROOM_MENU_WARDROBE)
        wardrobe_rows_list(&room_menu->wardrobe, menu);
    else
        settings_rows_list(&room_menu->settings, menu, &room_menu->profile->settings);
    if (room_menu->page != ROOM_MENU_MAIN)
        menu_add_back(menu);
    menu_end(menu);
}
