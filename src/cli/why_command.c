// darn why: where did this value come from?
#include "cli/cli.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_EVENTS = 30 };

static bool fail_with(Cli *cli, const Diag *diag) {
  g_array_append_vals(cli->errors, diag, 1);
  return false;
}

static const char *show_expression(Cli *cli, uint32_t frame, const Node *expression) {
  Place place;
  Value value;
  if (!expression->type->scalar && vm_evaluate_place(cli->vm, frame, expression, &place))
    return vm_show_place(cli->arena, cli->vm, &place);
  if (vm_evaluate(cli->vm, frame, expression, &value))
    return vm_show_value(cli->arena, cli->vm, expression->type, value);
  return NULL;
}

static bool ask_of_values(Cli *cli, Recording *recording, const RunSetup *setup,
                          Criterion *criterion, Question *question) {
  const char *const *texts = cli->options.values;
  Moment moment;
  if (!cli_find_moment(cli, recording, setup, &moment))
    return false;
  if (moment.steps == question->ending->steps)
    return cli_fail(cli, DIAG_USAGE, "the run is over by then; its last step is %" PRIu64,
                    moment.steps);
  uint32_t count = texts ? g_strv_length((char **)texts) : 0;
  const Node **expressions = ARENA_ARRAY(cli->arena, const Node *, count);
  NamedValue *values = ARENA_ARRAY(cli->arena, NamedValue, count);
  for (uint32_t i = 0; i < count; i++) {
    Diag diag;
    expressions[i] = trace_parse_expression(cli->arena, cli->program, moment.step, texts[i], &diag);
    if (!expressions[i])
      return fail_with(cli, &diag);
    values[i] =
        (NamedValue){.name = texts[i], .value = show_expression(cli, moment.frame, expressions[i])};
    if (!values[i].value) {
      diag_fail(&diag, DIAG_USAGE, trace_step_span(moment.step),
                "`%s` has no value here: working it out would be an error", texts[i]);
      diag_help(&diag, "`darn trace --step %" PRIu64 "` shows all the values", moment.steps + 1);
      return fail_with(cli, &diag);
    }
  }
  *criterion = (Criterion){.kind = SLICE_OF_VALUES,
                           .steps = moment.steps,
                           .expressions = expressions,
                           .expression_count = count,
                           .with_position = !count};
  question->visit = moment.visit;
  question->values = values;
  question->value_count = count;
  return true;
}

static bool ask_of_output(Cli *cli, Bytes output, Criterion *criterion) {
  const Options *options = &cli->options;
  *criterion = (Criterion){.kind = SLICE_OF_OUTPUT, .offset = options->byte - 1};
  if (options->byte)
    return options->byte <= output.size + 1 ||
           cli_fail(cli, DIAG_USAGE, "the output has only %zu bytes", output.size);
  const char *found = memmem(output.data, output.size, options->printed, strlen(options->printed));
  if (!found)
    return cli_fail(cli, DIAG_USAGE, "the output does not contain `%s`", options->printed);
  criterion->offset = (uint64_t)(found - output.data);
  return true;
}

// With nothing named, the question is what went wrong.
static bool ask_of_failure(Cli *cli, const Ending *ending, Criterion *criterion) {
  if (cli->options.test) {
    g_autoptr(GString) output = g_string_new(NULL);
    Verdict verdict = suite_judge(cli->vm, cli->code, cli->suite->tests, &cli->judging, output);
    *criterion = (Criterion){.kind = SLICE_OF_OUTPUT, .offset = verdict.output_offset};
    if (verdict.differs)
      return true;
  }
  *criterion = (Criterion){.kind = SLICE_OF_FAULT};
  if (ending->fault)
    return ending->steps || fail_with(cli, ending->fault);
  Diag diag;
  diag_fail(&diag, DIAG_USAGE, (Span){0}, "the run has no error%s, so say what to explain",
            cli->options.test ? " and no wrong output" : "");
  diag_help(&diag, "name a value with --at LINE --value NAME, or some output with --printed TEXT");
  return fail_with(cli, &diag);
}

static bool ask(Cli *cli, Recording *recording, const RunSetup *setup, Criterion *criterion,
                Question *question) {
  const Options *options = &cli->options;
  bool is_of_values = options->at || options->visit || options->step || options->values;
  if (is_of_values + !!options->byte + !!options->printed > 1)
    return cli_fail(cli, DIAG_USAGE, "ask about one thing: values, --byte or --printed");
  if (is_of_values)
    return ask_of_values(cli, recording, setup, criterion, question);
  if (options->byte || options->printed)
    return ask_of_output(cli, question->ending->output, criterion);
  return ask_of_failure(cli, question->ending, criterion);
}

int why_command(Cli *cli) {
  RunSetup setup;
  g_autoptr(Recording) recording = cli_load_program(cli) ? cli_record(cli, &setup) : NULL;
  if (!recording)
    return cli_refuse(cli);
  Criterion criterion = {0};
  Question question = {.ending = trace_ending(recording)};
  if (!ask(cli, recording, &setup, &criterion, &question))
    return cli_refuse(cli);
  question.kind = criterion.kind;
  question.offset = criterion.offset;
  criterion.with_potential = !cli->options.direct;
  if (question.ending->fault && question.ending->fault->kind == DIAG_TIME_LIMIT)
    setup.steps = question.ending->steps;
  Diag diag;
  const Slice *slice = trace_slice(cli->arena, cli->vm, cli->code, &setup, &criterion, &diag);
  if (!slice) {
    fail_with(cli, &diag);
    return cli_refuse(cli);
  }
  uint32_t most = cli->options.most ? (uint32_t)cli->options.most : DEFAULT_EVENTS;
  const Explanation *explanation = trace_explain(cli->arena, recording, slice, most);
  if (cli->options.format == FORMAT_JSON) {
    cli_print_json(cli, report_json_explanation(cli->program, &question, explanation));
  } else {
    Report report = cli_report(cli, STDOUT_FILENO);
    report_explanation(&report, cli->program, &question, explanation);
    cli_print(cli, STDOUT_FILENO, &report);
  }
  return STATUS_ANSWERED;
}
