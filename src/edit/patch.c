// Patches: making them, joining them, and writing them to disk.
#include "edit/edit.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static GString *patched_text(const Sources *sources, Patch patch, uint32_t file) {
  Bytes old = sources_file(sources, file)->text;
  GString *text = g_string_sized_new(old.size);
  size_t at = 0;
  for (uint32_t index = 0; index < patch.count; index++) {
    const Replacement *replacement = &patch.replacements[index];
    if (replacement->span.file != file)
      continue;
    g_string_append_len(text, old.data + at, (gssize)(replacement->span.begin - at));
    g_string_append_len(text, replacement->text.data, (gssize)replacement->text.size);
    at = replacement->span.end;
  }
  return g_string_append_len(text, old.data + at, (gssize)(old.size - at));
}

Sources *patch_apply(const Sources *sources, Patch patch) {
  Sources *patched = sources_new();
  for (uint32_t file = 1; file <= sources_count(sources); file++) {
    g_autoptr(GString) text = patched_text(sources, patch, file);
    const SourceFile *old = sources_file(sources, file);
    sources_add(patched, old->path, (Bytes){text->str, text->len}, old->is_unit);
  }
  return patched;
}

static int64_t growth(const Replacement *replacement) {
  return (int64_t)replacement->text.size - (replacement->span.end - replacement->span.begin);
}

uint32_t patch_map(Patch patch, uint32_t file, uint32_t offset) {
  int64_t shift = 0;
  for (uint32_t index = 0; index < patch.count; index++) {
    Span span = patch.replacements[index].span;
    if (span.file == file && span.end <= offset)
      shift += growth(&patch.replacements[index]);
    else if (span.file == file && span.begin <= offset)
      return (uint32_t)(span.begin + shift);
  }
  return (uint32_t)(offset + shift);
}

// Adds a replacement of the patched text to `all`, merged with those that it overlaps.
static void add_later(Arena *out, const Sources *sources, GArray *all, Replacement later) {
  Span span = later.span;
  int64_t shift = 0;
  guint first = 0;
  for (; first < all->len; first++) {
    const Replacement *earlier = &g_array_index(all, Replacement, first);
    if (earlier->span.file > span.file ||
        (earlier->span.file == span.file &&
         earlier->span.begin + shift + (int64_t)earlier->text.size > span.begin))
      break;
    shift += earlier->span.file == span.file ? growth(earlier) : 0;
  }
  int64_t begin = span.begin;
  int64_t end = span.end;
  int64_t end_shift = shift;
  guint last = first;
  for (; last < all->len; last++) {
    const Replacement *earlier = &g_array_index(all, Replacement, last);
    int64_t start = earlier->span.begin + end_shift;
    if (earlier->span.file != span.file || start >= span.end)
      break;
    begin = MIN(begin, start);
    end = MAX(end, start + (int64_t)earlier->text.size);
    end_shift += growth(earlier);
    later.edits |= earlier->edits;
  }
  if (last > first) {
    g_autoptr(GString) text =
        patched_text(sources, (Patch){all->len, (Replacement *)all->data}, span.file);
    g_string_erase(text, span.begin, span.end - span.begin);
    g_string_insert_len(text, span.begin, later.text.data, (gssize)later.text.size);
    later.text =
        bytes_copy(out, (Bytes){text->str + begin, (size_t)(end - begin + growth(&later))});
  }
  later.span = (Span){span.file, (uint32_t)(begin - shift), (uint32_t)(end - end_shift)};
  g_array_remove_range(all, first, last - first);
  g_array_insert_val(all, first, later);
}

Patch patch_compose(Arena *out, const Sources *sources, Patch first, Patch second) {
  g_autoptr(GArray) all = g_array_new(false, false, sizeof(Replacement));
  g_array_append_vals(all, first.replacements, first.count);
  uint32_t used = 0;
  for (uint32_t index = 0; index < first.count; index++)
    used |= first.replacements[index].edits;
  for (uint32_t index = second.count; index-- > 0;) { // from the end, so that offsets stay true
    Replacement later = second.replacements[index];
    later.text = bytes_copy(out, later.text);
    later.edits = 1U << MIN(used ? g_bit_storage(used) : 0, 31);
    add_later(out, sources, all, later);
  }
  return (Patch){all->len, arena_copy(out, all->data, all->len * sizeof(Replacement))};
}

// ---- Writing ------------------------------------------------------------------------------------

static bool touches(Patch patch, uint32_t file) {
  for (uint32_t index = 0; index < patch.count; index++)
    if (patch.replacements[index].span.file == file)
      return true;
  return false;
}

static bool can_write(const SourceFile *file, Diag *diag) {
  g_autoptr(Arena) scratch = arena_new();
  Bytes now;
  if (!g_file_test(file->path, G_FILE_TEST_IS_REGULAR))
    return diag_fail(diag, DIAG_FILE, (Span){0}, "%s is not a file that can be written",
                     file->path);
  if (!file_read(scratch, file->path, file->text.size, &now, diag) || !bytes_equal(now, file->text))
    return diag_fail(diag, DIAG_FILE, (Span){0},
                     "%s has changed since it was read, so nothing was written", file->path);
  if (g_access(file->path, W_OK))
    return diag_fail(diag, DIAG_FILE, (Span){0}, "cannot write %s: %s", file->path,
                     g_strerror(errno));
  return true;
}

// Through any link, and with the permissions that the file had.
static bool write_file(const char *path, const GString *text, Diag *diag) {
  g_autofree char *real = realpath(path, NULL);
  g_autoptr(GError) error = NULL;
  GStatBuf status;
  if (!real || g_stat(real, &status))
    return diag_fail(diag, DIAG_FILE, (Span){0}, "cannot write %s: %s", path, g_strerror(errno));
  int mode = (int)(status.st_mode & ALLPERMS);
  if (!g_file_set_contents_full(real, text->str, (gssize)text->len,
                                G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode,
                                &error))
    return diag_fail(diag, DIAG_FILE, (Span){0}, "cannot write %s: %s", path, error->message);
  g_chmod(real, mode); // the new file's was narrowed by the umask
  return true;
}

bool patch_write(const Sources *sources, Patch patch, Diag *diag) {
  for (uint32_t file = 1; file <= sources_count(sources); file++)
    if (touches(patch, file) && !can_write(sources_file(sources, file), diag))
      return false;
  for (uint32_t file = 1; file <= sources_count(sources); file++) {
    g_autoptr(GString) text = touches(patch, file) ? patched_text(sources, patch, file) : NULL;
    if (text && !write_file(sources_file(sources, file)->path, text, diag))
      return false;
  }
  return true;
}
