# says: add(x, y) = z <=> add(y, x) = z  (commutative)
# says: negate(negate(x)) = x  (involution)
# says: add(add(x, y), z) = w <=> add(x, add(y, z)) = w  (associative)
# says: (distributive)
cp "$EXAMPLES/laws/modular.c" .
darn laws modular.c --save rows
head -3 rows/add.csv
"$DARN" laws modular.c --jobs 1 >one.txt
"$DARN" laws modular.c --jobs 3 | cmp - one.txt && echo "the same on any number of threads"
"$DARN" laws rows | cut -c10- | sort >from-rows.txt
cut -c10- one.txt | sort | cmp - from-rows.txt && echo "the same from the saved rows"
darn laws modular.c --save rows
