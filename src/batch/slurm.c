// The job as a Slurm array, with one task for each shard, and a merge that waits for it.
#include "batch/store.h"

#include <string.h>

enum { SUBMISSIONS_A_TASK = 50, MOST_USUAL_TASKS = 1000 }; // Slurm's default MaxArraySize is 1001
static const char script_name[] = "slurm.sh";

static void append_quoted(GString *script, const char *before, const char *word) {
  g_autofree char *quoted = g_shell_quote(word);
  g_string_append_printf(script, "%s%s", before, quoted);
}

// The user's words appear only in single quotes, and after the first command, past which sbatch
// reads no directive. The script opens its own log, since Slurm would expand a `%` in the path.
static const char *write_script(Arena *out, const Store *store, const char *const *words,
                                uint32_t task_count) {
  g_autofree char *folder = g_get_current_dir();
  g_autofree char *darn = g_file_read_link("/proc/self/exe", NULL);
  g_autoptr(GString) script = g_string_new(
      "#!/bin/sh\n"
      "# As a task of a job array this examines one shard; given `merge`, it writes the report.\n"
      "set -eu\n"
      "part=${1:-$SLURM_ARRAY_TASK_ID}\n");
  append_quoted(script, "cd ", folder);
  append_quoted(script, "\nexec >", store->folder);
  g_string_append_printf(script,
                         "\"/slurm-$part.log\" 2>&1\n"
                         "if [ \"$part\" = merge ]; then\n"
                         "  set -- --merge\n"
                         "else\n"
                         "  set -- --shard \"$part/%u\" --jobs \"${SLURM_CPUS_PER_TASK:-1}\"\n"
                         "fi\n",
                         task_count);
  append_quoted(script, "exec ", darn ? darn : "darn");
  g_string_append(script, " class \"$@\"");
  for (; *words; words++)
    append_quoted(script, " ", *words);
  return arena_printf(out, "%s\n", script->str);
}

// Returns the job's id. `part` may be NULL.
static const char *submit(Arena *out, const char *const *options, const char *name,
                          const char *own_option, const char *script, const char *part,
                          Diag *diag) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add_many(builder, "sbatch", "--parsable", "--ignore-pbs", "--requeue",
                          "--output=/dev/null", "--job-name", name, NULL);
  if (options)
    g_strv_builder_addv(builder, (const char **)options);
  g_strv_builder_add_many(builder, own_option, script, part, NULL);
  g_auto(GStrv) command = g_strv_builder_end(builder);
  g_autofree char *output = NULL;
  g_autofree char *complaint = NULL;
  g_autoptr(GError) error = NULL;
  int status = 0;
  if (!g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &complaint,
                    &status, &error)) {
    diag_fail(diag, DIAG_FILE, (Span){0}, "cannot run sbatch: %s",
              error->code == G_SPAWN_ERROR_NOENT ? "it is not on the PATH" : error->message);
    return NULL;
  }
  int digits = (int)strspn(output, "0123456789"); // a `;` and the cluster's name may follow
  if (!status && digits)
    return arena_printf(out, "%.*s", digits, output);
  diag_fail(diag, DIAG_USAGE, (Span){0}, "Slurm refused the job: %s",
            g_strdelimit(g_strstrip(*complaint ? complaint : output), "\n", ' '));
  return NULL;
}

bool batch_submit(Arena *out, const Assignment *assignment, const BatchRequest *request,
                  const char *const *words, const char *const *sbatch_options, SlurmJobs *jobs,
                  Diag *diag) {
  Roster roster;
  g_auto(Store) store = {.lock = -1};
  if (!roster_list(out, assignment, request, &roster, diag) ||
      !store_open(out, request, &store, diag))
    return false;
  uint32_t usual = MIN((roster.count - 1) / SUBMISSIONS_A_TASK + 1, MOST_USUAL_TASKS);
  g_autofree char *name = g_build_filename(store.folder, script_name, NULL);
  g_autofree char *script = g_canonicalize_filename(name, NULL);
  *jobs = (SlurmJobs){.count = roster.count,
                      .task_count =
                          MIN(request->shard_count ? request->shard_count : usual, roster.count),
                      .logs = store.folder};
  shard_forget(&store, request);
  if (!store_write(&store, script_name,
                   bytes_of(write_script(out, &store, words, jobs->task_count)), diag))
    return false;
  store_close(&store); // a task may start at once
  jobs->array = submit(out, sbatch_options, "darn-class",
                       arena_printf(out, "--array=1-%u", jobs->task_count), script, NULL, diag);
  if (!jobs->array)
    return false;
  // With `afterok`, a lost task would leave the merge waiting for ever. This way it names the
  // shard.
  jobs->merge =
      submit(out, sbatch_options, "darn-merge",
             arena_printf(out, "--dependency=afterany:%s", jobs->array), script, "merge", diag);
  if (!jobs->merge)
    diag_help(diag, "job %s examines the shards all the same; when it ends, use --merge",
              jobs->array);
  return jobs->merge != NULL;
}
