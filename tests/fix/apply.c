#include <stdio.h>

int main(void) {
  int n, sum = 0;
  scanf("%d", &n);
  for (int i = 1; i < n; i++)
    sum += i;
  printf("%d\n", sum);
  return 0;
}

// Only --apply writes. It goes through a link, keeps the mode, leaves nothing beside the file, and
// replaces it whole, so that a reader who has it open never sees half of it.
// $ mkdir real; mv {} real/p.c; ln -s real/p.c link.c; chmod 764 real/p.c; cp real/p.c before
// $ touch -d 2001-01-01 real/p.c; darn fix link.c > /dev/null; date -r real/p.c +'last changed in %Y'
// $ exec 5< real/p.c; umask 077; darn fix link.c --apply | tail -1
// $ stat -c '%F' link.c; stat -c 'mode %a' real/p.c; ls -A real; diff before real/p.c
// $ cmp before - <&5 && echo the open file is whole
// $ darn fix link.c
// test: "3\n" => "6\n"
// test: "10\n" => "55\n"
// test: "0\n" => "0\n"
// says: last changed in 2001
// says: symbolic link
// says: mode 764
// says: the open file is whole
// says: There is nothing to fix.
