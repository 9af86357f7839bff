// C values as bytes: making them up, reading them from the machine, and spelling them.
#include "laws/caller.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static bool add_leaves(Arena *out, const Type *type, uint64_t offset, const char *path,
                       GArray *leaves) {
  bool is_good = type->size > 0;
  if (type->kind == TYPE_ARRAY) {
    for (uint64_t i = 0; is_good && i < type->length; i++)
      is_good = add_leaves(out, type->target, offset + i * type->target->size,
                           arena_printf(out, "%s[%" PRIu64 "]", path, i), leaves);
  } else if (type->kind == TYPE_STRUCT) {
    for (const Field *field = type->fields; is_good && field < type->fields + type->count; field++)
      is_good =
          !field->bit_width &&
          add_leaves(out, field->type, offset + field->offset,
                     *field->name ? arena_printf(out, "%s.%s", path, field->name) : path, leaves);
  } else {
    g_array_append_vals(leaves, &(Leaf){type, offset, path}, 1);
    is_good = type->kind == TYPE_ARITHMETIC && type->scalar != SCALAR_F80;
  }
  return is_good && leaves->len <= MOST_LEAVES;
}

bool form_make(Arena *out, FormKind kind, const Type *type, Form *form) {
  g_autoptr(GArray) leaves = g_array_new(false, false, sizeof(Leaf));
  if (!add_leaves(out, type, 0, "", leaves))
    return false;
  const char *name = type->scalar == SCALAR_BOOL ? "bool" : type_spelling(out, type);
  *form = (Form){.kind = kind,
                 .type = type,
                 .name = kind == FORM_STRING  ? "string"
                         : kind == FORM_ARRAY ? arena_printf(out, "%s[]", name)
                                              : name,
                 .leaf_count = leaves->len,
                 .leaves = arena_copy(out, leaves->data, leaves->len * sizeof(Leaf))};
  return true;
}

double form_tolerance(const Form *form) {
  return form->type->scalar == SCALAR_F64 ? 1e-9 : form->type->scalar == SCALAR_F32 ? 1e-5 : 0;
}

Value datum_scalar(const char *bytes, Scalar scalar) {
  Value value = {0};
  memcpy(&value.bits, bytes, scalar_size(scalar));
  return scalar_is_integer(scalar) ? value_convert(value, SCALAR_U64, scalar) : value;
}

void datum_append_scalar(GString *out, Value value, Scalar scalar) {
  g_string_append_len(out, (const char *)&value.bits, scalar_size(scalar));
}

static char *append_zeros(GString *out, size_t size) {
  g_string_set_size(out, out->len + size);
  return memset(out->str + out->len - size, 0, size);
}

// ---- Making up ----------------------------------------------------------------------------------

static int32_t between(const Chance *chance, int32_t least, int32_t most) {
  return g_rand_int_range(chance->random, least, most + 1);
}

static double make_integer(uint32_t ordinal, const Chance *chance) {
  static const int first[] = {0, 1, 2, 3, -1, 4, 5, -2, 7, -3, 6, -5};
  if (ordinal < G_N_ELEMENTS(first))
    return first[ordinal];
  uint32_t literal_count = chance->literals->len;
  if (literal_count && !between(chance, 0, 2))
    return (double)g_array_index(chance->literals, int64_t,
                                 between(chance, 0, (int32_t)literal_count - 1));
  return chance->is_wide && !between(chance, 0, 2) ? between(chance, -300, 1000)
                                                   : between(chance, -12, 24);
}

// Quarters add and multiply exactly, and multiples of pi/4 show the periods of angles.
static double make_real(uint32_t ordinal, const Chance *chance) {
  static const double first[] = {0, 1, -1, 2, 0.5, -0.5, 3, -2};
  if (ordinal < G_N_ELEMENTS(first))
    return first[ordinal];
  if (ordinal % 2)
    return between(chance, -12, 16) * G_PI_4;
  return between(chance, -40, 40) / (chance->is_wide ? 7.0 : 4.0);
}

static double make_number(const Type *type, uint32_t ordinal, const Chance *chance) {
  static const char letters[] = "ab A1Bz,0\tZ";
  uint32_t any = ordinal < 16 ? ordinal : g_rand_int(chance->random);
  if (type->count)
    return (double)type->enumerators[any % type->count].value;
  if (type->scalar == SCALAR_BOOL)
    return any % 2;
  if (type->scalar == SCALAR_I8)
    return chance->is_wide && !between(chance, 0, 3)
               ? between(chance, ' ', '~')
               : letters[any % (chance->is_wide ? strlen(letters) : 5)];
  if (scalar_is_floating(type->scalar))
    return make_real(ordinal, chance);
  double number = make_integer(ordinal, chance);
  return scalar_is_signed(type->scalar) ? number : fabs(number);
}

static void put_number(char *bytes, Scalar scalar, double number) {
  Value value = value_convert(value_floating(SCALAR_F64, number), SCALAR_F64, scalar);
  memcpy(bytes, &value.bits, scalar_size(scalar));
}

void datum_of_number(GString *out, const Form *form, double number) {
  put_number(append_zeros(out, form->type->size), form->type->scalar, number);
}

void datum_generate(GString *out, const Form *form, uint32_t ordinal, const Chance *chance) {
  bool is_compound = form->kind != FORM_PLAIN || form->leaf_count > 1;
  uint32_t count = form->kind == FORM_PLAIN ? 1
                   : ordinal < 7            ? (ordinal + 1) / 2
                                            : (uint32_t)between(chance, 1, chance->is_wide ? 7 : 4);
  for (uint32_t i = 0; i < count; i++) {
    char *bytes = append_zeros(out, form->type->size);
    for (const Leaf *leaf = form->leaves; leaf < form->leaves + form->leaf_count; leaf++) {
      uint32_t own = !is_compound || !ordinal
                         ? ordinal
                         : (uint32_t)between(chance, 0, chance->is_wide ? 20 : 4);
      put_number(bytes + leaf->offset, leaf->type->scalar, make_number(leaf->type, own, chance));
    }
  }
}

// ---- Reading and spelling -----------------------------------------------------------------------

// The unused part of an array in a struct is often never set, and reads as zero.
static bool read_element(GString *out, const Vm *vm, const Form *form, uint64_t address) {
  char *bytes = append_zeros(out, form->type->size);
  for (const Leaf *leaf = form->leaves; leaf < form->leaves + form->leaf_count; leaf++) {
    Value value;
    if (!vm_peek(vm, &(Place){.type = leaf->type, .location.address = address + leaf->offset},
                 &value))
      return false;
    if (!value_is_uninitialised(value))
      memcpy(bytes + leaf->offset, &value.bits, leaf->type->size);
    else if (!strchr(leaf->path, '['))
      return false;
  }
  return true;
}

bool datum_read(GString *out, const Vm *vm, const Form *form, uint64_t address, uint64_t count) {
  bool is_string = form->kind == FORM_STRING;
  for (uint64_t i = 0; is_string || i < count; i++) {
    if (i > MOST_ELEMENTS || !read_element(out, vm, form, address + i * form->type->size))
      return false;
    if (is_string && !out->str[out->len - 1])
      return g_string_truncate(out, out->len - 1);
  }
  return true;
}

// With the fewest digits that read back as the same number.
static void spell_real(GString *out, double number, Scalar scalar) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  for (int digits = scalar == SCALAR_F32 ? 6 : 15; digits <= 17; digits++) {
    g_snprintf(text, sizeof text, "%.*g", digits, number + 0.0);
    double read = g_ascii_strtod(text, NULL);
    if ((scalar == SCALAR_F32 ? (float)read : read) == number)
      break;
  }
  g_string_append(out, isnan(number) ? "nan" : text);
}

static void spell_scalar(GString *out, const Type *type, const char *bytes) {
  Value value = datum_scalar(bytes, type->scalar);
  for (uint32_t i = 0; i < type->count; i++) {
    if (type->enumerators[i].value == value.integer) {
      g_string_append(out, type->enumerators[i].name);
      return;
    }
  }
  if (type->scalar == SCALAR_BOOL) {
    g_string_append(out, value.integer ? "true" : "false");
  } else if (type->scalar == SCALAR_I8) {
    bytes_append_escaped(g_string_append_c(out, '\''), (Bytes){bytes, 1}, '\'');
    g_string_append_c(out, '\'');
  } else if (scalar_is_floating(type->scalar)) {
    spell_real(out, (double)value_number(value, type->scalar), type->scalar);
  } else if (scalar_is_signed(type->scalar)) {
    g_string_append_printf(out, "%" PRId64, value.integer);
  } else {
    g_string_append_printf(out, "%" PRIu64, value.bits);
  }
}

static void spell_part(GString *out, const Type *type, const char *bytes) {
  if (type->kind == TYPE_ARITHMETIC) {
    spell_scalar(out, type, bytes);
    return;
  }
  bool is_array = type->kind == TYPE_ARRAY;
  for (uint64_t i = 0; i < (is_array ? type->length : type->count); i++)
    spell_part(g_string_append(out, i ? ", " : "{"), is_array ? type->target : type->fields[i].type,
               bytes + (is_array ? i * type->target->size : type->fields[i].offset));
  g_string_append_c(out, '}');
}

void datum_spell(GString *out, const Form *form, Bytes datum) {
  if (form->kind == FORM_STRING) {
    bytes_append_escaped(g_string_append_c(out, '"'), datum, '"');
    g_string_append_c(out, '"');
    return;
  }
  g_string_append(out, form->kind == FORM_ARRAY ? "[" : "");
  for (size_t at = 0; at < datum.size; at += form->type->size)
    spell_part(g_string_append(out, at ? ", " : ""), form->type, datum.data + at);
  g_string_append(out, form->kind == FORM_ARRAY ? "]" : "");
}
