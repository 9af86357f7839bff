// darn run: what happens?
#include "cli/cli.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OUTPUT_BUFFER_SIZE = 64 * 1024, MOST_FAULTS = 100 };

typedef struct {
  Cli *cli;
  bool is_gathered; // into one answer at the end, as JSON or SARIF
  bool is_at_terminal;
  bool errors_are_at_terminal;
  bool streams_are_one; // as at a terminal, or with 2>&1
  bool line_is_open;    // where a diagnostic would go, the program's last line has no newline yet
  bool output_line_is_open;
  GString *output; // both only if it is gathered
  GString *error_output;
  GArray *faults;
  Bytes input;             // unless it is read as the program asks
  const Node *failed_read; // the first that points at the input
  const char *result;      // of --call
  GPtrArray *arrays;       // its arguments in braces, after it: each name, then its value
} Run;

static bool streams_are_one(void) {
  struct stat output;
  struct stat errors;
  return !fstat(STDOUT_FILENO, &output) && !fstat(STDERR_FILENO, &errors) &&
         output.st_dev == errors.st_dev && output.st_ino == errors.st_ino;
}

static bool pass_on_output(void *context, const Output *output) {
  Run *run = context;
  Cli *cli = run->cli;
  Bytes bytes = output->bytes;
  if (cli->input_error.kind)
    return false;
  if (run->is_gathered) {
    g_string_append_len(output->is_error ? run->error_output : run->output, bytes.data,
                        (gssize)bytes.size);
    return true;
  }
  if (bytes.size && (output->is_error || run->streams_are_one))
    run->line_is_open = bytes.data[bytes.size - 1] != '\n';
  if (bytes.size && !output->is_error)
    run->output_line_is_open = bytes.data[bytes.size - 1] != '\n';
  int stream = output->is_error ? STDERR_FILENO : STDOUT_FILENO;
  if (stream != cli->pending_stream)
    cli_flush(cli);
  cli->pending_stream = stream;
  g_string_append_len(cli->pending_output, bytes.data, (gssize)bytes.size);
  // As in C, a terminal gets errors at once and output by the line.
  if (cli->pending_output->len >= OUTPUT_BUFFER_SIZE ||
      (output->is_error ? run->errors_are_at_terminal
                        : run->is_at_terminal && memchr(bytes.data, '\n', bytes.size)))
    cli_flush(cli);
  return true;
}

static Bytes input_so_far(const Run *run) {
  return run->input.size ? run->input : (Bytes){run->cli->input->str, run->cli->input->len};
}

static void note_read(void *context, const Input *input) {
  Run *run = context;
  size_t size = input_so_far(run).size;
  if (input->failed && !run->failed_read && input_read_is_suspect(run->cli->program, input, size))
    run->failed_read = input->call;
}

static void suggest_mending(const Run *run, Diag *fault) {
  const Cli *cli = run->cli;
  DiagClass class = diag_class(fault->kind);
  if (!run->failed_read || fault->kind == DIAG_LEAK ||
      (class != DIAG_CLASS_UNDEFINED && class != DIAG_CLASS_LIMIT))
    return;
  g_autofree char *earlier = g_strdup(fault->help);
  uint32_t line = sources_position(cli->sources, run->failed_read->span).line;
  Diag encoding;
  if (!file_check_encoding("the input", input_so_far(run), &encoding)) {
    diag_help(fault, "a read failed on line %u, and %s", line, encoding.message);
    return;
  }
  g_autoptr(GString) command = cli_suggest(cli, "input");
  cli_suggest_word(command, "--stdin ", cli->options.input_path ? cli->options.input_path : "FILE");
  diag_help(fault, "%s%sa read failed on line %u, so try `%s`", earlier, *earlier ? "; " : "", line,
            command->str);
}

static void add_fault(Run *run, const Diag *found) {
  Diag copy = *found;
  const Diag *fault = &copy;
  suggest_mending(run, &copy);
  g_array_append_vals(run->faults, fault, 1);
  if (run->is_gathered)
    return;
  if (run->line_is_open)
    cli_write(run->cli, STDERR_FILENO, bytes_of("\n"));
  run->line_is_open = false;
  cli_print_diag(run->cli, fault);
}

// A fault in a loop is told once.
static bool keep_going(void *context, const Diag *fault) {
  Run *run = context;
  for (guint i = 0; i < run->faults->len; i++) {
    const Diag *known = &g_array_index(run->faults, Diag, i);
    if (known->kind == fault->kind && !memcmp(&known->span, &fault->span, sizeof(Span)))
      return true;
  }
  if (run->cli->input_error.kind || run->faults->len + 1 == MOST_FAULTS)
    return false;
  add_fault(run, fault);
  return true;
}

static void note_result(void *context, const Function *function, Value result) {
  Run *run = context;
  const Vm *vm = run->cli->vm;
  Arena *arena = run->cli->arena;
  const Type *type = function->type->target;
  if (vm_frame_count(vm) != 2 || !g_str_equal(vm_frame_function(vm, 0)->name, VM_ENTRY_NAME))
    return;
  run->result = type->kind == TYPE_VOID ? NULL : vm_show_value(arena, vm, type, result);
  g_ptr_array_set_size(run->arrays, 0);
  const Function *entry = vm_frame_function(vm, 0);
  for (uint32_t i = 0; i < entry->variable_count; i++) {
    const Variable *variable = entry->variables[i];
    Place place;
    if (variable->name[0] && variable->type->kind == TYPE_ARRAY &&
        vm_variable_place(vm, 0, variable, &place)) {
      g_ptr_array_add(run->arrays, (void *)variable->name);
      g_ptr_array_add(run->arrays, (void *)vm_show_place(arena, vm, &place));
    }
  }
}

// A function with no result is called for what it does to its arrays.
static void print_result(Run *run) {
  Report report = cli_report(run->cli, STDOUT_FILENO);
  if (run->output_line_is_open && (run->result || run->arrays->len))
    report_print(&report, STYLE_PLAIN, "\n");
  if (run->result)
    report_print(&report, STYLE_PLAIN, "%s\n", run->result);
  for (guint i = 0; !run->result && i < run->arrays->len; i += 2)
    report_print(&report, STYLE_PLAIN, "%s = %s\n", (char *)run->arrays->pdata[i],
                 (char *)run->arrays->pdata[i + 1]);
  cli_print(run->cli, STDOUT_FILENO, &report);
}

static json_t *call_json(const Run *run) {
  json_t *arrays = json_object();
  for (guint i = 0; i < run->arrays->len; i += 2)
    json_object_set_new(arrays, run->arrays->pdata[i], report_json_text(run->arrays->pdata[i + 1]));
  return json_pack("{so* so}", "result", run->result ? report_json_text(run->result) : NULL,
                   "arrays", arrays);
}

static void add_leaks(Run *run) {
  g_autoptr(GArray) leaks = g_array_new(false, false, sizeof(Diag));
  vm_find_leaks(run->cli->vm, leaks);
  for (guint i = 0; i < leaks->len; i++)
    add_fault(run, &g_array_index(leaks, Diag, i));
}

static void add_ending(Run *run, RunState state) {
  Cli *cli = run->cli;
  if (cli->input_error.kind) {
    add_fault(run, &cli->input_error);
  } else if (state == RUN_FAULTED) {
    Diag fault = *vm_fault(cli->vm);
    if (fault.kind == DIAG_TIME_LIMIT && watchdog_was_interrupted()) {
      g_strlcpy(fault.message, "interrupted here", sizeof fault.message);
      fault.help[0] = '\0';
    }
    add_fault(run, &fault);
  } else if (cli->options.leaks) {
    add_leaks(run);
  }
}

// The first fault decides, since it may be the cause of the rest.
static int exit_status(const Run *run) {
  if (!run->faults->len)
    return vm_exit_status(run->cli->vm) & 0xff;
  if (watchdog_was_interrupted())
    return STATUS_INTERRUPTED;
  switch (diag_class(g_array_index(run->faults, Diag, 0).kind)) {
  case DIAG_CLASS_UNDEFINED:
    return STATUS_UNDEFINED;
  case DIAG_CLASS_LIMIT:
    return STATUS_LIMIT;
  default:
    return STATUS_CANNOT_START;
  }
}

static json_t *run_json(const Run *run, bool has_exited) {
  const Cli *cli = run->cli;
  return json_pack("{ss so* sI so so so so*}", "status", run->faults->len ? "faulted" : "exited",
                   "exit_status", has_exited ? json_integer(vm_exit_status(cli->vm) & 0xff) : NULL,
                   "steps", (json_int_t)vm_steps(cli->vm), "stdout",
                   report_json_bytes((Bytes){run->output->str, run->output->len}), "stderr",
                   report_json_bytes((Bytes){run->error_output->str, run->error_output->len}),
                   "errors", report_json_diags(cli->sources, run->faults), "call",
                   cli->options.call ? call_json(run) : NULL);
}

static Sarif *run_sarif(const Run *run, bool has_exited) {
  Sarif *log = sarif_new(run->cli->sources);
  for (guint i = 0; i < run->faults->len; i++)
    sarif_add_fault(log, &g_array_index(run->faults, Diag, i));
  if (has_exited)
    sarif_set_property(log, "exitStatus", json_integer(vm_exit_status(run->cli->vm) & 0xff));
  sarif_set_text(log, "stdout", (Bytes){run->output->str, run->output->len});
  sarif_set_text(log, "stderr", (Bytes){run->error_output->str, run->error_output->len});
  if (run->result)
    sarif_set_text(log, "result", bytes_of(run->result));
  return log;
}

int run_command(Cli *cli) {
  RunSetup setup;
  if (!cli_load_program(cli) || !cli_load_input(cli, &setup))
    return cli_refuse(cli);
  g_autoptr(GString) output = g_string_new(NULL);
  g_autoptr(GString) error_output = g_string_new(NULL);
  g_autoptr(GArray) faults = g_array_new(false, false, sizeof(Diag));
  g_autoptr(GPtrArray) arrays = g_ptr_array_new();
  Run run = {.cli = cli,
             .is_gathered = cli->options.format != FORMAT_TEXT,
             .is_at_terminal = isatty(STDOUT_FILENO),
             .errors_are_at_terminal = isatty(STDERR_FILENO),
             .streams_are_one = streams_are_one(),
             .output = output,
             .error_output = error_output,
             .faults = faults,
             .input = setup.input,
             .arrays = arrays};
  Observer observer = {.context = &run,
                       .leave = cli->options.call ? note_result : NULL,
                       .output = pass_on_output,
                       .input = note_read,
                       .fault = cli->options.keep_going ? keep_going : NULL};
  vm_start(cli->vm, cli->code, &setup);
  RunState state = vm_run(cli->vm, &observer);
  cli_flush(cli);
  add_ending(&run, state);
  bool has_exited = state == RUN_EXITED && !cli->input_error.kind;
  if (cli->options.format == FORMAT_JSON)
    cli_print_json(cli, run_json(&run, has_exited));
  else if (cli->options.format == FORMAT_SARIF)
    cli_print_sarif(cli, run_sarif(&run, has_exited));
  else if (cli->options.call)
    print_result(&run);
  return exit_status(&run);
}
