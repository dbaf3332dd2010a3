#include "client/app/audio/score.h"

/* Every key holds the D major pentatonic scale, which the effects use. */
const MusicPiece music_pieces[MUSIC_PIECE_COUNT] = {
    /* A shanty in six-eight, in E Dorian. */
    [PLACE_HARBOUR] =
        {.name = "harbour",
         .tonic = 64,
         .mode = SCALE_DORIAN,
         .beats_per_minute = 108,
         .beats_per_bar = 2,
         .steps_per_beat = 6,
         .gain = 1,
         .echo = 0.15,
         .form = "AABACBBACCAB",
         .sections = {{"11771371", "5-55-3 1-35-5 4-44-2 7-64-2 5-5a-b c-b7-5 4-57-2 1--1.."},
                      {"37413745", "7-7c-c b-a7-4 6-6a-6 5--345 7-7cdc b-7b-d a-6456 7--5.."},
                      {"44117351", "a--6-- 456a-. 5--3-- 1235-. 7--b-- cba7-5 5-7b-7 a--..."}},
         .ending = {"711", "457b-7 a----- ......"},
         .pad = INSTRUMENT_ACCORDION,
         .leads = {INSTRUMENT_ACCORDION, INSTRUMENT_FLUTE},
         .soft_lead = INSTRUMENT_HARP,
         .bass = {INSTRUMENT_DOUBLE_BASS, "1---..5---3-"},
         .arpeggio = {INSTRUMENT_BANJO, "1.5.a.3.5.a."},
         .low_drum = {INSTRUMENT_TOM, "X.....x...x."},
         .high_drum = {INSTRUMENT_SNARE, "......X....."},
         .ticks = {INSTRUMENT_SHAKER, "X.x.x.X.xxx."}},
    /* A waltz in G Lydian. */
    [PLACE_FJORD] =
        {.name = "fjord",
         .tonic = 67,
         .mode = SCALE_LYDIAN,
         .beats_per_minute = 144,
         .beats_per_bar = 3,
         .steps_per_beat = 4,
         .gain = 0.95,
         .echo = 0.3,
         .form = "ABACCBAABC",
         .sections = {{"12126325", "5---a- 6---4- 3-5-7- 6----. a---c- 7---5- 6-4-2- 5---.."},
                      {"65126522", "c--ba- b---7- a--75- 6---.. 6-a-c- e--cb- d-b-6- b---.."},
                      {"36321521", "7----- 6-3--- 5---3- 4----. 3-5-a- b---7- 6--54- 5---.."}},
         .ending = {"511", "5-7-b- a----- ......"},
         .pad = INSTRUMENT_STRINGS,
         .leads = {INSTRUMENT_FLUTE, INSTRUMENT_BELL},
         .soft_lead = INSTRUMENT_PIANO,
         .bass = {INSTRUMENT_DOUBLE_BASS, "1-------5---"},
         .arpeggio = {INSTRUMENT_HARP, "1.5.a.c.a.5."},
         .low_drum = {INSTRUMENT_TOM, "X.........x."},
         .high_drum = {INSTRUMENT_WOODBLOCK, "....x...x..."},
         .ticks = {INSTRUMENT_SHAKER, "x.x.X.x.X.xx"}},
    /* Sparse and syncopated, in B minor, with a long echo. */
    [PLACE_CAVES] = {.name = "caves",
                     .tonic = 59,
                     .mode = SCALE_MINOR,
                     .beats_per_minute = 112,
                     .beats_per_bar = 4,
                     .steps_per_beat = 4,
                     .gain = 1,
                     .echo = 0.45,
                     .form = "ABCAABCB",
                     .sections = {{"11664455", "1..35..4 3---.... 6..53..1 3---.... "
                                               "4..6a..7 6---4... 5..7b..7 5---...."},
                                  {"67116735", "a-.6a-c- b-.74--- 5-.a5-3- 1---.... "
                                               "3-.6a-6- 7-.bd-b- c-.b7-5- 7---...."},
                                  {"41416375", "d...a... c...5... a.6.4.6. 5---.... "
                                               "c...a... 7...5.7. b.7.4.2. 5---...."}},
                     .ending = {"71", "4.7.b.7. a-------"},
                     .pad = INSTRUMENT_GLASS,
                     .leads = {INSTRUMENT_BELL, INSTRUMENT_MARIMBA},
                     .soft_lead = INSTRUMENT_HARP,
                     .bass = {INSTRUMENT_DOUBLE_BASS, "1-----1-----5---"},
                     .arpeggio = {INSTRUMENT_MARIMBA, "a..5..c.a..5.3.5"},
                     .low_drum = {INSTRUMENT_TOM, "X..x..x...X....."},
                     .high_drum = {INSTRUMENT_WOODBLOCK, "....X.......X..x"},
                     .ticks = {INSTRUMENT_DRIP, "..X..x.x..X...x."}},
    /* Machinery, in F sharp minor. */
    [PLACE_RIG] = {.name = "rig",
                   .tonic = 66,
                   .mode = SCALE_MINOR,
                   .beats_per_minute = 136,
                   .beats_per_bar = 4,
                   .steps_per_beat = 4,
                   .gain = 1,
                   .echo = 0.22,
                   .form = "AABCABBCAC",
                   .sections = {{"11671145", "1.15-.43 5--.3.1. 6.6a-.76 7--.4.2. "
                                             "1.15-.7a c-b-a-5- 6-.4a-6- 7--.5-.."},
                                {"67136755", "a--ac-a- b--bd-b- c--ba-5- 7---5-7- "
                                             "a--ac-d- d--cb-7- b--a7-5- 5---...."},
                                {"44116377", "4-----6- a-----.. 5-----3- 1-----.. "
                                             "3---6--- 5---7--- 4---7--- b-a-7-4-"}},
                   .ending = {"71", "7.77b-7- a-------"},
                   .pad = INSTRUMENT_STRINGS,
                   .leads = {INSTRUMENT_BRASS, INSTRUMENT_PIANO},
                   .soft_lead = INSTRUMENT_BELL,
                   .bass = {INSTRUMENT_SYNTH_BASS, "1-1-a.1-1-1.a-5-"},
                   .arpeggio = {INSTRUMENT_PULSE, "15a51c5a15a5ca53"},
                   .low_drum = {INSTRUMENT_KICK, "X...X...X...X..."},
                   .high_drum = {INSTRUMENT_ANVIL, "....X.......X..x"},
                   .ticks = {INSTRUMENT_HI_HAT, "x.Xxx.Xxx.Xxx.Xx"}},
    /* Unhurried, in D major. */
    [MUSIC_PIECE_MENU] = {.name = "menu",
                          .tonic = 62,
                          .mode = SCALE_MAJOR,
                          .beats_per_minute = 88,
                          .beats_per_bar = 4,
                          .steps_per_beat = 4,
                          .gain = 0.95,
                          .echo = 0.25,
                          .form = "ABCBAC",
                          .sections = {{"15641545", "3-5-a-76 5---2-.. 3-6-a-ba 6---4-.. "
                                                    "3-5-a-bc b-7-5-67 a-6-4-6- 5-----.."},
                                       {"64156425", "c--ba-6- a--76-4- 5--43-5- 7-a-b-.. "
                                                    "c--dc-a- a-6-a-c- d-c-b-6- 7---5-.."},
                                       {"45362511", "6---.46a 7---.57b 7-5-3-5- 6-----.. "
                                                    "4-6-b-a- 7-6-5-2- 3--25-2- 1-----.."}},
                          .ending = {"51", "5-6-7-b- a-------"},
                          .pad = INSTRUMENT_STRINGS,
                          .leads = {INSTRUMENT_PIANO, INSTRUMENT_FLUTE},
                          .soft_lead = INSTRUMENT_BELL,
                          .bass = {INSTRUMENT_DOUBLE_BASS, "1-----1-5-----.."},
                          .arpeggio = {INSTRUMENT_HARP, "1.5.a.5.c.a.5.3."},
                          .low_drum = {INSTRUMENT_KICK, "x.........x....."},
                          .high_drum = {INSTRUMENT_WOODBLOCK, "....x.......x..."},
                          .ticks = {INSTRUMENT_SHAKER, "..x...x...x...xx"}},
};

WrittenNote score_read(const char *at)
{
    WrittenNote note = {.steps = 1};
    if (*at >= '1' && *at <= '7')
        note.degree = *at - '1';
    else if (*at >= 'a' && *at <= 'g')
        note.degree = *at - 'a' + SCALE_DEGREES;
    else
        return (WrittenNote){0};
    while (at[note.steps] == '-')
        note.steps++;
    return note;
}

int score_key(const MusicPiece *piece, int degree)
{
    static const int major[SCALE_DEGREES] = {0, 2, 4, 5, 7, 9, 11};
    const int spare_octaves = 8; /* so that the division never sees a negative number */
    const int from_below = degree + (int)piece->mode + spare_octaves * SCALE_DEGREES;
    return piece->tonic - major[piece->mode] + major[from_below % SCALE_DEGREES] +
           12 * (from_below / SCALE_DEGREES - spare_octaves);
}
