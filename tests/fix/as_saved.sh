# A file from Windows, with a byte order mark and no final newline, keeps all three, whether darn
# writes the patch or `patch` does.
# says: the two agree
# says: ^Isum += n;^M$
# says: ^Ireturn 0; }<end>
mkdir tests
printf '3 4\r\n' > tests/1.in; printf '7\r\n' > tests/1.out
printf '10 20 5' > tests/2.in; printf '\xef\xbb\xbf35\r\n' > tests/2.out
printf '%s\r\n' $'\xef\xbb\xbf#include <stdio.h>' 'int main(void) {' $'\tint n, sum = 0; // caf\xc3\xa9' \
  $'\twhile (scanf("%d", &n) == 1) {' $'\t\tsum += n;' $'\t}' $'\tprintf("%d", sum);' > p.c
printf '\treturn 1; }' >> p.c
echo 0 > tests/1.status
cp p.c saved.c
"$DARN" fix p.c --format json --apply > answer.json
python3 -c 'import json, sys; sys.stdout.buffer.write(json.load(sys.stdin)["patches"][0]["diff"].encode())' \
  < answer.json | patch --binary saved.c
cmp p.c saved.c && echo the two agree
cat -A p.c; echo '<end>'
