#include "base/base.h"

#include <dlfcn.h>
#include <string.h>

// Returns what went wrong, or NULL.
static void *load(void *data) {
  const SharedLibrary *library = data;
  void *handle = dlopen(library->path, RTLD_LAZY | RTLD_LOCAL);
  for (size_t index = 0; index < library->count; index++) {
    void *address = handle ? dlsym(handle, library->symbols[index].name) : NULL;
    if (!address)
      return g_strdup(dlerror());
    memcpy((char *)library->functions + library->symbols[index].offset, &address, sizeof address);
  }
  return NULL;
}

bool shared_library_load(SharedLibrary *library, Diag *diag) {
  const char *problem = g_once(&library->once, load, library);
  return !problem ||
         diag_fail(diag, DIAG_FILE, (Span){0}, "cannot load %s: %s", library->name, problem);
}
