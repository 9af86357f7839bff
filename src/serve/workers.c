#include "serve/workers.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
  char *id;
  pid_t process;
  int socket;
  GString *answer; // so far
  GQueue waiters;  // in the order of their questions
} Worker;

struct Workers {
  const Service *service;
  void (*deliver)(void *waiter, Bytes answer);
  GQueue all; // the longest unused first
};

Workers *workers_new(const Service *service, void (*deliver)(void *waiter, Bytes answer)) {
  Workers *workers = g_new(Workers, 1);
  *workers = (Workers){service, deliver, G_QUEUE_INIT};
  return workers;
}

static void deliver_next(Workers *workers, Worker *worker) {
  void *waiter = g_queue_pop_head(&worker->waiters);
  if (waiter)
    workers->deliver(waiter, (Bytes){worker->answer->str, worker->answer->len});
  g_string_truncate(worker->answer, 0);
}

static void end_worker(Workers *workers, Worker *worker) {
  g_queue_remove(&workers->all, worker);
  kill(worker->process, SIGKILL);
  waitpid(worker->process, NULL, 0);
  close(worker->socket);
  while (worker->waiters.length)
    deliver_next(workers, worker);
  g_string_free(worker->answer, true);
  g_free(worker->id);
  g_free(worker);
}

void workers_free(Workers *workers) {
  while (workers->all.length)
    end_worker(workers, g_queue_peek_head(&workers->all));
  g_free(workers);
}

static Worker *find(const Workers *workers, const char *id) {
  for (const GList *link = workers->all.tail; link; link = link->prev)
    if (g_str_equal(((Worker *)link->data)->id, id))
      return link->data;
  return NULL;
}

G_GNUC_NORETURN static void be_worker(const Service *service, int socket, const char *name,
                                      const json_t *request) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
  dup2(nothing, STDIN_FILENO);
  dup2(nothing, STDERR_FILENO);
  dup2(socket, STDOUT_FILENO);
  dup2(socket, WORKER_SOCKET);
  closefrom(WORKER_SOCKET + 1);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  service->work(service->context, name, request);
  shutdown(WORKER_SOCKET, SHUT_WR);
  _exit(0);
}

bool workers_start(Workers *workers, const char *id, const char *name, const json_t *request,
                   void *waiter) {
  if (workers->all.length == MOST_WORKERS)
    end_worker(workers, g_queue_peek_head(&workers->all));
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
    return false;
  pid_t process = fork();
  if (!process)
    be_worker(workers->service, ends[1], name, request);
  close(ends[1]);
  if (process < 0) {
    close(ends[0]);
    return false;
  }
  Worker *worker = g_new(Worker, 1);
  *worker = (Worker){g_strdup(id), process, ends[0], g_string_new(NULL), G_QUEUE_INIT};
  g_queue_push_tail(&worker->waiters, waiter);
  g_queue_push_tail(&workers->all, worker);
  return true;
}

bool workers_ask(Workers *workers, const char *id, const json_t *question, void *waiter) {
  Worker *worker = find(workers, id);
  if (!worker)
    return false;
  char *text = json_dumps(question, JSON_COMPACT);
  size_t size = strlen(text) + 1;
  text[size - 1] = '\n';
  bool is_sent = send(worker->socket, text, size, MSG_DONTWAIT | MSG_NOSIGNAL) == (ssize_t)size;
  free(text);
  if (!is_sent) {
    end_worker(workers, worker);
    return false;
  }
  g_queue_push_tail(&worker->waiters, waiter);
  g_queue_remove(&workers->all, worker);
  g_queue_push_tail(&workers->all, worker);
  return true;
}

void workers_signal(Workers *workers, const char *id, int signal_number) {
  const Worker *worker = find(workers, id);
  if (worker)
    kill(worker->process, signal_number);
}

nfds_t workers_watch(const Workers *workers, struct pollfd *entries) {
  nfds_t count = 0;
  for (const GList *link = workers->all.head; link; link = link->next)
    entries[count++] = (struct pollfd){.fd = ((Worker *)link->data)->socket, .events = POLLIN};
  return count;
}

static void collect(Workers *workers, Worker *worker) {
  char chunk[64 * 1024];
  ssize_t size;
  while ((size = recv(worker->socket, chunk, sizeof chunk, MSG_DONTWAIT)) > 0) {
    const char *rest = chunk;
    for (const char *end; (end = memchr(rest, 0, (size_t)(chunk + size - rest))); rest = end + 1) {
      g_string_append_len(worker->answer, rest, end - rest);
      deliver_next(workers, worker);
    }
    g_string_append_len(worker->answer, rest, chunk + size - rest);
  }
  if (!size || errno != EAGAIN)
    end_worker(workers, worker);
}

void workers_collect(Workers *workers) {
  for (GList *link = workers->all.head, *next; link; link = next) {
    next = link->next;
    collect(workers, link->data);
  }
}
