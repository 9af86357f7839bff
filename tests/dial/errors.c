struct point { int x; unsigned flag : 1; };

void ignore(void) {}

int main(void) {
  int count = 0, unset, row[3] = {1, 2, 3};
  char word[4] = "ab";
  struct point corner = {1, 0};
  for (int i = 0; i < 3; i++)
    count += row[i];
  if (count < 0)
    count = 0;
  ignore();
  return 0;
}

// Each mistake in a manipulation is named, with what there is to choose from.
// $ darn fix {} --at 11 --set cuont=1
// $ darn fix {} --at 11 --set i=1
// $ darn fix {} --at 11 --set corner.y=1
// $ darn fix {} --at 11 --set count=1 --keep nothing
// $ darn fix {} --at 12 --set count=1
// $ darn fix {} --at 4 --set count=1
// $ darn fix {} --at 99 --set count=1
// $ darn fix {} --at other.c:3 --set count=1
// $ darn fix {} --at 10 --visit 4 --set count=1
// $ darn fix {} --at 10 --visit 0 --set count=1
// $ darn fix {} --at 11 --set count=3000000000
// $ darn fix {} --at 11 --set count=1.5
// $ darn fix {} --at 11 --set 'count="six"'
// $ darn fix {} --at 11 --set corner.flag=2
// $ darn fix {} --at 11 --set row=1
// $ darn fix {} --at 11 --set corner=1
// $ darn fix {} --at 11 --set 'word="four"'
// $ darn fix {} --at 11 --set count=unset
// $ darn fix {} --at 11 --set count+1=2
// $ darn fix {} --at 11 --set 'row[3]=1'
// $ darn fix {} --at 11 --set count=1 --set count=2
// $ darn fix {} --at 11 --set 'count=1 +'
// $ darn fix {} --at ignore --set return=1
// $ darn fix {} --at 11 --set count=1 --keep return
// $ darn fix {} --at 11 --set count
// $ darn fix {} --at 11
// $ darn fix {} --set count=1
// $ darn fix {} --at 11 --set count=1 --lines 7-3
// $ darn fix {} --at 11 --set count=1 --not-lines other.c:3
// says: does not fit `count`
// says: needs 5 bytes
// says: lies outside its array
// says: set or kept twice
// says: never runs
// says: visited only 3 times
// says: the variables there are
// says: is not a variable
// says: --set takes NAME=VALUE
// says: --lines takes lines
