/* The commands of hawser-cli, one a file. argv[0] is the command's name; each returns the exit
 * code. main.c checks that stdout was written. */
#pragma once

#define PROGRAM "hawser-cli"

int command_admin(int argc, char **argv);
int command_backup(int argc, char **argv);
int command_bot(int argc, char **argv);
int command_course(int argc, char **argv);
int command_courses(int argc, char **argv);
int command_key(int argc, char **argv);
int command_migrate(int argc, char **argv);
int command_prune(int argc, char **argv);
int command_report(int argc, char **argv);
int command_records(int argc, char **argv);
int command_results(int argc, char **argv);
int command_sim(int argc, char **argv);
int command_solve(int argc, char **argv);
int command_trace(int argc, char **argv);
int command_tuning(int argc, char **argv);
int command_verify(int argc, char **argv);
int command_status(int argc, char **argv);
int command_watch(int argc, char **argv);
