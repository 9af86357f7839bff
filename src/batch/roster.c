// The class: its submissions in order, and the names that they have in the report.
#include "batch/submission.h"

#include <errno.h>
#include <string.h>

enum { MOST_MEMBERS = 1000000, MOST_STEM_SIZE = 100 };

// A link stays a member wherever it leads, so that its row can say what is wrong.
static bool is_teachers(const Assignment *assignment, const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  return !g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
         (path_find_inside(path, assignment->secrets) || batch_is_report(path));
}

static bool check_places(const Assignment *assignment, const BatchRequest *request, Diag *diag) {
  const char *const folder[] = {request->submissions, NULL};
  if (path_find_inside(request->report, folder) &&
      path_find_inside(request->submissions, (const char *[]){request->report, NULL}))
    return diag_fail(diag, DIAG_USAGE, (Span){0},
                     "--out names the folder of submissions; give the report one of its own");
  for (const char *const *headers = assignment->front.include_folders; *headers; headers++)
    if (path_find_inside(*headers, folder))
      return diag_fail(diag, DIAG_USAGE, (Span){0},
                       "-I %s would let every submission include the others", *headers);
  return true;
}

bool roster_list(Arena *out, const Assignment *assignment, const BatchRequest *request,
                 Roster *roster, Diag *diag) {
  if (!check_places(assignment, request, diag))
    return false;
  const char *folder = request->submissions;
  g_autoptr(GPtrArray) names = path_list(folder, MOST_MEMBERS);
  if (!names) {
    bool is_file = errno == ENOTDIR;
    diag_fail(diag, DIAG_FILE, (Span){0}, "cannot read the folder %s: %s", folder,
              g_strerror(errno));
    if (is_file)
      diag_help(diag, "name the folder that holds the submissions; for one, use `darn grade`");
    return false;
  }
  if (names->len > MOST_MEMBERS)
    return diag_fail(diag, DIAG_FILE, (Span){0}, "%s holds more than %d submissions", folder,
                     MOST_MEMBERS);
  const char **passed_over = ARENA_ARRAY(out, const char *, names->len + 1);
  *roster = (Roster){.members = ARENA_ARRAY(out, Member, names->len), .passed_over = passed_over};
  for (guint index = 0; index < names->len; index++) {
    const char *name = names->pdata[index];
    if (submission_is_litter(name))
      continue;
    if (is_teachers(assignment, folder, name))
      *passed_over++ = arena_string(out, name);
    else
      roster->members[roster->count++].entry = arena_string(out, name);
  }
  roster_name(out, roster);
  return roster->count ||
         diag_fail(diag, DIAG_FILE, (Span){0},
                   "%s holds no submissions: a C file or a folder for each student", folder);
}

// Letters, digits and a few marks, so that it can be mailed, linked to and typed on any system.
static char *plain_stem(const char *name) {
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  GString *stem = g_string_new(NULL);
  for (const char *at = valid; *at && stem->len < MOST_STEM_SIZE; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    bool is_plain = g_unichar_isalnum(character) || g_unichar_ismark(character) ||
                    (stem->len && character < 128 && strchr(" .,_-@()", (int)character));
    g_string_append_unichar(stem, is_plain ? character : '_');
  }
  return g_string_free(stem, false);
}

// Some file systems do not tell cases or Unicode's forms apart.
static const char *choose_stem(Arena *out, const char *name, GHashTable *taken) {
  g_autofree char *stem = plain_stem(name);
  g_autofree char *folded = g_utf8_casefold(stem, -1);
  if (g_str_equal(stem, name) &&
      g_hash_table_add(taken, g_utf8_normalize(folded, -1, G_NORMALIZE_NFC)))
    return name;
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
  return arena_printf(out, "%s~%.12s", stem, digest);
}

void roster_name(Arena *out, Roster *roster) {
  g_autoptr(GHashTable) entries = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GChecksum *sum = key_start();
  Member *end = roster->members + roster->count;
  for (Member *member = roster->members; member < end; member++) {
    g_hash_table_add(entries, (char *)member->entry);
    key_add(sum, bytes_of(member->entry));
  }
  roster->key = key_finish(sum);
  for (Member *member = roster->members; member < end; member++) {
    char *bare = arena_string(out, member->entry);
    if (g_str_has_suffix(bare, ".c"))
      bare[strlen(bare) - 2] = '\0';
    member->name = g_hash_table_contains(entries, bare) ? member->entry : bare;
    member->stem = choose_stem(out, member->name, stems);
  }
}
