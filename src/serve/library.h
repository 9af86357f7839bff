// libmicrohttpd, which is loaded on first use: with its TLS library it would slow every command.
#ifndef DARN_SERVE_LIBRARY_H
#define DARN_SERVE_LIBRARY_H

#include "base/base.h"

#include <microhttpd.h>

#define HTTP_FUNCTIONS(X)        \
  X(start_daemon)                \
  X(stop_daemon)                 \
  X(get_daemon_info)             \
  X(get_timeout)                 \
  X(run)                         \
  X(lookup_connection_value)     \
  X(create_response_from_buffer) \
  X(add_response_header)         \
  X(queue_response)              \
  X(destroy_response)            \
  X(suspend_connection)          \
  X(resume_connection)

#define AS_FIELD(name) __typeof__(MHD_##name) *(name);
typedef struct {
  HTTP_FUNCTIONS(AS_FIELD)
} Http;
#undef AS_FIELD

bool http_load(Http *http, Diag *diag);

#endif
