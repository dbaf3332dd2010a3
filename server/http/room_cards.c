#include "server/http/room_cards.h"

#include "server/http/join_command.h"
#include "shared/base/html.h"
#include "shared/platform/clock.h"

#include <inttypes.h>
#include <string.h>

enum { PLAYERS_SHOWN = 8 };

typedef struct {
    const WebPage *page;
    const RoomActivity *room;
    const RoomStatus *status;
    bool resting; /* nobody is connected, so the server's bots stand still */
} RoomCard;

static bool is_full(const ServerStatus *status)
{
    return status->clients >= status->max_clients;
}

bool room_cards_can_join(const WebPage *page)
{
    return page->has_game && page->request->may_join && !is_full(&page->context->stats->status);
}

/* Leaves the tag's href open, for more arguments. */
static void begin_link(const RoomCard *card, const char *attributes, const char *path)
{
    fprintf(card->page->file, "<a %s href='%s?room=", attributes, path);
    html_write_query_value(card->page->file, card->status->name);
}

static void write_phase(const RoomCard *card)
{
    static const char *const phases[PHASE_COUNT] = {[PHASE_WARMUP] = "warming up",
                                                    [PHASE_COUNTDOWN] = "about to start",
                                                    [PHASE_HEAT] = "racing now",
                                                    [PHASE_PODIUM] = "on the podium"};
    static const char *const modes[MODE_COUNT] = {
        [MODE_RACE] = "Heats with a common start, and points for a cup",
        [MODE_PRACTICE] = "Restart at will; your best time counts",
        [MODE_CRANE] = "Load the ship, quickly and without a scratch",
        [MODE_TEAM] = "Find partners, and get through together"};
    const RoomActivity *room = card->room;
    if (room->phase != PHASE_OPEN && room->player_count > 0 && !card->resting) {
        fputs("<p class='phase'>", card->page->file);
        page_write_heat(card->page, room->heat, room->cup_size);
        fprintf(card->page->file, ": %s</p>\n", phases[room->phase]);
    } else {
        fprintf(card->page->file, "<p>%s</p>\n", modes[room->mode]);
    }
}

static void write_progress(const RoomCard *card, const PlayerActivity *player)
{
    FILE *file = card->page->file;
    const RoomActivity *room = card->room;
    const Progress *progress = &player->progress;
    const bool running = player->has_run && !progress->finished && progress->ticks > 0;
    const uint32_t seconds = progress->time_ms / 1000;
    char time[TIME_TEXT_SIZE];
    fputs("<span class='doing'>", file);
    if (!player->connected)
        fputs("reconnecting", file);
    else if (card->resting || (!running && player->result_ms == 0))
        fputs("waiting", file);
    else if (running && room->crane)
        fprintf(file, "box %" PRIu32 " of %" PRIu32 " \u00B7 %" PRIu32 ":%02" PRIu32,
                activity_box(room, player), room->stages, seconds / 60, seconds % 60);
    else if (player->result_ms > 0)
        fprintf(file, "<b>%s</b>", text_time(time, player->result_ms));
    else
        fprintf(file, "%" PRIu32 ":%02" PRIu32, seconds / 60, seconds % 60);
    fputs("</span>", file);
}

static void write_player(const RoomCard *card, const PlayerActivity *player)
{
    FILE *file = card->page->file;
    const bool linked = room_cards_can_join(card->page);
    /* Before a start, all share the first place. */
    const bool started = player->result_ms > 0 || (player->has_run && player->progress.ticks > 0);
    fputs("<li><span class='place'>", file);
    if (player->place > 0 && started && !card->resting)
        fprintf(file, "%u", player->place);
    fputs("</span><span class='name'>", file);
    if (linked) {
        begin_link(card, "title='Watch this player'", "watch");
        fputs("&amp;follow=", file);
        html_write_query_value(file, player->name);
        fputs("'>", file);
    }
    page_write_name(card->page, player->name);
    fprintf(file, "%s</span>%s", linked ? "</a>" : "",
            player->driver == DRIVER_PILOT && !player->server_bot
                ? "<span class='tag'>built-in pilot</span>"
            : player->bot ? "<span class='tag'>bot</span>"
                          : "");
    write_progress(card, player);
    fputs("</li>\n", file);
}

/* A heading for the team of the room's player `index`, with a way in if it has a free seat. */
static void write_team(const RoomCard *card, size_t index)
{
    const Activity *activity = card->page->context->activity;
    const char *name = activity->players[card->room->first_player + index].team;
    const size_t size = activity_team_size(activity, card->room, index);
    FILE *file = card->page->file;
    fputs("<li class='team-name'><span class='name'>", file);
    page_write_name(card->page, name[0] ? name : "Without a team");
    fputs("</span>", file);
    if (size > 0 && size < (size_t)card->room->seats && room_cards_can_join(card->page)) {
        begin_link(card, "class='doing'", "play");
        fputs("&amp;team=", file);
        html_write_query_value(file, name);
        fputs("'>take a free seat</a>", file);
    }
    fputs("</li>\n", file);
}

/* The leaders, but the server's own bots get only the lines that players leave. */
static void write_players(const RoomCard *card)
{
    const Activity *activity = card->page->context->activity;
    FILE *file = card->page->file;
    const size_t count = card->room->player_count;
    fputs("<ul class='players'>", file);
    if (card->room->hidden)
        fputs("<li class='empty'>Only those inside see who is on.</li>", file);
    else if (count == 0)
        fputs("<li class='empty'>Nobody is playing yet.</li>", file);
    size_t shown = 0, bot_lines = 0;
    if (card->status->players < PLAYERS_SHOWN)
        bot_lines = PLAYERS_SHOWN - card->status->players;
    for (size_t i = 0; i < count && shown < PLAYERS_SHOWN; i++) {
        const PlayerActivity *player = &activity->players[card->room->first_player + i];
        if (player->server_bot && bot_lines == 0)
            continue;
        bot_lines -= player->server_bot;
        if (card->room->mode == MODE_TEAM && (i == 0 || strcmp(player->team, player[-1].team) != 0))
            write_team(card, i);
        write_player(card, player);
        shown++;
    }
    if (count > shown) {
        fputs("<li class='empty'>and ", file);
        page_write_count(card->page, count - shown, "other", "others");
        fputs("</li>", file);
    }
    fputs("</ul>\n", file);
}

static void write_qualifying(const RoomCard *card)
{
    const QualifyingActivity *board = &card->room->qualifying;
    FILE *file = card->page->file;
    if (board->closes == 0)
        return;
    char opens[MOMENT_TEXT_SIZE], closes[MOMENT_TEXT_SIZE], time[TIME_TEXT_SIZE];
    fprintf(file, "<p class='counts'>Qualifying from %s until %s.",
            moment_text(opens, board->opens), moment_text(closes, board->closes));
    if (board->advance > 0)
        fprintf(file, " The best %" PRIu32 " go on.", board->advance);
    fputs("</p>\n<ul class='players'>", file);
    for (size_t i = 0; i < board->count; i++) {
        fprintf(file, "<li><span class='place'>%zu</span><span class='name'>", i + 1);
        page_write_name(card->page, board->times[i].name);
        fprintf(file, "</span>%s<span class='doing'><b>%s</b></span></li>\n",
                board->times[i].bot ? "<span class='tag'>bot</span>" : "",
                text_time(time, board->times[i].time_ms));
    }
    if (board->total > board->count)
        fprintf(file, "<li class='empty'>and %zu more</li>", board->total - board->count);
    fputs("</ul>\n", file);
}

static void write_button(const RoomCard *card, const char *attributes, const char *path,
                         const char *label)
{
    FILE *file = card->page->file;
    begin_link(card, attributes, path);
    fprintf(file, "' aria-label='%s in ", label);
    html_write_text(file, card->status->name);
    fprintf(file, "'>%s</a>", label);
}

static void write_class_button(const RoomCard *card)
{
    begin_link(card, "class='button' title='Every crane in this room at once'", "watch");
    fputs("&amp;view=class'>Whole class</a>", card->page->file);
}

/* It needs no WebSocket and no free place on the server. */
static void write_broadcast_button(const RoomCard *card)
{
    const WebPage *page = card->page;
    if (!page->has_game || !page->context->live ||
        !live_is_on_air(page->context->live, card->status->name, page->request->may_watch))
        return;
    begin_link(card, "class='button' title='A few seconds behind, with pause and rewind'", "watch");
    fputs("&amp;view=broadcast'>Broadcast</a>", page->file);
}

static void write_card(const RoomCard *card, const JoinAddresses *addresses)
{
    const WebPage *page = card->page;
    FILE *file = page->file;
    const char *mode = mode_names[card->room->mode];
    char hash[COURSE_HASH_TEXT_SIZE], command[JOIN_COMMAND_SIZE];
    fprintf(file, "<article class='card room %s'><header><h3>", mode);
    page_write_name(page, card->status->name);
    fprintf(file,
            "</h3><span class='tag mode'>%s</span></header>\n"
            "<a class='course' title='Its leaderboard' href='courses/%s'>",
            mode, course_hash_text(hash, card->room->course.hash));
    page_write_name(page, card->room->course.title);
    fputs("</a>\n", file);
    write_phase(card);
    fputs("<div class='buttons'>", file);
    if (room_cards_can_join(page)) {
        write_button(card, "class='button main'", "play", "Play");
        write_button(card, "class='button'", "watch", "Watch");
        if (card->room->crane)
            write_class_button(card);
    }
    write_broadcast_button(card);
    fprintf(file, "</div>\n<p class='counts'>%" PRIu32 " playing, %" PRIu32 " watching",
            card->status->players, card->status->spectators);
    if (card->status->server_bots > 0) {
        fputs(", ", file);
        page_write_count(page, card->status->server_bots, "house bot", "house bots");
    }
    fputs("</p>\n", file);
    write_players(card);
    write_qualifying(card);
    if (card->room->cup_size > 0 && !card->room->hidden) {
        fputs("<p class='counts'>", file);
        begin_link(card, "", "results");
        fputs("'>Results</a> \u00B7 ", file);
        begin_link(card, "title='On a clear background, for a stream'", "standings");
        fputs("'>Live standings</a></p>\n", file);
    }
    fputs("<p class='command'>In the desktop game <code>", file);
    html_write_text(file, join_command(command, addresses, card->status->name));
    fputs("</code></p></article>\n", file);
}

static void write_notices(const WebPage *page)
{
    FILE *file = page->file;
    fputs("<div class='notices'>", file);
    if (page->context->activity->hidden)
        fputs("<p>This server has a password. Its host can give it to you.</p>", file);
    if (!page->has_game)
        fputs("<p>This server does not have the browser game, so join with the desktop game.</p>",
              file);
    else if (!page->request->may_join)
        fputs("<p>This server does not let your browser into its rooms. You can still practise "
              "alone and watch replays.</p>",
              file);
    if (page->context->stats->status.draining)
        fputs("<p>This server is closing, and sends newcomers to another if there is one.</p>",
              file);
    else if (is_full(&page->context->stats->status))
        fputs("<p>The server is full just now.</p>", file);
    fputs("</div>\n", file);
}

void room_cards_write(const WebPage *page)
{
    const HttpContext *context = page->context;
    const ServerStatus *status = &context->stats->status;
    const JoinAddresses addresses = join_addresses(context, page->request);
    FILE *file = page->file;
    activity_sort(context->activity);
    fputs("<section id='rooms'><header><h2>Rooms</h2><p id='online' class='online'>", file);
    page_write_count(page, status->clients, "online", "online");
    fputs("</p></header>\n", file);
    write_notices(page);
    fputs("<div class='cards'>\n", file);
    for (size_t i = 0; i < context->activity->room_count; i++)
        write_card(&(RoomCard){page, &context->activity->rooms[i], &status->rooms[i],
                               context->stats->sleeping},
                   &addresses);
    fputs("</div>\n", file);
    if (addresses.udp[0] && addresses.websocket[0]) {
        fputs("<p class='aside'>Where UDP is blocked, the desktop game can use <code>hawser join ",
              file);
        html_write_text(file, addresses.websocket);
        fputs("</code></p>\n", file);
    }
    fputs("</section>\n", file);
}
