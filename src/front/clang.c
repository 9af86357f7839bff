#include "front/clang.h"

#include <string.h>

static Clang functions;
const Clang *const clang = &functions;

#define AS_ROW(name) {"clang_" #name, offsetof(Clang, name)},
static const SharedSymbol symbols[] = {CLANG_FUNCTIONS(AS_ROW)};

// The only way to make it parse on our thread, whose stack is sized for the nesting limit. The
// environment cannot safely change once there are threads.
__attribute__((constructor)) static void keep_to_our_thread(void) {
  g_setenv("LIBCLANG_NOTHREADS", "1", true);
}

bool clang_load(Diag *diag) {
  static SharedLibrary library = {"libclang 19",         LIBCLANG_PATH, symbols,
                                  G_N_ELEMENTS(symbols), &functions,    G_ONCE_INIT};
  return shared_library_load(&library, diag);
}

typedef struct {
  Arena *out;
  bool only_expressions;
  uint32_t count;
  uint32_t capacity;
  CXCursor *items;
} Gathering;

static enum CXVisitorResult gather(CXCursor cursor, CXClientData data) {
  Gathering *gathering = data;
  if (gathering->only_expressions && !clang->isExpression(cursor.kind))
    return CXVisit_Continue;
  if (gathering->count == gathering->capacity) {
    gathering->capacity = MAX(2, 2 * gathering->capacity);
    CXCursor *items = ARENA_ARRAY(gathering->out, CXCursor, gathering->capacity);
    if (gathering->count)
      memcpy(items, gathering->items, gathering->count * sizeof(CXCursor));
    gathering->items = items;
  }
  gathering->items[gathering->count++] = cursor;
  return CXVisit_Continue;
}

static enum CXChildVisitResult gather_child(CXCursor cursor, CXCursor parent, CXClientData data) {
  (void)parent;
  gather(cursor, data);
  return CXChildVisit_Continue;
}

Cursors cursor_children(Arena *out, CXCursor cursor) {
  Gathering gathering = {.out = out};
  clang->visitChildren(cursor, gather_child, &gathering);
  return (Cursors){gathering.count, gathering.items};
}

Cursors cursor_operands(Arena *out, CXCursor cursor) {
  Gathering gathering = {.out = out, .only_expressions = true};
  clang->visitChildren(cursor, gather_child, &gathering);
  return (Cursors){gathering.count, gathering.items};
}

Cursors cursor_fields(Arena *out, CXType record) {
  Gathering gathering = {.out = out};
  clang->Type_visitFields(record, gather, &gathering);
  return (Cursors){gathering.count, gathering.items};
}

const char *clang_text(Arena *out, CXString string) {
  const char *text = clang->getCString(string);
  const char *copy = arena_string(out, text ? text : "");
  clang->disposeString(string);
  return copy;
}

static guint hash_cursor(const void *cursor) {
  return clang->hashCursor(*(const CXCursor *)cursor);
}

static gboolean same_cursor(const void *left, const void *right) {
  return clang->equalCursors(*(const CXCursor *)left, *(const CXCursor *)right) != 0;
}

GHashTable *cursor_table_new(void) {
  return g_hash_table_new(hash_cursor, same_cursor);
}

void *cursor_place(CXCursor cursor) {
  return GUINT_TO_POINTER(clang->getCursorLocation(cursor).int_data);
}

CXType clang_bare_type(CXType type) {
  type = clang->getCanonicalType(type);
  return type.kind == CXType_Invalid ? type : clang->getUnqualifiedType(type);
}
