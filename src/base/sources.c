#include "base/base.h"

struct Sources {
  Arena *arena;
  GPtrArray *files;
};

Sources *sources_new(void) {
  Sources *sources = g_new0(Sources, 1);
  sources->arena = arena_new();
  sources->files = g_ptr_array_new();
  return sources;
}

void sources_free(Sources *sources) {
  if (!sources)
    return;
  g_ptr_array_unref(sources->files);
  arena_free(sources->arena);
  g_free(sources);
}

// As for compilers, a line ends at LF, CRLF or a lone CR.
static bool ends_line(Bytes text, size_t at) {
  return text.data[at] == '\n' || (text.data[at] == '\r' && text.data[at + 1] != '\n');
}

static void index_lines(Arena *arena, SourceFile *file) {
  uint32_t count = 1;
  for (size_t at = 0; at < file->text.size; at++)
    count += ends_line(file->text, at);
  uint32_t *starts = ARENA_ARRAY(arena, uint32_t, count);
  uint32_t line = 1;
  for (size_t at = 0; at < file->text.size; at++)
    if (ends_line(file->text, at))
      starts[line++] = (uint32_t)at + 1;
  file->line_count = count;
  file->line_starts = starts;
}

uint32_t sources_add(Sources *sources, const char *path, Bytes text, bool is_unit) {
  SourceFile *file = ARENA_NEW(sources->arena, SourceFile);
  file->path = arena_string(sources->arena, path);
  file->text = bytes_copy(sources->arena, text);
  file->is_unit = is_unit;
  index_lines(sources->arena, file);
  g_ptr_array_add(sources->files, file);
  return sources->files->len;
}

uint32_t sources_count(const Sources *sources) {
  return sources->files->len;
}

const SourceFile *sources_file(const Sources *sources, uint32_t file) {
  g_assert(file >= 1 && file <= sources->files->len);
  return sources->files->pdata[file - 1];
}

Bytes sources_text(const Sources *sources, Span span) {
  if (!span.file)
    return bytes_of("");
  return bytes_slice(sources_file(sources, span.file)->text, span.begin, span.end);
}

Position sources_position(const Sources *sources, Span span) {
  if (!span.file)
    return (Position){0};
  const SourceFile *file = sources_file(sources, span.file);
  uint32_t low = 0;
  uint32_t high = file->line_count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    if (file->line_starts[middle] <= span.begin)
      low = middle;
    else
      high = middle;
  }
  return (Position){low + 1, span.begin - file->line_starts[low] + 1};
}

Span sources_line(const Sources *sources, uint32_t file, uint32_t line) {
  const SourceFile *source = sources_file(sources, file);
  g_assert(line >= 1 && line <= source->line_count);
  uint32_t begin = source->line_starts[line - 1];
  uint32_t end = line < source->line_count ? source->line_starts[line] : source->text.size;
  while (end > begin && (source->text.data[end - 1] == '\n' || source->text.data[end - 1] == '\r'))
    end--;
  return (Span){file, begin, end};
}
