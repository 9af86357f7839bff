# Each kind of slip is read back as the numbers that were meant, and nothing is invented.
# says: needs a point, not a comma
cat >whole.c <<'END'
#include <stdio.h>
int main(void) {
  int a, b;
  scanf("%d %d", &a, &b);
  printf("%d\n", a + b);
}
END
sed 's/int a/float a/; s/%d/%f/g' whole.c >real.c
mend() {
  printf '%s\n' "$2" >typed.txt
  "$DARN" input "$1" --stdin typed.txt --jobs 1 | grep -v '^$\|^This input\|^Write'
}
for typed in '3, 4' '3;4' '[3, 4]' '"3" “4”' 'n = 3 m=4' '3 kg 4cm' '$3 4%' '1,200 7' '3,100' \
  '1O l5' '−3 ４' 'twenty-one 4' 'two hundred and five 4' 'minus 3 4' '3.0 4.00' '1e3 4' '3x4' \
  '- 3 4' '[$1,200, 5]' $'\xef\xbb\xbf3 4' $'3\xc2\xa04' $'3\xff 4'; do
  mend whole.c "$typed"
done
for typed in '26,2 1' '1,5 2,25' '1,2' '1.234,5 2' '1/4 2' '36.6°C 2' '1,500 2'; do
  mend real.c "$typed"
done
