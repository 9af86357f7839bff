// Comparing a run of the patched program with the original's: how far apart they are, and the first
// thing that differs, in words. A trace is a list of what happened (values stored, tests decided,
// text printed) with no positions in it, so that it means the same before and after an edit.
#include "fix/search.h"

#include <math.h>
#include <string.h>

enum { MOST_HAPPENINGS = 1 << 20, MOST_PENDING = 8 };

typedef enum { NOTHING, STORED, DECIDED, PRINTED, FAULTED } HappeningKind;

typedef struct {
  HappeningKind kind;
  const char *subject;
  const char *value;
  uint32_t line; // in the text that ran
} Happening;

typedef struct {
  Search *search;
  const Build *build;
  GArray *hashes;
  const Node *condition;  // that the last step tested
  uint32_t pending_count; // writes of this step, whose values are not yet there
  Place pending[MOST_PENDING];
  const Node *writers[MOST_PENDING];
  Happening *described; // number `wanted`, or NULL
  guint wanted;
} Tracing;

// Returns where to describe it, if that is wanted.
static Happening *happen(Tracing *tracing, HappeningKind kind, const Node *node, uint32_t hash) {
  bool is_wanted = tracing->described && tracing->hashes->len == tracing->wanted;
  hash = hash_mix(hash, kind);
  g_array_append_val(tracing->hashes, hash);
  if (is_wanted)
    *tracing->described = (Happening){
        kind, "", "",
        node && node->span.file ? sources_position(tracing->build->sources, node->span).line : 0};
  return is_wanted ? tracing->described : NULL;
}

// A block on the heap has no name but the one that the assignment gives it.
static const char *name_of(const Tracing *tracing, const Location *location, const Node *writer) {
  const Vm *vm = tracing->search->workers->vm;
  Arena *out = tracing->search->out;
  const Node *target =
      writer->kind >= NODE_ASSIGN && writer->kind <= NODE_POSTFIX ? writer->children[0] : writer;
  ObjectView object;
  if (location->variable)
    return arena_string(out, location->variable->name);
  if (vm_object(vm, location->address, &object) && object.is_heap && node_is_lvalue(target))
    return tree_quote(out, tracing->build->program, target);
  return arena_string(out, vm_name_address(out, vm, location->address, location->size));
}

// The same for equal numbers of different types, which an edit may change.
static uint64_t essence(const Type *type, Value value) {
  if (type->kind == TYPE_POINTER)
    return (uint32_t)value.bits;
  if (!scalar_is_floating(type->scalar))
    return value.bits;
  Value number = value_convert(value, type->scalar, SCALAR_F64);
  bool is_whole = fabs(number.real) < 0x1p53 && number.real == floor(number.real);
  return is_whole ? (uint64_t)(int64_t)number.real : number.bits ^ number.bits >> 32;
}

static void settle_writes(Tracing *tracing) {
  const Vm *vm = tracing->search->workers->vm;
  Arena *out = tracing->search->out;
  for (uint32_t index = 0; index < tracing->pending_count; index++) {
    const Place *place = &tracing->pending[index];
    const Variable *variable = place->location.variable;
    Value value;
    if ((variable && !variable->name[0]) || !vm_peek(vm, place, &value) ||
        value_is_uninitialised(value))
      continue;
    uint32_t element = (uint32_t)place->location.address / place->type->size;
    Happening *happening = happen(
        tracing, STORED, tracing->writers[index],
        hash_mix(variable ? g_str_hash(variable->name) : element, essence(place->type, value)));
    if (happening) {
      happening->subject = name_of(tracing, &place->location, tracing->writers[index]);
      happening->value = vm_show_value(out, vm, place->type, value);
    }
  }
  tracing->pending_count = 0;
}

// What a function of the library, such as scanf, stores there; NULL for text, or if it is in doubt.
static const Type *type_filled(const Tracing *tracing, const Node *call, const Location *location) {
  ObjectView object;
  bool is_named =
      vm_object(tracing->search->workers->vm, location->address, &object) && object.variable;
  const Type *type = is_named ? object.variable->type : NULL;
  while (type && type->kind == TYPE_ARRAY)
    type = type->target;
  if (type && type->scalar)
    return type->size == location->size && type->size > 1 ? type : NULL;
  type = NULL;
  for (uint32_t index = 1; index < call->count; index++) {
    const Type *target = node_value_type(call->children[index])->target;
    if (!target || !target->scalar || target->size != location->size || target->size == 1)
      continue;
    if (type && type->scalar != target->scalar)
      return NULL;
    type = target;
  }
  return type;
}

static void note_write(void *context, const Node *node, const Location *location) {
  Tracing *tracing = context;
  const Type *type = location->variable ? location->variable->type : node->type;
  if (node->kind == NODE_CALL && !location->variable)
    type = type_filled(tracing, node, location);
  if (tracing->pending_count < MOST_PENDING && type && type->scalar &&
      vm_steps(tracing->search->workers->vm)) {
    tracing->pending[tracing->pending_count] = (Place){.type = type, .location = *location};
    tracing->writers[tracing->pending_count++] = node;
  }
}

static bool note_step(void *context, const Node *step) {
  Tracing *tracing = context;
  settle_writes(tracing);
  if (tracing->condition) {
    // The parts of a condition come and go with an edit, so only its outcome counts.
    const Node *owner = tree_parent(tracing->build->program, tracing->condition);
    const Node *body = owner->children[owner->kind == NODE_IF   ? 1
                                       : owner->kind == NODE_DO ? 0
                                                                : owner->count - 1];
    bool holds = node_contains(owner->kind == NODE_IF ? body : owner, step->id);
    Happening *happening = happen(tracing, DECIDED, tracing->condition, holds);
    if (happening)
      happening->value = holds ? "true" : "false";
  }
  const Node *own = tracing->build->program->nodes[step->id];
  const Node *owner = tree_parent(tracing->build->program, own);
  bool is_idle = owner && owner->kind == NODE_IF && owner->children[1]->kind == NODE_EMPTY;
  tracing->condition =
      owner && node_condition(owner) == own && !node_has_effects(step) && !is_idle ? own : NULL;
  return tracing->hashes->len < MOST_HAPPENINGS;
}

static bool note_output(void *context, const Output *output) {
  Tracing *tracing = context;
  uint32_t hash = 0;
  for (size_t at = 0; at < output->bytes.size; at++)
    hash = hash * 33 + (uint8_t)output->bytes.data[at];
  Happening *happening = happen(tracing, PRINTED, output->call, hash);
  if (happening) {
    g_autoptr(GString) text = g_string_new(NULL);
    bytes_append_escaped(text, bytes_slice(output->bytes, 0, MIN(output->bytes.size, 60)), '"');
    happening->value = arena_string(tracing->search->out, text->str);
  }
  return true;
}

static void note_leave(void *context, const Function *function, Value result) {
  Tracing *tracing = context;
  settle_writes(tracing);
  if (!function->type->target->scalar || value_is_uninitialised(result) ||
      g_str_equal(function->name, "main"))
    return;
  const Vm *vm = tracing->search->workers->vm;
  Happening *happening =
      happen(tracing, STORED, vm_frame_step(vm, vm_frame_count(vm) - 1),
             hash_mix(g_str_hash(function->name), essence(function->type->target, result)));
  if (happening) {
    happening->subject = arena_printf(tracing->search->out, "%s()", function->name);
    happening->value = vm_show_value(tracing->search->out, vm, function->type->target, result);
  }
}

static GArray *record(Search *search, uint32_t goal, const Build *build, uint64_t steps,
                      Happening *described, guint wanted) {
  Tracing tracing = {.search = search,
                     .build = build,
                     .hashes = g_array_new(false, false, sizeof(uint32_t)),
                     .described = described,
                     .wanted = wanted};
  Observer observer = {.context = &tracing,
                       .step = note_step,
                       .write = note_write,
                       .output = note_output,
                       .leave = note_leave};
  Outcome outcome =
      run_goal(search->workers, build, goal,
               (Running){.until = MAX(steps, 1), .measures = true, .observer = &observer});
  search->workers->work += 8 * outcome.steps;
  Happening *happening = outcome.faulted ? happen(&tracing, FAULTED, NULL, 0) : NULL;
  if (happening)
    happening->value = diag_kind_name(vm_fault(search->workers->vm)->kind);
  if (!outcome.faulted)
    settle_writes(&tracing);
  return tracing.hashes;
}

// An edit that adds or drops one happening would shift all the rest, so the traces are lined up
// from the start or from the end, whichever agrees better.
uint64_t trace_distance(Search *search, uint32_t goal, const Build *builds[2],
                        const uint64_t steps[2]) {
  g_autoptr(GArray) before = record(search, goal, builds[0], steps[0], NULL, 0);
  g_autoptr(GArray) after = record(search, goal, builds[1], steps[1], NULL, 0);
  const uint32_t *old = (const uint32_t *)before->data;
  const uint32_t *new = (const uint32_t *)after->data;
  guint common = MIN(before->len, after->len);
  uint64_t distance = 0;
  for (guint index = 0; index < common; index++)
    distance += old[index] != new[index] &&
                old[index + before->len - common] != new[index + after->len - common];
  return distance + MAX(before->len, after->len) - common;
}

// ---- In words -----------------------------------------------------------------------------------

static const char *phrase(Arena *out, const Happening *happening) {
  switch (happening->kind) {
  case STORED:
    return arena_printf(out, "`%s` becomes %s", happening->subject, happening->value);
  case DECIDED:
    return arena_printf(out, "the condition on line %u is %s", happening->line, happening->value);
  case PRINTED:
    return arena_printf(out, "it prints \"%s\"", happening->value);
  case FAULTED:
    return arena_printf(out, "it stops with an error (%s)", happening->value);
  default:
    return "it ends";
  }
}

static const char *tell_difference(Arena *out, const Happening *old, const Happening *new) {
  if (old->kind == FAULTED)
    return arena_printf(out, "the run now gets past its error (%s)", old->value);
  if (old->kind == new->kind && old->kind != DECIDED &&g_str_equal(old->subject, new->subject))
    return arena_printf(out, old->kind == PRINTED ? "now %s, not \"%s\"" : "now %s, not %s",
                        phrase(out, new), old->value);
  if (old->kind == new->kind && old->kind == DECIDED)
    return arena_printf(out, "the condition on line %u is now %s where it was %s", old->line,
                        new->value, old->value);
  return arena_printf(out, "now %s, where before %s", phrase(out, new), phrase(out, old));
}

// Whether `longer` has one happening more at `index`, and then goes on as `shorter` does.
static bool has_extra(const GArray *longer, const GArray *shorter, guint index) {
  return index + 1 < longer->len && index < shorter->len &&
         g_array_index(longer, uint32_t, index + 1) == g_array_index(shorter, uint32_t, index);
}

static const char *first_difference(Search *search, uint32_t goal, const Build *old,
                                    const Build *new) {
  const uint64_t steps = BRIEF_STEPS / 20;
  g_autoptr(GArray) before = record(search, goal, old, steps, NULL, 0);
  g_autoptr(GArray) after = record(search, goal, new, steps, NULL, 0);
  guint index = 0;
  while (index < MIN(before->len, after->len) &&
         g_array_index(before, uint32_t, index) == g_array_index(after, uint32_t, index))
    index++;
  if (index == MAX(before->len, after->len))
    return NULL;
  Happening happenings[2] = {{NOTHING, "", "", 0}, {NOTHING, "", "", 0}};
  g_array_unref(record(search, goal, old, steps, &happenings[0], index));
  g_array_unref(record(search, goal, new, steps, &happenings[1], index));
  if (happenings[0].kind == PRINTED && happenings[1].kind != PRINTED &&
      has_extra(before, after, index))
    return arena_printf(search->out, "it no longer prints \"%s\"", happenings[0].value);
  if (happenings[1].kind == STORED && happenings[0].kind != FAULTED &&
      has_extra(after, before, index) && !g_str_equal(happenings[0].subject, happenings[1].subject))
    return arena_printf(search->out, "now %s", phrase(search->out, &happenings[1]));
  return tell_difference(search->out, &happenings[0], &happenings[1]);
}

static const char *explain_edit(Search *search, const Build *old, const Build *new) {
  const uint32_t most_goals = 8;
  for (uint32_t goal = 0, tried = 0; goal < search->goal_count && tried < most_goals; goal++) {
    const Goal *own = &search->goals[goal];
    const char *difference = own->failed_at_first ? first_difference(search, goal, old, new) : NULL;
    tried += own->failed_at_first;
    if (difference && own->test.name[0])
      return arena_printf(search->out, "In test %s, %s.", own->test.name, difference);
    if (difference)
      return arena_printf(search->out, "%c%s.", g_ascii_toupper(difference[0]), difference + 1);
  }
  return NULL;
}

// The patch as it was after its first edits. Text that several edits made goes with the last.
static Patch first_edits(Arena *out, Patch patch, uint32_t count) {
  Replacement *kept = ARENA_ARRAY(out, Replacement, patch.count);
  Patch part = {0, kept};
  for (uint32_t index = 0; index < patch.count; index++)
    if (patch.replacements[index].edits < 1U << count)
      kept[part.count++] = patch.replacements[index];
  return part;
}

// An edit whose text later ones rewrote is, to the reader, part of those.
static void merge_rewritten(Search *search, Fix *fix) {
  for (uint32_t edit = fix->edit_count - 1; edit-- > search->request->start.edit_count;) {
    if (first_edits(search->out, fix->patch, edit + 1).count >
        first_edits(search->out, fix->patch, edit).count)
      continue;
    fix->edits[edit + 1].cost += fix->edits[edit].cost;
    forget_edit(search->out, fix, edit);
  }
}

void explain_fix(Search *search, Fix *fix) {
  merge_rewritten(search, fix);
  Build old = search->root->build;
  for (uint32_t edit = search->request->start.edit_count; edit < fix->edit_count; edit++) {
    Build new;
    if (!build_open(search->workers, &search->original,
                    first_edits(search->out, fix->patch, edit + 1), &new))
      continue;
    fix->edits[edit].why = explain_edit(search, &old, &new);
    build_close(&old);
    old = new;
  }
  build_close(&old);
}
