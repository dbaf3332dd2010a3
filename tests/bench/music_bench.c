/* Renders each piece of music to WAV files in a folder, at full volume. It prints each file's
 * level, read back from the file, and what a second of it costs to make. */
#include "client/app/audio/synth.h"
#include "shared/base/memory.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { BLOCK = 480, BLOCKS_PER_SECOND = SYNTH_HZ / BLOCK, FULL_SCALE = 32767 };

typedef struct {
    const char *suffix;
    bool calm, effects;
    struct {
        Mood mood;
        int seconds; /* 0 ends the list */
    } passages[8];
} Take;

static const Take menu = {"", .passages = {{MOOD_MENU, 135}}};
static const Take menu_effects = {"-effects", .effects = true, .passages = {{MOOD_MENU, 30}}};
static const Take place_takes[] = {
    {"", .passages = {{MOOD_RESTING, 8},
                      {MOOD_COUNTDOWN, 4},
                      {MOOD_RACING, 24},
                      {MOOD_FAST, 60},
                      {MOOD_LAST_STRETCH, 16},
                      {MOOD_FINISHED, 8}}},
    {"-crane", .calm = true, .passages = {{MOOD_RACING, 50}, {MOOD_FINISHED, 10}}},
    {"-effects", .effects = true, .passages = {{MOOD_LAST_STRETCH, 30}}},
};

/* Full wind, and each second a pile of the loudest effects of a race or of the crane. */
static void add_effects(Synth *synth, int block)
{
    static const GameEventKind piles[][3] = {
        {GAME_EVENT_SHOT, GAME_EVENT_LANDING, GAME_EVENT_FINISH},
        {GAME_EVENT_GO, GAME_EVENT_HOOK, GAME_EVENT_CRUMBLE},
        {GAME_EVENT_STRIKE, GAME_EVENT_SCUFF, GAME_EVENT_SEAT}};
    synth_sustain(synth, (Ambience){.wind = 1});
    if (block % BLOCKS_PER_SECOND != 0)
        return;
    const size_t pile = (size_t)(block / BLOCKS_PER_SECOND) % SDL_arraysize(piles);
    for (size_t i = 0; i < SDL_arraysize(piles[pile]); i++)
        synth_play(synth, piles[pile][i], 1);
}

static void write_header(SDL_RWops *file, uint32_t bytes)
{
    SDL_RWwrite(file, "RIFF", 4, 1);
    SDL_WriteLE32(file, 36 + bytes);
    SDL_RWwrite(file, "WAVEfmt ", 8, 1);
    /* The format's size; PCM and mono; samples and bytes a second; bytes and bits a sample. */
    const uint32_t format[] = {16, 1 | 1 << 16, SYNTH_HZ, 2 * SYNTH_HZ, 2 | 16 << 16};
    for (size_t i = 0; i < SDL_arraysize(format); i++)
        SDL_WriteLE32(file, format[i]);
    SDL_RWwrite(file, "data", 4, 1);
    SDL_WriteLE32(file, bytes);
}

/* Returns the seconds of CPU that each second of sound took. */
static double render(SDL_RWops *file, int piece, const Take *take)
{
    int seconds = 0;
    for (int i = 0; take->passages[i].seconds > 0; i++)
        seconds += take->passages[i].seconds;
    write_header(file, (uint32_t)seconds * SYNTH_HZ * 2);
    Synth *synth = allocate(1, sizeof *synth);
    synth->volume = synth->music.volume = 1;
    clock_t spent = 0;
    for (int i = 0; take->passages[i].seconds > 0; i++) {
        for (int block = 0; block < take->passages[i].seconds * BLOCKS_PER_SECOND; block++) {
            float samples[BLOCK];
            uint16_t words[BLOCK];
            music_cue(&synth->music, (MusicCue){piece, take->passages[i].mood, take->calm});
            if (take->effects)
                add_effects(synth, block);
            spent -= clock();
            synth_render(synth, samples, BLOCK);
            spent += clock();
            for (int at = 0; at < BLOCK; at++)
                words[at] = SDL_SwapLE16((uint16_t)lrintf(samples[at] * FULL_SCALE));
            SDL_RWwrite(file, words, sizeof words, 1);
        }
    }
    free(synth);
    return (double)spent / CLOCKS_PER_SEC / seconds;
}

static bool measure(const char *path, double cost)
{
    SDL_AudioSpec format;
    Uint8 *bytes;
    Uint32 size;
    if (!SDL_LoadWAV(path, &format, &bytes, &size))
        return false;
    const size_t count = size / 2;
    double power = 0, peak = 0;
    int clipped = 0, limited = 0;
    for (size_t i = 0; i < count; i++) {
        const double sample = (int16_t)(bytes[2 * i] | bytes[2 * i + 1] << 8) / (double)FULL_SCALE;
        power += sample * sample / (double)count;
        peak = max_real(peak, fabs(sample));
        clipped += fabs(sample) >= 1;
        limited += fabs(sample) >= tanh(1); /* it was past full scale before the limiter */
    }
    SDL_FreeWAV(bytes);
    printf("| %s | %zu | %.1f | %.1f | %d | %d | %.1f |\n", path, count / SYNTH_HZ,
           10 * log10(power), 20 * log10(peak), clipped, limited, 1000 * cost);
    return true;
}

static bool record(const char *folder, int piece, const Take *take)
{
    char path[4096];
    SDL_snprintf(path, sizeof path, "%s/%s%s.wav", folder, music_pieces[piece].name, take->suffix);
    SDL_RWops *file = SDL_RWFromFile(path, "wb");
    if (!file)
        return false;
    const double cost = render(file, piece, take);
    return SDL_RWclose(file) == 0 && measure(path, cost);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "usage: music_bench FOLDER\n");
        return 2;
    }
    printf("| File | Seconds | RMS, dBFS | Peak, dBFS | Clipped | Limited | CPU, ms a second |\n"
           "|---|---|---|---|---|---|---|\n");
    bool saved = record(argv[1], MUSIC_PIECE_MENU, &menu) &&
                 record(argv[1], MUSIC_PIECE_MENU, &menu_effects);
    for (int place = 0; place < PLACE_COUNT; place++)
        for (size_t take = 0; take < SDL_arraysize(place_takes) && saved; take++)
            saved = record(argv[1], place, &place_takes[take]);
    if (!saved)
        fprintf(stderr, "music_bench: %s\n", SDL_GetError());
    return saved ? 0 : 1;
}
