# A run written in Daikon's format reads back, however the file was saved.
# says: windows.dtrace: the same
# says: records.dtrace sum.decls: the same
# says: return - orig(a) - orig(b) == 0
cat >sum.c <<'END'
#include <stdlib.h>
int seen[3];
int add(int a, int b, const char *label) {
  seen[0] = a;
  return a + b;
}
int main(void) {
  for (int i = 0; i < 20; i++)
    add(rand() % 100 - 50, rand() % 100 - 50, "a \"sum\"\n");
}
END
"$DARN" trace sum.c --stdin /dev/null --format dtrace >sum.dtrace
sed -n '1,48p' sum.dtrace
grep -m1 -A22 '^..add():::EXIT' sum.dtrace
darn invariants sum.dtrace | tee clean.txt
gzip -c sum.dtrace >packed.dtrace.gz
(printf '\357\273\277'; sed 's/$/\r/' sum.dtrace) >windows.dtrace
head -c -1 sum.dtrace >open.dtrace
first=$(grep -n -m1 '^\.\.main' sum.dtrace | cut -d: -f1)
head -n "$((first - 1))" sum.dtrace >sum.decls
tail -n "+$first" sum.dtrace >records.dtrace
for files in packed.dtrace.gz windows.dtrace open.dtrace 'records.dtrace sum.decls'; do
  "$DARN" invariants $files | diff - clean.txt && echo "$files: the same"
done
darn invariants sum.dtrace sum.dtrace | head -2
darn trace sum.c --format dtrace --step 3
darn test sum.c --format dtrace
