#include "shared/platform/clock.h"
#include "shared/sim/random.h"
#include "tests/support/caller.h"
#include "tests/support/hosting.h"
#include "tests/support/suite.h"

#include <uv.h>

enum { PER_SECOND = 20000, BATCH = 100, CALLERS = 200 };

/* Half share the player's address, and never prove it. The rest do, and then walk away. */
typedef struct {
    Caller callers[CALLERS];
    uint32_t cookies[CALLERS];
    Random random;
    uint32_t proven_replies;
} Flood;

static bool proves_itself(uint32_t caller)
{
    return caller % 2 == 1;
}

static void read_replies(Flood *flood, uint32_t index)
{
    uint8_t bytes[QUERY_LONG];
    for (size_t size; (size = caller_receive(&flood->callers[index], bytes)) > 0;) {
        QueryReply answer;
        if (!query_reply_decode(&answer, (ByteSpan){bytes, size})) {
            ck_assert_msg(proves_itself(index), "an unproven address was given a slot");
            flood->proven_replies++;
        } else if (size > QUERY_SHORT) {
            ck_abort_msg("a short query got an answer of %zu bytes", size);
        } else if (proves_itself(index)) {
            flood->cookies[index] = answer.cookie;
        }
    }
}

static void send_one(Flood *flood)
{
    const uint32_t index = (uint32_t)(random_next(&flood->random) % CALLERS);
    const Caller *caller = &flood->callers[index];
    const uint64_t kind = random_next(&flood->random) % 16;
    if (kind == 0) {
        read_replies(flood, index);
        caller_query(caller, QUERY_SHORT);
    } else if (kind < 8) {
        caller_connect(caller, flood->cookies[index], (uint32_t)random_next(&flood->random));
    } else {
        /* Empty datagrams and oversized ones each make ENet stop reading. */
        static uint64_t junk[640];
        for (size_t i = 0; i < 8; i++)
            junk[i] = random_next(&flood->random);
        caller_send(caller, junk, kind == 8 ? 0 : kind == 9 ? sizeof junk : junk[7] % 200);
    }
}

START_TEST(a_player_joins_and_finishes_through_a_flood)
{
    Outcome sim = solve_to("girders", "route.jsonl");
    Host host = host_start(ARGV("--course", "girders"));
    Address server;
    Error error;
    ck_assert(address_resolve(host.address, 0, &server, &error));
    Flood flood = {.random = {1}};
    for (uint32_t i = 0; i < CALLERS; i++)
        flood.callers[i] = caller_open(server, (uint8_t)(proves_itself(i) ? 2 + i % 8 : 1));

    Process *bot = NULL;
    const double start = clock_seconds();
    /* The flood ends only after the finish, so the player owes nothing to its end. */
    for (int sent = 0; !bot || !process_take_log(host.process, "finish room="); sent += BATCH) {
        ck_assert_msg(sent < PER_SECOND * PATIENCE, "the player never finished");
        while (clock_seconds() < start + (double)sent / PER_SECOND)
            uv_sleep(1);
        for (int i = 0; i < BATCH; i++)
            send_one(&flood);
        if (sent == PER_SECOND)
            bot = process_start(ARGV("hawser-cli", "bot", host.address, "--room", "practice",
                                     "--inputs", "route.jsonl", "--runs", "1"));
    }
    Outcome outcome = process_wait(bot, 120);
    assert_run_matches(&outcome, 0, &sim);
    ck_assert_uint_gt(flood.proven_replies, 0);
    host_stop(&host);
    outcome_destroy(&outcome);
    outcome_destroy(&sim);
}
END_TEST

RUN_TESTS("flood", a_player_joins_and_finishes_through_a_flood)
