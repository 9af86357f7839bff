# says: has no test `9`
# says: The page ends at step 3 of 8
cp -r "$EXAMPLES/clock/." .
darn open missing.c
darn open clock.c --test 9
darn open clock.c --tests nowhere
darn trace clock.c --test 3 --format html --step 2
"$DARN" trace clock.c --test 3 --format html --most 3 >run.html
head -1 run.html
