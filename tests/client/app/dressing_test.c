/* The wardrobe, the emote picker and the speech bubbles. */
#include "client/app/gfx/glyph_atlas.h"
#include "client/app/hud/chat/emote_picker.h"
#include "client/app/hud/chat/speech_bubbles.h"
#include "client/app/render/scene_renderer.h"
#include "client/app/ui/wardrobe_rows.h"
#include "client/game/local_run.h"
#include "client/game/personal_bests.h"
#include "shared/bot/kept_routes.h"
#include "shared/platform/file_system.h"
#include "tests/support/suite.h"

#include <string.h>

static SDL_Event key(SDL_Scancode scancode)
{
    return (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {scancode}}};
}

static Menu menu;

static void list(WardrobeRows *rows)
{
    menu_begin(&menu);
    wardrobe_rows_list(rows, &menu);
    menu_end(&menu);
}

static void press(WardrobeRows *rows, SDL_Scancode scancode, SDL_Keycode code)
{
    SDL_Event event = key(scancode);
    event.key.keysym.sym = code;
    menu_event(&menu, &event);
    list(rows);
}

START_TEST(a_choice_is_remembered_and_what_is_locked_is_only_tried_on)
{
    static Profile profile;
    profile_load(&profile);
    profile.settings.outfit.hat = HAT_BEANIE;
    WardrobeRows rows = {0};
    wardrobe_rows_open(&rows, &profile);
    list(&rows);
    press(&rows, SDL_SCANCODE_RIGHT, SDLK_RIGHT);
    press(&rows, SDL_SCANCODE_DOWN, SDLK_DOWN);
    press(&rows, SDL_SCANCODE_LEFT, SDLK_LEFT);
    press(&rows, SDL_SCANCODE_LEFT, SDLK_LEFT);
    ck_assert_str_eq(menu.rows[1].options[*menu.rows[1].choice], "Crown · locked");
    press(&rows, SDL_SCANCODE_DOWN, SDLK_DOWN);
    press(&rows, SDL_SCANCODE_RIGHT, SDLK_RIGHT);
    wardrobe_rows_close(&rows);
    jobs_finish();
    profile_update(&profile);

    profile_load(&profile);
    const Outfit expected = {DYE_SKY, HAT_BEANIE, WAKE_BUBBLES};
    ck_assert_mem_eq(&profile.settings.outfit, &expected, sizeof expected);
}
END_TEST

START_TEST(a_saved_best_at_par_unlocks_the_rainbow)
{
    Course *bridge = catalogue_builtin("bridge");
    Route route = {0};
    ck_assert(kept_routes_find(bridge, SKILL_ACE, &route));
    Replay best =
        replay_create(bridge, &route.track, route.progress.ticks, &(Author){.name = "Ada"});
    ck_assert(personal_bests_save(&best, &(Error){0}));

    static Profile profile;
    menu = (Menu){0};
    WardrobeRows rows = {0};
    wardrobe_rows_open(&rows, &profile);
    job_wait(rows.times[COURSES_SOLO]);
    list(&rows);
    press(&rows, SDL_SCANCODE_UP, SDLK_UP);
    press(&rows, SDL_SCANCODE_LEFT, SDLK_LEFT);
    ck_assert_int_eq(profile.settings.outfit.wake, WAKE_RAINBOW);
    ck_assert_str_eq(menu.rows[PART_WAKE].options[WAKE_HEARTS], "Hearts · locked");
    wardrobe_rows_close(&rows);
    jobs_finish();
    profile_update(&profile);
    replay_destroy(&best);
    input_track_destroy(&route.track);
    course_release(bridge);
}
END_TEST

START_TEST(a_medal_counts_for_the_lesser_ones_too)
{
    /* An ace, a gold, a silver, a time too slow for a medal, and a course never finished. */
    const CourseInfo courses[] = {{.par_ms = 1000, .best_ms = 1000},
                                  {.par_ms = 1000, .best_ms = 1200},
                                  {.par_ms = 1000, .best_ms = 1201},
                                  {.par_ms = 1000, .best_ms = 2001},
                                  {.par_ms = 1000}};
    MedalTally tally = {0};
    const Garment *hats = wardrobe[PART_HAT].garments;
    ck_assert(garment_is_unlocked(&hats[HAT_BEANIE], &tally));
    ck_assert(!garment_is_unlocked(&hats[HAT_PROPELLER], &tally));
    medal_tally_add(&tally, courses, 5);
    ck_assert(garment_is_unlocked(&hats[HAT_TOP], &tally));
    ck_assert(!garment_is_unlocked(&hats[HAT_VIKING], &tally));
    ck_assert(garment_is_unlocked(&wardrobe[PART_WAKE].garments[WAKE_RAINBOW], &tally));
}
END_TEST

START_TEST(a_hat_may_be_written_loosely_and_a_typo_is_named)
{
    static const char text[] = "\xef\xbb\xbf[Outfit]\r\nhat = Top Hat\r\ntrail = bubles\r\n";
    static UserSettings settings;
    char path[PATH_SIZE];
    ck_assert(fs_user_path(path, FOLDER_CONFIG, "settings.ini", &(Error){0}));
    ck_assert(fs_write(path, text, strlen(text), 0, &(Error){0}));
    ck_assert(!user_settings_load(&settings));
    ck_assert_int_eq(settings.outfit.hat, HAT_TOP);
    ck_assert_ptr_nonnull(strstr(settings.error.text, "\"bubbles\""));
}
END_TEST

static Emote offer(EmotePicker *picker, SDL_Event event, Action action, double now)
{
    return emote_picker_event(picker, &event, &action, now);
}

START_TEST(a_free_digit_emotes_at_once_and_the_pad_only_through_the_picker)
{
    EmotePicker picker = {0};
    const SDL_Event up = {
        .cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_DPAD_UP}};
    ck_assert_int_eq(offer(&picker, key(SDL_SCANCODE_3), ACTION_NONE, 1), EMOTE_LAUGH);
    ck_assert_int_eq(offer(&picker, key(SDL_SCANCODE_3), ACTION_JUMP, 1), EMOTE_NONE);
    ck_assert_int_eq(offer(&picker, up, ACTION_BOARDS, 1), EMOTE_NONE);
    offer(&picker, key(SDL_SCANCODE_X), ACTION_EMOTE, 1);
    ck_assert_int_eq(offer(&picker, up, ACTION_BOARDS, 2), EMOTE_CHEER);
    ck_assert_int_eq(offer(&picker, up, ACTION_BOARDS, 2), EMOTE_NONE);
}
END_TEST

static Canvas canvas;
static Course *course;
static Scene scene;
static Frame frame;

/* Bo stands beside the player. */
static void set_scene(void)
{
    Error error;
    frame = (Frame){&canvas, glyph_atlas_create(&error), {960, 720}, .now = 1};
    ck_assert_msg(frame.glyphs, "%s", error.text);
    course = catalogue_builtin("girders");
    LocalRun run;
    local_run_start(&run, course);
    local_run_scene(&run, &scene);
    scene.rivals[scene.rival_count++] =
        (Rival){{1, .name = "Bo"}, .pose.pos = vec_add(scene_racer_pos(&scene, 0), (Vec2){4, 0})};
}

static void clear_scene(void)
{
    canvas_release(&canvas);
    glyph_atlas_destroy(frame.glyphs);
    course_release(course);
}

static bool shows_bubble(ChatLine line, double seconds_later)
{
    SpeechBubbles bubbles = {0};
    speech_bubbles_hear(&bubbles, &line, frame.now - seconds_later);
    canvas_begin(&canvas, frame.size);
    const Camera camera = {.shown = {scene_racer_pos(&scene, 0), {40, 30}}};
    speech_bubbles_draw(&bubbles, &frame, camera_space(&camera, frame.size), &scene);
    return canvas.vertex_count > 0;
}

START_TEST(only_a_racer_in_view_has_a_bubble_and_not_for_long)
{
    set_scene();
    ck_assert(shows_bubble((ChatLine){SENDER_PLAYER, "Bo", "hello"}, 3));
    ck_assert(!shows_bubble((ChatLine){SENDER_PLAYER, "Bo", "hello"}, 9));
    ck_assert(!shows_bubble((ChatLine){SENDER_SPECTATOR, "Bo", "hello"}, 0));
    ck_assert(!shows_bubble((ChatLine){SENDER_PLAYER, "Cy", "hello"}, 0));
    scene.rivals[0].pose.pos.x += 100;
    ck_assert(!shows_bubble((ChatLine){SENDER_PLAYER, "Bo", "hello"}, 0));
    clear_scene();
}
END_TEST

/* A hash of the last frame in which Bo runs past in this outfit. */
static uint64_t picture_of(Outfit outfit, Emote emote)
{
    static SceneRenderer renderer;
    renderer = (SceneRenderer){0};
    Rival *bo = &scene.rivals[0];
    bo->who.outfit = outfit;
    for (int i = 0; i < 10; i++) {
        bo->pose.pos = vec_add(scene_racer_pos(&scene, 0), (Vec2){0.5 * i, 2});
        scene_renderer_update(&renderer, &scene, 0.05);
        emotes_add(&renderer.render_state.emotes, (PlayerEmote){bo->who.slot, emote});
    }
    canvas_begin(&canvas, frame.size);
    scene_renderer_show(&renderer, &frame, &scene);
    uint64_t hash = 0;
    for (const Vertex *at = canvas.vertices; at < canvas.vertices + canvas.vertex_count; at++)
        hash = hash_mix(hash, (uint64_t)lroundf(8 * (at->x + at->y)) << 16 |
                                  (uint64_t)at->colour.r << 8 | at->colour.g);
    return hash;
}

START_TEST(every_garment_and_emote_of_a_rival_changes_the_picture)
{
    set_scene();
    const Outfit plain = {.dye = DYE_SKY};
    uint64_t seen[PART_COUNT * GARMENTS_MAX + EMOTE_COUNT];
    int count = 0;
    for (Emote emote = EMOTE_NONE; emote < EMOTE_COUNT; emote++)
        seen[count++] = picture_of(plain, emote);
    for (OutfitPart part = 0; part < PART_COUNT; part++) {
        Outfit outfit = plain;
        while (++*outfit_part(&outfit, part) < wardrobe[part].count)
            seen[count++] = picture_of(outfit, EMOTE_NONE);
    }
    ck_assert_uint_eq(picture_of(plain, EMOTE_NONE), seen[0]);
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            ck_assert_msg(seen[i] != seen[j], "pictures %d and %d are alike", i, j);
    clear_scene();
}
END_TEST

RUN_TESTS("dressing", a_choice_is_remembered_and_what_is_locked_is_only_tried_on,
          a_saved_best_at_par_unlocks_the_rainbow, a_medal_counts_for_the_lesser_ones_too,
          a_hat_may_be_written_loosely_and_a_typo_is_named,
          a_free_digit_emotes_at_once_and_the_pad_only_through_the_picker,
          only_a_racer_in_view_has_a_bubble_and_not_for_long,
          every_garment_and_emote_of_a_rival_changes_the_picture)
