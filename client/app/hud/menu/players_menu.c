#include "client/app/hud/menu/players_menu.h"

#include "client/net/session_requests.h"
#include "shared/base/memory.h"

#include <string.h>

enum {
    PICK_FILTER = 1,
    PICK_ROW,
    PICK_SUBJECT,
    PICK_WORDS,
    PICK_SETTING,
    PICK_RUN,
    PICK_ACT,
    PICK_ROLE,
};

enum { ANSWER_SECONDS = 5, WORDS_SIZE = 121, FILTER_FROM = 9 };

static const struct {
    const char *title, *detail, *empty;
    StaffRole role;
} subjects[LISTING_SUBJECT_COUNT] = {
    [LISTING_PEOPLE] = {"Players", "", "NOBODY", STAFF_NONE},
    [LISTING_COMMANDS] = {"Commands", "heats, courses and the rest", "NONE", STAFF_REFEREE},
    [LISTING_BANS] = {"Bans", "", "NOBODY IS BANNED", STAFF_MODERATOR},
    [LISTING_MUTES] = {"Mutes", "", "NOBODY IS MUTED", STAFF_MODERATOR},
    [LISTING_WITHHELD] = {"Withheld records", "", "NO RECORD IS WITHHELD", STAFF_MODERATOR},
    [LISTING_ACTS] = {"Log", "who did what", "NOTHING HAS BEEN DONE", STAFF_MODERATOR},
};

static const char *const term_names[] = {"10 minutes", "1 hour", "1 day", "1 week", "for ever"};
/* A mute with no term would last an hour. */
static const char *const term_flags[] = {"--for 10m", "--for 1h", "--for 1d", "--for 1w", ""};
static const char longest_mute[] = "--for 520w";
enum { USUAL_TERM = 1 };

typedef enum {
    ACT_IGNORE,
    ACT_UNIGNORE,
    ACT_VOTE,
    ACT_KICK,
    ACT_MUTE,
    ACT_UNMUTE,
    ACT_BAN,
    ACT_UNBAN,
    ACT_RESTORE,
} PlayerAct;

static const struct {
    const char *verb, *label, *detail;
} acts[] = {
    [ACT_IGNORE] = {"ignore", "Mute for me", "others still hear them"},
    [ACT_UNIGNORE] = {"unignore", "Hear again", ""},
    [ACT_VOTE] = {"votekick", "Vote to kick", "it takes most of the room"},
    [ACT_KICK] = {"kick", "Kick", "they may come back"},
    [ACT_MUTE] = {"mute", "Mute for everybody", ""},
    [ACT_UNMUTE] = {"unmute", "Lift the mute", ""},
    [ACT_BAN] = {"ban", "Ban", ""},
    [ACT_UNBAN] = {"unban", "Lift the ban", ""},
    [ACT_RESTORE] = {"restore-record", "Put it on the board", ""},
};

static const ListingClient *listing_of(const PlayersMenu *players)
{
    return &session_status(players->session)->listing;
}

static void show_list(PlayersMenu *players, ListingSubject subject)
{
    *players =
        (PlayersMenu){players->session, subject, .filter = {NAME_SIZE, .hint = "a few letters"},
                      .now = players->now, .sent_at = players->sent_at};
    text_copy(players->title, sizeof players->title, subjects[subject].title);
}

void players_menu_open(PlayersMenu *players)
{
    players->sent_at = 0;
    show_list(players, LISTING_PEOPLE);
}

static void choose(PlayersMenu *players, Menu *menu, const ListingRow *row)
{
    const bool person = players->subject == LISTING_PEOPLE;
    const bool command = players->subject == LISTING_COMMANDS;
    players->has_chosen = true;
    players->chosen = *row;
    players->words = (TextField){WORDS_SIZE, .hint = person ? "they will see it" : ""};
    players->term = USUAL_TERM;
    players->role = (int)row->role;
    players->by_address = players->withhold_records = false;
    players->sent_at = 0;
    *menu = (Menu){0};
    if (person || command)
        text_copy(players->title, sizeof players->title, person ? row->label : row->target);
    if (!person)
        text_format(menu->message, sizeof menu->message, "%s: %s", row->label, row->detail);
}

static void send_command(PlayersMenu *players, Menu *menu, const char *line)
{
    Error error;
    players->sent_at = players->now;
    menu_tell(menu, "");
    if (!session_say(players->session, line, &error))
        menu_complain(menu, &error);
}

static void act(PlayersMenu *players, Menu *menu, PlayerAct what)
{
    char flags[64] = "";
    if (what == ACT_BAN || what == ACT_MUTE)
        text_copy(flags, sizeof flags, term_flags[players->term]);
    if (what == ACT_MUTE && !flags[0])
        text_copy(flags, sizeof flags, longest_mute);
    if (what == ACT_BAN && players->by_address)
        text_append(flags, sizeof flags, " ", "--by-address");
    if (what == ACT_BAN && players->withhold_records)
        text_append(flags, sizeof flags, " ", "--withhold-records");
    char line[CHAT_SIZE];
    text_format(line, sizeof line, "/%s %s %s -- %s", acts[what].verb, players->chosen.target,
                flags, what == ACT_BAN || what == ACT_KICK ? players->words.text : "");
    players->has_chosen = false;
    text_copy(players->title, sizeof players->title, subjects[players->subject].title);
    *menu = (Menu){0};
    send_command(players, menu, line);
}

static bool go_back(PlayersMenu *players, Menu *menu)
{
    if (!players->has_chosen && players->subject == LISTING_PEOPLE)
        return false;
    players->sent_at = 0;
    show_list(players, players->has_chosen ? players->subject : LISTING_PEOPLE);
    *menu = (Menu){0};
    return true;
}

static const ListingRow *find_row(const PlayersMenu *players, int item)
{
    const ListingClient *listing = listing_of(players);
    for (int i = 0; i < listing->count; i++)
        if (row_item_for(listing->rows[i].target) == item)
            return &listing->rows[i];
    return NULL;
}

bool players_menu_pick(PlayersMenu *players, Menu *menu, MenuSelection selection)
{
    const ListingRow *row = selection.id == PICK_ROW ? find_row(players, selection.item) : NULL;
    const bool runs = selection.id == PICK_RUN ||
                      (selection.id == PICK_WORDS && players->subject == LISTING_COMMANDS);
    char line[CHAT_SIZE];
    if (selection.id == MENU_BACK)
        return go_back(players, menu);
    if (row) {
        choose(players, menu, row);
    } else if (selection.id == PICK_SUBJECT) {
        players->sent_at = 0;
        show_list(players, (ListingSubject)selection.item);
        *menu = (Menu){0};
    } else if (selection.id == PICK_ACT) {
        act(players, menu, (PlayerAct)selection.item);
    } else if (selection.id == PICK_ROLE) {
        text_format(line, sizeof line, "/role %s %s", players->chosen.target,
                    staff_role_names[players->role]);
        send_command(players, menu, line);
    } else if (runs) {
        text_format(line, sizeof line, "/%s %s", players->chosen.target, players->words.text);
        send_command(players, menu, line);
    }
    return true;
}

void players_menu_hear(const PlayersMenu *players, Menu *menu, const ChatLine *line)
{
    enum { SHOWN_MAX = 200 }; /* the rest is in the chat */
    if (line->sender == SENDER_SERVER && players->sent_at > 0 &&
        players->now < players->sent_at + ANSWER_SECONDS && strlen(menu->message) < SHOWN_MAX)
        text_append(menu->message, sizeof menu->message, " ", line->text);
}

static void add_act(Menu *menu, PlayerAct what)
{
    Row *row = menu_add(menu, (Row){PICK_ACT, .item = (int)what}, acts[what].label);
    row_set_detail(row, "%s", acts[what].detail);
}

static void list_sanctions(PlayersMenu *players, Menu *menu, StaffRole role)
{
    menu_add(menu, (Row){0}, role == STAFF_REFEREE ? "AS A REFEREE" : "AS A MODERATOR");
    menu_add(menu, (Row){PICK_WORDS, .field = &players->words}, "Reason");
    add_act(menu, ACT_KICK);
    if (role < STAFF_MODERATOR)
        return;
    menu_add(menu,
             (Row){PICK_SETTING, 0, .choice = &players->term, .options = term_names,
                   .option_count = COUNT_OF(term_names)},
             "How long");
    add_act(menu, players->chosen.muted ? ACT_UNMUTE : ACT_MUTE);
    menu_add(menu, (Row){PICK_SETTING, 1, .toggle = &players->by_address}, "Ban their address");
    menu_add(menu, (Row){PICK_SETTING, 2, .toggle = &players->withhold_records},
             "Withhold their records");
    add_act(menu, ACT_BAN);
}

static void list_person(PlayersMenu *players, Menu *menu)
{
    const ListingRow *person = &players->chosen;
    const StaffRole role = listing_of(players)->role;
    if (person->own) {
        menu_add(menu, (Row){0}, "THIS IS YOU");
        return;
    }
    add_act(menu, person->ignored ? ACT_UNIGNORE : ACT_IGNORE);
    if (person->same_room && person->role == STAFF_NONE)
        add_act(menu, ACT_VOTE);
    if (role <= person->role)
        return;
    list_sanctions(players, menu, role);
    if (role < STAFF_ADMIN)
        return;
    menu_add(menu, (Row){0}, "AS AN ADMIN");
    menu_add(menu,
             (Row){PICK_SETTING, 3, .choice = &players->role, .options = staff_role_names,
                   .option_count = STAFF_COUNT},
             "Role");
    menu_add(menu, (Row){.id = PICK_ROLE}, "Give that role");
}

static void list_chosen(PlayersMenu *players, Menu *menu)
{
    const char *operands = strchr(players->chosen.label, ' ');
    if (players->subject == LISTING_PEOPLE) {
        list_person(players, menu);
    } else if (players->subject == LISTING_COMMANDS) {
        players->words.hint = operands ? operands + 1 : NULL;
        if (operands)
            menu_add(menu, (Row){PICK_WORDS, .field = &players->words}, "With");
        menu_add(menu, (Row){.id = PICK_RUN}, "Run");
    } else if (players->subject == LISTING_BANS) {
        add_act(menu, ACT_UNBAN);
    } else if (players->subject == LISTING_MUTES) {
        add_act(menu, ACT_UNMUTE);
    } else if (players->subject == LISTING_WITHHELD) {
        add_act(menu, ACT_RESTORE);
    }
}

static void list_rows(PlayersMenu *players, Menu *menu)
{
    const ListingClient *listing = listing_of(players);
    char heading[ROW_TEXT_SIZE];
    if (!listing->answered) {
        menu_add(menu, (Row){0}, "ASKING THE SERVER…");
        return;
    }
    if (listing->total >= FILTER_FROM || players->filter.text[0])
        menu_add(menu, (Row){PICK_FILTER, .field = &players->filter}, "Find");
    for (int i = 0; i < listing->count; i++) {
        const ListingRow *listed = &listing->rows[i];
        Row *row =
            menu_add(menu, (Row){PICK_ROW, .item = row_item_for(listed->target)}, listed->label);
        row_set_detail(row, "%s", listed->detail);
    }
    text_format(heading, sizeof heading, "AND %u MORE", listing->total - listing->count);
    if (listing->total > listing->count)
        menu_add(menu, (Row){0}, heading);
    else if (listing->total == 0)
        menu_add(menu, (Row){0},
                 players->filter.text[0] ? "NOTHING MATCHES" : subjects[players->subject].empty);
}

static void list_subjects(Menu *menu, StaffRole role)
{
    if (role != STAFF_NONE)
        menu_add(menu, (Row){0}, "MODERATION");
    for (int subject = LISTING_PEOPLE + 1; subject < LISTING_SUBJECT_COUNT; subject++)
        if (role >= subjects[subject].role) {
            Row *row =
                menu_add(menu, (Row){PICK_SUBJECT, .item = subject}, subjects[subject].title);
            row_set_detail(row, "%s", subjects[subject].detail);
        }
}

void players_menu_list(PlayersMenu *players, Menu *menu, double now)
{
    players->now = now;
    session_ask_listing(players->session, players->subject, players->filter.text);
    const bool answered = listing_of(players)->answered;
    menu_begin(menu);
    menu->title = players->title;
    if (players->has_chosen)
        list_chosen(players, menu);
    else
        list_rows(players, menu);
    if (!players->has_chosen && answered && players->subject == LISTING_PEOPLE)
        list_subjects(menu, listing_of(players)->role);
    /* Until then it would be the only row, and would keep the focus. */
    if (answered)
        menu_add_back(menu);
    menu_end(menu);
}
