#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for memfd

#include "server/shell_command.h"

#include "shared/platform/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static const double poll_seconds = 0.005;

/* Unlike a pipe, a file in memory holds any amount for a command that never reads it. */
static int open_input(const char *line)
{
    const int input = memfd_create("stdin", MFD_CLOEXEC);
    if (input < 0 || (dprintf(input, "%s\n", line) > 0 && lseek(input, 0, SEEK_SET) == 0))
        return input;
    close(input);
    return -1;
}

/* Returns 0 or an errno. libuv would fork, which stalls the other threads of a large process. The
 * shell leads a process group, and has none of the server's sockets or ignored signals. */
static int spawn_shell(const char *command, int input, pid_t *shell)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);
    char *arguments[] = {"sh", "-c", (char *)command, NULL};
    const int failure = posix_spawn(shell, "/bin/sh", &files, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

static bool await_shell(pid_t shell, uint32_t seconds, Error *error)
{
    const double deadline = clock_seconds() + seconds;
    int status = 0;
    while (waitpid(shell, &status, WNOHANG) == 0) {
        if (clock_seconds() >= deadline) {
            kill(-shell, SIGKILL);
            waitpid(shell, &status, 0);
            return error_set(error, "the command was killed after %u s", seconds);
        }
        clock_sleep(poll_seconds);
    }
    if (WIFSIGNALED(status))
        return error_set(error, "the command ended on signal %d", WTERMSIG(status));
    return WEXITSTATUS(status) == 0 ||
           error_set(error, "the command exited with status %d", WEXITSTATUS(status));
}

bool shell_command_run(const char *command, const char *line, uint32_t seconds, Error *error)
{
    const int input = open_input(line);
    if (input < 0)
        return error_set(error, "cannot hold the command's input: %s", strerror(errno));
    pid_t shell = 0;
    const int failure = spawn_shell(command, input, &shell);
    close(input);
    if (failure != 0)
        return error_set(error, "cannot start a shell: %s", strerror(failure));
    return await_shell(shell, seconds, error);
}
