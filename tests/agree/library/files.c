#include <errno.h>
#include <stdio.h>
#include <string.h>

struct record {
  char name[9];
  double score;
};

static void show(const char *name) {
  FILE *file = fopen(name, "r");
  if (!file) {
    printf("%s: %s\n", name, strerror(errno));
    return;
  }
  for (int byte; (byte = fgetc(file)) != EOF;)
    putchar(byte ? byte : '_');
  printf("|%d %d\n", feof(file), ferror(file));
  fclose(file);
}

int main(void) {
  show("notes.txt");
  FILE *file = fopen("notes.txt", "w");
  fprintf(file, "%d lines\n", 2);
  fputs("second\n", file);
  printf("%d ", fgetc(file));
  printf("%d\n", ferror(file));
  fclose(file);
  file = fopen("./notes.txt", "a");
  printf("%ld\n", ftell(file));
  fputc('!', file);
  fclose(file);
  show("notes.txt");

  file = fopen("notes.txt", "r+");
  fpos_t mark;
  fseek(file, 2, SEEK_SET);
  fgetpos(file, &mark);
  fseek(file, 3, SEEK_END);
  fputs("far", file);
  fsetpos(file, &mark);
  fputs("LI", file);
  printf("%d\n", fseek(file, -100, SEEK_CUR));
  fclose(file);
  printf("%d\n", fopen("notes.txt", "wx") == NULL);
  printf("%d\n", rename("notes.txt", "moved.txt"));
  show("notes.txt");
  show("moved.txt");

  // Padding and the end of each name are never set.
  struct record saved, loaded[3];
  file = tmpfile();
  for (int i = 0; i < 200; i++) {
    sprintf(saved.name, "n%d", i);
    saved.score = i / 4.0;
    fwrite(&saved, sizeof saved, 1, file);
  }
  fseek(file, -2 * (long)sizeof saved, SEEK_END);
  printf("%zu ", fread(loaded, sizeof saved, 3, file));
  printf("%s %g %d\n", loaded[1].name, loaded[1].score, feof(file));
  fclose(file);

  int number;
  freopen("moved.txt", "r", stdin);
  printf("%d ", scanf("%d", &number));
  printf("%d ", number);
  printf("%d ", remove("moved.txt"));
  printf("%d\n", remove("moved.txt"));
  printf("%d ", freopen("moved.txt", "r", stdin) == NULL);
  printf("%d\n", getchar());
}
