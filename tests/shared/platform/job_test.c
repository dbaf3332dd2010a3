#include "shared/base/memory.h"
#include "shared/platform/job.h"
#include "tests/support/suite.h"

#include <sched.h>
#include <stdatomic.h>

static atomic_bool gate_open;
static atomic_int worked, cleared;

/* Notes how many jobs came before it. */
static void work_at_gate(void *data)
{
    while (!gate_open)
        sched_yield();
    *(int *)data = worked++;
}

static void count_clear(void *data)
{
    (void)data;
    cleared++;
}

static const JobKind in_order = {work_at_gate, count_clear, .ordered = true};

START_TEST(without_threads_a_job_is_done_when_it_has_started)
{
    gate_open = true;
    Job *job = job_start(&in_order, allocate(1, sizeof(int)));
    ck_assert_ptr_nonnull(job_result(job));
    job_release(&job);
    ck_assert(!job && worked == 1 && cleared == 1);
}
END_TEST

START_TEST(blocked_jobs_hold_up_no_caller_and_run_in_order_even_if_released)
{
    jobs_start_threads();
    Job *jobs[20];
    for (int i = 0; i < 20; i++) {
        jobs[i] = job_start(&in_order, allocate(1, sizeof(int)));
        ck_assert_ptr_null(job_result(jobs[i]));
        if (i % 2 == 1)
            job_release(&jobs[i]);
    }
    gate_open = true;
    jobs_finish();
    ck_assert(worked == 20 && cleared == 10);
    for (int i = 0; i < 20; i += 2) {
        ck_assert_int_eq(*(int *)job_result(jobs[i]), i);
        job_release(&jobs[i]);
    }
}
END_TEST

START_TEST(the_end_does_not_wait_for_an_unordered_job)
{
    static const JobKind lookup = {.work = work_at_gate};
    jobs_start_threads();
    Job *job = job_start(&lookup, allocate(1, sizeof(int)));
    jobs_finish();
    ck_assert_ptr_null(job_result(job));
    gate_open = true;
    while (!job_result(job))
        sched_yield();
    job_release(&job);
}
END_TEST

static void work_until_cancelled(void *data)
{
    while (!*job_cancel_flag())
        sched_yield();
    *(int *)data = 1;
}

static void work_at_once(void *data)
{
    *(int *)data = 1;
}

static const JobKind quick = {work_at_once, .ordered = true};

START_TEST(a_long_job_holds_up_no_other_and_ends_when_cancelled)
{
    static const JobKind search = {work_until_cancelled, .ordered = true, .low_priority = true};
    jobs_start_threads();
    Job *slow = job_start(&search, allocate(1, sizeof(int)));
    Job *fast = job_start(&quick, allocate(1, sizeof(int)));
    ck_assert_int_eq(*(int *)job_wait(fast), 1);
    ck_assert_ptr_null(job_result(slow));
    job_cancel(slow);
    ck_assert_int_eq(*(int *)job_wait(slow), 1);
    job_release(&slow);
    job_release(&fast);
}
END_TEST

static void count_wake(void *count)
{
    ++*(atomic_int *)count;
}

static void start_job_elsewhere(void *data)
{
    (void)data;
    Job *job = job_start(&quick, allocate(1, sizeof(int)));
    job_wait(job);
    job_release(&job);
}

START_TEST(a_job_wakes_only_the_loop_that_started_it_and_not_once_that_has_closed)
{
    static const JobKind other_loop = {.work = start_job_elsewhere};
    atomic_int wakes = 0;
    jobs_start_threads();
    jobs_set_waker(count_wake, &wakes);
    Job *job = job_start(&other_loop, allocate(1, 1));
    while (wakes == 0)
        sched_yield();
    ck_assert_ptr_nonnull(job_result(job));
    job_release(&job);

    job = job_start(&in_order, allocate(1, sizeof(int)));
    jobs_set_waker(NULL, NULL);
    gate_open = true;
    jobs_finish();
    ck_assert_int_eq(wakes, 1);
    job_release(&job);
}
END_TEST

RUN_TESTS("job", a_long_job_holds_up_no_other_and_ends_when_cancelled,
          a_job_wakes_only_the_loop_that_started_it_and_not_once_that_has_closed,
          without_threads_a_job_is_done_when_it_has_started,
          blocked_jobs_hold_up_no_caller_and_run_in_order_even_if_released,
          the_end_does_not_wait_for_an_unordered_job)
