# says: Look at line 4.
# says: Look at line 4, where a variable starts with no value.
# says: sum = 0;
cp -r "$EXAMPLES"/class/. .
for level in 1 2 3; do
  darn grade submissions/s02.c --tests tests --hidden secret1,secret2 --hint $level
done
darn grade submissions/s04.c --tests tests --hint 3
darn grade submissions/s05.c --tests tests --hidden 'secret*'
darn grade submissions/s05.c --tests tests --hidden 'secret*' --reference reference.c --hint 3
darn grade submissions/s06 --tests tests --test 2 --hint 3 --format json | grep -v '"score"'
darn grade submissions/s01.c --tests tests
