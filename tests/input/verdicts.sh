# Answers other than a repair, the JSON, --apply, and bad usage.
# says: The input is not the cause
# says: try `darn input p.c --stdin typed.txt`
export PATH=/usr/bin:$PATH
cat >p.c <<'END'
#include <stdio.h>
int main(void) {
  float price, count;
  scanf("%f%f", &price, &count);
  printf("%g\n", price * count);
}
END
echo '2,5 4' >typed.txt
darn run p.c --stdin typed.txt
darn input p.c --stdin typed.txt --format json --jobs 1
darn input p.c --jobs 1 <typed.txt
darn input p.c --stdin typed.txt --probes 1
cat typed.txt
chmod 640 typed.txt
ln -s typed.txt link.txt
darn input p.c --stdin link.txt --apply --jobs 1
stat -c '%a %F' typed.txt link.txt
darn run p.c --stdin typed.txt
darn input p.c --stdin typed.txt

echo 'int main(void) { int *p = 0; return *p; }' >null.c
darn input null.c --stdin typed.txt
echo 'print(input()' >syntax.py
darn input --stdin typed.txt -- python3 syntax.py
echo 'input(); import no_such_module' >module.py
darn input --stdin typed.txt -- python3 module.py
darn input --stdin typed.txt -- false
darn input --stdin typed.txt --probes 30 --timeout 100 -- sh -c 'read line; exit 3'

darn input --stdin typed.txt
darn input syntax.py --stdin typed.txt
darn input p.c --stdin missing.txt
darn input p.c --apply <typed.txt
darn input --stdin typed.txt -- no-such-command
head -c 1048577 /dev/zero >large.txt
darn input p.c --stdin large.txt
