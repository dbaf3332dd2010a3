#include "client/app/hud/cup/vote_strip.h"

#include "client/app/render/course_picture.h"
#include "client/app/ui/course_card.h"
#include "client/app/ui/widgets.h"

#include <string.h>

enum { HEADING_HEIGHT = 28, ARROW_WIDTH = 40, LEAST_CARD_WIDTH = 170, TERSE_BELOW = 560 };

const CatalogueEntry *vote_option_builtin(const VoteOption *choice)
{
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++)
        if (strcmp(entry->name, choice->name) == 0 &&
            strcmp(catalogue_course(entry)->title, choice->title) == 0)
            return entry;
    return NULL;
}

static uint8_t choice_of(const VoteStatus *vote, int card)
{
    return (uint8_t)((vote->current + 1 + card) % vote->count);
}

void vote_strip_prepare(const LobbyClient *lobby)
{
    const VoteStatus *vote = &lobby->vote_status;
    course_pictures_update();
    for (int card = 0; vote->count > 1 && card < vote->count; card++) {
        const CatalogueEntry *entry = vote_option_builtin(&lobby->choices[choice_of(vote, card)]);
        if (entry && !course_picture(entry))
            return;
    }
}

static Bounds cards_bounds(const VoteStrip *strip, const VoteStatus *vote)
{
    const Vec2 arrow = {strip->shown < vote->count ? ARROW_WIDTH : 0, 0};
    return (Bounds){vec_add(strip->box.min, arrow), vec_sub(strip->box.max, arrow)};
}

static void turn_page(VoteStrip *strip, const VoteStatus *vote, int way)
{
    const int last = vote->count - strip->shown;
    const int wrapped = way > 0 ? 0 : last;
    strip->first = strip->first == last - wrapped
                       ? wrapped
                       : SDL_clamp(strip->first + way * strip->shown, 0, last);
    strip->focus = strip->first;
}

/* Returns whether `at` is on a card, which takes the focus. */
static bool press_at(VoteStrip *strip, const VoteStatus *vote, Vec2 at)
{
    if (!bounds_contain(strip->box, at))
        return false;
    const Bounds cards = cards_bounds(strip, vote);
    const double share = (at.x - cards.min.x) / (cards.max.x - cards.min.x);
    if (share < 0 || share >= 1) {
        turn_page(strip, vote, share < 0 ? -1 : 1);
        return false;
    }
    strip->focus = strip->first + (int)(share * strip->shown);
    return true;
}

bool vote_strip_event(VoteStrip *strip, const VoteStatus *vote, const SDL_Event *event,
                      Action action, uint8_t *choice)
{
    if (strip->shown == 0 || vote->count == 0)
        return false;
    const Gesture gesture = touch_gesture_of(event);
    bool chosen = action == ACTION_READY;
    if (gesture.kind == GESTURE_TAP)
        chosen = press_at(strip, vote, gesture.at);
    else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT)
        chosen = press_at(strip, vote,
                          vec_scale((Vec2){event->button.x, event->button.y}, 1 / strip->scale));
    else if (action == ACTION_RIGHT || action == ACTION_STEP_ON)
        strip->focus = (strip->focus + 1) % vote->count;
    else if (action == ACTION_LEFT || action == ACTION_STEP_BACK)
        strip->focus = (strip->focus + vote->count - 1) % vote->count;
    const uint8_t focused = choice_of(vote, strip->focus);
    *choice = focused == vote->own ? NO_CHOICE : focused;
    return chosen && !vote->decided;
}

static const char *title_of(const VoteOption *option)
{
    return option->title[0] ? option->title : option->name;
}

/* It ends at `right`. Returns the x at which it begins. */
static double draw_how_to_vote(const Frame *frame, Vec2 right)
{
    if (frame->touch)
        return right.x - text_draw(frame, right,
                                   (TextStyle){13, palette.muted, .align = ALIGN_RIGHT},
                                   "tap to vote");
    Vec2 at = {right.x - 41 - widget_key_width(frame, ACTION_READY), right.y};
    widget_reminder(frame, at, ACTION_READY, "vote");
    if (frame->size.x < TERSE_BELOW)
        return at.x;
    at.x -= 72 + widget_key_width(frame, ACTION_RIGHT);
    widget_reminder(frame, at, ACTION_RIGHT, "choose");
    at.x -= 4 + widget_key_width(frame, ACTION_LEFT);
    widget_key(frame, at, ACTION_LEFT);
    return at.x;
}

/* It names the course that leads, whose card may be out of view. */
static void draw_heading(const Frame *frame, const LobbyClient *lobby, Bounds box)
{
    const VoteStatus *vote = &lobby->vote_status;
    const Vec2 left = {box.min.x + 5, box.min.y + 12}, right = {box.max.x - 5, left.y};
    const double end = vote->decided ? right.x : draw_how_to_vote(frame, right) - 10;
    char text[TITLE_SIZE + 32] = "Vote for the next course";
    if (vote->next < vote->count && (vote->decided || vote->votes[vote->next] > 0))
        text_format(text, sizeof text, "%s: %s", vote->decided ? "Next" : "Leading the vote",
                    title_of(&lobby->choices[vote->next]));
    text_draw(frame, left, (TextStyle){15, palette.ink, .bold = true, .max_width = end - left.x},
              text);
}

static void draw_card(const Frame *frame, const LobbyClient *lobby, uint8_t choice, Bounds box,
                      bool focused)
{
    const VoteStatus *vote = &lobby->vote_status;
    const VoteOption *option = &lobby->choices[choice];
    Row row = {.course = vote_option_builtin(option)};
    text_copy(row.label, sizeof row.label, title_of(option));
    text_format(row.detail, sizeof row.detail, "%s%d vote%s%s", choice == vote->own ? "✓ " : "",
                vote->votes[choice], vote->votes[choice] == 1 ? "" : "s",
                choice == vote->next ? " · next" : "");
    course_card_draw(frame, &row, box, box, focused);
}

void vote_strip_draw(VoteStrip *strip, const Frame *frame, const LobbyClient *lobby, Bounds box)
{
    const VoteStatus *vote = &lobby->vote_status;
    course_pictures_update();
    widget_sheet(frame, (Vec2){bounds_centre(box).x, box.min.y}, vec_sub(box.max, box.min));
    box = (Bounds){vec_add(box.min, (Vec2){8, 6}), vec_sub(box.max, (Vec2){8, 2})};
    draw_heading(frame, lobby, box);
    box.min.y += HEADING_HEIGHT;
    strip->box = box;
    strip->scale = canvas_layout_scale(frame->canvas);
    const int fitting = (int)((box.max.x - box.min.x - 2 * ARROW_WIDTH) / LEAST_CARD_WIDTH);
    strip->shown = SDL_min(SDL_max(fitting, 2), vote->count);
    strip->focus = SDL_min(strip->focus, vote->count - 1);
    strip->first = SDL_clamp(strip->first, strip->focus - strip->shown + 1, strip->focus);
    strip->first = SDL_min(strip->first, vote->count - strip->shown);

    const Bounds cards = cards_bounds(strip, vote);
    const double width = (cards.max.x - cards.min.x) / strip->shown;
    for (int i = 0; i < strip->shown; i++) {
        const double left = cards.min.x + i * width;
        const uint8_t choice = choice_of(vote, strip->first + i);
        draw_card(frame, lobby, choice, (Bounds){{left, box.min.y}, {left + width, box.max.y}},
                  frame->touch ? choice == vote->own : strip->first + i == strip->focus);
    }
    if (strip->shown == vote->count)
        return;
    widget_button_face(
        frame, (Bounds){{box.min.x + 4, box.min.y + 5}, {cards.min.x, box.max.y - 5}}, "◀", false);
    widget_button_face(
        frame, (Bounds){{cards.max.x, box.min.y + 5}, {box.max.x - 4, box.max.y - 5}}, "▶", false);
}
