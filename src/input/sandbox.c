// Starts a command under bubblewrap: in namespaces of its own, with every file read-only but a
// small scratch folder, and unable to open a socket.
#include "input/probe.h"

#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __aarch64__
#define NATIVE_ARCHITECTURE AUDIT_ARCH_AARCH64
#else
#define NATIVE_ARCHITECTURE AUDIT_ARCH_X86_64
#endif

#define FILTER_STREAM 4
#define SCRATCH_BYTES "67108864"

// A namespace cuts off the network, but not the local sockets that lie among the files. The filter
// refuses the calls that make a socket, and those of other instruction sets, which it cannot read.
static int open_filter(void) {
  enum { OTHER_CALLS = 0x40000000 };
  static const struct sock_filter filter[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, arch)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, NATIVE_ARCHITECTURE, 0, 5),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, OTHER_CALLS, 3, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 2, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_io_uring_setup, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
  };
  int file = memfd_create("filter", MFD_CLOEXEC);
  if (file >= 0 && pwrite(file, filter, sizeof filter, 0) != sizeof filter) {
    close(file);
    return -1;
  }
  return file;
}

static void add_confinement(GStrvBuilder *words, bool is_init) {
  g_strv_builder_add_many(words, "bwrap", "--unshare-all", "--die-with-parent", NULL);
  g_strv_builder_add_many(words, "--cap-drop", "ALL", "--seccomp", G_STRINGIFY(FILTER_STREAM),
                          NULL);
  g_strv_builder_add_many(words, "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev", NULL);
  g_strv_builder_add_many(words, "--size", SCRATCH_BYTES, "--tmpfs", SANDBOX_SCRATCH, NULL);
  g_strv_builder_add_many(words, "--remount-ro", "/dev", "--remount-ro", "/proc", NULL);
  g_strv_builder_add_many(words, "--setenv", "TMPDIR", SANDBOX_SCRATCH, NULL);
  if (is_init)
    g_strv_builder_add(words, "--as-pid-1");
  g_strv_builder_add(words, "--");
}

static char **environment_for(const InputQuery *query) {
  // Java sizes its heap by the host's memory, and would not start within the limit.
  g_autofree char *java =
      g_strdup_printf("-XX:MaxRAM=%" G_GUINT64_FORMAT " -XX:+UseSerialGC -XX:-UsePerfData"
                      " -XX:TieredStopAtLevel=1",
                      query->limits.memory);
  char **environment = g_environ_setenv(g_get_environ(), "JAVA_TOOL_OPTIONS", java, false);
  environment = g_environ_setenv(environment, "PYTHONDONTWRITEBYTECODE", "1", true);
  return g_environ_setenv(environment, "PYTHONHASHSEED", "0", false);
}

// In the child. A session of its own takes the terminal away, and makes a group to end at once.
static void set_limits(void *context) {
  const Limits *limits = context;
  setsid();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setrlimit(RLIMIT_DATA, &(struct rlimit){limits->memory, limits->memory});
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){limits->output, limits->output});
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

bool sandbox_start(const InputQuery *query, const char *const *words,
                   const int streams[STREAM_COUNT], bool is_init, Process *process, Diag *diag) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  int sources[2];
  int targets[2];
  size_t count = 0;
  int filter = -1;
  if (!query->is_unconfined) {
    add_confinement(builder, is_init);
    if ((filter = open_filter()) < 0)
      return sandbox_refuse(g_strerror(errno), diag);
    sources[count] = filter;
    targets[count++] = FILTER_STREAM;
  }
  if (streams[CHANNEL] >= 0) {
    sources[count] = streams[CHANNEL];
    targets[count++] = CHANNEL;
  }
  g_strv_builder_addv(builder, (const char **)words);
  g_auto(GStrv) command = g_strv_builder_end(builder);
  g_auto(GStrv) environment = environment_for(query);
  g_autoptr(GError) error = NULL;
  g_spawn_async_with_pipes_and_fds(
      NULL, (const char *const *)command, (const char *const *)environment,
      G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, set_limits, (void *)&query->limits,
      streams[STDIN_FILENO], streams[STDOUT_FILENO], streams[STDERR_FILENO], sources, targets,
      count, &process->id, NULL, NULL, NULL, &error);
  if (filter >= 0)
    close(filter);
  if (error) {
    process->id = 0;
    return query->is_unconfined
               ? diag_fail(diag, DIAG_FILE, (Span){0}, "%s", error->message)
               : sandbox_refuse(error->code == G_SPAWN_ERROR_NOENT ? "bubblewrap is not installed"
                                                                   : error->message,
                                diag);
  }
  process->handle = (int)syscall(SYS_pidfd_open, process->id, 0);
  if (process->handle >= 0)
    return true;
  diag_fail(diag, DIAG_FILE, (Span){0}, "cannot watch the command: %s", g_strerror(errno));
  sandbox_stop(process);
  return false;
}

bool sandbox_refuse(const char *cause, Diag *diag) {
  diag_fail(diag, DIAG_FILE, (Span){0}, "cannot confine the command: %s", cause);
  diag_help(diag, "darn needs bubblewrap 0.8 or later; --no-sandbox runs the command many times "
                  "without it, on inputs that you have not seen");
  return false;
}

int sandbox_stop(Process *process) {
  int status = 0;
  if (!process->id)
    return status;
  // The process is not yet reaped, so its number cannot have gone to another.
  kill(-process->id, SIGKILL);
  while (waitpid(process->id, &status, 0) < 0 && errno == EINTR)
    continue;
  close(process->handle);
  process->id = 0;
  return status;
}
