#include "client/app/audio/audio_device.h"

#include "shared/base/memory.h"
#include "shared/sim/vec.h"

#include <SDL.h>
#include <stdlib.h>

static const double retry_seconds_min = 1, retry_seconds_max = 60;
static const MusicCue menu_music = {.piece = MUSIC_PIECE_MENU, .mood = MOOD_MENU};

struct AudioDevice {
    SDL_AudioDeviceID device; /* 0 while there is none */
    int device_count;         /* at the last check */
    double retry_at, retry_seconds;
    Synth synth; /* shared with SDL's audio thread, under the device's lock */
    MusicCue cue;
    bool in_menu;
    uint64_t selection;
};

static void fill(void *synth, Uint8 *stream, int size)
{
    synth_render(synth, (float *)(void *)stream, (size_t)size / sizeof(float));
}

static void open_device(AudioDevice *audio)
{
    const SDL_AudioSpec format = {.freq = SYNTH_HZ,
                                  .format = AUDIO_F32SYS,
                                  .channels = 1,
                                  .samples = 512,
                                  .callback = fill,
                                  .userdata = &audio->synth};
    /* Count the devices first: ALSA prints many errors if asked to open one that does not exist. */
    audio->device_count = SDL_GetNumAudioDevices(0);
    if (audio->device_count != 0)
        audio->device = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    SDL_PauseAudioDevice(audio->device, 0);
}

AudioDevice *audio_device_create(void)
{
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return NULL;
    AudioDevice *audio = allocate(1, sizeof *audio);
    audio->cue = menu_music;
    open_device(audio);
    /* If none opened, try again only when the list of devices changes. */
    audio->retry_at = audio->device ? 0 : HUGE_VAL;
    return audio;
}

void audio_device_update(AudioDevice *audio, double now)
{
    if (!audio)
        return;
    SDL_LockAudioDevice(audio->device);
    music_cue(&audio->synth.music, audio->cue);
    SDL_UnlockAudioDevice(audio->device);
    audio->cue = menu_music;
    if (SDL_GetAudioDeviceStatus(audio->device) == SDL_AUDIO_PLAYING) {
        if (now >= audio->retry_at)
            audio->retry_seconds = 0;
        return;
    }
    if (now < audio->retry_at && SDL_GetNumAudioDevices(0) == audio->device_count)
        return;
    SDL_CloseAudioDevice(audio->device);
    audio->device = 0;
    /* Drop the sounds that were queued while there was no device. */
    audio->synth.tone_count = 0;
    open_device(audio);
    audio->retry_seconds = clamp(2 * audio->retry_seconds, retry_seconds_min, retry_seconds_max);
    audio->retry_at = now + audio->retry_seconds;
}

void audio_device_destroy(AudioDevice *audio)
{
    if (!audio)
        return;
    SDL_CloseAudioDevice(audio->device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    free(audio);
}

void audio_device_set_volume(AudioDevice *audio, int percent)
{
    if (!audio)
        return;
    SDL_LockAudioDevice(audio->device);
    audio->synth.volume = clamp(percent / 100.0, 0, 1);
    SDL_UnlockAudioDevice(audio->device);
}

void audio_device_set_music_volume(AudioDevice *audio, int percent)
{
    if (!audio)
        return;
    SDL_LockAudioDevice(audio->device);
    audio->synth.music.volume = clamp(percent / 100.0, 0, 1);
    SDL_UnlockAudioDevice(audio->device);
}

void audio_device_cue_music(AudioDevice *audio, MusicCue cue)
{
    if (audio)
        audio->cue = cue;
}

void audio_device_set_mood(AudioDevice *audio, Mood mood)
{
    if (audio)
        audio->cue.mood = mood;
}

void audio_device_play(AudioDevice *audio, GameEventKind kind, double strength)
{
    if (!audio)
        return;
    SDL_LockAudioDevice(audio->device);
    synth_play(&audio->synth, kind, strength);
    SDL_UnlockAudioDevice(audio->device);
}

void audio_device_sustain(AudioDevice *audio, Ambience ambience)
{
    if (!audio)
        return;
    SDL_LockAudioDevice(audio->device);
    synth_sustain(&audio->synth, ambience);
    SDL_UnlockAudioDevice(audio->device);
}

void audio_device_track_menu(AudioDevice *audio, uint64_t selection)
{
    if (!audio)
        return;
    if (audio->in_menu && selection != audio->selection)
        audio_device_play(audio, GAME_EVENT_MENU, 1);
    audio->in_menu = true;
    audio->selection = selection;
}
