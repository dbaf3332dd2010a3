/* The connection breaks just before or just after a COMMIT reaches the database. */
#include "tests/support/suite.h"
#include "tests/support/tested_store.h"

#include <libpq-fe.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>

typedef enum { LOSE_NOTHING, LOSE_REQUEST, LOSE_ANSWER } Loss;

static Loss next_loss;

int real_send(PGconn *connection, const char *sql) __asm__("__real_PQsendQuery");
int wrap_send(PGconn *connection, const char *sql) __asm__("__wrap_PQsendQuery");

int wrap_send(PGconn *connection, const char *sql)
{
    if (next_loss == LOSE_NOTHING || strcmp(sql, "COMMIT") != 0)
        return real_send(connection, sql);
    if (next_loss == LOSE_ANSWER) {
        char answer[256];
        ck_assert(real_send(connection, sql) && PQflush(connection) == 0);
        ck_assert_int_eq(poll(&(struct pollfd){PQsocket(connection), POLLIN, 0}, 1, -1), 1);
        ck_assert_int_gt(recv(PQsocket(connection), answer, sizeof answer, 0), 0);
    }
    const bool sent = next_loss == LOSE_ANSWER;
    next_loss = LOSE_NOTHING;
    shutdown(PQsocket(connection), SHUT_RDWR);
    return sent || real_send(connection, sql);
}

static void count_record(void *count, const Record *record)
{
    (void)record;
    ++*(int *)count;
}

static void count_result(void *count, const StoredResult *result)
{
    (void)result;
    ++*(int *)count;
}

START_TEST(a_retried_best_is_stored_once_and_still_called_a_best)
{
    RecordStore *store = tested_store_open(STORE_WRITE);
    for (Loss loss = LOSE_REQUEST; loss <= LOSE_ANSWER; loss++) {
        Submission submission = {{.physics = RULESET_1,
                                  .author = {{(char)('A' + loss)}, {{(uint8_t)loss}}},
                                  .time_ms = 900},
                                 .replay = {(uint8_t[]){1}, 1}};
        Error error;
        int before = 0, after = 0;
        next_loss = loss;
        ck_assert(!store_submit(store, (Submission *[]){&submission}, 1, &error));
        ck_assert(store_records(store, (RecordQuery){0}, count_record, &before, &error));
        ck_assert_msg(store_submit(store, (Submission *[]){&submission}, 1, &error), "%s",
                      error.text);
        ck_assert(submission.verdict == VERDICT_BEST && submission.previous_ms == 0);
        ck_assert(store_records(store, (RecordQuery){0}, count_record, &after, &error));
        ck_assert_int_eq(before, loss == LOSE_ANSWER ? 2 : 0);
        ck_assert_int_eq(after, loss);
    }
    store_close(store);
}
END_TEST

START_TEST(a_retried_result_is_stored_once_whatever_comes_with_it)
{
    RecordStore *store = tested_store_open(STORE_WRITE);
    NewResult results[4];
    NewResult *batch[COUNT_OF(results)];
    const Loss losses[] = {LOSE_ANSWER, LOSE_REQUEST, LOSE_ANSWER, LOSE_NOTHING};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        results[i] = (NewResult){.result = {.room = "lab", .player_count = 1}};
        batch[i] = &results[i];
        next_loss = losses[i];
        ck_assert_int_eq(store_add_results(store, batch, i + 1, &(Error){0}),
                         losses[i] == LOSE_NOTHING);
    }
    int count = 0;
    ck_assert(store_results(store, (ResultQuery){0}, count_result, &count, &(Error){0}));
    ck_assert_int_eq(count, COUNT_OF(results));
    store_close(store);
}
END_TEST

RUN_TESTS("lost_commits", a_retried_best_is_stored_once_and_still_called_a_best,
          a_retried_result_is_stored_once_whatever_comes_with_it)
