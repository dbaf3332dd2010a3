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

RUN_TESTS("job", without_threads_a_job_is_done_when_it_has_started,
          blocked_jobs_hold_up_no_caller_and_run_in_order_even_if_released,
          the_end_does_not_wait_for_an_unordered_job)
