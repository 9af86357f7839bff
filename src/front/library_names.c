// Which of darn's headers declares each name.
#include "front/front.h"
#include "front/headers.h"

#include <string.h>

static const char *const everyday_headers[] = {"stdio.h",  "stdlib.h", "string.h",
                                               "math.h",   "ctype.h",  "stdbool.h",
                                               "limits.h", "stdint.h", "time.h"};

// The headers hold only declarations, so a name is new unless it is in brackets or a macro's body.
static void add_names(Arena *out, const char *text, LibraryName model, GArray *names) {
  Lexed lexed = lexer_split(out, bytes_of(text), 0);
  int depth = 0;
  size_t directive_end = 0;
  for (uint32_t index = 0; index < lexed.count; index++) {
    Token token = lexed.tokens[index];
    const char *start = text + token.span.begin;
    if (*start == '#')
      directive_end = token.span.begin + strcspn(start, "\n");
    bool is_in_directive = token.span.begin < directive_end;
    depth += is_in_directive ? 0 : lexed_bracket(&lexed, index);
    bool is_new = is_in_directive ? lexed_is_directive(&lexed, index - 2, "define") : !depth;
    if (is_new && token.kind == TOKEN_IDENTIFIER && *start != '_') {
      model.name = bytes_copy(out, lexed_text(&lexed, index)).data;
      g_array_append_val(names, model);
    }
  }
}

void front_library_names(Arena *out, GArray *names) {
  for (size_t rank = 0; rank <= G_N_ELEMENTS(everyday_headers); rank++) {
    for (const GuestHeader *header = guest_headers; header->path; header++) {
      const char *name = header->path + strlen(GUEST_FOLDER "/");
      if (*name == '_') // what most headers share
        name = everyday_headers[0];
      size_t own = 0;
      while (own < G_N_ELEMENTS(everyday_headers) && !g_str_equal(name, everyday_headers[own]))
        own++;
      if (own == rank)
        add_names(out, header->text,
                  (LibraryName){NULL, name, rank < G_N_ELEMENTS(everyday_headers)}, names);
    }
  }
}
