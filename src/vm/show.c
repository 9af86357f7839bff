// Values and addresses as a person would write them.
#include "vm/machine.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ELEMENTS = 16, MOST_CHARACTERS = 60, MOST_TEXT = 200 };

static const Field *field_holding(const Type *record, uint64_t offset, uint64_t size) {
  for (uint32_t index = 0; index < record->count; index++) {
    const Field *field = &record->fields[index];
    uint64_t extent = field->bit_width ? bits_size(field) : field->type->size;
    if (field->offset <= offset && offset + size <= field->offset + extent)
      return field;
  }
  return NULL;
}

const char *show_path(Arena *out, const char *name, const Type *type, uint64_t offset,
                      uint64_t size) {
  while (offset || type->size != size) {
    const Field *field = type_is_record(type) ? field_holding(type, offset, size) : NULL;
    uint64_t element = type->kind == TYPE_ARRAY ? type->target->size : 0;
    if (field) {
      name = field->name[0] ? arena_printf(out, "%s.%s", name, field->name) : name;
      offset -= field->offset;
      type = field->type;
    } else if (element && offset % element + size <= element) {
      name = arena_printf(out, "%s[%" PRIu64 "]", name, offset / element);
      offset %= element;
      type = type->target;
    } else {
      break;
    }
  }
  return name;
}

// The rows of a variable-length array have a size only in the call that owns it.
const Type *vm_sized_type(Arena *out, const Vm *vm, const Type *type) {
  if (!type_is_variably_sized(type))
    return type;
  Value length = value_integer((int64_t)type->length);
  Place place;
  for (uint32_t frame = machine_depth(vm); type->length_variable && frame-- > 0;)
    if (vm_variable_place(vm, frame, type->length_variable, &place) && vm_peek(vm, &place, &length))
      break;
  return type_array(out, vm_sized_type(out, vm, type->target), length.bits, NULL);
}

const char *vm_name_address(Arena *out, const Vm *vm, uint64_t address, uint64_t size) {
  Value pointer = {.bits = address};
  const Object *object = object_of(vm, pointer);
  int64_t offset = pointer_offset(pointer);
  if (!object)
    return arena_printf(out, "*0x%" PRIx64, address);
  const Variable *variable = object_variable(vm, object);
  if (variable && variable->name[0] && offset >= 0)
    return show_path(out, variable->name, vm_sized_type(out, vm, variable->type), offset, size);
  uint32_t number = object_slot(vm, object) - slot_of_string(vm->code->program, 0) -
                    vm->code->program->string_count - SPARE_STRINGS;
  const char *name = variable && variable->name[0]     ? variable->name
                     : object->kind == OBJECT_STRING   ? "literal"
                     : object->kind == OBJECT_ARGUMENT ? "argv"
                                                       : arena_printf(out, "block%u", number);
  if (!offset && size >= object->size)
    return name;
  if (size && offset % (int64_t)size == 0)
    return arena_printf(out, "%s[%" PRId64 "]", name, offset / (int64_t)size);
  return arena_printf(out, "%s+%" PRId64, name, offset);
}

static bool is_character(const Type *type) {
  return type->scalar == SCALAR_I8;
}

// Appends the string at `address`, if there is one with an end within `room` bytes.
static bool append_string(GString *text, const Vm *vm, uint64_t address, uint64_t room) {
  char bytes[MOST_CHARACTERS];
  size_t size = 0;
  Value value = value_integer(1);
  for (; size < MIN(room, sizeof bytes); bytes[size++] = (char)value.integer) {
    Place place = {.type = type_of_scalar(SCALAR_I8), .location.address = address + size};
    if (!vm_peek(vm, &place, &value) || value_is_uninitialised(value))
      return false;
    if (!value.integer)
      break;
  }
  if (value.integer && size == room)
    return false;
  g_string_append_c(text, '"');
  bytes_append_escaped(text, (Bytes){bytes, size}, '"');
  g_string_append(text, value.integer ? "\"..." : "\"");
  return true;
}

static void append_pointer(GString *text, Arena *out, const Vm *vm, const Type *type, Value value) {
  const Program *program = vm->code->program;
  const Object *object = object_of(vm, value);
  uint32_t function = pointer_id(value) - slot_of_function(0);
  if (!value.bits)
    g_string_append(text, "NULL");
  else if (function < program->function_count && !pointer_offset(value))
    g_string_append(text, program->functions[function]->name);
  else if (!object)
    g_string_append_printf(text, "0x%" PRIx64, value.bits);
  else if (!is_character(type->target) || !append_string(text, vm, value.bits, UINT64_MAX))
    g_string_append_printf(text, "&%s%s", vm_name_address(out, vm, value.bits, type->target->size),
                           object_is_live(vm, object) ? "" : " (gone)");
}

// The fewest digits that read back as the same number.
static void append_floating(GString *text, Scalar scalar, Value value) {
  char digits[48];
  long double number = value_number(value, scalar);
  for (int precision = 6; precision <= 21; precision++) {
    g_snprintf(digits, sizeof digits, "%.*Lg", precision, number);
    if (value_number(value_floating(scalar, strtold(digits, NULL)), scalar) == number)
      break;
  }
  g_string_append(text, digits);
  if (!digits[strspn(digits, "-0123456789")])
    g_string_append(text, ".0");
}

static void append_integer(GString *text, const Type *type, Value value) {
  for (uint32_t index = 0; index < type->count; index++) {
    if (type->enumerators[index].value == value.integer) {
      g_string_append(text, type->enumerators[index].name);
      return;
    }
  }
  char character = (char)value.integer;
  if (is_character(type) && (g_ascii_isprint(character) || g_ascii_isspace(character))) {
    g_string_append_c(text, '\'');
    bytes_append_escaped(text, (Bytes){&character, 1}, '\'');
    g_string_append_c(text, '\'');
  } else if (type->scalar == SCALAR_U64) {
    g_string_append_printf(text, "%" PRIu64, value.bits);
  } else {
    g_string_append_printf(text, "%" PRId64, value.integer);
  }
}

static void append_value(GString *text, Arena *out, const Vm *vm, const Type *type, Value value) {
  if (value_is_uninitialised(value))
    g_string_append_c(text, '?');
  else if (type->kind == TYPE_POINTER)
    append_pointer(text, out, vm, type, value);
  else if (scalar_is_floating(type->scalar))
    append_floating(text, type->scalar, value);
  else
    append_integer(text, type, value);
}

static void append_place(GString *text, Arena *out, const Vm *vm, const Place *place) {
  const Type *type = vm_sized_type(out, vm, place->type);
  uint64_t address = place->location.address;
  bool is_array = type->kind == TYPE_ARRAY;
  Value value;
  if (type->scalar) {
    if (vm_peek(vm, place, &value))
      append_value(text, out, vm, type, value);
    else
      g_string_append(text, "<unreadable>");
    return;
  }
  if (is_array && is_character(type->target) && append_string(text, vm, address, type->length))
    return;
  g_string_append_c(text, '{');
  for (uint64_t index = 0; index < (is_array ? type->length : type->count); index++) {
    g_string_append(text, index ? ", " : "");
    if (index == MOST_ELEMENTS || text->len > MOST_TEXT) {
      g_string_append(text, "...");
      break;
    }
    const Field *field = is_array ? NULL : &type->fields[index];
    Place part = {.type = field ? field->type : type->target,
                  .bits = field && field->bit_width ? field : NULL};
    part.location.address = address + (field ? field->offset : index * part.type->size);
    if (field && field->name[0])
      g_string_append_printf(text, ".%s = ", field->name);
    append_place(text, out, vm, &part);
  }
  g_string_append_c(text, '}');
}

const char *vm_show_place(Arena *out, const Vm *vm, const Place *place) {
  g_autoptr(GString) text = g_string_new(NULL);
  append_place(text, out, vm, place);
  return arena_string(out, text->str);
}

const char *vm_show_value(Arena *out, const Vm *vm, const Type *type, Value value) {
  if (type_is_record(type))
    return vm_show_place(out, vm, &(Place){.type = type, .location.address = value.bits});
  g_autoptr(GString) text = g_string_new(NULL);
  append_value(text, out, vm, type->decayed ? type->decayed : type, value);
  return arena_string(out, text->str);
}
