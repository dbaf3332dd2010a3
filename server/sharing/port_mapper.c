#include "server/sharing/port_mapper.h"

#include "server/sharing/nat_pmp.h"
#include "server/sharing/network.h"
#include "server/sharing/upnp.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"
#include "shared/platform/job.h"
#include "shared/platform/log.h"

#include <stdlib.h>

/* A lease thus outlasts one failed renewal. */
enum { RENEWALS_A_LEASE = 3, RETRY_SECONDS = 30 };

static const double removal_seconds = 3;

typedef struct {
    PortMap map;
    uint32_t lease;
} Attempt;

struct PortMapper {
    uv_timer_t timer;
    Attempt latest;
    Job *job;
};

static int count_mapped(const PortMap *map)
{
    int count = 0;
    for (PortKind kind = 0; kind < PORT_COUNT; kind++)
        count += map->mappings[kind].outside != 0;
    return count;
}

static bool map_port(const Router *router, PortMapping *mapping, uint32_t lease)
{
    char bound[HOST_TEXT_SIZE], local[HOST_TEXT_SIZE];
    if (network_kind(mapping->listener) != NETWORK_ANY &&
        address_ipv4(mapping->listener) != address_ipv4(router->local))
        return error_set_code(&mapping->refusal, ERROR_INVALID,
                              "it is bound to %s, but the router reaches this machine at %s",
                              address_host_text(bound, mapping->listener),
                              address_host_text(local, router->local));
    return router->protocol->map(router, mapping, lease, &mapping->refusal);
}

/* Returns whether any port is mapped. */
static bool map_ports(PortMap *map, uint32_t lease)
{
    for (PortMapping *mapping = map->mappings;
         mapping < map->mappings + PORT_COUNT && !*job_cancel_flag(); mapping++)
        if (mapping->listener.port != 0 && !map_port(&map->router, mapping, lease))
            mapping->outside = 0;
    return count_mapped(map) > 0;
}

/* If each protocol refuses, the first refusal is the one that is kept. */
static void search(Attempt *attempt)
{
    static const RouterProtocol *const protocols[] = {&upnp_protocol, &nat_pmp_protocol};
    const PortMap before = attempt->map;
    attempt->map.router.protocol = NULL;
    for (PortKind kind = 0; kind < PORT_COUNT; kind++)
        attempt->map.mappings[kind].outside = 0;
    for (size_t i = 0; i < COUNT_OF(protocols) && !*job_cancel_flag(); i++) {
        PortMap map = before; /* which asks for the same ports again, so that the link stays */
        map.router = (Router){.protocol = protocols[i]};
        if (!protocols[i]->find(&map.router) || !protocols[i]->read_address(&map.router))
            continue;
        const bool mapped = map_ports(&map, attempt->lease);
        if (mapped || !attempt->map.router.protocol)
            attempt->map = map;
        if (mapped)
            return;
    }
}

static void run_attempt(void *data)
{
    Attempt *attempt = data;
    PortMap renewed = attempt->map;
    if (count_mapped(&renewed) > 0 && renewed.router.protocol->read_address(&renewed.router) &&
        map_ports(&renewed, attempt->lease))
        attempt->map = renewed;
    else if (!*job_cancel_flag())
        search(attempt);
    attempt->map.answered = true;
}

static void run_removal(void *data)
{
    const PortMap *map = &((Attempt *)data)->map;
    for (PortKind kind = 0; kind < PORT_COUNT; kind++)
        if (map->mappings[kind].outside != 0)
            map->router.protocol->unmap(&map->router, &map->mappings[kind]);
}

static void start_job(PortMapper *mapper, const JobKind *kind)
{
    Attempt *attempt = allocate(1, sizeof *attempt);
    *attempt = mapper->latest;
    mapper->job = job_start(kind, attempt);
}

static void on_due(uv_timer_t *timer)
{
    static const JobKind kind = {.work = run_attempt};
    start_job(timer->data, &kind);
}

PortMapper *port_mapper_create(uv_loop_t *uv, const Address listeners[PORT_COUNT],
                               uint32_t lease_seconds)
{
    PortMapper *mapper = allocate(1, sizeof *mapper);
    mapper->latest.lease = lease_seconds;
    for (PortKind kind = 0; kind < PORT_COUNT; kind++)
        mapper->latest.map.mappings[kind] = (PortMapping){kind, .listener = listeners[kind]};
    uv_timer_init(uv, &mapper->timer);
    mapper->timer.data = mapper;
    uv_timer_start(&mapper->timer, on_due, 0, 0);
    return mapper;
}

static uint64_t ms_until_next(const Attempt *attempt)
{
    uint32_t lease = attempt->lease;
    for (PortKind kind = 0; kind < PORT_COUNT; kind++) {
        const PortMapping *mapping = &attempt->map.mappings[kind];
        const uint32_t own = mapping->outside ? mapping->lease : RETRY_SECONDS * RENEWALS_A_LEASE;
        if (mapping->listener.port != 0 && own != 0 && own < lease)
            lease = own;
    }
    return lease < RENEWALS_A_LEASE ? 1000 : (uint64_t)lease * 1000 / RENEWALS_A_LEASE;
}

static bool take_result(PortMapper *mapper)
{
    const Attempt *attempt = job_result(mapper->job);
    if (!attempt)
        return false;
    mapper->latest = *attempt;
    job_release(&mapper->job);
    return true;
}

bool port_mapper_update(PortMapper *mapper)
{
    if (!take_result(mapper))
        return false;
    uv_timer_start(&mapper->timer, on_due, ms_until_next(&mapper->latest), 0);
    return true;
}

const PortMap *port_mapper_map(const PortMapper *mapper)
{
    return &mapper->latest.map;
}

static bool await_job(PortMapper *mapper, double until)
{
    while (mapper->job && !take_result(mapper) && clock_seconds() < until)
        clock_sleep(0.005);
    const bool ended = !mapper->job;
    job_release(&mapper->job);
    return ended;
}

static void on_closed(uv_handle_t *timer)
{
    free(timer->data);
}

void port_mapper_destroy(PortMapper *mapper)
{
    static const JobKind removal = {.work = run_removal};
    if (!mapper)
        return;
    const double began = clock_seconds();
    job_cancel(mapper->job);
    await_job(mapper, began + removal_seconds / 2); /* it may be mapping a port just now */
    if (count_mapped(&mapper->latest.map) > 0) {
        start_job(mapper, &removal);
        if (!await_job(mapper, began + removal_seconds))
            log_line("router: no answer, so the ports stay forwarded until their lease ends");
    }
    uv_close((uv_handle_t *)&mapper->timer, on_closed);
}
