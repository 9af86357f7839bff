// Random patches of random texts: joining them, and writing them as diffs that `patch` reads.
#include "edit/edit.h"

#include <glib/gstdio.h>
#include <setjmp.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

enum { FILE_COUNT = 2, MOST_REPLACEMENTS = 4 };

static const char *const paths[FILE_COUNT] = {"main.c", "odd \"name\" é.h"};

// Few pieces, so that lines repeat; some are what a diff's own lines begin with.
static Bytes random_text(Arena *out, GRand *random, int most_pieces) {
  static const char *const pieces[] = {"a",    "b;",   " ", "\n", "\n",
                                       "\r\n", "--- ", "+", "\\", "\xFF"};
  g_autoptr(GString) text = g_string_new(NULL);
  for (int count = g_rand_int_range(random, 0, most_pieces + 1); count > 0; count--)
    g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
  return bytes_copy(out, (Bytes){text->str, text->len});
}

// No file is empty or becomes so: a program's never is, and `patch` would take that for a deletion.
static Sources *random_sources(Arena *out, GRand *random) {
  Sources *sources = sources_new();
  for (int file = 0; file < FILE_COUNT; file++)
    sources_add(sources, paths[file],
                bytes_of(arena_printf(out, "i%s", random_text(out, random, 90).data)), true);
  return sources;
}

static Patch random_patch(Arena *out, GRand *random, const Sources *sources) {
  Replacement *replacements = ARENA_ARRAY(out, Replacement, (size_t)FILE_COUNT * MOST_REPLACEMENTS);
  uint32_t count = 0;
  for (uint32_t file = 1; file <= FILE_COUNT; file++) {
    int size = (int)sources_file(sources, file)->text.size;
    int at = 1;
    for (int left = g_rand_int_range(random, 0, MOST_REPLACEMENTS + 1); left > 0; left--) {
      int begin = at + g_rand_int_range(random, 0, g_rand_boolean(random) ? 4 : 60);
      int end = begin + g_rand_int_range(random, 0, 6);
      at = MIN(end, size);
      replacements[count++] = (Replacement){
          {file, (uint32_t)MIN(begin, size), (uint32_t)at}, random_text(out, random, 3), 1};
    }
  }
  return (Patch){count, replacements};
}

static void assert_in_order(Patch patch) {
  for (uint32_t index = 1; index < patch.count; index++) {
    Span before = patch.replacements[index - 1].span;
    Span after = patch.replacements[index].span;
    assert_true(before.file < after.file ||
                (before.file == after.file && before.end <= after.begin));
  }
}

static void test_composing_equals_applying_in_turn(void **state) {
  (void)state;
  for (guint32 seed = 0; seed < 2000; seed++) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Sources) original = random_sources(arena, random);
    Patch whole = {0};
    g_autoptr(Sources) in_turn = patch_apply(original, whole);
    for (int turn = 0; turn < 4; turn++) {
      Patch next = random_patch(arena, random, in_turn);
      g_autoptr(Sources) earlier = in_turn;
      in_turn = patch_apply(earlier, next);
      whole = patch_compose(arena, original, whole, next);
      assert_in_order(whole);
      g_autoptr(Sources) at_once = patch_apply(original, whole);
      for (uint32_t file = 1; file <= FILE_COUNT; file++)
        assert_string_equal(sources_file(at_once, file)->text.data,
                            sources_file(in_turn, file)->text.data);
    }
  }
}

static bool is_replaced(Patch patch, uint32_t file, uint32_t offset) {
  for (uint32_t index = 0; index < patch.count; index++)
    if (span_contains(patch.replacements[index].span, (Span){file, offset, offset + 1}))
      return true;
  return false;
}

static void test_kept_bytes_are_mapped_to_themselves(void **state) {
  (void)state;
  for (guint32 seed = 0; seed < 500; seed++) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Sources) original = random_sources(arena, random);
    Patch patch = random_patch(arena, random, original);
    g_autoptr(Sources) patched = patch_apply(original, patch);
    for (uint32_t file = 1; file <= FILE_COUNT; file++)
      for (uint32_t offset = 0; offset < sources_file(original, file)->text.size; offset++)
        if (!is_replaced(patch, file, offset))
          assert_int_equal(sources_file(patched, file)->text.data[patch_map(patch, file, offset)],
                           sources_file(original, file)->text.data[offset]);
  }
}

// ---- On disk ------------------------------------------------------------------------------------

static int enter_scratch_folder(void **state) {
  *state = g_dir_make_tmp("darn-test-XXXXXX", NULL);
  return !*state || g_chdir(*state);
}

// This fails if a test leaves any other file there.
static int leave_scratch_folder(void **state) {
  g_autofree char *folder = *state;
  for (int file = 0; file < FILE_COUNT; file++)
    g_remove(paths[file]);
  g_remove("diff");
  return g_chdir("/") || g_rmdir(folder);
}

static void save(const char *path, Bytes text) {
  assert_true(g_file_set_contents_full(path, text.data, (gssize)text.size,
                                       G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
}

static void save_all(const Sources *sources) {
  for (uint32_t file = 1; file <= FILE_COUNT; file++)
    save(paths[file - 1], sources_file(sources, file)->text);
}

static bool is_on_disk(const Sources *sources, uint32_t file) {
  g_autofree char *text = NULL;
  return g_file_get_contents(paths[file - 1], &text, NULL, NULL) &&
         bytes_is(sources_file(sources, file)->text, text);
}

static void test_the_patch_program_agrees(void **state) {
  (void)state;
  for (guint32 seed = 0; seed < 300; seed++) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Sources) original = random_sources(arena, random);
    Patch patch = random_patch(arena, random, original);
    g_autoptr(Sources) patched = patch_apply(original, patch);
    Bytes diff = patch_diff(arena, original, patch);
    save_all(original);
    save("diff", diff);
    g_autofree char *said = NULL;
    int status = 0;
    assert_true(g_spawn_command_line_sync("patch --binary --force --fuzz=0 -p1 --input=diff", &said,
                                          NULL, &status, NULL));
    // It names a hunk only if that failed or had wrong line numbers.
    if (status || strstr(said, "Hunk") || !is_on_disk(patched, 1) || !is_on_disk(patched, 2))
      fail_msg("with seed %u: %s\n%s", seed, said, diff.data);
  }
}

static void test_no_file_is_written_if_one_has_changed(void **state) {
  (void)state;
  g_autoptr(Sources) original = sources_new();
  for (int file = 0; file < FILE_COUNT; file++)
    sources_add(original, paths[file], bytes_of("old\n"), true);
  Replacement replacements[] = {{{1, 0, 3}, bytes_of("new"), 1}, {{2, 0, 3}, bytes_of("new"), 1}};
  Patch patch = {FILE_COUNT, replacements};
  const char *const changes[] = {"odd\n", "old\nand more\n", ""};
  Diag diag;
  for (size_t index = 0; index < G_N_ELEMENTS(changes); index++) {
    save_all(original);
    save(paths[1], bytes_of(changes[index]));
    assert_false(patch_write(original, patch, &diag));
    assert_non_null(strstr(diag.message, "has changed"));
    assert_true(is_on_disk(original, 1));
  }
  save_all(original);
  g_autoptr(Sources) patched = patch_apply(original, patch);
  assert_true(patch_write(original, patch, &diag));
  assert_true(is_on_disk(patched, 1) && is_on_disk(patched, 2));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_composing_equals_applying_in_turn),
      cmocka_unit_test(test_kept_bytes_are_mapped_to_themselves),
      cmocka_unit_test_setup_teardown(test_the_patch_program_agrees, enter_scratch_folder,
                                      leave_scratch_folder),
      cmocka_unit_test_setup_teardown(test_no_file_is_written_if_one_has_changed,
                                      enter_scratch_folder, leave_scratch_folder),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
