#include "client/view/sound/speaker.h"

#include "shared/base/memory.h"

#include <SDL.h>
#include <stdlib.h>

struct Speaker {
    SDL_AudioDeviceID device;
    Synth synth; /* shared with SDL's audio thread, under the device's lock */
    bool in_menu;
    uint64_t selection;
};

static void fill(void *synth, Uint8 *stream, int size)
{
    synth_render(synth, (float *)(void *)stream, (size_t)size / sizeof(float));
}

Speaker *speaker_create(void)
{
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return NULL;
    Speaker *speaker = allocate(1, sizeof *speaker);
    const SDL_AudioSpec format = {.freq = SYNTH_HZ,
                                  .format = AUDIO_F32SYS,
                                  .channels = 1,
                                  .samples = 512,
                                  .callback = fill,
                                  .userdata = &speaker->synth};
    /* Asked for a device that it lacks, ALSA fills the terminal with complaints. */
    if (SDL_GetNumAudioDevices(0) != 0)
        speaker->device = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    if (!speaker->device) {
        speaker_destroy(speaker);
        return NULL;
    }
    SDL_PauseAudioDevice(speaker->device, 0);
    return speaker;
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
