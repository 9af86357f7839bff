# says: shard 2/3 has not finished
# says: the merged report is the single machine's
# says: the result of s03.c is out of date
# says: first and third hold different results for shard 3/3
# says: at --hint 1.
cp -r "$EXAMPLES"/class/. .
set -- submissions --tests tests --hidden 'secret*' --hint 1
darn class "$@" --shard 1/3 --out first
darn class "$@" --shard 3/3 --out first
darn class --merge first --out merged
darn class "$@" --shard 2/3 --out second --compare words
darn class --merge first second --out merged
darn class "$@" --shard 2/3 --out second --format json
darn class --merge first second --out merged | head -n 1
"$DARN" class "$@" --out single >/dev/null
diff -r single merged && echo "the merged report is the single machine's"

echo '// again' >>submissions/s03.c
darn class "$@" --merge second --out first
cp -r first third
darn class "$@" --shard 3/3 --out first
darn class --merge first second third --out merged
darn class "$@" --merge second --out first | head -n 1
darn class "$@" --shard 1/3 --out first --hint 3 | head -n 1
darn class --merge first second --out merged | tail -n 1
