/* The record writer: it does a batch's reads and saves in the background, and checks each new best
 * by replaying its inputs. */
#pragma once

#include "server/records/record_job.h"
#include "shared/platform/job.h"

/* The caller must leave the store, the cache and the batch alone until the job is done. */
Job *record_writer_start(RecordStore *store, CopyCache *copies, RecordBatch *batch);
