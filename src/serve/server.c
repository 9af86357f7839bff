// HTTP: who may ask, and where each request goes. Every path starts with the token.
#include "serve/library.h"
#include "serve/workers.h"

#include <arpa/inet.h>
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/random.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum { TOKEN_BYTES = 16, MOST_CONNECTIONS = 64, IDLE_SECONDS = 60 };

struct Server {
  const Service *service;
  Arena *arena;
  Http http;
  struct MHD_Daemon *daemon;
  Workers *workers;
  int signals;
  const char *root;     // "/TOKEN/"
  const char *hosts[3]; // ends with NULL
  const char *address;
};

// One request, from its headers to its response.
typedef struct {
  Server *server;
  struct MHD_Connection *connection;
  GString *body;
  GString *answer; // from a fork
} Exchange;

// ---- Responses ----------------------------------------------------------------------------------

static enum MHD_Result respond(const Exchange *exchange, unsigned status, const char *type,
                               const char *policy, const GString *body) {
  const Http *http = &exchange->server->http;
  struct MHD_Response *response =
      http->create_response_from_buffer(body->len, body->str, MHD_RESPMEM_MUST_COPY);
  g_autofree char *unframed = g_strconcat(policy, "; frame-ancestors 'none'", NULL);
  http->add_response_header(response, "Content-Type", type);
  http->add_response_header(response, "Content-Security-Policy", unframed);
  http->add_response_header(response, "X-Content-Type-Options", "nosniff");
  http->add_response_header(response, "Referrer-Policy", "same-origin");
  http->add_response_header(response, "Cache-Control", "no-store");
  enum MHD_Result result = http->queue_response(exchange->connection, status, response);
  http->destroy_response(response);
  return result;
}

static enum MHD_Result respond_text(const Exchange *exchange, unsigned status,
                                    const GString *json) {
  return respond(exchange, status, "application/json", "default-src 'none'", json);
}

static enum MHD_Result respond_json(const Exchange *exchange, unsigned status, json_t *json) {
  g_autoptr(GString) text = g_string_new(NULL);
  report_json_dump(text, json);
  return respond_text(exchange, status, text);
}

static enum MHD_Result refuse(const Exchange *exchange, unsigned status, const char *message) {
  Diag diag;
  diag_fail(&diag, DIAG_USAGE, (Span){0}, "%s", message);
  return respond_json(exchange, status, serve_refusal(&diag));
}

static enum MHD_Result respond_page(const Exchange *exchange) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GString) page = g_string_new(NULL);
  const char *policy = html_served_page(arena, page);
  return respond(exchange, MHD_HTTP_OK, "text/html; charset=utf-8", policy, page);
}

// ---- Requests -----------------------------------------------------------------------------------

static const char *header(const Exchange *exchange, const char *name) {
  return exchange->server->http.lookup_connection_value(exchange->connection, MHD_HEADER_KIND,
                                                        name);
}

// It takes as long however much of the token is right.
static bool has_token(const Server *server, const char *path) {
  size_t size = strlen(server->root);
  if (strlen(path) < size)
    return false;
  unsigned difference = 0;
  for (size_t at = 0; at < size; at++)
    difference |= (unsigned char)(path[at] ^ server->root[at]);
  return !difference;
}

// Host stops a foreign name that resolves to loopback, and Origin a foreign page.
static enum MHD_Result admit(const Exchange *exchange, const char *path) {
  const Server *server = exchange->server;
  const char *host = header(exchange, "Host");
  const char *origin = header(exchange, "Origin");
  const char *length = header(exchange, "Content-Length");
  if (!host || !g_strv_contains(server->hosts, host))
    return refuse(exchange, MHD_HTTP_FORBIDDEN, "this server answers only to its own address");
  g_autofree char *own_origin = g_strconcat("http://", host, NULL);
  if (origin && !g_str_equal(origin, own_origin))
    return refuse(exchange, MHD_HTTP_FORBIDDEN, "this server answers only its own page");
  if (!has_token(server, path))
    return refuse(exchange, MHD_HTTP_FORBIDDEN, "use the whole address that `darn open` printed");
  if (header(exchange, "Transfer-Encoding"))
    return refuse(exchange, MHD_HTTP_LENGTH_REQUIRED, "a request must state its length");
  if (length && g_ascii_strtoull(length, NULL, 10) > server->service->most_size)
    return refuse(exchange, MHD_HTTP_CONTENT_TOO_LARGE,
                  "the source and the input are too large; --max-source raises the limit");
  return MHD_YES;
}

static void deliver(void *waiter, Bytes answer) {
  Exchange *exchange = waiter;
  exchange->answer = g_string_new_len(answer.data, (gssize)answer.size);
  exchange->server->http.resume_connection(exchange->connection);
}

static enum MHD_Result route(Exchange *exchange, const char *name) {
  Server *server = exchange->server;
  json_auto_t *request = json_loadb(exchange->body->str, exchange->body->len, 0, NULL);
  const char *id = json_string_value(json_object_get(request, "id"));
  if (!id)
    return refuse(exchange, MHD_HTTP_BAD_REQUEST, "a request is a JSON object with an \"id\"");
  json_t *answer = server->service->answer(server->service->context, name, request);
  if (answer)
    return respond_json(exchange, MHD_HTTP_OK, answer);
  if (g_str_equal(name, "stop") || g_str_equal(name, "drop")) {
    workers_signal(server->workers, id, g_str_equal(name, "stop") ? SIGINT : SIGKILL);
    return respond_json(exchange, MHD_HTTP_OK, json_object());
  }
  if (g_str_equal(name, "ask")) {
    if (!workers_ask(server->workers, id, request, exchange))
      return refuse(exchange, MHD_HTTP_GONE, "that run is no longer held");
  } else if (!workers_start(server->workers, id, name, request, exchange)) {
    return refuse(exchange, MHD_HTTP_SERVICE_UNAVAILABLE, g_strerror(errno));
  }
  server->http.suspend_connection(exchange->connection);
  return MHD_YES;
}

// Called for the headers, for each piece of the body, at its end, and again once a fork answers.
static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version G_GNUC_UNUSED,
                              const char *piece, size_t *piece_size, void **state) {
  Exchange *exchange = *state;
  if (!exchange) {
    *state = exchange = g_new(Exchange, 1);
    *exchange = (Exchange){context, connection, g_string_new(NULL), NULL};
    return admit(exchange, path);
  }
  if (*piece_size) {
    g_string_append_len(exchange->body, piece, (gssize)*piece_size);
    *piece_size = 0;
    return exchange->body->len <= exchange->server->service->most_size ? MHD_YES : MHD_NO;
  }
  if (exchange->answer && exchange->answer->len)
    return respond_text(exchange, MHD_HTTP_OK, exchange->answer);
  if (exchange->answer)
    return refuse(exchange, MHD_HTTP_GONE, "the work ended with no answer");
  if (!has_token(exchange->server, path))
    return MHD_NO;
  const char *name = path + strlen(exchange->server->root);
  if (g_str_equal(method, "GET") && !*name)
    return respond_page(exchange);
  if (g_str_equal(method, "POST") && *name)
    return route(exchange, name);
  return refuse(exchange, MHD_HTTP_NOT_FOUND, "there is nothing at this address");
}

static void forget(void *context G_GNUC_UNUSED, struct MHD_Connection *connection G_GNUC_UNUSED,
                   void **state, enum MHD_RequestTerminationCode reason G_GNUC_UNUSED) {
  Exchange *exchange = g_steal_pointer(state);
  if (!exchange)
    return;
  g_string_free(exchange->body, true);
  if (exchange->answer)
    g_string_free(exchange->answer, true);
  g_free(exchange);
}

// ---- The server ---------------------------------------------------------------------------------

static bool listen_on(Server *server, uint16_t port) {
  struct sockaddr_in address = {
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  server->daemon = server->http.start_daemon(
      MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, port, NULL, NULL, handle, server,
      MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_NOTIFY_COMPLETED, forget, NULL,
      MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
      (unsigned)IDLE_SECONDS, MHD_OPTION_END);
  return server->daemon != NULL;
}

static bool name_server(Server *server, Diag *diag) {
  unsigned char secret[TOKEN_BYTES];
  if (getentropy(secret, sizeof secret))
    return diag_fail(diag, DIAG_FILE, (Span){0}, "cannot make a token: %s", g_strerror(errno));
  g_autofree char *token = g_compute_checksum_for_data(G_CHECKSUM_SHA256, secret, sizeof secret);
  unsigned port = server->http.get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
  server->root = arena_printf(server->arena, "/%.*s/", 2 * TOKEN_BYTES, token);
  server->hosts[0] = arena_printf(server->arena, "127.0.0.1:%u", port);
  server->hosts[1] = arena_printf(server->arena, "localhost:%u", port);
  server->address = arena_printf(server->arena, "http://%s%s", server->hosts[0], server->root);
  return true;
}

static int catch_signals(void) {
  sigset_t endings;
  sigemptyset(&endings);
  sigaddset(&endings, SIGINT);
  sigaddset(&endings, SIGTERM);
  sigaddset(&endings, SIGHUP);
  sigprocmask(SIG_BLOCK, &endings, NULL);
  return signalfd(-1, &endings, SFD_CLOEXEC);
}

Server *serve_new(const Service *service, Diag *diag) {
  g_autoptr(Server) server = g_new(Server, 1);
  *server = (Server){.service = service,
                     .arena = arena_new(),
                     .workers = workers_new(service, deliver),
                     .signals = catch_signals()};
  if (!http_load(&server->http, diag))
    return NULL;
  // A browser keeps unsaved edits for each port, so the same one is tried first.
  if (service->port ? !listen_on(server, service->port)
                    : !listen_on(server, SERVE_USUAL_PORT) && !listen_on(server, 0)) {
    diag_fail(diag, DIAG_USAGE, (Span){0}, "cannot listen on port %u: %s", service->port,
              g_strerror(errno));
    return NULL;
  }
  return name_server(server, diag) ? g_steal_pointer(&server) : NULL;
}

void serve_free(Server *server) {
  workers_free(server->workers); // which resumes their connections, as stopping requires
  if (server->daemon) {
    server->http.run(server->daemon);
    server->http.stop_daemon(server->daemon);
  }
  close(server->signals);
  arena_free(server->arena);
  g_free(server);
}

const char *serve_address(const Server *server) {
  return server->address;
}

void serve_run(Server *server) {
  const Http *http = &server->http;
  int requests = http->get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
  struct pollfd entries[2 + MOST_WORKERS] = {{.fd = server->signals, .events = POLLIN},
                                             {.fd = requests, .events = POLLIN}};
  while (!entries[0].revents) {
    MHD_UNSIGNED_LONG_LONG milliseconds = 0;
    bool has_timeout = http->get_timeout(server->daemon, &milliseconds) == MHD_YES;
    poll(entries, 2 + workers_watch(server->workers, entries + 2),
         has_timeout ? (int)milliseconds : -1);
    workers_collect(server->workers);
    http->run(server->daemon);
  }
}
