# says: ^ printed on line 14 from mins = 66, set on line 11
cp -r "$EXAMPLES"/* .
darn test clock/clock.c
for name in average queue sort words; do darn test $name/$name.c --test 1; done
darn test clock/clock.c --test 2
