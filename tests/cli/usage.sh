# says: did you mean --leaks?
darn rnu prog.c
darn invariant prog.c
darn --verison
darn --generate csh
darn prog.c
darn run
darn test
darn run prog.c --leak
darn test prog.c --keep-going
darn run prog.c -Wall
darn run prog.c -leaks
darn run prog.c -x
darn run prog.c 4000
darn fix prog.c .
darn --format text run prog.c
darn fix prog.c --ref right.c
darn locate prog.c --method spectum
darn run prog.c --format JSON
darn run prog.c --format html
darn run prog.c --timeout
darn run prog.c --timeout soon
darn run prog.c --timeout=nan
darn run prog.c --max-steps 0
darn run prog.c --max-steps 1.5
darn run prog.c --max-memory 2G
darn test prog.c --compare loose
darn test prog.c -- argument
cp -r "$EXAMPLES"/clock/* .
darn run clock.c --test 9
darn run clock.c --test 1 --stdin tests/1.in
darn run clock.c --tests tests
