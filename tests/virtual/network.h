/* An in-memory network and clock under the real ENet. A program that links this replaces ENet's
 * socket functions, so that its datagrams never reach the operating system. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Sockets opened from now on belong to this machine: 0 is the server's. */
void network_select(int machine);

/* While cut, nothing passes between this machine and the others. */
void network_cut(int machine, bool cut);
/* From now on, others see new source ports for this machine's sockets, as after a NAT restart. */
void network_remap(int machine);

/* Sees each datagram on its way between machines. It may drop it by returning false. */
typedef bool Wiretap(void *context, int from, int to, const uint8_t *bytes, size_t size);
void network_tap(Wiretap *tap, void *context);

/* Sets the clock by which arrivals are timed. */
void network_set_now(double now);
/* The seconds for which the newest datagram from that port lay unread. */
double network_waited(uint16_t port);

uint64_t network_datagrams(void);
