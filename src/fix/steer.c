// Where the user lets a patch go, and which patches the user has turned down.
#include "fix/search.h"

#include <string.h>

Span original_place(Patch patch, Span place) {
  int64_t shift = 0;
  for (uint32_t index = 0; index < patch.count; index++) {
    const Replacement *replacement = &patch.replacements[index];
    Span span = replacement->span;
    if (span.file != place.file || place.begin < span.begin + shift)
      continue;
    if (place.begin < span.begin + shift + (int64_t)replacement->text.size)
      return span;
    shift += (int64_t)replacement->text.size - (span.end - span.begin);
  }
  return (Span){place.file, (uint32_t)(place.begin - shift), (uint32_t)(place.begin - shift)};
}

static uint32_t line_at(const Search *search, const Version *version, uint32_t file,
                        uint32_t offset) {
  return sources_position(search->original.sources,
                          original_place(version->fix.patch, (Span){file, offset, offset}))
      .line;
}

static bool lines_hold(Lines lines, uint32_t file, uint32_t line) {
  for (uint32_t index = 0; index < lines.count; index++)
    if (lines.ranges[index].file == file && lines.ranges[index].first <= line &&
        line <= lines.ranges[index].last)
      return true;
  return false;
}

// Assertions say what the program should do, so to weaken, move or drop one mends nothing.
static bool touches_assertion(const Program *program, const Change *change) {
  if (change->kind != CHANGE_REPLACE && change->kind != CHANGE_DELETE)
    return false;
  for (const Node *node = change->target; node && node_is_expression(node);
       node = tree_parent(program, node))
    if (node_is_assertion(node))
      return true;
  for (NodeId id = change->target->id; id <= change->target->last; id++)
    if (node_is_assertion(program->nodes[id]))
      return true;
  return false;
}

bool steer_allows(Search *search, const Version *version, const Edit *edit) {
  const FixRequest *request = search->request;
  bool is_confined = request->only_lines.count || request->locked_lines.count;
  for (uint32_t index = 0; index < edit->count; index++) {
    const Change *change = &edit->changes[index];
    Span span = change->kind == CHANGE_TEXT ? change->span : change->target->span;
    if (change->kind == CHANGE_OVERLAY)
      continue;
    if (!span.file || trace_is_generated(search->original.sources, span) ||
        (!request->only_lines.count && touches_assertion(version->build.program, change)))
      return false;
    span.begin = change->kind == CHANGE_INSERT_AFTER ? span.end : span.begin;
    span.end = change->kind == CHANGE_INSERT_BEFORE ? span.begin : span.end;
    for (uint32_t line = is_confined ? line_at(search, version, span.file, span.begin) : 0;
         is_confined && line <= line_at(search, version, span.file, span.end); line++)
      if (lines_hold(request->locked_lines, span.file, line) ||
          (request->only_lines.count && !lines_hold(request->only_lines, span.file, line)))
        return false;
  }
  if (version == search->root)
    g_hash_table_add(search->lines, GSIZE_TO_POINTER((size_t)edit->place.file << 32 |
                                                     line_at(search, version, edit->place.file,
                                                             edit->place.begin)));
  return true;
}

bool steer_rejects(const Search *search, Fix *fix) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GArray) hunks = g_array_new(false, false, sizeof(Hunk));
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
  patch_hunks(scratch, search->original.sources, fix->patch, hunks);
  for (guint index = 0; index < hunks->len; index++) {
    const Hunk *hunk = &g_array_index(hunks, Hunk, index);
    const char *place =
        arena_printf(scratch, "%u:%u:%zu:", hunk->file, hunk->old_line, hunk->removed.size);
    g_checksum_update(checksum, (const guchar *)place, -1);
    g_checksum_update(checksum, (const guchar *)hunk->added.data, (gssize)hunk->added.size);
  }
  g_strlcpy(fix->id, g_checksum_get_string(checksum), sizeof fix->id);
  return search->request->rejected && g_strv_contains(search->request->rejected, fix->id);
}
