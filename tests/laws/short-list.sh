# What follows by contradiction is not printed, and a file may have any name.
# says: (transitive)
# says: no consequence of transitivity is printed
# says: no idle call is printed
# says: 0 of 3 laws broke
mkdir order copies
echo number,number,bool >order/within.csv
echo number,number,number | tee order/meet.csv >'copies/add (1).csv'
for x in {2..9}; do
  for y in {2..9}; do
    ((((x - 2) & ~(y - 2)) == 0)) && truth=true || truth=false
    echo "s$x,s$y,$truth" >>order/within.csv
    echo "s$x,s$y,s$((((x - 2) & (y - 2)) + 2))" >>order/meet.csv
    echo "$((x - 2)),$((y - 2)),$(((x + y - 4) % 8))" >>'copies/add (1).csv'
  done
done
darn laws order
"$DARN" laws order | grep 'p = false and not within(x, y): within(x, meet(' ||
  echo "no consequence of transitivity is printed"
"$DARN" laws copies --format json >laws.json
darn laws copies --check laws.json
# No set here has a negative member, which says nothing about `join`.
mkdir members
echo number,number,number >members/join.csv
echo number,int,bool >members/has.csv
for x in {2..9}; do
  for a in {-3..2}; do
    ((a >= 0 && (x - 2) >> (a < 0 ? 0 : a) & 1)) && truth=true || truth=false
    echo "s$x,$a,$truth" >>members/has.csv
  done
  for y in {2..9}; do
    echo "s$x,s$y,s$((((x - 2) | (y - 2)) + 2))" >>members/join.csv
  done
done
"$DARN" laws members --top 99 | grep 'a < 0: has(join(' || echo "no idle call is printed"
