/* A listening host reads and sends its datagrams in batches, with one system call for each batch.
 * ENet has no hook for that, or for reply_source.h, so this module defines ENet's two datagram
 * functions, which the dynamic linker then prefers to the library's. They are weak, so that a
 * virtual network can replace them in turn. */
#pragma once

#include "protocol/transport/enet/reply_source.h"

#include <stdbool.h>

typedef struct DatagramBatches DatagramBatches;

/* `sources` must outlive them. */
DatagramBatches *datagram_batches_create(ReplySources *sources);
/* Accepts NULL. */
void datagram_batches_destroy(DatagramBatches *batches);
/* Call it whenever the host's socket has been bound. */
void datagram_batches_listen(DatagramBatches *batches);
/* Says whose socket this thread's ENet calls are about to use. With NULL, as for a client, each
 * datagram takes a system call. */
void datagram_batches_select(DatagramBatches *batches);
/* Once the socket has been found empty, it is not read again until this is called. Accepts NULL. */
void datagram_batches_begin_reading(DatagramBatches *batches);
/* Whether ENet would get a datagram if it asked for one. */
bool datagram_batches_have_more(const DatagramBatches *batches);
/* The seconds for which the newest datagram from that peer lay in the socket. */
double datagram_batches_waited(const DatagramBatches *batches, size_t peer);
/* Sends what ENet has handed over so far. Accepts NULL. */
void datagram_batches_flush(DatagramBatches *batches);
