// The page's document. Served or shared, it is one file with its script and its style inside.
#include "report/html.h"

#include <zlib.h>

enum { MOST_SHARED_SIZE = 64 << 20 }; // of the distinct cells, before they are compressed

// cmake/web.cmake embeds them.
extern const char page_script[];
extern const char page_style[];

static const char *append_page(Arena *out, GString *page, const char *connects, const char *data) {
  g_autofree char *nonce = g_uuid_string_random();
  const char *policy = arena_printf(
      out,
      "default-src 'none'; script-src 'nonce-%s'; style-src 'nonce-%s'; img-src data:; "
      "connect-src '%s'; base-uri 'none'; form-action 'none'; "
      "require-trusted-types-for 'script'",
      nonce, nonce, connects);
  g_string_append_printf(
      page,
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"%s\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>darn</title>\n<link rel=\"icon\" href=\"data:,\">\n<style nonce=\"%s\">%s</style>\n"
      "<body>\n<noscript>This page needs JavaScript.</noscript>\n"
      "<div id=\"page\" data-recording=\"%s\"></div>\n<script nonce=\"%s\">%s</script>\n</html>\n",
      policy, nonce, page_style, data, nonce, page_script);
  return policy;
}

const char *html_served_page(Arena *out, GString *page) {
  return append_page(out, page, "self", "");
}

// ---- A shared page ------------------------------------------------------------------------------

// Most cells are the same from one step to the next, so each is stored once and then numbered.
typedef struct {
  json_t *cells;
  GHashTable *numbers; // a cell's JSON to 1 + its index
  size_t size;
} Pool;

static void pool_cells(Pool *pool, json_t *cells) {
  for (size_t index = 0; index < json_array_size(cells); index++) {
    json_t *cell = json_array_get(cells, index);
    pool_cells(pool, json_object_get(cell, "parts"));
    char *text = json_dumps(cell, JSON_COMPACT);
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(pool->numbers, text));
    if (!number) {
      json_array_append(pool->cells, cell);
      number = json_array_size(pool->cells);
      pool->size += strlen(text);
    }
    g_hash_table_insert(pool->numbers, text, GSIZE_TO_POINTER(number));
    json_array_set_new(cells, index, json_integer((json_int_t)number - 1));
    pool->size += sizeof(json_int_t);
  }
}

static void pool_view(Pool *pool, json_t *view) {
  const json_t *stack = json_object_get(view, "stack");
  for (size_t index = 0; index < json_array_size(stack); index++)
    pool_cells(pool, json_object_get(json_array_get(stack, index), "variables"));
  pool_cells(pool, json_object_get(view, "globals"));
  pool_cells(pool, json_object_get(view, "heap"));
}

static char *pack(Arena *arena, json_t *data) {
  g_autoptr(GString) text = g_string_new(NULL);
  report_json_dump(text, data);
  uLongf size = compressBound(text->len);
  Bytef *packed = arena_allocate(arena, size);
  if (compress(packed, &size, (const Bytef *)text->str, text->len) != Z_OK)
    g_error("out of memory");
  return g_base64_encode(packed, size);
}

uint64_t html_shared_page(GString *page, const Program *program, Recording *recording,
                          const Narrowing *narrowing) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
  Pool pool = {.cells = json_array(), .numbers = numbers};
  const Ending *ending = trace_ending(recording);
  Extent extent = {.most = HTML_DEFAULT_PARTS, .most_elements = HTML_ELEMENTS};
  Stops every = {.depth = UINT32_MAX};
  json_t *views = json_array();
  uint64_t steps = trace_next_stop(recording, narrowing->from - 1, &every);
  for (uint64_t since = steps;; steps = trace_next_stop(recording, steps + 1, &every)) {
    json_t *view = html_json_view(program, recording, steps, since, &extent);
    pool_view(&pool, view);
    json_array_append_new(views, view);
    since = steps;
    if (steps >= MIN(ending->steps, narrowing->to) || pool.size > MOST_SHARED_SIZE ||
        json_array_size(views) > narrowing->most_steps || deadline_passed(narrowing->deadline))
      break;
  }
  g_autofree char *data = pack(
      arena, json_pack("{so so so so so}", "files", html_json_files(program->sources), "input",
                       report_json_bytes(ending->input), "run", html_json_run(program, recording),
                       "cells", pool.cells, "views", views));
  append_page(arena, page, "none", data);
  return steps;
}
