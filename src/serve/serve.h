// The server behind `darn open`. It has one thread and computes nothing: each piece of work is done
// by a fork of it, which has the parser loaded already, and which may hang or crash without harm.
#ifndef DARN_SERVE_H
#define DARN_SERVE_H

#include "report/html.h"

enum { SERVE_USUAL_PORT = 3276 };

typedef struct {
  uint16_t port;    // 0 for the usual one, or any if that is taken
  size_t most_size; // of a request
  void *context;
  // Answers a request that takes no time, or returns NULL if `name` is not of that kind.
  json_t *(*answer)(void *context, const char *name, const json_t *request);
  // In a fork: writes the answer to standard output. It may then call serve_recording.
  void (*work)(void *context, const char *name, const json_t *request);
} Service;

typedef struct Server Server;

// Listens on loopback. `service` is borrowed.
Server *serve_new(const Service *service, Diag *diag);
void serve_free(Server *server);
// With the token.
const char *serve_address(const Server *server);
// Until SIGINT, SIGTERM or SIGHUP.
void serve_run(Server *server);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, serve_free)

// In a fork, where the kernel has Landlock: from now on it can write no file, start no program, and
// read only the libraries and these paths.
void serve_confine(const GPtrArray *readable);
// In a fork: answers with the run, and then each question about its steps.
void serve_recording(const Program *program, Recording *recording);
// As a command refuses.
json_t *serve_refusal(const Diag *diag);

#endif
