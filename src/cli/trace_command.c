// darn trace: what were the values?
#include "cli/cli.h"
#include "report/html.h"

#include <inttypes.h>
#include <unistd.h>

enum { DEFAULT_STEPS = 200, DEFAULT_TEXT_PARTS = 20, DEFAULT_JSON_PARTS = 1000 };

Recording *cli_record(Cli *cli, RunSetup *setup) {
  if (!cli_load_input(cli, setup))
    return NULL;
  // Going through the steps again takes the rest of the time.
  RunSetup first = *setup;
  Deadline share;
  deadline_start(&share, deadline_remaining(&cli->deadline) / 3, &cli->deadline);
  first.deadline = setup->more_input ? &cli->deadline : &share; // waits for input are free
  g_autoptr(Recording) recording = trace_record(cli->vm, cli->code, &first);
  if (cli->input_error.kind) {
    g_array_append_val(cli->errors, cli->input_error);
    return NULL;
  }
  setup->input = trace_ending(recording)->input;
  setup->more_input = NULL;
  return g_steal_pointer(&recording);
}

bool cli_find_moment(Cli *cli, Recording *recording, const RunSetup *setup, Moment *moment) {
  const Options *options = &cli->options;
  uint64_t steps = trace_ending(recording)->steps;
  if (options->step && (options->at || options->visit))
    return cli_fail(cli, DIAG_USAGE, "give either --step or --at, not both");
  if (options->step > steps + 1)
    return cli_fail(cli, DIAG_USAGE,
                    "the run has %" PRIu64 " steps, so --step goes up to %" PRIu64 ", its end",
                    steps, steps + 1);
  if (options->step) {
    trace_seek(recording, options->step - 1);
    uint32_t depth = vm_frame_count(cli->vm);
    *moment = (Moment){.steps = options->step - 1,
                       .frame = depth - 1,
                       .step = depth ? vm_frame_step(cli->vm, depth - 1) : NULL};
    return true;
  }
  Line line;
  uint64_t visit = 0;
  Diag diag;
  if (!cli_load_line(cli, 1, &line, &visit))
    return false;
  if (trace_find_moment(cli->vm, cli->code, setup, line, visit, moment, &diag) == MOMENT_FOUND)
    return true;
  g_array_append_val(cli->errors, diag);
  return false;
}

static int show_state(Cli *cli, Recording *recording, const RunSetup *setup) {
  const Options *options = &cli->options;
  bool is_json = options->format == FORMAT_JSON;
  if (options->watches || options->function || options->from || options->to || options->unfold) {
    cli_fail(cli, DIAG_USAGE, "%s shows the whole state at one step, so it cannot be narrowed",
             options->step ? "--step" : "--at");
    return cli_refuse(cli);
  }
  Moment moment;
  if (!cli_find_moment(cli, recording, setup, &moment))
    return cli_refuse(cli);
  uint32_t most = is_json ? DEFAULT_JSON_PARTS : DEFAULT_TEXT_PARTS;
  const StepState *state = trace_state(cli->arena, recording, moment.steps,
                                       options->most ? (uint32_t)options->most : most);
  if (is_json) {
    cli_print_json(cli, report_json_state(cli->program, state));
  } else {
    Report report = cli_report(cli, STDOUT_FILENO);
    report_state(&report, cli->program, state);
    cli_print(cli, STDOUT_FILENO, &report);
  }
  return STATUS_ANSWERED;
}

static bool narrow(Cli *cli, const Ending *ending, Narrowing *narrowing) {
  const Options *options = &cli->options;
  *narrowing = (Narrowing){.from = MAX(options->from, 1),
                           .to = options->to ? options->to : UINT64_MAX,
                           .watches = options->watches,
                           .most_steps = options->most ? options->most : DEFAULT_STEPS,
                           .folds = !options->unfold && !options->from && !options->to,
                           .deadline = &cli->deadline};
  if (options->from > ending->steps)
    return cli_fail(cli, DIAG_USAGE, "the run has only %" PRIu64 " steps", ending->steps);
  if (narrowing->from > narrowing->to)
    return cli_fail(cli, DIAG_USAGE, "--from is after --to");
  Diag diag;
  if (!options->function ||
      (narrowing->function = trace_find_function(cli->program, options->function, &diag)))
    return true;
  g_array_append_val(cli->errors, diag);
  return false;
}

static int show_table(Cli *cli, Recording *recording) {
  Narrowing narrowing;
  if (!narrow(cli, trace_ending(recording), &narrowing))
    return cli_refuse(cli);
  Diag diag;
  const StepTable *table = trace_table(cli->arena, recording, &narrowing, &diag);
  if (!table) {
    g_array_append_val(cli->errors, diag);
    return cli_refuse(cli);
  }
  if (cli->options.format == FORMAT_JSON) {
    cli_print_json(cli, report_json_table(cli->program, table));
  } else {
    Report report = cli_report(cli, STDOUT_FILENO);
    report_table(&report, cli->program, table);
    cli_print(cli, STDOUT_FILENO, &report);
  }
  return STATUS_ANSWERED;
}

static void write_piece(void *context, Bytes piece) {
  cli_write(context, STDOUT_FILENO, piece);
}

static int write_dtrace(Cli *cli) {
  const Options *options = &cli->options;
  RunSetup setup;
  if (options->step || options->at || options->watches || options->function || options->from ||
      options->to)
    cli_fail(cli, DIAG_USAGE, "--format dtrace writes the whole run, so it cannot be narrowed");
  if (cli->errors->len || !cli_load_program(cli) || !cli_load_input(cli, &setup))
    return cli_refuse(cli);
  if (invariants_write_trace(cli->vm, cli->code, &setup, write_piece, cli) == RUN_EXITED)
    return STATUS_ANSWERED;
  cli_print_diag(cli, cli->input_error.kind ? &cli->input_error : vm_fault(cli->vm));
  return STATUS_NO_ANSWER;
}

static int show_page(Cli *cli, Recording *recording) {
  const Options *options = &cli->options;
  const Ending *ending = trace_ending(recording);
  Narrowing narrowing;
  if (options->step || options->at || options->visit || options->watches || options->function)
    cli_fail(cli, DIAG_USAGE, "a page holds a stretch of steps; choose it with --from and --to");
  if (cli->errors->len || !narrow(cli, ending, &narrowing))
    return cli_refuse(cli);
  narrowing.most_steps = options->most ? options->most : HTML_DEFAULT_STEPS;
  Report report = cli_report(cli, STDOUT_FILENO);
  uint64_t last = html_shared_page(report.text, cli->program, recording, &narrowing);
  cli_print(cli, STDOUT_FILENO, &report);
  report = cli_report(cli, STDERR_FILENO);
  if (last < MIN(ending->steps, narrowing.to))
    report_print(&report, STYLE_PLAIN,
                 "The page ends at step %" PRIu64 " of %" PRIu64
                 ". Choose others with --from, --to and --most.\n",
                 last, ending->steps);
  cli_print(cli, STDERR_FILENO, &report);
  return STATUS_ANSWERED;
}

int trace_command(Cli *cli) {
  const Options *options = &cli->options;
  if (options->format == FORMAT_DTRACE)
    return write_dtrace(cli);
  RunSetup setup;
  g_autoptr(Recording) recording = cli_load_program(cli) ? cli_record(cli, &setup) : NULL;
  if (!recording)
    return cli_refuse(cli);
  if (options->format == FORMAT_HTML)
    return show_page(cli, recording);
  if (options->step || options->at || options->visit)
    return show_state(cli, recording, &setup);
  return show_table(cli, recording);
}
