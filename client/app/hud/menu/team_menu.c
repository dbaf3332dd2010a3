#include "client/app/hud/menu/team_menu.h"

#include "client/app/gfx/unicode.h"
#include "client/app/hud/team_roster.h"
#include "client/app/shell.h"
#include "client/net/session_requests.h"

#include <string.h>

enum {
    PICK_ACCEPT = 1,
    PICK_DECLINE,
    PICK_ANYBODY,
    PICK_NAME,
    PICK_START,
    PICK_LINK,
    PICK_SEAT,
    PICK_LEAVE,
    PICK_TEAM,
    PICK_INVITE,
};

enum { SEATS_HEIGHT = 72 };

bool team_menu_applies(const SessionStatus *status)
{
    return status->teams.own.seat_count > 1 && !status->spectator;
}

bool team_menu_is_needed(const SessionStatus *status)
{
    return team_menu_applies(status) && !team_client_is_full(&status->teams);
}

static void draw_seats(const void *context, const Frame *frame, Bounds box)
{
    const TeamMenu *team_menu = context;
    box.max.y -= 8;
    team_roster_draw_seats(frame, box, session_status(team_menu->session), team_menu->crane);
}

static TeamLink link_of(const TeamMenu *team_menu)
{
    const SessionStatus *status = session_status(team_menu->session);
    return team_link(team_menu->site ? team_menu->site : "", team_menu->address, status->round.room,
                     status->teams.own.name);
}

static void list_invitations(Menu *menu, const TeamStatus *own)
{
    for (int i = 0; i < own->invitation_count; i++) {
        const TeamInvitation *invitation = &own->invitations[i];
        const int item = row_item_for(invitation->team);
        char label[ROW_TEXT_SIZE];
        text_format(label, sizeof label, "Accept %s's invitation", isolated(invitation->from).text);
        Row *row = menu_add(menu, (Row){PICK_ACCEPT, .item = item}, label);
        row_set_detail(row, "to %s", isolated(invitation->team).text);
        menu_add(menu, (Row){PICK_DECLINE, .item = item}, "Decline it");
    }
}

static void list_ways_in(TeamMenu *team_menu, Menu *menu, const TeamList *list)
{
    int open = 0;
    for (int i = 0; i < list->team_count; i++)
        open += list->teams[i].open;
    Row *row = menu_add(menu, (Row){.id = PICK_ANYBODY}, "Join whoever is waiting");
    row_set_detail(row, "%s", open > 0 ? "somebody is" : "or be the first");
    menu_add(menu, (Row){.id = PICK_START}, "Start a team for friends");
    team_menu->name.size = NAME_SIZE;
    team_menu->name.hint = "to join it or start it";
    menu_add(menu, (Row){PICK_NAME, .field = &team_menu->name}, "Team's name");
}

static void list_own_team(const TeamMenu *team_menu, Menu *menu, const TeamClient *teams)
{
    const TeamStatus *own = &teams->own;
    menu_add(menu, (Row){PICK_LINK, .detail = "to send to friends"},
             link_of(team_menu).for_browsers ? "Copy the team's link" : "Copy the command to join");
    if (!own->open && !team_client_is_full(teams))
        menu_add(menu, (Row){PICK_ANYBODY, .detail = "with whoever is waiting"}, "Fill the team");
    for (int seat = 0; seat < own->seat_count; seat++) {
        char label[ROW_TEXT_SIZE];
        text_format(label, sizeof label, "Move to the %s",
                    team_roster_seat_name(seat, team_menu->crane));
        if (!own->seats[seat].taken)
            menu_add(menu, (Row){PICK_SEAT, .item = seat}, label);
    }
    menu_add(menu, (Row){.id = PICK_LEAVE}, "Leave the team");
}

static void add_heading(Menu *menu, const char *text, int unlisted)
{
    Row *row = menu_add(menu, (Row){0}, text);
    if (unlisted > 0)
        row_set_detail(row, "%d more are not shown", unlisted);
}

static void list_teams(Menu *menu, const TeamClient *teams)
{
    const TeamList *list = &teams->list;
    const int first = menu->count;
    for (const TeamEntry *team = list->teams; team < list->teams + list->team_count; team++) {
        if (strcmp(team->name, teams->own.name) == 0)
            continue;
        if (menu->count == first)
            add_heading(menu, "TEAMS WITH A FREE SEAT", list->team_total - list->team_count);
        int taken = 0;
        for (int seat = 0; seat < SEATS_MAX; seat++)
            taken += team->taken >> seat & 1;
        Row *row = menu_add(menu, (Row){PICK_TEAM, .item = row_item_for(team->name)}, team->name);
        row_set_detail(row, "%s · %d of %d · choose to join", isolated(team->player).text, taken,
                       teams->own.seat_count);
    }
}

static bool is_seated(const TeamStatus *own, uint16_t slot)
{
    for (int seat = 0; seat < own->seat_count; seat++)
        if (own->seats[seat].taken && own->seats[seat].who.slot == slot)
            return true;
    return false;
}

static void list_players(Menu *menu, const SessionStatus *status)
{
    const TeamList *list = &status->teams.list;
    const int first = menu->count;
    for (const PlayerInfo *who = list->players; who < list->players + list->player_count; who++) {
        if (who->slot == status->slot || is_seated(&status->teams.own, who->slot))
            continue;
        if (menu->count == first)
            add_heading(menu, "PLAYERS WAITING", list->player_total - list->player_count);
        menu_add(menu, (Row){PICK_INVITE, who->slot, .detail = "choose to invite"}, who->name);
    }
}

static void write_title(TeamMenu *team_menu, const SessionStatus *status)
{
    const TeamStatus *own = &status->teams.own;
    const char *course = status->round.title[0] ? status->round.title : status->round.course;
    if (own->name[0])
        text_format(team_menu->title, sizeof team_menu->title, "%s · %s", isolated(own->name).text,
                    course);
    else
        text_format(team_menu->title, sizeof team_menu->title, "%s, for %d", course,
                    own->seat_count);
}

void team_menu_list(TeamMenu *team_menu, Menu *menu)
{
    const SessionStatus *status = session_status(team_menu->session);
    const TeamClient *teams = &status->teams;
    const bool invited = teams->own.invitation_count > 0;
    const bool moved = strcmp(team_menu->team, teams->own.name) != 0;
    if (moved)
        *menu = (Menu){0};
    write_title(team_menu, status);
    menu->title = team_menu->title;
    if (teams->refusal.text[0])
        menu_complain(menu, &teams->refusal);

    menu_begin(menu);
    menu->banner = (MenuBanner){SEATS_HEIGHT, draw_seats, team_menu};
    list_invitations(menu, &teams->own);
    if (teams->own.name[0])
        list_own_team(team_menu, menu, teams);
    else
        list_ways_in(team_menu, menu, &teams->list);
    if (!team_client_is_full(teams))
        list_players(menu, status);
    list_teams(menu, teams);
    menu_add_back(menu);
    menu_end(menu);

    /* An invitation takes the focus, but not from somebody who is typing. */
    if (invited && !team_menu->invited && !menu->rows[menu->focus].field)
        menu_focus(menu, PICK_ACCEPT);
    team_menu->invited = invited;
    text_copy(team_menu->team, sizeof team_menu->team, teams->own.name);
}

static void copy_link(const TeamMenu *team_menu, Menu *menu)
{
    const TeamLink link = link_of(team_menu);
    char text[MENU_MESSAGE_SIZE];
    text_format(text, sizeof text, "%s %s",
                shell_copy(link.text) ? "Copied:" : "It could not be copied. It is", link.text);
    menu_tell(menu, text);
}

/* With no name typed, the team is named after the player. */
static void join_by_name(TeamMenu *team_menu)
{
    Session *session = team_menu->session;
    const PlayerInfo own = session_player_info(session, session_status(session)->slot);
    const char *name = text_field_trim(&team_menu->name);
    char usual[NAME_SIZE];
    text_format(usual, sizeof usual,
                strlen(own.name) + sizeof "'s team" > NAME_SIZE ? "%s" : "%s's team", own.name);
    session_team_join(session, name[0] ? name : usual, ANY_SEAT);
}

static void answer(Session *session, int item, bool accept)
{
    const TeamStatus *own = &session_status(session)->teams.own;
    for (int i = 0; i < own->invitation_count; i++)
        if (row_item_for(own->invitations[i].team) == item)
            session_team_answer(session, own->invitations[i].team, accept);
}

static void invite(Session *session, Menu *menu, uint16_t slot)
{
    char text[ROW_TEXT_SIZE + 24];
    text_format(text, sizeof text, "%s is invited.", isolated(menu->rows[menu->focus].label).text);
    menu_tell(menu, text);
    session_team_invite(session, slot);
}

void team_menu_pick(TeamMenu *team_menu, Menu *menu, MenuSelection selection)
{
    Session *session = team_menu->session;
    if (selection.id != MENU_NOTHING)
        menu_tell(menu, "");
    if (selection.id == PICK_ACCEPT || selection.id == PICK_DECLINE)
        answer(session, selection.item, selection.id == PICK_ACCEPT);
    else if (selection.id == PICK_ANYBODY)
        session_team_join(session, "", ANY_SEAT);
    else if (selection.id == PICK_NAME || selection.id == PICK_START)
        join_by_name(team_menu);
    else if (selection.id == PICK_LINK)
        copy_link(team_menu, menu);
    else if (selection.id == PICK_SEAT)
        session_team_join(session, team_menu->team, (uint8_t)selection.item);
    else if (selection.id == PICK_LEAVE)
        session_team_leave(session);
    else if (selection.id == PICK_TEAM)
        session_team_join(session, menu->rows[menu->focus].label, ANY_SEAT);
    else if (selection.id == PICK_INVITE)
        invite(session, menu, (uint16_t)selection.item);
}
