/* Admin commands for a server on the virtual network. */
#pragma once

#include "tests/virtual/world.h"

/* Runs the JSON request to its end, and asserts that it succeeds. */
void run_admin_command(World *world, const char *request);
