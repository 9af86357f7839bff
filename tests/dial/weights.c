#include <stdio.h>

int main(void) {
  int count, price, fee;
  scanf("%d %d %d", &count, &price, &fee);
  int cost = count * price;
  int total = cost - fee;
  printf("%d\n", total);
  return 0;
}

// The score is the weighted sum of the two distances, and more weight on either raises it.
// $ score() { "$DARN" fix {} --at 8 --set total=26 --format json "$@" <<< '3 7 5' | grep -m 1 -oP '"score": \K[\d.]+'; }
// $ above() { python3 -c "exit(not $1 > $2)"; }
// $ above "$(score --syntactic-weight 3)" "$(score)" && above "$(score --semantic-weight 3)" "$(score)" && echo both count
// $ darn fix {} --at 8 --set total=26 --semantic-weight -1
// says: both count
