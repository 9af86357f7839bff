// Private to batch: digests of content.
#ifndef DARN_BATCH_KEY_H
#define DARN_BATCH_KEY_H

#include "batch/batch.h"

GChecksum *key_start(void);
// Each piece goes in with its size, so that no two lists of pieces run together alike.
void key_add(GChecksum *sum, Bytes bytes);
void key_add_text(GChecksum *sum, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Frees `sum`.
BatchKey key_finish(GChecksum *sum);
// Of a regular file's bytes. It follows no link at the end of `path`, and sets errno on failure.
bool key_of_file(const char *path, BatchKey *key);
bool key_equal(const BatchKey *left, const BatchKey *right);

#endif
