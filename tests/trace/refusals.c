// $ darn trace {} --at 16
// $ darn trace {} --at 18 --visit 9
// $ darn trace {} --at 2
// $ darn trace {} --at other.c:3
// $ darn trace {} --at 18 --visit 0
// $ darn trace {} --step 99
// $ darn trace {} --from 99
// $ darn trace {} --watch total
// $ darn trace {} --watch 'sum.x'
// $ darn trace {} --function add
// says: the lines that run are 14-15, 17-19
// says: choose a visit from 1 to 3
int main(void) {
  int sum = 0;
  if (sum)
    sum = 1;
  for (int i = 0; i < 3; i++)
    sum += i;
}
