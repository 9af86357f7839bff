# Submissions as students hand them in, in a folder that holds the teacher's files too.
# says: "nested","passed"
# says: both a.c and b.c define `main`
# says: "twice.c","passed"
# says: "self-test","passed"
# says: darn passes over the folder old~
# says: a report: reference.c, tests
good='#include <stdio.h>
int main(void) { int n; scanf("%d", &n); printf("%d\n", 2 * n); }'
mkdir -p all/{tests,nested/lab/{src,include,CMakeFiles},nested/__MACOSX,mains,empty,twice,packed}
mkdir -p all/{includes-c,copy,given,__MACOSX,self-test,backup/old~} headers
cd all || exit
echo 4 >tests/1.in # with no expected output, which the reference then gives
for file in reference.c twice.c twice/main.c copy/main.c UPPER.C mains/{a,b}.c plus.cpp \
  nested/lab/CMakeFiles/id.c nested/__MACOSX/._main.c nested/lab/.main.c prog.c.txt; do
  echo "$good" >"$file"
done
echo "${good/2 \* n/twice(n)}" | sed '1a #include "twice.h"' >nested/lab/src/main.c
echo 'int twice(int n);' >nested/lab/include/twice.h
echo 'int twice(int n) { return 2 * n; }' | tee nested/lab/src/twice.c >includes-c/twice.c
sed 's/twice.h/twice.c/' nested/lab/src/main.c >includes-c/main.c
echo '#define FACTOR 3' >../headers/lab.h
echo "${good/2 \* n/FACTOR * n}" | sed '1a #include "lab.h"' >given/main.c
printf '\xef\xbb\xbf%s' "${good/$'\n'/$'\r\n'}" >'as saved é.c'
echo "$good" | tee self-test/main.c >backup/old~/all.h
printf '#ifdef TEST\nint main(void) { return 0; }\n#endif\nint unused;\n' >self-test/list.c
echo '#include "old~/all.h"' >backup/main.c
touch .DS_Store packed/lab.zip packed/about.txt
set -- . --tests tests --reference reference.c -I ../headers --out report
darn class "$@" | head -n 2
cut -d , -f 1-4,7,9- report/results.csv
echo '#define FACTOR 2' >../headers/lab.h
darn class "$@" | head -n 3
