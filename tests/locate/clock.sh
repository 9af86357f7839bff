# Every method, on one example.
# says: if `mins` were 6 here
# says: an edit here makes every test pass
# says: 2 of 2 failing and 2 of 2 passing tests run this line
cp -r "$EXAMPLES/clock/." .
darn locate clock.c --top 1
darn locate clock.c --method spectrum --top 2
darn locate clock.c --method maxsat --top 2
darn locate clock.c --method regression --top 2
darn locate clock.c --test 3 --format json | head -n 10
darn locate clock.c --method best
