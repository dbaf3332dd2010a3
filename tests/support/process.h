/* The real programs, as children of a test. A child dies with its test. Whatever goes wrong here,
 * a missed deadline included, fails the test. */
#pragma once

#include "tests/support/scratch.h"

#include <jansson.h>
#include <stdbool.h>
#include <sys/types.h>

/* ARGV("hawser-cli", "sim", "girders"). A name that starts with "hawser" is one of the built
 * programs; any other is looked up in PATH. */
#define ARGV(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct Process Process;

typedef struct {
    int status; /* the exit code, or 128 plus the signal that ended it */
    char *out;  /* stdout, less the lines already taken */
    char *err;
    json_t *json; /* `out` parsed, or NULL if it is not JSON */
} Outcome;

/* Its stdin is empty. Its output goes to files in the scratch directory, so it never blocks. */
Process *process_start(const char *const *argv);

void process_signal(const Process *process, int signal_number);

/* The next line of stdout, without its newline, valid until the next call. */
const char *process_read_line(Process *process, double seconds);
/* Whether stderr holds `text` once more than earlier calls with that text have found. */
bool process_take_log(Process *process, const char *text);
/* Waits until it does. */
void process_await_log(Process *process, const char *text, double seconds);

/* Seconds that only a hang would take. */
enum { PATIENCE = 60 };

/* For a loop that polls: rests a moment, and fails the test once PATIENCE has passed `since`. */
void keep_awaiting(double since, const char *what);

/* Waits for it to end, and releases `process`. */
Outcome process_wait(Process *process, double seconds);
/* Starts it and waits, with a deadline that only a hang would miss. */
Outcome process_run(const char *const *argv);

/* That it ends with `status`, names `cause` on stderr, and prints nothing else. */
void assert_fails(const char *const *argv, int status, const char *cause);

/* Members of the JSON object on stdout, which must be there and of that type. */
double outcome_number(const Outcome *outcome, const char *key);
const char *outcome_text(const Outcome *outcome, const char *key);

void outcome_destroy(Outcome *outcome);
