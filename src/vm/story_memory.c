// Faults told in the program's own names and values: pointers, arrays and the heap.
#include "vm/machine.h"

#include <inttypes.h>

typedef struct {
  Vm *vm;
  Access access;
  const Object *object;
  const Node *pointer; // its expression, or NULL
  const char *subject; // "`a[i]` writes"
} Story;

const Node *story_argument(const LibraryCall *call, Value pointer) {
  for (uint32_t index = 0; index < call->count; index++)
    if (call->scalars[index] == SCALAR_POINTER &&
        pointer_id(call->arguments[index]) == pointer_id(pointer))
      return guest_argument(call, index);
  return NULL;
}

// The pointer that an lvalue goes through, or NULL.
static const Node *pointer_of(const Node *node) {
  while (node->kind == NODE_INDEX || node->kind == NODE_MEMBER || node->kind == NODE_DEREFERENCE) {
    node = node->children[0];
    if (node->type->kind == TYPE_POINTER)
      return node;
  }
  return NULL;
}

static const char *name_object(Vm *vm, const Object *object) {
  const Variable *variable = object_variable(vm, object);
  if (variable)
    return variable->name[0] ? arena_printf(vm->scratch, "`%s`", variable->name) : "a temporary";
  if (object->kind == OBJECT_STRING)
    return "a string literal";
  if (object->kind == OBJECT_ARGUMENT)
    return "the program's arguments";
  return object->kind == OBJECT_HIDDEN ? "memory of the C library" : "a block";
}

static Span span_of(const Vm *vm, NodeId id) {
  return id ? vm->code->program->nodes[id]->span : (Span){0};
}

static void note_birth(Vm *vm, const Object *object) {
  const Variable *variable = object_variable(vm, object);
  if (variable && variable->name[0])
    diag_note(&vm->fault, variable->span, "`%s` was declared here", variable->name);
  else if (object->kind == OBJECT_STRING)
    diag_note(&vm->fault, span_of(vm, object->birth), "the literal is here");
  else if (object->kind == OBJECT_BLOCK)
    diag_note(&vm->fault, span_of(vm, object->birth), "the block, of %u byte%s, was allocated here",
              object->size, object->size == 1 ? "" : "s");
}

static void note_freed(Vm *vm, const Object *object) {
  Position birth = sources_position(vm->code->program->sources, span_of(vm, object->birth));
  diag_note(&vm->fault, span_of(vm, object->death), "the %s on line %u, was %s here",
            object->kind == OBJECT_HIDDEN ? "stream, opened" : "block, allocated", birth.line,
            object->kind == OBJECT_HIDDEN ? "closed" : "freed");
}

static void tell_no_object(const Story *story) {
  Vm *vm = story->vm;
  Value pointer = story->access.pointer;
  uint32_t slot = pointer_id(pointer) & SLOT_MASK;
  const char *through =
      story->pointer ? arena_printf(vm->scratch, "`%s`, which is ", story_quote(vm, story->pointer))
                     : "";
  Value held = pointer;
  if (story->pointer && !story->access.call)
    vm_evaluate(vm, machine_depth(vm) - 1, story->pointer, &held);
  if (!held.bits || (!story->access.call && pointer.bits < PAGE_BYTES))
    story_fault(vm, DIAG_NULL_POINTER, "%s through %sa null pointer", story->subject, through);
  else if (vm->objects[slot].kind && object_id(vm, &vm->objects[slot]) > pointer_id(pointer))
    story_fault(vm, DIAG_USE_AFTER_FREE, "%s memory whose life ended long ago", story->subject);
  else
    story_fault(vm, DIAG_BAD_POINTER,
                "%s through %sthe number %" PRId64 ", not an object's address", story->subject,
                through, held.integer);
}

static void tell_dead(const Story *story) {
  Vm *vm = story->vm;
  const Object *object = story->object;
  if (object->kind == OBJECT_BLOCK || object->kind == OBJECT_HIDDEN) {
    story_fault(vm, DIAG_USE_AFTER_FREE, "%s memory that was already freed", story->subject);
    note_freed(vm, object);
    return;
  }
  const Function *function = tree_function_of(vm->code->program, object->death);
  const Node *death = vm->code->program->nodes[object->death];
  if (death->kind == NODE_RETURN || death == function->body) {
    Diag *fault = story_fault(vm, DIAG_USE_AFTER_RETURN, "%s %s, which ended when `%s` returned",
                              story->subject, name_object(vm, object), function->name);
    diag_help(fault, "memory that must outlive a call comes from `malloc`, or from the caller");
  } else {
    story_fault(vm, DIAG_USE_AFTER_SCOPE, "%s %s after the end of its block", story->subject,
                name_object(vm, object));
  }
  note_birth(vm, object);
}

static const char *counted(Vm *vm, uint64_t count, const char *noun) {
  return arena_printf(vm->scratch, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

static void tell_out_of_bounds(const Story *story) {
  Vm *vm = story->vm;
  Access access = story->access;
  const Object *object = story->object;
  const Variable *variable = object_variable(vm, object);
  uint64_t tag = access.pointer.tag;
  int64_t low = (int64_t)(tag >> 32);
  int64_t room = MAX((int64_t)MIN(object->size, tag ? (uint32_t)tag : UINT32_MAX) - low, 0);
  int64_t offset = pointer_offset(access.pointer) - low;
  const char *name = name_object(vm, object);
  if (tag && variable && room)
    name = arena_printf(vm->scratch, "`%s`",
                        show_path(vm->scratch, variable->name, variable->type, low, room));
  else if (tag && room)
    name = arena_printf(vm->scratch, "an array inside %s", name);
  const char *side = offset < 0 ? "before the start" : "past the end";
  const Node *node = machine_node(vm);
  const Node *element = node;
  while (element->kind == NODE_MEMBER && type_is_record(element->children[0]->type))
    element = element->children[0];
  int64_t size = node_is_lvalue(element) ? (int64_t)element->type->size : 0;
  if (size && room % size == 0 && element->kind != NODE_MEMBER) {
    int64_t index = offset / size - (offset % size < 0);
    const Node *shown = element->kind == NODE_INDEX ? element->children[1] : NULL;
    story_fault(vm, DIAG_OUT_OF_BOUNDS,
                "%s %s of %s: it reaches element %" PRId64 " of %" PRId64 "%s", story->subject,
                side, name, index, room / size,
                shown ? story_values(vm, machine_depth(vm) - 1, shown) : "");
  } else {
    story_fault(vm, DIAG_OUT_OF_BOUNDS, "%s %s of %s: %s at offset %" PRId64 ", where it has %s",
                story->subject, side, name, counted(vm, access.size, "byte"), offset,
                counted(vm, room, "byte"));
  }
  note_birth(vm, object);
  if (access.call && offset + (int64_t)access.size == room + 1)
    diag_help(&vm->fault, "a string ends with a '\\0', which needs a byte of its own");
}

static DiagKind brief_kind(const Vm *vm, const Object *object) {
  if (!object)
    return DIAG_BAD_POINTER;
  return object_is_live(vm, object) ? DIAG_OUT_OF_BOUNDS : DIAG_USE_AFTER_FREE;
}

bool story_access(Vm *vm, Access access) {
  const Node *node = machine_node(vm);
  if (value_is_uninitialised(access.pointer))
    return story_unset(vm, node, access.pointer.tag, "as an address");
  Story story = {vm, access, object_of(vm, access.pointer), NULL, NULL};
  if (story_is_skipped(vm, brief_kind(vm, story.object)))
    return false;
  story.pointer = access.call ? story_argument(access.call, access.pointer) : pointer_of(node);
  bool is_public = access.call && !g_str_has_prefix(access.call->function->name, "__");
  story.subject = arena_printf(vm->scratch, "`%s` %s",
                               is_public ? access.call->function->name : story_quote(vm, node),
                               access.is_write ? "writes" : "reads");
  if (!story.object) {
    tell_no_object(&story);
  } else if (!object_is_live(vm, story.object)) {
    tell_dead(&story);
  } else if (access.is_write && story.object->kind == OBJECT_STRING) {
    Diag *fault = story_fault(vm, DIAG_WRITE_TO_LITERAL, "%s to a string literal", story.subject);
    note_birth(vm, story.object);
    diag_help(fault, "text that changes belongs in an array: `char text[] = \"...\"`");
  } else {
    tell_out_of_bounds(&story);
  }
  return false;
}

bool story_index(Vm *vm, const Node *indexing, int64_t index, uint64_t length) {
  if (story_is_skipped(vm, DIAG_OUT_OF_BOUNDS)) {
    vm->fault.span = indexing->span;
    return false;
  }
  const Node *array = indexing->children[0];
  const Node *position = indexing->children[1];
  const char *name = story_quote(vm, array);
  length = array->type->length ? array->type->length : length;
  Diag *fault = story_fault(
      vm, DIAG_OUT_OF_BOUNDS, "`%s` is out of bounds: the index is %" PRId64 "%s, and `%s` has %s",
      story_quote(vm, indexing), index,
      position->kind == NODE_VARIABLE ? "" : story_values(vm, machine_depth(vm) - 1, position),
      name, counted(vm, length, "element"));
  fault->span = indexing->span;
  while (array->kind == NODE_INDEX)
    array = array->children[0];
  if (array->kind == NODE_VARIABLE)
    diag_note(fault, array->variable->span, "`%s` was declared here", array->variable->name);
  diag_help(fault, "the indices of `%s` run from 0 to %" PRIu64, name, length - 1);
  return false;
}

bool story_bad_free(Vm *vm, const LibraryCall *call, Value pointer) {
  if (story_is_skipped(vm, DIAG_BAD_FREE))
    return false;
  const Object *object = object_of(vm, pointer);
  const char *quote = story_quote(vm, call->node);
  bool is_block = object && (object->kind == OBJECT_BLOCK || object->kind == OBJECT_HIDDEN);
  if (is_block && object->is_gone) {
    story_fault(vm, DIAG_BAD_FREE, "`%s` frees memory that was already freed", quote);
    note_freed(vm, object);
    return false;
  }
  if (object && object->kind == OBJECT_BLOCK && pointer_offset(pointer))
    story_fault(vm, DIAG_BAD_FREE, "`%s` frees a pointer %" PRId64 " bytes from its block's start",
                quote, pointer_offset(pointer));
  else
    story_fault(vm, DIAG_BAD_FREE, "`%s` frees %s, which did not come from `malloc`", quote,
                object ? name_object(vm, object) : "an address");
  if (object)
    note_birth(vm, object);
  return false;
}
