#include "server/http/front_page.h"

#include "server/http/leaderboard_page.h"
#include "server/http/room_cards.h"
#include "server/http/server_cards.h"
#include "shared/base/html.h"

#include <microhttpd.h>

static void write_hero(const WebPage *page)
{
    FILE *file = page->file;
    const ServerStatus *status = &page->context->stats->status;
    const bool can_join = room_cards_can_join(page) && status->room_count > 0;
    fputs("<header class='hero'>", file);
    page_write_static(page, "harbour");
    fputs("<div class='pitch'><h1>", file);
    page_write_name(page, status->name);
    fprintf(file,
            "</h1>\n<p>Hawser is a rope-physics game. Hook a girder, swing, let go and race to the "
            "finish, or drive a harbour crane.%s</p>\n<div class='buttons'>",
            page->has_game ? " It runs right here, with nothing to install." : "");
    if (can_join) {
        fputs("<a class='button main' href='play?room=", file);
        html_write_query_value(file, status->rooms[0].name);
        fputs("'>Play now</a>", file);
    }
    if (page->has_game)
        fprintf(file, "<a class='button%s' href='play?solo'>Practise alone</a>",
                can_join ? "" : " main");
    fputs("</div></div></header>\n", file);
}

HttpReply front_page(const WebPage *page)
{
    page_begin(page, NULL);
    write_hero(page);
    fputs("<main>\n", page->file);
    room_cards_write(page);
    server_cards_write(page);
    const unsigned code = leaderboard_write_cards(page);
    if (code == MHD_HTTP_NOT_FOUND)
        return page_not_found(page);
    fputs("<script src='live.js' defer></script>\n", page->file);
    HttpReply reply = page_end(page);
    reply.code = code;
    return reply;
}

HttpReply front_page_rooms(const WebPage *page)
{
    room_cards_write(page);
    return (HttpReply){.code = MHD_HTTP_OK, .type = "text/html; charset=utf-8"};
}
