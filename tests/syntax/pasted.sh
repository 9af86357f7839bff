# Curly quotes and dashes are mended outside strings only, and a new line ends as the others do.
# says: C needs plain characters
# says: 1 – 2
printf '%s\r\n' '#include <stdio.h>' 'int main(void) {' '  printf(“%d ”, 3 – 2);' '  puts("– 2");' >pasted.c
darn fix pasted.c --apply
darn run pasted.c
echo "lines without CR: $(grep -cv $'\r$' pasted.c)"
