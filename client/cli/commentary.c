#include "client/cli/commentary.h"

#include "shared/base/memory.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Commentary {
    CommentaryDef def;
    Round round; /* the latest; its phase is PHASE_COUNT before the first */
    uint32_t podiums, finishes;
    uint32_t announced[NO_SLOT + 1]; /* by slot: the start of the last team run that was printed */
};

Commentary *commentary_create(const CommentaryDef *def)
{
    Commentary *commentary = allocate(1, sizeof *commentary);
    commentary->def = *def;
    commentary->round.phase = PHASE_COUNT;
    return commentary;
}

void commentary_destroy(Commentary *commentary)
{
    free(commentary);
}

bool commentary_is_over(const Commentary *commentary)
{
    const CommentaryDef *def = &commentary->def;
    return (def->heats > 0 && commentary->podiums >= def->heats) ||
           (def->runs > 0 && commentary->finishes >= def->runs);
}

/* "Ann + Bo". Returns `out`. */
static const char *joint_name(const Commentary *commentary, const char *first,
                              const Partners *partners, char out[JOINT_NAME_SIZE])
{
    text_copy(out, JOINT_NAME_SIZE, first);
    for (int i = 0; i < partners->count; i++)
        text_append(out, JOINT_NAME_SIZE, " + ",
                    room_view_player(&commentary->def.room, partners->slots[i]).name);
    return out;
}

/* Takes over `fields`. */
static void print_event(const Commentary *commentary, const char *kind, json_t *fields)
{
    json_t *event = json_pack("{ss ss ss}", "event", kind, "room", commentary->round.room, "course",
                              commentary->round.course);
    json_object_update_new(event, fields);
    json_dumpf(event, stdout, 0);
    json_decref(event);
    putchar('\n');
}

static json_t *number_if(bool present, uint32_t number)
{
    return present ? json_integer(number) : json_null();
}

static json_t *standings_json(const Commentary *commentary, const Standings *standings)
{
    json_t *rows = json_array();
    for (int i = 0; i < standings->count; i++) {
        const Standing *standing = &standings->leaders[i];
        const PlayerInfo who = room_view_player(&commentary->def.room, standing->slot);
        char name[JOINT_NAME_SIZE];
        json_array_append_new(rows,
                              json_pack("{si ss sb sb so si}", "place", standing->place, "name",
                                        joint_name(commentary, who.name, &standing->partners, name),
                                        "bot", who.bot, "finished", standing->finished, "time_ms",
                                        number_if(standing->finished, standing->time_ms),
                                        "cup_points", standing->points));
    }
    return rows;
}

static void print_round_json(const Commentary *commentary, const Standings *standings)
{
    static const char *const kinds[PHASE_COUNT] = {"open", "warmup", "countdown", "start",
                                                   "podium"};
    const Round *round = &commentary->round;
    char hash[COURSE_HASH_TEXT_SIZE];
    json_t *fields = json_pack("{ss so so}", "course_hash", course_hash_text(hash, round->hash),
                               "heat", number_if(round->heat > 0, round->heat), "cup_size",
                               number_if(round->heat > 0, round->cup_size));
    if (round->phase == PHASE_PODIUM) {
        json_object_set_new(fields, "entrants", json_integer(standings->ranked));
        json_object_set_new(fields, "standings", standings_json(commentary, standings));
    }
    print_event(commentary, kinds[round->phase], fields);
}

static void print_podium(const Commentary *commentary, const Standings *standings)
{
    puts("Results:");
    for (int i = 0; i < standings->count; i++) {
        const Standing *standing = &standings->leaders[i];
        char time[TIME_TEXT_SIZE], name[JOINT_NAME_SIZE], points[16] = "";
        if (commentary->round.cup_size > 1)
            text_format(points, sizeof points, "  %3u points", standing->points);
        printf("  %2u. %10s%s  %s\n", standing->place,
               standing->finished ? text_time(time, standing->time_ms) : "unfinished", points,
               joint_name(commentary, room_view_player(&commentary->def.room, standing->slot).name,
                          &standing->partners, name));
    }
}

void commentary_round(Commentary *commentary)
{
    const Round *round = commentary->def.room.round;
    const Standings *standings = commentary->def.room.standings;
    const bool repeated = round->phase == commentary->round.phase &&
                          round->number == commentary->round.number &&
                          strcmp(round->room, commentary->round.room) == 0;
    if (repeated || commentary_is_over(commentary))
        return;
    commentary->round = *round;
    if (commentary->def.json)
        print_round_json(commentary, standings);
    else if (round->phase == PHASE_OPEN)
        printf("Room %s is on %s.\n", round->room, round->course);
    else if (round->phase == PHASE_WARMUP && round->cup_size == 1)
        printf("The next heat is on %s.\n", round->course);
    else if (round->phase == PHASE_WARMUP)
        printf("Heat %u of %u is on %s.\n", round->heat, round->cup_size, round->course);
    else if (round->phase == PHASE_HEAT)
        puts("Go!");
    else if (round->phase == PHASE_PODIUM)
        print_podium(commentary, standings);
    commentary->podiums += round->phase == PHASE_PODIUM;
    fflush(stdout);
}

void commentary_finish(Commentary *commentary, const Result *result)
{
    const Partners *partners = &result->partners;
    if (commentary_is_over(commentary) ||
        (partners->count > 0 && commentary->announced[result->who.slot] == result->start))
        return;
    for (int i = 0; i < partners->count; i++)
        commentary->announced[partners->slots[i]] = result->start;
    commentary->finishes++;
    char time[TIME_TEXT_SIZE], name[JOINT_NAME_SIZE], hash[17];
    joint_name(commentary, result->who.name, partners, name);
    snprintf(hash, sizeof hash, "%016" PRIx64, result->hash);
    if (commentary->def.json)
        print_event(commentary, "finish",
                    json_pack("{ss sI sb so sI ss}", "name", name, "time_ms",
                              (json_int_t)result->time_ms, "bot", result->who.bot, "heat",
                              number_if(result->in_heat, commentary->round.heat), "ticks",
                              (json_int_t)result->ticks, "hash", hash));
    else
        printf("%s %s in %s.\n", name, partners->count > 0 ? "finish" : "finishes",
               text_time(time, result->time_ms));
    fflush(stdout);
}

void commentary_mishap(Commentary *commentary, const Result *result, GameKind game)
{
    if (commentary_is_over(commentary))
        return;
    const char *kind = game == GAME_CRANE ? "strike" : "fall";
    char time[TIME_TEXT_SIZE], name[JOINT_NAME_SIZE];
    joint_name(commentary, result->who.name, &result->partners, name);
    if (commentary->def.json)
        print_event(commentary, kind,
                    json_pack("{ss sI sI}", "name", name, "time_ms", (json_int_t)result->time_ms,
                              "ticks", (json_int_t)result->ticks));
    else
        printf("A %s for %s at %s.\n", kind, name, text_time(time, result->time_ms));
    fflush(stdout);
}

void commentary_chat(Commentary *commentary, const ChatLine *line)
{
    if (commentary_is_over(commentary))
        return;
    const bool spoken = line->sender == SENDER_PLAYER || line->sender == SENDER_SPECTATOR;
    if (commentary->def.json)
        print_event(commentary, spoken ? "chat" : "notice",
                    json_pack("{ss* ss}", "name", spoken ? line->name : NULL, "text", line->text));
    else if (spoken)
        printf("<%s> %s\n", line->name, line->text);
    else
        printf("* %s\n", line->text);
    fflush(stdout);
}
