#include "client/app/hud/lobby_panel.h"

#include "client/app/ui/invitation_banner.h"
#include "client/app/ui/widgets.h"

enum { LINE = 24, PADDING = 8, INDENT = 12, CODE_SIDE = 150, LISTED = 8, LEAST_TEXT = 10 };

static const char *state_of(const Attendee *person)
{
    if (person->spectator)
        return "watching";
    if (person->away)
        return "away";
    return person->ready ? "✓ ready" : "not ready";
}

/* `line` runs through the row's middle. */
static void draw_person(const Frame *frame, const Session *session, const Attendee *person,
                        Bounds line)
{
    const bool own = person->slot == session_status(session)->slot;
    const bool ready = person->ready && !person->spectator && !person->away;
    const double taken =
        text_draw(frame, line.max,
                  (TextStyle){13, ready ? palette.good : palette.muted, ALIGN_RIGHT, .bold = ready},
                  state_of(person));
    text_draw(frame, line.min,
              (TextStyle){15, own ? palette.accent : palette_member(person->slot), .bold = own,
                          .max_width = line.max.x - line.min.x - taken - 8},
              session_player_info(session, person->slot).name);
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
    text_format(text, sizeof text, "%d of %d ready", gathering->ready, gathering->players);
    const double taken =
        text_draw(frame, line.max, (TextStyle){13, palette.ink, .align = ALIGN_RIGHT}, text);
    text_draw(frame, line.min,
              (TextStyle){15, palette.ink, .bold = true,
                          .max_width = line.max.x - line.min.x - taken - 4},
              gathering->knockout ? "Knockout" : "Lobby");
}

static void draw_link(const Frame *frame, const char *link, Vec2 at, double width)
{
    TextStyle style = {15, palette.accent, ALIGN_CENTRE, .bold = true};
    while (style.size > LEAST_TEXT && text_draw_width(frame, style, link) > width)
        style.size--;
    style.max_width = width;
    text_draw(frame, at, style, link);
}

double lobby_panel_draw(const Frame *frame, const Session *session,
                        const LocalInvitation *invitation)
{
    const Gathering *gathering = &session_status(session)->gathering;
    const bool compact = layout_is_compact(frame);
    const bool cramped = layout_is_narrow(frame) || layout_is_short(frame);
    const char *link = invitation && invitation->link[0] ? invitation->link : gathering->link;
    const bool has_code = invitation && invitation->qr_size > 0 && !cramped;
    const int rows = SDL_min(gathering->count, cramped ? 3 : LISTED);
    const double list = (1 + rows + (link[0] != '\0')) * LINE + PADDING;
    const Vec2 size = {layout_side_width(frame), list + PADDING + (has_code ? CODE_SIDE + 4 : 0)};
    const double margin = compact ? COMPACT_MARGIN : MARGIN;
    const Vec2 top = {frame->size.x - margin - size.x / 2,
                      layout_is_narrow(frame) ? BELOW_BUTTONS : margin};
    const Bounds box = widget_panel(frame, top, size);

    const double y = top.y + PADDING + LINE / 2.0;
    const Bounds line = {{box.min.x + INDENT, y}, {box.max.x - INDENT, y}};
    draw_heading(frame, gathering, line);
    draw_people(frame, session, rows, line);
    draw_link(frame, link, (Vec2){top.x, top.y + list - LINE / 2.0}, size.x - INDENT);
    if (has_code) {
        const double modules = invitation->qr_size / canvas_layout_scale(frame->canvas);
        const double side = floor(CODE_SIDE / modules) * modules;
        invitation_draw_code(frame, invitation, (Vec2){top.x - side / 2, top.y + list + 2},
                             CODE_SIDE);
    }
    return box.max.y + 8;
}
