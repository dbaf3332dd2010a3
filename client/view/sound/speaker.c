#include "client/view/sound/speaker.h"

#include "shared/base/memory.h"
#include "shared/sim/vec.h"

#include <SDL.h>
#include <stdlib.h>

static const double retry_seconds_min = 1, retry_seconds_max = 60;

struct Speaker {
    SDL_AudioDeviceID device; /* 0 while there is none */
    int device_count;         /* when it last looked */
    double retry_at, retry_seconds;
    Synth synth; /* shared with SDL's audio thread, under the device's lock */
    bool in_menu;
    uint64_t selection;
};

static void fill(void *synth, Uint8 *stream, int size)
{
    synth_render(synth, (float *)(void *)stream, (size_t)size / sizeof(float));
}

static void open_device(Speaker *speaker)
{
    const SDL_AudioSpec format = {.freq = SYNTH_HZ,
                                  .format = AUDIO_F32SYS,
                                  .channels = 1,
                                  .samples = 512,
                                  .callback = fill,
                                  .userdata = &speaker->synth};
    /* Asked for a device that it lacks, ALSA fills the terminal with complaints. */
    speaker->device_count = SDL_GetNumAudioDevices(0);
    if (speaker->device_count != 0)
        speaker->device = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    SDL_PauseAudioDevice(speaker->device, 0);
}

Speaker *speaker_create(void)
{
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return NULL;
    Speaker *speaker = allocate(1, sizeof *speaker);
    open_device(speaker);
    /* Where none opened, only a change of devices is worth another try. */
    speaker->retry_at = speaker->device ? 0 : HUGE_VAL;
    return speaker;
}

void speaker_update(Speaker *speaker, double now)
{
    if (!speaker)
        return;
    if (SDL_GetAudioDeviceStatus(speaker->device) == SDL_AUDIO_PLAYING) {
        if (now >= speaker->retry_at)
            speaker->retry_seconds = 0;
        return;
    }
    if (now < speaker->retry_at && SDL_GetNumAudioDevices(0) == speaker->device_count)
        return;
    SDL_CloseAudioDevice(speaker->device);
    speaker->device = 0;
    /* What was played into the silence is stale by now. */
    speaker->synth = (Synth){.volume = speaker->synth.volume};
    open_device(speaker);
    speaker->retry_seconds =
        clamp(2 * speaker->retry_seconds, retry_seconds_min, retry_seconds_max);
    speaker->retry_at = now + speaker->retry_seconds;
}

void speaker_destroy(Speaker *speaker)
{
    if (!speaker)
        return;
    SDL_CloseAudioDevice(speaker->device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    free(speaker);
}

void speaker_set_volume(Speaker *speaker, int percent)
{
    if (!speaker)
        return;
    SDL_LockAudioDevice(speaker->device);
    speaker->synth.volume = clamp(percent / 100.0, 0, 1);
    SDL_UnlockAudioDevice(speaker->device);
}

void speaker_play(Speaker *speaker, MomentKind kind, double strength)
{
    if (!speaker)
        return;
    SDL_LockAudioDevice(speaker->device);
    synth_play(&speaker->synth, kind, strength);
    SDL_UnlockAudioDevice(speaker->device);
}

void speaker_sustain(Speaker *speaker, Ambience ambience)
{
    if (!speaker)
        return;
    SDL_LockAudioDevice(speaker->device);
    synth_sustain(&speaker->synth, ambience);
    SDL_UnlockAudioDevice(speaker->device);
}

void speaker_track_menu(Speaker *speaker, uint64_t selection)
{
    if (!speaker)
        return;
    if (speaker->in_menu && selection != speaker->selection)
        speaker_play(speaker, MOMENT_MENU, 1);
    speaker->in_menu = true;
    speaker->selection = selection;
}
