// A confined parse must give the same answer whether or not the files outside exist.
#include "front/front.h"

#include <glib/gstdio.h>
#include <setjmp.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

// Bytes that YAML treats specially, and one that is not UTF-8.
#define SUBMISSION "s01 \"\\: #\xE9"
#define MAIN SUBMISSION "/main.c"

static const FrontOptions in_folder = {.include_folders = (const char *[]){"given", NULL},
                                       .is_confined = true,
                                       .confined_to = SUBMISSION};

static void write_file(const char *path, const char *text) {
  assert_true(g_file_set_contents(path, text, -1, NULL));
}

static int make_files(void **state) {
  *state = g_dir_make_tmp("darn-XXXXXX", NULL);
  assert_int_equal(chdir(*state), 0);
  assert_int_equal(g_mkdir_with_parents(SUBMISSION "/inner", 0700) | mkdir("given", 0700), 0);
  assert_int_equal(mkdir(SUBMISSION "/.git", 0700), 0);
  write_file(SUBMISSION "/.git/hidden.h", "int hidden;\n");
  write_file("secret.h", "int secret;\n");
  write_file("given/course.h", "int course;\n");
  write_file(SUBMISSION "/own.h", "int own;\n");
  write_file(SUBMISSION "/inner/deep.h", "#include \"../own.h\"\n");
  assert_int_equal(symlink("own.h", SUBMISSION "/alias.h") |
                       symlink("../secret.h", SUBMISSION "/link.h") |
                       symlink("..", SUBMISSION "/up") | symlink("secret.h", "linked.c") |
                       mkfifo(SUBMISSION "/pipe.h", 0600),
                   0);
  return 0;
}

static int remove_files(void **state) {
  char *command[] = {"rm", "-r", *state, NULL};
  bool is_removed =
      g_spawn_sync("/", command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
  g_free(*state);
  return !is_removed;
}

// The first error's message, or "" if it compiles.
static char *complaint(const FrontOptions *options, const char *text) {
  write_file(MAIN, text);
  Diag diag;
  g_autoptr(Sources) sources = front_read(options, (const char *[]){MAIN, NULL}, &diag);
  assert_non_null(sources);
  g_autoptr(Front) front = front_new(options);
  g_autoptr(GArray) errors = g_array_new(false, false, sizeof(Diag));
  g_autoptr(Program) program = front_parse(front, sources, errors);
  return g_strdup(program ? "" : g_array_index(errors, Diag, 0).message);
}

static void check(const FrontOptions *options, const char *text, const char *ending) {
  g_autofree char *message = complaint(options, text);
  if (*ending ? !g_str_has_suffix(message, ending) : *message)
    fail_msg("%s gave `%s`", text, message);
}

static void sees_what_is_inside(void **state G_GNUC_UNUSED) {
  check(&in_folder,
        "#include <stdio.h>\n#include <course.h>\n#include \"inner/deep.h\"\n"
        "#define NAME(name) #name\n#include NAME(alias.h)\n"
        "int main(void) { return own + course + EOF; }\n",
        "");
}

static void sees_nothing_outside(void **state) {
  g_autofree char *absolute = g_strdup_printf("#include \"%s/secret.h\"\n", (char *)*state);
  g_autofree char *embedded =
      g_strdup_printf("char text[] = {\n#embed \"%s/secret.h\"\n};\n", (char *)*state);
  const char *const texts[] = {
      absolute,
      "#include \"../secret.h\"\n",
      "#include \"link.h\"\n",
      "#include \".git/hidden.h\"\n",
      "#include \"up/secret.h\"\n",
      "#define NAME(name) #name\n#include NAME(../secret.h)\n",
      "#include_next \"../secret.h\"\n",
      ("#if __has_embed(\"" DARN_ROOT "/LICENSE\")\n#else\n#include \"absent.h\"\n#endif\n"),
      "#import \"../secret.h\"\n",
      embedded,
      "#pragma GCC dependency \"../secret.h\"\n",
      "#line 1 \"../other.c\"\n#include \"../secret.h\"\n",
  };
  for (size_t index = 0; index < G_N_ELEMENTS(texts); index++) {
    check(NULL, texts[index], "");
    check(&in_folder, texts[index], "' file not found");
  }
  const char *probe = "#if __has_include(\"../secret.h\")\n"
                      "#error it exists\n#endif\n";
  check(NULL, probe, "it exists");
  check(&in_folder, probe, "");
}

static void opens_no_pipe_or_device(void **state G_GNUC_UNUSED) {
  check(&in_folder, "#define NAME(name) #name\n#include NAME(pipe.h)\n", "' file not found");
  check(&in_folder, "char text[] = {\n#embed \"/dev/zero\"\n};\n", "' file not found");
}

static void one_file_has_no_neighbours(void **state G_GNUC_UNUSED) {
  FrontOptions alone = in_folder;
  alone.confined_to = MAIN;
  check(&alone, "#include \"course.h\"\n", "");
  check(&alone, "#include \"own.h\"\n", "' file not found");
}

static void a_unit_may_not_lead_outside(void **state G_GNUC_UNUSED) {
  Diag diag;
  assert_null(front_read(&in_folder, (const char *[]){SUBMISSION "/link.h", NULL}, &diag));
  assert_non_null(strstr(diag.message, "leads outside"));
  FrontOptions linked = {.is_confined = true, .confined_to = "linked.c"};
  assert_null(front_read(&linked, (const char *[]){"linked.c", NULL}, &diag));
}

static void a_vast_folder_is_refused(void **state G_GNUC_UNUSED) {
  assert_int_equal(mkdir("vast", 0700), 0);
  for (int number = 0; number < 10000; number++) {
    g_autofree char *name = g_strdup_printf("vast/%d.h", number);
    assert_int_equal(link("secret.h", name), 0);
  }
  Diag diag;
  FrontOptions vast = {.is_confined = true, .confined_to = "vast"};
  assert_null(front_read(&vast, (const char *[]){"vast/1.h", NULL}, &diag));
  assert_int_equal(diag.kind, DIAG_SOURCE_LIMIT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(sees_what_is_inside),         cmocka_unit_test(sees_nothing_outside),
      cmocka_unit_test(opens_no_pipe_or_device),     cmocka_unit_test(one_file_has_no_neighbours),
      cmocka_unit_test(a_unit_may_not_lead_outside), cmocka_unit_test(a_vast_folder_is_refused)};
  return cmocka_run_group_tests(tests, make_files, remove_files);
}
