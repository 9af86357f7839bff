// Initializers (C17 6.7.9). libclang shows only the written form, so we follow the designators and
// the elided braces ourselves and list each part that is set, with its offset.
#include "front/parse.h"

typedef struct {
  const Type *type;
  uint64_t offset;
  const Field *bits;
} Place;

// One aggregate on the way from a pair of braces down to the next place to be set.
typedef struct {
  Place place;
  uint64_t index;
} Level;

typedef struct {
  Parse *parse;
  GPtrArray *parts;
  uint64_t end;        // of the furthest part so far
  GHashTable *members; // for each union met, the index of its member that is set
} Filling;

static bool is_aggregate(const Type *type) {
  return type->kind == TYPE_ARRAY || type_is_record(type);
}

static Level *innermost(GArray *path) {
  return &g_array_index(path, Level, path->len - 1);
}

static bool is_full(const Level *level) {
  const Type *type = level->place.type;
  if (type->kind != TYPE_ARRAY)
    return level->index >= type->count;
  return type->length && level->index >= type->length; // a flexible member has no end
}

static void advance(Level *level) {
  level->index =
      level->place.type->kind == TYPE_UNION ? level->place.type->count : level->index + 1;
}

// A later initializer for the whole of an object overrides earlier ones for its parts.
static void forget(Filling *filling, Place place) {
  if (place.offset >= filling->end)
    return;
  guint kept = 0;
  for (guint index = 0; index < filling->parts->len; index++) {
    const Node *part = filling->parts->pdata[index];
    if (part->part.offset < place.offset ||
        part->part.offset + part->type->size > place.offset + place.type->size)
      filling->parts->pdata[kept++] = (Node *)part;
  }
  g_ptr_array_set_size(filling->parts, (gint)kept);
}

static void choose_member(Filling *filling, const Level *level) {
  const char *key = arena_printf(filling->parse->scratch, "%p %" G_GUINT64_FORMAT,
                                 (const void *)level->place.type, level->place.offset);
  const Field *member = &level->place.type->fields[level->index];
  const Field *earlier = g_hash_table_lookup(filling->members, key);
  if (earlier && earlier != member)
    forget(filling, level->place);
  g_hash_table_insert(filling->members, (char *)key, (Field *)member);
}

static Place next_place(Filling *filling, const Level *level) {
  const Type *type = level->place.type;
  if (type->kind == TYPE_ARRAY)
    return (Place){type->target, level->place.offset + level->index * type->target->size, NULL};
  if (type->kind == TYPE_UNION)
    choose_member(filling, level);
  const Field *field = &type->fields[level->index];
  return (Place){field->type, level->place.offset + field->offset, field->bit_width ? field : NULL};
}

static void descend(Filling *filling, GArray *path) {
  Level level = {next_place(filling, innermost(path)), 0};
  g_array_append_val(path, level);
}

// Moves on from full aggregates. False if the braces' own is full: gcc ignores what follows.
static bool find_room(GArray *path) {
  while (is_full(innermost(path))) {
    if (path->len == 1)
      return false;
    g_array_set_size(path, path->len - 1);
    advance(innermost(path));
  }
  return true;
}

static bool sets_whole(const Type *type, const Node *value) {
  if (type->kind == TYPE_ARRAY)
    return value->kind == NODE_STRING && scalar_is_integer(type->target->scalar) &&
           type->target->size == value->type->target->size;
  return !type_is_record(type) || type_same(type, value->type);
}

static void add_part(Filling *filling, Place place, Node *value) {
  if (place.type->kind == TYPE_ARRAY) {
    place.type = place.type->length ? place.type : value->type;
    forget(filling, place);
  }
  Node model = {.kind = NODE_PART,
                .type = place.type,
                .span = value->outer,
                .part = {place.offset, place.bits}};
  Node *part = MAKE(filling->parse, model, value);
  if (part)
    g_ptr_array_add(filling->parts, part);
  filling->end = MAX(filling->end, place.offset + place.type->size);
}

// The value within any braces around a scalar's initializer.
static Node *scalar_value(Parse *parse, CXCursor cursor) {
  while (cursor.kind == CXCursor_InitListExpr) {
    Cursors items = cursor_operands(parse->scratch, cursor);
    if (!items.count) {
      Node zero = {.kind = NODE_INTEGER,
                   .spelled = SPELLED_NOWHERE,
                   .type = type_of_scalar(SCALAR_I32),
                   .span = span_of(parse, cursor)};
      return parse_make(parse, zero, NULL, 0);
    }
    cursor = items.items[0];
  }
  return convert_expression(parse, cursor);
}

static void fill_braces(Filling *filling, Place place, CXCursor list);

// Sets the next place on the path, or the first place within it that suits the value.
static void fill_next(Filling *filling, GArray *path, CXCursor cursor) {
  if (!find_room(path))
    return;
  if (cursor.kind == CXCursor_InitListExpr) {
    fill_braces(filling, next_place(filling, innermost(path)), cursor);
    advance(innermost(path));
    return;
  }
  Node *value = convert_expression(filling->parse, cursor);
  const Level *level = innermost(path);
  if (value && path->len == 1 && !level->index && level->place.type->kind == TYPE_ARRAY &&
      sets_whole(level->place.type, value)) { // char text[] = {"..."}
    add_part(filling, level->place, value);
    innermost(path)->index = MAX(level->place.type->length, value->type->length);
    return;
  }
  while (value && find_room(path)) {
    Place place = next_place(filling, innermost(path));
    if (sets_whole(place.type, value)) {
      add_part(filling, place, value);
      advance(innermost(path));
      return;
    }
    descend(filling, path);
  }
}

// ---- Designators --------------------------------------------------------------------------------

static bool is_designated(CXCursor cursor) {
  return cursor.kind == CXCursor_UnexposedExpr && clang->getCursorType(cursor).kind == CXType_Void;
}

// libclang shows `[1 ... 3]` and `[1][3]` alike.
static bool starts_range(Parse *parse, const Type *array, Cursors rest) {
  if (rest.count < 3 || rest.items[1].kind == CXCursor_MemberRef)
    return false;
  if (array->target->kind != TYPE_ARRAY)
    return true;
  Span high = span_of(parse, rest.items[1]);
  const Lexed *lexed = &parse_file(parse, high.file)->lexed;
  return lexed_is(lexed, lexed_at(lexed, high.begin) - 1, "...");
}

static void point_at_field(Filling *filling, GArray *path, const char *name) {
  for (;; descend(filling, path)) {
    Level *level = innermost(path);
    level->index = type_find_field(level->place.type, name);
    if (level->place.type->fields[level->index].name[0])
      return;
  }
}

static bool is_anonymous_step(CXCursor cursor) {
  return cursor.kind == CXCursor_MemberRef &&
         clang->Cursor_isAnonymousRecordDecl(
             clang->getTypeDeclaration(clang->getCursorType(clang->getCursorReferenced(cursor))));
}

static void fill_designated(Filling *filling, GArray *path, Cursors rest);

// Goes on after the first `used` designators of `rest`, whose last item is the value.
static void fill_after(Filling *filling, GArray *path, Cursors rest, uint32_t used) {
  rest = (Cursors){rest.count - used, rest.items + used};
  if (rest.count == 1) {
    fill_next(filling, path, rest.items[0]);
  } else {
    descend(filling, path);
    fill_designated(filling, path, rest);
  }
}

static void fill_range(Filling *filling, GArray *path, Cursors rest, int64_t low) {
  int64_t high = low;
  fold_integer(rest.items[1], &high);
  guint depth = path->len;
  for (int64_t index = low; index <= high && !filling->parse->failed; index++) {
    g_array_set_size(path, depth);
    innermost(path)->index = index;
    guint known = filling->parts->len;
    fill_after(filling, path, rest, 2);
    for (; known < filling->parts->len; known++)
      if (node_has_effects(filling->parts->pdata[known]))
        parse_unsupported(filling->parse, rest.items[0], "side effects in a range's initializer");
    filling->parse->node_count++; // so that a vast range of empty braces ends too
    if (filling->parse->node_count >= TREE_MOST_NODES)
      parse_fail(filling->parse, DIAG_SOURCE_LIMIT, span_of(filling->parse, rest.items[0]),
                 "the range has too many elements");
  }
}

static void fill_designated(Filling *filling, GArray *path, Cursors rest) {
  Parse *parse = filling->parse;
  while (is_anonymous_step(rest.items[0]))
    rest = (Cursors){rest.count - 1, rest.items + 1};
  const Type *type = innermost(path)->place.type;
  const char *name = clang_text(parse->scratch, clang->getCursorSpelling(rest.items[0]));
  int64_t index = 0;
  if (rest.items[0].kind == CXCursor_MemberRef && type_find_field(type, name) >= 0) {
    point_at_field(filling, path, name);
    fill_after(filling, path, rest, 1);
  } else if (type->kind != TYPE_ARRAY || !fold_integer(rest.items[0], &index)) {
    parse_unsupported(parse, rest.items[0], "this designator");
  } else if (starts_range(parse, type, rest)) {
    fill_range(filling, path, rest, index);
  } else {
    innermost(path)->index = index;
    fill_after(filling, path, rest, 1);
  }
}

// ---- Whole initializers -------------------------------------------------------------------------

static void fill_braces(Filling *filling, Place place, CXCursor list) {
  Parse *parse = filling->parse;
  if (!is_aggregate(place.type)) {
    Node *value = scalar_value(parse, list);
    if (value)
      add_part(filling, place, value);
    return;
  }
  forget(filling, place);
  g_autoptr(GArray) path = g_array_new(false, false, sizeof(Level));
  Level whole = {place, 0};
  g_array_append_val(path, whole);
  Cursors items = cursor_operands(parse->scratch, list);
  for (uint32_t index = 0; index < items.count && !parse->failed; index++) {
    if (is_designated(items.items[index])) {
      g_array_set_size(path, 1);
      fill_designated(filling, path, cursor_children(parse->scratch, items.items[index]));
    } else {
      fill_next(filling, path, items.items[index]);
    }
  }
}

// GNU C lets a compound literal stand for its braces, as an array's initializer.
static CXCursor array_initializer(Parse *parse, CXCursor cursor) {
  CXCursor inner = cursor;
  while (inner.kind == CXCursor_ParenExpr || inner.kind == CXCursor_UnexposedExpr ||
         inner.kind == CXCursor_CompoundLiteralExpr) {
    Cursors operands = cursor_operands(parse->scratch, inner);
    if (!operands.count)
      break;
    inner = operands.items[operands.count - 1];
  }
  return inner.kind == CXCursor_InitListExpr ? inner : cursor;
}

Node *convert_initializer(Parse *parse, Variable *variable, CXCursor cursor) {
  const Type *type = variable->type;
  if (type->kind == TYPE_ARRAY)
    cursor = array_initializer(parse, cursor);
  else if (!is_aggregate(type) || cursor.kind != CXCursor_InitListExpr)
    return scalar_value(parse, cursor);
  g_autoptr(GPtrArray) parts = g_ptr_array_new();
  g_autoptr(GHashTable) members = g_hash_table_new(g_str_hash, g_str_equal);
  Filling filling = {.parse = parse, .parts = parts, .members = members};
  if (cursor.kind == CXCursor_InitListExpr) {
    fill_braces(&filling, (Place){.type = type}, cursor);
  } else {
    Node *string = convert_expression(parse, cursor);
    if (string)
      add_part(&filling, (Place){.type = type}, string);
  }
  const Field *last =
      type->kind == TYPE_STRUCT && type->count ? &type->fields[type->count - 1] : NULL;
  if (last && last->type->kind == TYPE_ARRAY && !last->type->length && filling.end > type->size) {
    Type *enlarged = arena_copy(parse->out, type, sizeof *type);
    uint64_t element = MAX(last->type->target->size, 1);
    enlarged->size = last->offset + (filling.end - last->offset + element - 1) / element * element;
    variable->type = enlarged;
  }
  Node model = {.kind = NODE_INITIALIZER, .type = variable->type, .span = span_of(parse, cursor)};
  return parse_make(parse, model, (Node **)parts->pdata, parts->len);
}
