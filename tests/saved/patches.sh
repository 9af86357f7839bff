# However a source is saved, and whatever it is called, its patch is the clean one's, saved alike.
# The patch inserts a line, so that must take the file's line ending.
# says: as_windows: the same patch
# says: as_latin1: the same patch
as_clean() { cat; }
as_windows() { printf '\xef\xbb\xbf'; sed 's/$/\r/' | head -c -2; }
as_latin1() { iconv -f UTF-8 -t LATIN1; }
cat >clean.c <<'END'
#include <stdio.h>
int main(void) { // café
  int n;
  scanf("%d", &n);
  if (n > 1) {
    printf("many\n");
  }
  return 0;
}
END
export LC_ALL=C
folder='Mes devoirs/été 1'
mkdir -p "$folder/tests"
echo 1 >"$folder/tests/à 1.in"; printf 'end\n' >"$folder/tests/à 1.out"
echo 2 >"$folder/tests/à 2.in"; printf 'many\nend\n' >"$folder/tests/à 2.out"
for saved in as_clean as_windows as_latin1; do
  file="$folder/première $saved.c"
  $saved <clean.c >"$file"
  mkdir -p "copy/$folder"; cp "$file" "copy/$file"
  "$DARN" fix "$file" --patches 1 --apply --format json | python3 -c 'import json, sys
diff = json.load(sys.stdin)["patches"][0]["diff"]
sys.stdout.buffer.write(diff.encode(errors="surrogateescape"))' | patch -s --binary -p1 -d copy
  $saved <"$folder/première as_clean.c" | cmp - "$file" && cmp "$file" "copy/$file" &&
    echo "$saved: the same patch"
done
diff clean.c "$folder/première as_clean.c" | grep -c '^>'
darn test "$folder/première as_windows.c" --test 'à 2'
