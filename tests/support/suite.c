#include "tests/support/suite.h"

#include "tests/support/scratch.h"

#include <stdbool.h>
#include <stdlib.h>

/* Only there to end a hang. No test measures speed. */
static const double timeout_seconds = 240;

int suite_run(const char *name, const TTest *const *tests)
{
    Suite *suite = suite_create(name);
    for (; *tests; tests++) {
        /* A case for each test lets CK_RUN_CASE pick one by name. */
        TCase *one = tcase_create((*tests)->name);
        tcase_set_timeout(one, timeout_seconds);
        tcase_add_unchecked_fixture(one, scratch_enter, scratch_leave);
        tcase_add_test(one, *tests);
        suite_add_tcase(suite, one);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
