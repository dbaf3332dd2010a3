#include "server/room/rollover.h"

#include "server/room/rotation.h"
#include "shared/base/memory.h"
#include "shared/course/daily.h"
#include "shared/platform/log.h"

#include <string.h>

typedef struct {
    char name[NAME_SIZE];
    HostedCourse *hosted;
} NewDay;

static void generate(void *data)
{
    NewDay *day = data;
    Course *course = daily_course(day->name);
    day->hosted = course ? hosted_course_create(course) : NULL;
}

static void clear(void *data)
{
    NewDay *day = data;
    if (day->hosted)
        hosted_course_destroy(day->hosted);
}

static bool is_out_of_date(const RoomConfig *config, size_t index, const char *today)
{
    return config->daily[index] && strcmp(config->rotation[index]->course->name, today) != 0;
}

static bool needs_course(const Room *room, const char *today)
{
    for (size_t i = 0; i < room->rotation.latest.rotation_count; i++)
        if (is_out_of_date(&room->rotation.latest, i, today))
            return true;
    return false;
}

static void roll_over(RoomManager *room_manager, HostedCourse *hosted)
{
    const char *today = hosted->course->name;
    for (size_t i = 0; i < room_manager->room_count; i++) {
        Room *room = room_manager->rooms[i];
        if (!needs_course(room, today))
            continue;
        RoomConfig config = room->rotation.latest;
        for (size_t k = 0; k < config.rotation_count; k++)
            if (config.daily[k])
                config.rotation[k] = hosted;
        rotation_set_pending(room, &config);
        log_line("new day room=%s course=%s", room->name, today);
    }
}

static void start_if_needed(Rollover *rollover, const RoomManager *room_manager, int64_t date)
{
    static const JobKind kind = {.work = generate, .clear = clear};
    char today[NAME_SIZE];
    daily_name(today, date);
    for (size_t i = 0; i < room_manager->room_count && !rollover->job; i++) {
        if (needs_course(room_manager->rooms[i], today)) {
            NewDay *day = allocate(1, sizeof *day);
            text_copy(day->name, sizeof day->name, today);
            rollover->job = job_start(&kind, day);
        }
    }
}

void rollover_update(Rollover *rollover, RoomManager *room_manager, int64_t date)
{
    NewDay *day = job_result(rollover->job);
    if (day) {
        if (day->hosted)
            roll_over(room_manager, room_manager_host(room_manager, day->hosted));
        day->hosted = NULL;
        job_release(&rollover->job);
    }
    if (!rollover->job && date != rollover->last_date) {
        rollover->last_date = date;
        start_if_needed(rollover, room_manager, date);
    }
}

bool rollover_is_idle(const Rollover *rollover)
{
    return !rollover->job;
}

void rollover_stop(Rollover *rollover)
{
    job_wait(rollover->job);
    job_release(&rollover->job);
}
