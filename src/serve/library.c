#include "serve/library.h"

#define AS_ROW(name) {"MHD_" #name, offsetof(Http, name)},
static const SharedSymbol symbols[] = {HTTP_FUNCTIONS(AS_ROW)};

bool http_load(Http *http, Diag *diag) {
  SharedLibrary library = {
      "libmicrohttpd", "libmicrohttpd.so.12", symbols, G_N_ELEMENTS(symbols), http, G_ONCE_INIT};
  return shared_library_load(&library, diag);
}
