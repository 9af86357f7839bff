// The server's forks. Each has one socket: questions go in as lines, and each answer comes out
// ended by a NUL or by the fork's exit.
#ifndef DARN_SERVE_WORKERS_H
#define DARN_SERVE_WORKERS_H

#include "serve/serve.h"

#include <poll.h>

enum { MOST_WORKERS = 16, WORKER_SOCKET = 3 };

typedef struct Workers Workers;

// `deliver` is called once for each waiter that was taken on. The answer is empty if its fork died.
Workers *workers_new(const Service *service, void (*deliver)(void *waiter, Bytes answer));
void workers_free(Workers *workers);
// The page names each piece of work by an `id`. Past MOST_WORKERS, the longest unused is ended.
bool workers_start(Workers *workers, const char *id, const char *name, const json_t *request,
                   void *waiter);
// False if that fork is gone.
bool workers_ask(Workers *workers, const char *id, const json_t *question, void *waiter);
void workers_signal(Workers *workers, const char *id, int signal_number);
// Fills in up to MOST_WORKERS entries to wait on, and returns how many.
nfds_t workers_watch(const Workers *workers, struct pollfd *entries);
// Takes what has been written, without waiting.
void workers_collect(Workers *workers);

#endif
