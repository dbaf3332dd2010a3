#include "client/app/hud/cup/lobby_panel.h"

#include "client/app/render/race/racer_draw.h"
#include "client/app/ui/invitation_banner.h"
#include "client/app/ui/widgets.h"

#include <string.h>

enum { LINE = 26, PADDING = 8, INDENT = 12, CODE_SIDE = 150, LISTED = 8, TERSE_BELOW = 200 };
enum { LEAST_LINK_SIZE = 10 };

/* A `terse` one is for a narrow panel. */
static const char *state_of(const Attendee *person, bool terse)
{
    if (person->spectator)
        return "watching";
    if (person->away)
        return "away";
    if (terse)
        return person->ready ? "✓" : "…";
    return person->ready ? "✓ ready" : "not ready";
}

static bool is_terse(Bounds line)
{
    return line.max.x - line.min.x < TERSE_BELOW;
}

/* `line` runs through the row's middle. */
static void draw_person(const Frame *frame, const Session *session, const Attendee *person,
                        Bounds line)
{
    const PlayerInfo who = session_player_info(session, person->slot);
    const bool own = person->slot == session_status(session)->slot;
    const bool ready = person->ready && !person->spectator && !person->away;
    const double taken =
        text_draw(frame, line.max,
                  (TextStyle){13, ready ? palette.good : palette.muted, ALIGN_RIGHT, .bold = ready},
                  state_of(person, is_terse(line)));
    racer_draw_standing(frame, vec_add(line.min, (Vec2){6, LINE / 2.0 - 1}), LINE,
                        (Portrait){&who, own, .emote = ready ? EMOTE_CHEER : EMOTE_NONE});
    line.min.x += LINE - 2;
    widget_fitted_text(frame, line.min,
                       (TextStyle){15, racer_colour(&who, own), .bold = own,
                                   .max_width = line.max.x - line.min.x - taken - 6},
                       12, who.name);
}

/* A list that is cut short keeps those who are waited for. */
static void draw_people(const Frame *frame, const Session *session, int rows, Bounds line)
{
    const Gathering *gathering = &session_status(session)->gathering;
    const bool cut = rows < gathering->count;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < gathering->count && rows > 0; i++) {
            const Attendee *person = &gathering->people[i];
            const bool later = cut && (person->ready || person->spectator || person->away);
            if (later != (pass == 1))
                continue;
            line.min.y = line.max.y += LINE;
            draw_person(frame, session, person, line);
            rows--;
        }
    }
}

static void draw_heading(const Frame *frame, const Gathering *gathering, Bounds line)
{
    char text[32];
    text_format(text, sizeof text, "%d of %d%s", gathering->ready, gathering->players,
                is_terse(line) ? "" : " ready");
    const double taken =
        text_draw(frame, line.max, (TextStyle){13, palette.ink, .align = ALIGN_RIGHT}, text);
    text_draw(frame, line.min,
              (TextStyle){15, palette.ink, .bold = true,
                          .max_width = line.max.x - line.min.x - taken - 4},
              gathering->knockout ? "Knockout" : "Lobby");
}

/* To stay on one line, a link loses what a browser adds by itself, and then shrinks. One that is
 * still too long wraps, since a link that is cut short is of no use. */
static void fit_link(const Frame *frame, char link[LINK_SIZE], TextStyle *style)
{
    static const char scheme[] = "http://";
    TextStyle whole = *style;
    whole.max_width = 0;
    if (text_draw_width(frame, whole, link) <= style->max_width)
        return;
    const size_t skipped = strncmp(link, scheme, strlen(scheme)) == 0 ? strlen(scheme) : 0;
    memmove(link, link + skipped, strlen(link + skipped) + 1);
    char *slash = strchr(link, '/');
    if (slash && !slash[1])
        *slash = '\0';
    for (int size = (int)style->size; size >= LEAST_LINK_SIZE; size--) {
        whole.size = size;
        if (text_draw_width(frame, whole, link) <= style->max_width) {
            style->size = size;
            return;
        }
    }
}

/* Each of its modules is a whole number of pixels. */
static double code_side(const Frame *frame, const LocalInvitation *invitation)
{
    const double step = invitation->qr_size / canvas_layout_scale(frame->canvas);
    return floor(CODE_SIDE / step) * step;
}

double lobby_panel_draw(const Frame *frame, const Session *session,
                        const LocalInvitation *invitation)
{
    const Gathering *gathering = &session_status(session)->gathering;
    const bool compact = layout_is_compact(frame);
    const bool cramped = layout_is_narrow(frame) || layout_is_short(frame);
    char link[LINK_SIZE];
    text_copy(link, sizeof link,
              invitation && invitation->link[0] ? invitation->link : gathering->link);
    const bool has_code = invitation && invitation->qr_size > 0 && !cramped;
    const int rows = SDL_min(gathering->count, cramped ? 3 : LISTED);
    TextStyle link_style = {12, palette.accent, .max_width = layout_side_width(frame) - 2 * INDENT};
    fit_link(frame, link, &link_style);
    const double people = (1 + rows) * LINE + PADDING;
    const double list = people + (link[0] ? text_paragraph_height(frame, link_style, link) + 4 : 0);
    const double side = has_code ? code_side(frame, invitation) : 0;
    const Vec2 size = {layout_side_width(frame), list + PADDING + (has_code ? side + 6 : 0)};
    const double margin = compact ? COMPACT_MARGIN : MARGIN;
    const Vec2 top = {frame->size.x - margin - size.x / 2,
                      layout_is_narrow(frame) ? BELOW_BUTTONS : margin};
    const Bounds box = widget_panel(frame, top, size);

    const double y = top.y + PADDING + LINE / 2.0;
    const Bounds line = {{box.min.x + INDENT, y}, {box.max.x - INDENT, y}};
    draw_heading(frame, gathering, line);
    draw_people(frame, session, rows, line);
    text_draw_paragraph(frame, (Vec2){line.min.x, top.y + people + 12}, link_style, link);
    if (has_code)
        invitation_draw_code(frame, invitation, (Vec2){top.x - side / 2, top.y + list + 2},
                             CODE_SIDE);
    return box.max.y + 8;
}
