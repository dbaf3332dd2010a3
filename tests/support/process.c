#include "tests/support/process.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/platform/clock.h"
#include "tests/support/mention.h"

#include <check.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

enum { POLL_MS = 2, RUN_SECONDS = 200, EXIT_NOT_STARTED = 127, EXIT_SIGNALLED = 128 };

struct Process {
    pid_t id;
    bool ended;
    int status;
    char program[PATH_MAX];
    char out_path[16], err_path[16];
    char *line;
    size_t taken;   /* bytes of stdout */
    json_t *logged; /* for each text that was waited for: where in stderr its last match ended */
};

static int create_capture(char *path)
{
    const int file = mkstemp(path);
    ck_assert_msg(file >= 0 && fcntl(file, F_SETFD, FD_CLOEXEC) == 0, "cannot create %s", path);
    return file;
}

static _Noreturn void become(const char *program, const char *const *argv, pid_t parent, int out,
                             int err)
{
    /* The parent may have died before the request took effect. */
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 &&
        dup2(out, STDOUT_FILENO) >= 0 && dup2(err, STDERR_FILENO) >= 0)
        execvp(program, (char *const *)argv);
    perror(program);
    _exit(EXIT_NOT_STARTED);
}

Process *process_start(const char *const *argv)
{
    Process *process = allocate(1, sizeof *process);
    *process = (Process){.out_path = "stdout-XXXXXX", .err_path = "stderr-XXXXXX"};
    process->logged = json_object();
    const bool built = strncmp(argv[0], "hawser", strlen("hawser")) == 0;
    snprintf(process->program, sizeof process->program, "%s%s", built ? HAWSER_BIN_DIR "/" : "",
             argv[0]);
    const int out = create_capture(process->out_path);
    const int err = create_capture(process->err_path);
    const pid_t parent = getpid();
    process->id = fork();
    if (process->id == 0)
        become(process->program, argv, parent, out, err);
    ck_assert_int_gt(process->id, 0);
    close(out);
    close(err);
    return process;
}

void process_signal(const Process *process, int signal_number)
{
    ck_assert_msg(!process->ended, "%s has already ended", process->program);
    ck_assert_int_eq(kill(process->id, signal_number), 0);
}

/* Gives the process a moment more. It fails only on the call after the one that saw it end, so
 * that the caller has looked at its last output. */
static void keep_waiting(Process *process, double deadline, const char *wanted)
{
    if (process->ended || clock_seconds() > deadline) {
        const size_t shown = 1000;
        const char *err = scratch_read(process->err_path);
        ck_abort_msg("%s %s before %s; its stderr ends: %s", process->program,
                     process->ended ? "ended" : "ran out of time", wanted,
                     err + (strlen(err) > shown ? strlen(err) - shown : 0));
    }
    process->ended = waitpid(process->id, &process->status, WNOHANG) == process->id;
    if (!process->ended)
        uv_sleep(POLL_MS);
}

const char *process_read_line(Process *process, double seconds)
{
    const double deadline = clock_seconds() + seconds;
    for (;; keep_waiting(process, deadline, "printing a line")) {
        free(process->line);
        process->line = scratch_read(process->out_path);
        char *line = process->line + process->taken;
        char *end = strchr(line, '\n');
        if (end) {
            *end = '\0';
            process->taken += strlen(line) + 1;
            return line;
        }
    }
}

bool process_take_log(Process *process, const char *text)
{
    char *err = scratch_read(process->err_path);
    const char *match =
        strstr(err + json_integer_value(json_object_get(process->logged, text)), text);
    const bool found = match != NULL;
    if (found)
        json_object_set_new_nocheck(process->logged, text,
                                    json_integer(match - err + (json_int_t)strlen(text)));
    free(err);
    return found;
}

void process_await_log(Process *process, const char *text, double seconds)
{
    const double deadline = clock_seconds() + seconds;
    char wanted[128];
    text_format(wanted, sizeof wanted, "logging \"%s\"", text);
    while (!process_take_log(process, text))
        keep_waiting(process, deadline, wanted);
}

void keep_awaiting(double since, const char *what)
{
    ck_assert_msg(clock_seconds() < since + PATIENCE, "waited in vain for %s", what);
    uv_sleep(2 * POLL_MS);
}

Outcome process_wait(Process *process, double seconds)
{
    const double deadline = clock_seconds() + seconds;
    while (!process->ended)
        keep_waiting(process, deadline, "exiting");
    const int status = process->status;
    Outcome outcome = {
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_SIGNALLED + WTERMSIG(status),
        .out = scratch_read(process->out_path),
        .err = scratch_read(process->err_path),
    };
    memmove(outcome.out, outcome.out + process->taken, strlen(outcome.out + process->taken) + 1);
    outcome.json = json_loads(outcome.out, 0, NULL);
    json_decref(process->logged);
    free(process->line);
    free(process);
    return outcome;
}

Outcome process_run(const char *const *argv)
{
    return process_wait(process_start(argv), RUN_SECONDS);
}

double outcome_number(const Outcome *outcome, const char *key)
{
    const json_t *value = json_object_get(outcome->json, key);
    ck_assert_msg(json_is_number(value), "no number \"%s\" in: %.900s%.900s", key, outcome->out,
                  outcome->err);
    return json_number_value(value);
}

const char *outcome_text(const Outcome *outcome, const char *key)
{
    const char *text = json_string_value(json_object_get(outcome->json, key));
    ck_assert_msg(text, "no text \"%s\" in: %.900s%.900s", key, outcome->out, outcome->err);
    return text;
}

void outcome_destroy(Outcome *outcome)
{
    free(outcome->out);
    free(outcome->err);
    json_decref(outcome->json);
    *outcome = (Outcome){0};
}

void assert_fails(const char *const *argv, int status, const char *cause)
{
    Outcome outcome = process_run(argv);
    ASSERT_MENTIONS(outcome.err, cause);
    ck_assert_int_eq(outcome.status, status);
    ck_assert_str_eq(outcome.out, "");
    outcome_destroy(&outcome);
}
