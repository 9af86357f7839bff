#include "serve/library.h"

#include <dlfcn.h>
#include <string.h>

#define AS_ROW(name) {"MHD_" #name, offsetof(Http, name)},
static const struct {
  const char *name;
  size_t offset;
} symbols[] = {HTTP_FUNCTIONS(AS_ROW)};

bool http_load(Http *http, Diag *diag) {
  void *library = dlopen("libmicrohttpd.so.12", RTLD_LAZY | RTLD_LOCAL);
  for (size_t index = 0; index < G_N_ELEMENTS(symbols); index++) {
    void *address = library ? dlsym(library, symbols[index].name) : NULL;
    if (!address)
      return diag_fail(diag, DIAG_FILE, (Span){0}, "cannot load libmicrohttpd: %s", dlerror());
    memcpy((char *)http + symbols[index].offset, &address, sizeof address);
  }
  return true;
}
