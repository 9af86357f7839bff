// The parser hides other files from an edit. This is a second fence, should a fork itself go wrong.
#include "serve/serve.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

// Z3 is loaded on first use.
static const char *const libraries[] = {"/lib", "/lib64", "/usr/lib", "/usr/local/lib",
                                        "/etc/ld.so.cache"};

static void allow(int rules, const char *path) {
  struct landlock_path_beneath_attr rule = {.allowed_access = LANDLOCK_ACCESS_FS_READ_FILE,
                                            .parent_fd = open(path, O_PATH | O_CLOEXEC)};
  if (rule.parent_fd < 0)
    return;
  syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  close(rule.parent_fd);
}

void serve_confine(const GPtrArray *readable) {
  // Every right of Landlock's first version, but that to list a folder.
  struct landlock_ruleset_attr denied = {
      .handled_access_fs = (2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1) & ~LANDLOCK_ACCESS_FS_READ_DIR};
  int rules = (int)syscall(SYS_landlock_create_ruleset, &denied, sizeof denied, 0);
  if (rules < 0)
    return;
  for (size_t index = 0; index < G_N_ELEMENTS(libraries); index++)
    allow(rules, libraries[index]);
  for (guint index = 0; index < readable->len; index++)
    allow(rules, readable->pdata[index]);
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  syscall(SYS_landlock_restrict_self, rules, 0);
  close(rules);
}
