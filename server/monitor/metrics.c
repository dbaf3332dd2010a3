#include "server/monitor/metrics.h"

#include <inttypes.h>
#include <uv.h>

static const double edges[TICK_BUCKETS] = {0.00025, 0.0005, 0.001, 0.002, 0.004,
                                           0.008,   0.016,  0.032, 0.064, 0.25};

void metrics_count_pass(Metrics *metrics, uint32_t ticks, uint32_t deferred, uint64_t dropped,
                        double seconds)
{
    metrics->passes++;
    metrics->ticks += ticks;
    metrics->late += ticks > deferred ? ticks - deferred - 1 : 0;
    metrics->dropped += dropped;
    metrics->seconds += seconds;
    for (size_t i = 0; i < TICK_BUCKETS; i++)
        if (seconds <= edges[i]) {
            metrics->buckets[i]++;
            return;
        }
}

static void declare(FILE *file, const char *name, const char *type, const char *help)
{
    fprintf(file, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_single(FILE *file, const char *name, const char *type, const char *help,
                         uint64_t value)
{
    declare(file, name, type, help);
    fprintf(file, "%s %" PRIu64 "\n", name, value);
}

/* Leaves the braces open. A name is plain text, so it has no newline to escape. */
static void begin_room_sample(FILE *file, const char *name, const RoomStatus *room)
{
    fprintf(file, "%s{room=\"", name);
    for (const char *letter = room->name; *letter; letter++) {
        if (*letter == '"' || *letter == '\\')
            fputc('\\', file);
        fputc(*letter, file);
    }
    fputc('"', file);
}

static void write_ticks(FILE *file, const Metrics *metrics)
{
    const char *name = "hawser_tick_duration_seconds";
    declare(file, name, "histogram", "Time from the start of a tick to its last send.");
    uint64_t within = 0;
    for (size_t i = 0; i < TICK_BUCKETS; i++) {
        within += metrics->buckets[i];
        fprintf(file, "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name, edges[i], within);
    }
    fprintf(file, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n%s_sum %.6f\n%s_count %" PRIu64 "\n", name,
            metrics->passes, name, metrics->seconds, name, metrics->passes);
    write_single(file, "hawser_ticks_total", "counter", "Ticks run.", metrics->ticks);
    write_single(file, "hawser_late_ticks_total", "counter",
                 "Ticks begun when the next was already due.", metrics->late);
    write_single(file, "hawser_dropped_ticks_total", "counter", "Ticks given up after stalls.",
                 metrics->dropped);
}

static void write_members(FILE *file, const RoomStatus *room, const char *kind, uint32_t count)
{
    begin_room_sample(file, "hawser_room_members", room);
    fprintf(file, ",kind=\"%s\"} %" PRIu32 "\n", kind, count);
}

static void write_rooms(FILE *file, const ServerStatus *status)
{
    const RoomStatus *end = status->rooms + status->room_count;
    write_single(file, "hawser_rooms", "gauge", "Rooms open.", status->room_count);
    declare(file, "hawser_room_members", "gauge", "Those in each room.");
    for (const RoomStatus *room = status->rooms; room < end; room++) {
        write_members(file, room, "player", room->players);
        write_members(file, room, "spectator", room->spectators);
        write_members(file, room, "house_bot", room->server_bots);
    }
    declare(file, "hawser_finishes_total", "counter", "Runs finished.");
    for (const RoomStatus *room = status->rooms; room < end; room++) {
        begin_room_sample(file, "hawser_finishes_total", room);
        fprintf(file, "} %" PRIu64 "\n", room->finishes);
    }
}

static void write_network(FILE *file, const ServerStatus *status)
{
    write_single(file, "hawser_clients", "gauge", "Clients that have joined.", status->clients);
    write_single(file, "hawser_max_clients", "gauge", "The limit on clients.", status->max_clients);
    write_single(file, "hawser_received_bytes_total", "counter", "UDP payload received.",
                 status->traffic.received_bytes);
    write_single(file, "hawser_sent_bytes_total", "counter", "UDP payload sent.",
                 status->traffic.sent_bytes);
    declare(file, "hawser_rejected_total", "counter", "Packets turned away.");
    for (RejectReason kind = REJECT_NONE + 1; kind < REJECT_COUNT; kind++)
        fprintf(file, "hawser_rejected_total{kind=\"%s\"} %" PRIu64 "\n", reject_reason_name(kind),
                status->rejected[kind]);
}

static void write_health(FILE *file, const ServerStatus *status)
{
    write_single(file, "hawser_saves_failing", "gauge", "1 while records cannot be saved.",
                 status->saves.failing);
    write_single(file, "hawser_saves_waiting", "gauge", "Finishes that wait to be saved.",
                 status->saves.waiting);
    write_single(file, "hawser_save_failures_total", "counter", "Attempts to save that failed.",
                 status->saves.failures);
    write_single(file, "hawser_saves_lost_total", "counter", "Finishes given up as unsaved.",
                 status->saves.lost);
    write_single(file, "hawser_dropped_log_lines_total", "counter",
                 "Log lines that stderr did not take.", status->dropped_log_lines);
}

static void write_process(FILE *file)
{
    uv_rusage_t usage;
    if (uv_getrusage(&usage) == 0) {
        declare(file, "process_cpu_seconds_total", "counter", "User and system CPU time.");
        fprintf(file, "process_cpu_seconds_total %.6f\n",
                (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                    (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
    }
    size_t resident;
    if (uv_resident_set_memory(&resident) == 0)
        write_single(file, "process_resident_memory_bytes", "gauge", "Resident memory.", resident);
}

void metrics_write(FILE *file, const Metrics *metrics, const ServerStatus *status)
{
    write_ticks(file, metrics);
    write_rooms(file, status);
    write_network(file, status);
    write_health(file, status);
    write_process(file);
}
