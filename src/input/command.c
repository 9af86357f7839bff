// One run of a command. Its streams are files in memory, so nothing blocks, and the limit on the
// size of files caps its output. A Python script is forked from a warm interpreter (warm.py), which
// also tells how much input it read and which lines it ran.
#include "input/probe.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct Runner {
  const InputQuery *query;
  char **warm_words; // NULL unless the command is `python3 SCRIPT ARGUMENTS`
  int streams[STREAM_COUNT];
  int channel; // our end
  Process process;
};

static char **warm_words_for(const InputQuery *query) {
  const char *const *command = query->command;
  if (!g_regex_match_simple("(^|/)python(3[\\d.]*)?$", command[0], 0, 0) || !command[1] ||
      command[1][0] == '-' || !g_file_test(command[1], G_FILE_TEST_IS_REGULAR))
    return NULL;
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  g_strv_builder_add_many(words, command[0], "-c", warm_interpreter,
                          query->is_unconfined ? "" : SANDBOX_SCRATCH, NULL);
  g_strv_builder_addv(words, (const char **)command + 1);
  return g_strv_builder_end(words);
}

Runner *runner_new(const InputQuery *query) {
  Runner *runner = g_new0(Runner, 1);
  runner->query = query;
  runner->warm_words = warm_words_for(query);
  for (int i = 0; i < CHANNEL; i++)
    runner->streams[i] = memfd_create("stream", MFD_CLOEXEC);
  runner->streams[CHANNEL] = runner->channel = -1;
  return runner;
}

static void close_stream(int *stream) {
  if (*stream >= 0)
    close(*stream);
  *stream = -1;
}

static int stop(Runner *runner) {
  close_stream(&runner->channel);
  return sandbox_stop(&runner->process);
}

void runner_free(Runner *runner) {
  stop(runner);
  for (int i = 0; i < CHANNEL; i++)
    close_stream(&runner->streams[i]);
  g_strfreev(runner->warm_words);
  g_free(runner);
}

static bool fail_from_errno(Diag *diag) {
  return diag_fail(diag, DIAG_FILE, (Span){0}, "cannot run the command: %s", g_strerror(errno));
}

static bool reset_streams(const Runner *runner, Bytes input, Diag *diag) {
  for (int i = 0; i < CHANNEL; i++)
    if (ftruncate(runner->streams[i], 0) || lseek(runner->streams[i], 0, SEEK_SET))
      return fail_from_errno(diag);
  return pwrite(runner->streams[STDIN_FILENO], input.data, input.size, 0) == (ssize_t)input.size ||
         fail_from_errno(diag);
}

static bool wait_for(int stream, const Deadline *deadline) {
  enum { SLICE_MILLISECONDS = 10 }; // so that Ctrl-C is soon noticed
  while (poll(&(struct pollfd){.fd = stream, .events = POLLIN}, 1, SLICE_MILLISECONDS) <= 0)
    if (deadline_passed(deadline))
      return false;
  return true;
}

// The start is not the probe's doing, so it does not count against its time.
static bool start_warm(Runner *runner, Deadline *deadline, Diag *diag) {
  double start = deadline_now();
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends))
    return fail_from_errno(diag);
  runner->channel = ends[0];
  runner->streams[CHANNEL] = ends[1];
  bool has_started = sandbox_start(runner->query, (const char *const *)runner->warm_words,
                                   runner->streams, true, &runner->process, diag);
  close_stream(&runner->streams[CHANNEL]);
  char greeting[8];
  if (has_started && wait_for(runner->channel, runner->query->deadline))
    recv(runner->channel, greeting, sizeof greeting, 0);
  deadline_extend(deadline, deadline_now() - start);
  return has_started;
}

// Returns false if no reply came: the time ran out, or the interpreter is gone.
static bool ask_warm(Runner *runner, Bytes input, const Deadline *deadline, Outcome *outcome,
                     int *status) {
  char reply[128] = "";
  send(runner->channel, "r", 1, MSG_NOSIGNAL);
  outcome->timed_out = !wait_for(runner->channel, deadline);
  if (!outcome->timed_out)
    recv(runner->channel, reply, sizeof reply - 1, 0);
  g_auto(GStrv) fields = g_strsplit(reply, " ", 0);
  int64_t numbers[5] = {0, 0, -1, 0, 0};
  guint count = g_strv_length(fields);
  for (guint i = 0; i < MIN(count, G_N_ELEMENTS(numbers)); i++)
    numbers[i] = g_ascii_strtoll(fields[i], NULL, 10);
  *status = (int)numbers[0];
  if (numbers[2] >= 0 && (size_t)numbers[2] <= input.size)
    outcome->consumed = input.size - (size_t)numbers[2];
  outcome->covered = (uint32_t)numbers[3];
  outcome->statements = (uint32_t)numbers[4];
  // Whatever the probe left behind goes with the sandbox.
  if (!count || numbers[1])
    stop(runner);
  return count > 0;
}

static bool run(Runner *runner, Bytes input, Deadline *deadline, Outcome *outcome, int *status,
                Diag *diag) {
  if (runner->warm_words) {
    if (!reset_streams(runner, input, diag) ||
        (!runner->process.id && !start_warm(runner, deadline, diag)))
      return false;
    if (ask_warm(runner, input, deadline, outcome, status) || outcome->timed_out)
      return true;
    g_clear_pointer(&runner->warm_words, g_strfreev); // too old a Python, perhaps
  }
  if (!reset_streams(runner, input, diag) ||
      !sandbox_start(runner->query, runner->query->command, runner->streams, false,
                     &runner->process, diag))
    return false;
  outcome->timed_out = !wait_for(runner->process.handle, deadline);
  *status = stop(runner);
  return true;
}

// A deep recursion's first line and a long log's last both matter, so the middle is what goes.
static char *read_errors(const Runner *runner) {
  enum { PART = 8 * 1024 };
  int stream = runner->streams[STDERR_FILENO];
  off_t size = lseek(stream, 0, SEEK_END);
  char *text = g_malloc0(2 * PART + 1);
  ssize_t head = pread(stream, text, PART, 0);
  ssize_t tail = size > PART ? pread(stream, text + PART, PART, MAX(PART, size - PART)) : 0;
  for (ssize_t i = 0; i < head + tail; i++)
    text[i] = text[i] ? text[i] : ' ';
  return text;
}

static const char *describe_status(Arena *out, int status) {
  // bubblewrap passes a signal on as a shell does.
  int code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  return code > 128 && code < 128 + SIGRTMIN ? arena_string(out, g_strsignal(code - 128))
                                             : arena_printf(out, "exit status %d", code);
}

bool runner_probe(Arena *out, Runner *runner, Bytes input, Deadline *deadline, Outcome *outcome,
                  Diag *diag) {
  const char *name = runner->query->command[0];
  g_autofree char *path = g_find_program_in_path(name);
  if (!path)
    return diag_fail(diag, DIAG_FILE, (Span){0}, "cannot find the command `%s`", name);
  *outcome = (Outcome){.offset = UNKNOWN, .consumed = UNKNOWN};
  int status = 0;
  if (!run(runner, input, deadline, outcome, &status, diag))
    return false;
  if (!status && !outcome->timed_out)
    return true;
  outcome->want = WANT_UNKNOWN;
  outcome->met_end = outcome->consumed == UNKNOWN || outcome->consumed == input.size;
  if (outcome->timed_out) {
    outcome->message = "still running when its time was up";
    return true;
  }
  g_autofree char *errors = read_errors(runner);
  if (!runner->query->is_unconfined && g_str_has_prefix(errors, "bwrap: "))
    return g_str_has_prefix(errors, "bwrap: execvp")
               ? diag_fail(diag, DIAG_FILE, (Span){0}, "cannot run `%s`%s", name,
                           g_strchomp(strrchr(errors, ':')))
               : sandbox_refuse(g_strchomp(errors), diag);
  outcome->message = describe_status(out, status);
  templates_match(out, errors, outcome);
  if (outcome->line)
    outcome->met_end = false; // a stack trace would have named the end of the input
  // It shares our place in the input, so this tells whether it ever looked.
  bool has_read = outcome->consumed == UNKNOWN
                      ? lseek(runner->streams[STDIN_FILENO], 0, SEEK_CUR) != 0
                      : outcome->consumed > 0;
  if (input.size && !has_read && !strstr(errors, "/dev/stdin"))
    outcome->want = WANT_OTHER_PROGRAM;
  return true;
}
