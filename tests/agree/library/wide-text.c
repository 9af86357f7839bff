#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <wctype.h>

int main(void) {
  printf("%s %d\n", setlocale(LC_ALL, NULL), printf("%lc", L'é'));
  printf("%s\n", setlocale(LC_ALL, "C.UTF-8"));
  wchar_t text[20], other[20];
  printf("%zu ", mbstowcs(text, "ação €", 20));
  wcsncat(wcscpy(other, text), L"xyz", 2);
  printf("[%ls] [%12ls] [%.2ls] %zu %d\n", other, text, text, wcslen(other), wcscmp(text, other) < 0);
  printf("%ld %ld\n", wcschr(text, L'€') - text, wcsstr(other, L"xy") - other);
  printf("%lc %d %d\n", towupper(L'ç'), !!iswalpha(L'ã'), !!iswdigit(L'€'));
  char bytes[20];
  wchar_t character;
  printf("%zu %zu %d\n", wcstombs(bytes, text, 4), wcstombs(NULL, text, 0), wctomb(bytes, L'€'));
  printf("%d ", mbtowc(&character, bytes, 3));
  printf("%x %d\n", character, mblen(bytes, 2));
  printf("%d ", swprintf(other, 20, L"é%5ls|%d", L"çã", 7));
  printf("%ls %d\n", other, swprintf(text, 3, L"%d", 1234));
  int number;
  printf("%d ", swscanf(L"5 maçã", L"%d %ls", &number, text));
  printf("%d %ls\n", number, text);
}
