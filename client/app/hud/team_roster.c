#include "client/app/hud/team_roster.h"

#include "client/app/ui/widgets.h"

enum { LINE_HEIGHT = 24, CARD_GAP = 8 };

const char *team_roster_seat_name(int seat, bool crane)
{
    static const char *const places[SEATS_MAX] = {"first seat", "second seat", "third seat",
                                                  "fourth seat"};
    if (crane)
        return seat == 0 ? "trolley" : "hoist";
    return places[seat];
}

Colour team_roster_colour(const SessionStatus *status, int seat)
{
    const TeamStatus *team = &status->teams.own;
    return seat == team->seat ? palette.accent : palette_member((uint16_t)seat);
}

TeamNames team_roster_names(const TeamStatus *team)
{
    TeamNames names = {0};
    int left = 0;
    for (int seat = 0; seat < team->seat_count; seat++)
        left += team->seats[seat].taken;
    for (int seat = 0; seat < team->seat_count; seat++)
        if (team->seats[seat].taken)
            text_append(names.text, sizeof names.text, --left == 0 ? " and " : ", ",
                        isolated(team->seats[seat].who.name).text);
    return names;
}

static int seconds_to_return(const SessionStatus *status, int seat)
{
    return (int)ceil(team_client_seconds_to_return(&status->teams, seat, status->tick));
}

static void draw_card(const Frame *frame, Bounds box, const SessionStatus *status, int seat,
                      bool crane)
{
    const TeamStatus *team = &status->teams.own;
    const bool taken = team->seats[seat].taken;
    const Colour colour = taken ? team_roster_colour(status, seat) : palette.muted;
    const Vec2 centre = bounds_centre(box);
    const double width = box.max.x - box.min.x - 8;
    const char *vacancy = team->name[0] ? "waiting…" : "free";
    char role[32];
    if (seconds_to_return(status, seat) > 0)
        text_format(role, sizeof role, "dropped, %d s", seconds_to_return(status, seat));
    else
        text_copy(role, sizeof role, team_roster_seat_name(seat, crane));
    canvas_panel(frame->canvas, box, 10, colour_fade(colour, taken ? 0.22 : 0.1));
    text_draw(frame, (Vec2){centre.x, centre.y - 10},
              (TextStyle){18, colour, ALIGN_CENTRE, .bold = taken, .max_width = width},
              taken ? team->seats[seat].who.name : vacancy);
    text_draw(frame, (Vec2){centre.x, centre.y + 14},
              (TextStyle){13, palette.muted, ALIGN_CENTRE, .max_width = width}, role);
}

void team_roster_draw_seats(const Frame *frame, Bounds box, const SessionStatus *status, bool crane)
{
    const int count = status->teams.own.seat_count;
    for (int seat = 0; seat < count; seat++) {
        const double pitch = (box.max.x - box.min.x + CARD_GAP) / count;
        const double left = box.min.x + seat * pitch;
        draw_card(frame, (Bounds){{left, box.min.y}, {left + pitch - CARD_GAP, box.max.y}}, status,
                  seat, crane);
    }
}

double team_roster_draw(const Frame *frame, Vec2 top, const SessionStatus *status, bool crane)
{
    const TeamStatus *team = &status->teams.own;
    if (!team->name[0])
        return top.y;
    const Bounds box =
        widget_panel(frame, top, (Vec2){SIDE_WIDTH, 94 + team->seat_count * LINE_HEIGHT});
    Vec2 at = vec_add(box.min, (Vec2){14, 18});
    text_draw(frame, at, (TextStyle){14, palette.muted, .max_width = SIDE_WIDTH - 28}, team->name);
    for (int seat = 0; seat < team->seat_count; seat++) {
        at.y += LINE_HEIGHT;
        const bool taken = team->seats[seat].taken;
        const char *role = crane ? team_roster_seat_name(seat, true) : "";
        const double note = text_draw(frame, (Vec2){box.max.x - 14, at.y},
                                      (TextStyle){14, palette.muted, .align = ALIGN_RIGHT},
                                      seconds_to_return(status, seat) > 0 ? "dropped" : role);
        text_draw(frame, at,
                  (TextStyle){15, taken ? team_roster_colour(status, seat) : palette.muted,
                              .bold = taken, .max_width = SIDE_WIDTH - 36 - note},
                  taken ? team->seats[seat].who.name : "a free seat");
    }
    widget_reminder(frame, (Vec2){at.x, at.y + 29}, ACTION_COUNT_IN, "3, 2, 1");
    widget_reminder(frame, (Vec2){at.x, at.y + 57}, ACTION_PING, "look here");
    return box.max.y + 8;
}

double team_roster_draw_dropped(const Frame *frame, double top, const SessionStatus *status)
{
    const TeamStatus *team = &status->teams.own;
    for (int seat = 0; seat < team->seat_count; seat++) {
        const int seconds = seconds_to_return(status, seat);
        if (seconds == 0 || seat == team->seat)
            continue;
        char text[NAME_SIZE + 48];
        text_format(text, sizeof text, "%s dropped: %d s to come back",
                    isolated(team->seats[seat].who.name).text, seconds);
        top = widget_alert(frame, (Vec2){frame->size.x / 2, top}, text, "").max.y + 8;
    }
    return top;
}

double team_roster_draw_names(const Frame *frame, double top, const TeamStatus *team)
{
    if (!team->name[0])
        return top;
    const Bounds box =
        widget_panel(frame, (Vec2){frame->size.x / 2, top}, (Vec2){MIDDLE_WIDTH, 30});
    text_draw(
        frame, bounds_centre(box),
        (TextStyle){15, palette.accent, ALIGN_CENTRE, .bold = true, .max_width = MIDDLE_WIDTH - 24},
        team_roster_names(team).text);
    return box.max.y + 2;
}
