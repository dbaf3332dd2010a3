/* The hawser-server that lies beside this program. It ends when its input closes, so it cannot
 * outlive this process. */
#pragma once

#include "shared/course/course.h"
#include "shared/platform/file_system.h"

enum { PLAN_COURSES_MAX = 32 };

typedef struct {
    uint16_t port;         /* on every interface; 0: a free one on loopback, for playing alone */
    char name[TITLE_SIZE]; /* empty: the usual one */
    const char *password;  /* NULL: none */
    int bots;
    const char *courses[PLAN_COURSES_MAX]; /* none: the usual rotations */
    int course_count;
} LocalServerOptions;

typedef struct LocalServer LocalServer;

/* Where it keeps its key, its records and its admin socket. */
bool local_server_folder(char out[PATH_SIZE], Error *error);

/* Does not wait: a failure to start comes from local_server_poll. */
LocalServer *local_server_create(const LocalServerOptions *plan);
/* Ends it, and waits for that. Accepts NULL. */
void local_server_destroy(LocalServer *server);

/* Call it often: the server waits while its log is unread. Fails once the server has ended. */
bool local_server_poll(LocalServer *server, Error *error);
/* ADDR:PORT on loopback, or NULL until it is listening. */
const char *local_server_address(const LocalServer *server);
/* 0 until it is listening. */
uint16_t local_server_port(const LocalServer *server);
