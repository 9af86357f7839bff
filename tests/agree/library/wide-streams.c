#include <locale.h>
#include <stdio.h>
#include <wchar.h>

int main(void) {
  setlocale(LC_ALL, "C.UTF-8");
  wchar_t word[8], line[8];
  wscanf(L"%ls ", word);
  wprintf(L"«%-6ls» %s %d\n", word, "narrow", 3);
  fputws(fgetws(line, 8, stdin), stdout);
  for (wint_t character; (character = getwchar()) != WEOF;)
    putwchar(character);
}
