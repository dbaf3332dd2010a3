#include "client/app/audio/audio_device.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <SDL.h>
#include <stdio.h>

enum { SAMPLES = 5 * SYNTH_HZ / 2, BLOCK = 480, SLICE = SYNTH_HZ / 10, SLICES = 6, BANDS = 7 };

static float heard[SAMPLES];

static void listen_to(Synth *synth)
{
    for (int at = 0; at < SAMPLES; at += BLOCK)
        synth_render(synth, &heard[at], BLOCK);
}

static void play(GameEventKind kind, double strength, double volume)
{
    Synth synth = {.volume = volume};
    synth_play(&synth, kind, strength);
    listen_to(&synth);
}

static double peak(int from, int to)
{
    double most = 0;
    for (int i = from; i < to; i++) {
        if (!isfinite(heard[i]))
            return INFINITY;
        most = max_real(most, fabsf(heard[i]));
    }
    return most;
}

START_TEST(every_event_is_audible_leaves_headroom_and_dies_away)
{
    for (GameEventKind kind = 0; kind < GAME_EVENT_COUNT; kind++) {
        play(kind, 1, 1);
        const double loudest = peak(0, SAMPLES);
        ck_assert_msg(loudest > 0.05 && loudest < 0.9, "event %d peaks at %g", kind, loudest);
        ck_assert_double_lt(peak(0, 2), 0.02);
        ck_assert_double_lt(peak(SAMPLES - SLICE, SAMPLES), 0.001);
    }
}
END_TEST

/* Loudness by octave and by tenth of a second, scaled to a length of 1. */
typedef struct {
    double cells[SLICES * BANDS];
} Print;

static Print print_of(GameEventKind kind)
{
    play(kind, 1, 1);
    Print print = {0};
    double total = 0;
    for (int band = 0; band < BANDS; band++) {
        const double rate = 2 * PI * 70 * exp2(band) / SYNTH_HZ;
        double low = 0;
        double passed = 0;
        for (int i = 0; i < SLICES * SLICE; i++) {
            low += rate * passed;
            passed += rate * (heard[i] - low - 0.4 * passed);
            print.cells[i / SLICE * BANDS + band] += passed * passed;
            total += passed * passed;
        }
    }
    for (int i = 0; i < SLICES * BANDS; i++)
        print.cells[i] = sqrt(print.cells[i] / total);
    return print;
}

START_TEST(no_two_events_sound_alike)
{
    Print prints[GAME_EVENT_COUNT];
    for (GameEventKind kind = 0; kind < GAME_EVENT_COUNT; kind++) {
        prints[kind] = print_of(kind);
        for (GameEventKind other = 0; other < kind; other++) {
            double likeness = 0;
            for (int i = 0; i < SLICES * BANDS; i++)
                likeness += prints[kind].cells[i] * prints[other].cells[i];
            ck_assert_msg(likeness < 0.95, "events %d and %d: %g", other, kind, likeness);
        }
    }
}
END_TEST

START_TEST(a_soft_landing_and_a_low_volume_are_quieter)
{
    play(GAME_EVENT_LANDING, 1, 1);
    const double full = peak(0, SAMPLES);
    play(GAME_EVENT_LANDING, 0.1, 1);
    ck_assert_double_lt(peak(0, SAMPLES), full / 2);
    play(GAME_EVENT_LANDING, 1, 0.5);
    ck_assert_double_eq_tol(peak(0, SAMPLES), full / 4, 1e-6);
}
END_TEST

static double peak_of_everything(double volume)
{
    Synth synth = {.volume = volume};
    for (int i = 0; i < 10 * GAME_EVENT_COUNT; i++)
        synth_play(&synth, (GameEventKind)(i % GAME_EVENT_COUNT), 1);
    synth_sustain(&synth, (Ambience){1, 1, 1});
    listen_to(&synth);
    return peak(0, SAMPLES);
}

START_TEST(everything_at_once_is_bounded_and_silent_at_volume_zero)
{
    const double loudest = peak_of_everything(1);
    ck_assert(loudest > 0.5 && loudest <= 1);
    ck_assert_double_eq(peak_of_everything(0), 0);
}
END_TEST

static double peak_of_ambience(Ambience ambience)
{
    Synth synth = {.volume = 1};
    synth_sustain(&synth, ambience);
    listen_to(&synth);
    ck_assert_double_lt(peak(SYNTH_HZ, SAMPLES), 0.001);
    return peak(0, SYNTH_HZ);
}

START_TEST(wind_and_motors_grow_with_speed_and_stop_unless_renewed)
{
    const Ambience fast[] = {{.wind = 1}, {.trolley = 1}, {.hoist = 1}};
    const Ambience slow[] = {{.wind = 0.3}, {.trolley = 0.3}, {.hoist = 0.3}};
    for (size_t i = 0; i < COUNT_OF(fast); i++) {
        ck_assert_double_gt(peak_of_ambience(fast[i]), 0.04);
        ck_assert_double_lt(peak_of_ambience(slow[i]), peak_of_ambience(fast[i]) / 2);
    }
    ck_assert_double_eq(peak_of_ambience((Ambience){0}), 0);
}
END_TEST

START_TEST(audio_opens_where_there_is_a_device_and_is_null_elsewhere)
{
    const char *drivers[] = {"dummy", "absent"};
    for (size_t i = 0; i < COUNT_OF(drivers); i++) {
        SDL_setenv("SDL_AUDIODRIVER", drivers[i], 1);
        AudioDevice *audio = audio_device_create();
        ck_assert_int_eq(audio != NULL, i == 0);
        audio_device_set_volume(audio, 100);
        audio_device_play(audio, GAME_EVENT_HOOK, 1);
        audio_device_sustain(audio, (Ambience){.wind = 1});
        audio_device_track_menu(audio, 1);
        audio_device_destroy(audio);
        SDL_Quit();
    }
}
END_TEST

static bool holds_sound(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    int byte = 0;
    while (byte == 0)
        byte = fgetc(file);
    fclose(file);
    return byte != EOF;
}

/* SDL's disk driver loses its device when a write fails. */
START_TEST(sound_returns_after_its_device_was_lost)
{
    const char *path = scratch_write("heard.raw", "");
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", "/dev/full", 1);
    AudioDevice *audio = audio_device_create();
    ck_assert_ptr_nonnull(audio);
    audio_device_set_volume(audio, 100);
    SDL_setenv("SDL_DISKAUDIOFILE", path, 1);
    for (const double began = clock_seconds(); !holds_sound(path); SDL_Delay(10)) {
        ck_assert_msg(clock_seconds() - began < 60, "it stays silent");
        audio_device_update(audio, clock_seconds());
        audio_device_play(audio, GAME_EVENT_HOOK, 1);
    }
    audio_device_destroy(audio);
    SDL_Quit();
}
END_TEST

RUN_TESTS("sound", sound_returns_after_its_device_was_lost,
          every_event_is_audible_leaves_headroom_and_dies_away, no_two_events_sound_alike,
          a_soft_landing_and_a_low_volume_are_quieter,
          everything_at_once_is_bounded_and_silent_at_volume_zero,
          wind_and_motors_grow_with_speed_and_stop_unless_renewed,
          audio_opens_where_there_is_a_device_and_is_null_elsewhere)
