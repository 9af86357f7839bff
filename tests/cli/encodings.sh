# Input and expected output may be any bytes, so their encoding is named only once it does harm.
# says: a read failed on line 2, and the input is saved as UTF-16
# says: wide.txt is saved as UTF-16
# says: wide.txt is unchanged
# says: The program prints Latin-1, but the test expects UTF-8
# says: The test expects Latin-1, but the program prints UTF-8
# says: try `darn input 'my prog.c' -DN=1 --stdin 'my input'`
cat >'my prog.c' <<'END'
#include <stdio.h>
int main(void) { int n; scanf("%d", &n); printf("caf%s\n", n ? "\xe9" : "é"); }
END
echo 14 | iconv -t UTF-16 | tee copy.txt >wide.txt
darn run 'my prog.c' <wide.txt
darn input 'my prog.c' --stdin wide.txt --apply --probes 5
cmp wide.txt copy.txt && echo 'wide.txt is unchanged'
mkdir tests
echo 1 >tests/1.in; printf 'café\n' >tests/1.out
echo 0 >tests/2.in; printf 'caf\xe9\n' >tests/2.out
darn test 'my prog.c'
echo one >'my input'
darn run 'my prog.c' -DN=1 --stdin 'my input'
