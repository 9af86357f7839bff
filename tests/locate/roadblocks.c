// Three lines can mend the failure, but the later ones break the reason why test 1 passes.
// $ darn locate {} --method maxsat --top 4
// $ darn locate {} --method regression --top 4 --explain
// test: "300 700 0\n" => "climb\n"
// test: "900 700 0\n" => "descend\n"
// test: "600 700 2\n" => "descend\n"
// says: test 1 needs own_alt < other_alt
// twin: own_alt -= 100 => own_alt += 100
#include <stdio.h>

int main(void) {
  int own_alt, other_alt, rising;
  scanf("%d %d %d", &own_alt, &other_alt, &rising);
  for (int i = 0; i < rising; i++)
    own_alt -= 100;
  own_alt = own_alt + 10;
  if (own_alt < other_alt)
    puts("climb");
  else
    puts("descend");
  return 0;
}
