#include "client/app/audio/synth.h"
#include "client/app/render/scene_music.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/suite.h"

#include <string.h>

enum { BLOCK = 480, SAMPLES = 2 * SYNTH_HZ };

static Synth synth;
static float heard[SAMPLES];

static void start(void)
{
    synth = (Synth){.volume = 1, .music.volume = 1};
}

static void listen_to(MusicCue cue, int count)
{
    for (int at = 0; at < count; at += BLOCK) {
        music_cue(&synth.music, cue);
        synth_render(&synth, &heard[at], BLOCK);
        ck_assert_int_lt(synth.music.voice_count, VOICES_MAX);
    }
}

static double decibels(void)
{
    double power = 0;
    for (int i = 0; i < SAMPLES; i++)
        power += heard[i] * heard[i];
    return 10 * log10(power / SAMPLES);
}

static double peak(void)
{
    double most = 0;
    for (int i = 0; i < SAMPLES; i++)
        most = max_real(most, fabsf(heard[i]));
    return most;
}

static void check_section(const MusicPiece *piece, const ScoreSection *section)
{
    const int bars = (int)strlen(section->chords), eighths = score_bar_steps(piece) / 2;
    ck_assert_int_eq((int)strlen(section->melody), bars * (eighths + 1) - 1);
    for (int bar = 0; bar < bars; bar++) {
        const int root = score_read(&section->chords[bar]).degree;
        ck_assert_int_eq(score_key(piece, root + 4) - score_key(piece, root), 7); /* a true fifth */
        for (int at = 0; at < eighths; at++) {
            const WrittenNote note = score_read(score_melody(piece, section, bar) + at);
            const bool strong = at == 0 || (piece->beats_per_bar % 2 == 0 && at == eighths / 2);
            const int above_root = (note.degree + SCALE_DEGREES - root) % SCALE_DEGREES;
            if (note.steps > 2 || (note.steps > 0 && strong))
                ck_assert_msg(above_root % 2 == 0 && above_root <= 4, "%s, %s: bar %d, note %d",
                              piece->name, section->chords, bar + 1, at + 1);
        }
    }
}

START_TEST(strong_and_long_notes_belong_to_their_chords_and_endings_reach_the_tonic)
{
    for (const MusicPiece *piece = music_pieces; piece < music_pieces + MUSIC_PIECE_COUNT;
         piece++) {
        for (int i = 0; i < SCORE_SECTIONS; i++)
            check_section(piece, &piece->sections[i]);
        check_section(piece, &piece->ending);
        ck_assert_int_eq(piece->ending.chords[1], '1');
        ck_assert_int_eq(*score_melody(piece, &piece->ending, 1), 'a');
        const ScorePart parts[] = {piece->bass, piece->arpeggio, piece->low_drum, piece->high_drum,
                                   piece->ticks};
        for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
            ck_assert_int_eq((int)strlen(parts[i].line), score_bar_steps(piece));
        int bars = 0;
        for (const char *letter = piece->form; *letter; letter++)
            bars += (int)strlen(piece->sections[*letter - 'A'].chords);
        ck_assert_int_ge(60 * bars * piece->beats_per_bar / piece->beats_per_minute, 100); /* s */
    }
}
END_TEST

START_TEST(every_key_holds_the_notes_of_the_effects)
{
    const unsigned pentatonic = 1 << 2 | 1 << 4 | 1 << 6 | 1 << 9 | 1 << 11; /* D E F# A B */
    for (int piece = 0; piece < MUSIC_PIECE_COUNT; piece++) {
        unsigned scale = 0;
        for (int degree = 0; degree < SCALE_DEGREES; degree++)
            scale |= 1U << score_key(&music_pieces[piece], degree) % 12;
        ck_assert_uint_eq(scale & pentatonic, pentatonic);
    }
}
END_TEST

static double level_of(MusicCue cue)
{
    start();
    listen_to(cue, SAMPLES);
    ck_assert_double_lt(peak(), 0.5);
    return decibels();
}

START_TEST(the_level_rises_with_the_race_and_leaves_room_for_the_loudest_effects)
{
    for (int piece = 0; piece < PLACE_COUNT; piece++) {
        const double resting = level_of((MusicCue){piece, MOOD_RESTING, false});
        const double calm = level_of((MusicCue){piece, MOOD_RACING, true});
        const double racing = level_of((MusicCue){piece, MOOD_RACING, false});
        const MusicCue loudest = {piece, MOOD_LAST_STRETCH, false};
        const double last = level_of(loudest);
        ck_assert_msg(resting > -38 && racing > resting + 4 && last > racing + 1 && last < -19 &&
                          calm > resting && calm < last - 2,
                      "%s: %.1f, %.1f, %.1f; calm %.1f", music_pieces[piece].name, resting, racing,
                      last, calm);
        synth_play(&synth, GAME_EVENT_GO, 1);
        synth_play(&synth, GAME_EVENT_HOOK, 1);
        synth_play(&synth, GAME_EVENT_FINISH, 1);
        synth_sustain(&synth, (Ambience){.wind = 1});
        listen_to(loudest, SAMPLES / 2);
        ck_assert_double_gt(peak(), 0.5);
        ck_assert_double_lt(peak(), 0.95);
    }
}
END_TEST

START_TEST(the_pieces_sound_different)
{
    static float openings[MUSIC_PIECE_COUNT][SYNTH_HZ];
    for (int piece = 0; piece < MUSIC_PIECE_COUNT; piece++) {
        start();
        listen_to((MusicCue){piece, MOOD_FAST, false}, SYNTH_HZ);
        memcpy(openings[piece], heard, sizeof openings[piece]);
        for (int other = 0; other < piece; other++) {
            double shared = 0, own = 0, others = 0;
            for (int i = 0; i < SYNTH_HZ; i++) {
                shared += heard[i] * openings[other][i];
                own += heard[i] * heard[i];
                others += openings[other][i] * openings[other][i];
            }
            ck_assert_double_lt(fabs(shared) / sqrt(own * others), 0.3);
            ck_assert_int_ne(music_pieces[piece].tonic % 12, music_pieces[other].tonic % 12);
        }
    }
}
END_TEST

/* Plays on from `before` with the new cue, and returns the first sample that differs from
 * `unchanged`. A click would be a difference that starts with a jump. */
static int onset_of(const Synth *before, MusicCue cue, const float *unchanged, int count)
{
    synth = *before;
    listen_to(cue, count);
    int at = 0;
    while (at < count - 2 && fabsf(heard[at] - unchanged[at]) < 1e-6F)
        at++;
    ck_assert_float_eq_tol(heard[at], unchanged[at], 0.003F);
    ck_assert_float_eq_tol(heard[at + 1], unchanged[at + 1], 0.006F);
    return at;
}

START_TEST(changes_come_on_the_beat_and_without_a_click)
{
    enum { LEAD_IN = 10 * BLOCK, COUNT = 60 * BLOCK };
    static Synth before;
    static float unchanged[COUNT];
    for (int piece = 0; piece < PLACE_COUNT; piece++) {
        const MusicCue racing = {piece, MOOD_RACING, false};
        start();
        listen_to(racing, LEAD_IN);
        before = synth;
        listen_to(racing, COUNT);
        memcpy(unchanged, heard, sizeof unchanged);
        const int beat = 60 * SYNTH_HZ / music_pieces[piece].beats_per_minute - LEAD_IN;
        const MusicCue changes[] = {{piece, MOOD_COUNTDOWN, false},
                                    {piece, MOOD_LAST_STRETCH, false},
                                    {piece, MOOD_FINISHED, false},
                                    {MUSIC_PIECE_MENU, MOOD_MENU, false}};
        for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
            ck_assert_double_eq_tol(onset_of(&before, changes[i], unchanged, COUNT), beat, 48);
            ck_assert(synth.music.ending == (changes[i].mood == MOOD_FINISHED));
        }
        before.music.volume = 0;
        ck_assert_int_lt(onset_of(&before, racing, unchanged, BLOCK), 48);
    }
}
END_TEST

START_TEST(music_stops_at_volume_zero_and_unless_cued_but_effects_do_not)
{
    const MusicCue menu = {MUSIC_PIECE_MENU, MOOD_MENU, false};
    ck_assert_double_eq_tol(level_of(menu), -24, 4);
    for (int i = 0; i < 2 * SAMPLES; i += BLOCK)
        synth_render(&synth, &heard[i % SAMPLES], BLOCK);
    ck_assert_double_eq(peak(), 0);
    synth.music.volume = 0;
    listen_to(menu, SAMPLES);
    ck_assert_double_eq(peak(), 0);
    synth_play(&synth, GAME_EVENT_HOOK, 1);
    listen_to(menu, SAMPLES);
    ck_assert_double_gt(peak(), 0.1);
}
END_TEST

START_TEST(the_cue_follows_the_run)
{
    static Scene scene = {.has_focus = true};
    Course *course = catalogue_builtin("fog-bells");
    scene.course = course;
    SceneMusic music = {0};
    ck_assert_int_eq(scene_music_cue(&music, &scene, 1).mood, MOOD_RESTING);
    scene.focus.progress.time_ms = 100;
    ck_assert_int_eq(scene_music_cue(&music, &scene, 2).mood, MOOD_RACING);
    scene.focus.race.racers[0].body.vel.x = course->level.tuning.speed_cap;
    ck_assert_int_eq(scene_music_cue(&music, &scene, 2).mood, MOOD_FAST);
    scene.focus.progress.stage = course->level.geometry.checkpoint_count;
    ck_assert_int_eq(scene_music_cue(&music, &scene, 2).mood, MOOD_LAST_STRETCH);
    ck_assert_int_eq(scene_music_cue(&music, &scene, 3).mood, MOOD_RESTING); /* paused */
    scene.focus.progress.finished = true;
    const MusicCue cue = scene_music_cue(&music, &scene, 4);
    ck_assert(cue.mood == MOOD_FINISHED && !cue.calm);
    ck_assert_int_eq(cue.piece, PLACE_FJORD);
    course_release(course);
}
END_TEST

RUN_TESTS("music", strong_and_long_notes_belong_to_their_chords_and_endings_reach_the_tonic,
          every_key_holds_the_notes_of_the_effects,
          the_level_rises_with_the_race_and_leaves_room_for_the_loudest_effects,
          the_pieces_sound_different, changes_come_on_the_beat_and_without_a_click,
          music_stops_at_volume_zero_and_unless_cued_but_effects_do_not, the_cue_follows_the_run)
