# Each layout must give the same two tests, in order, with nothing left unpaired.
# says: each: passed 2 passed 10 unpaired: 0
echo 'int main(void) { int n; scanf("%d", &n); printf("%d\n", 2 * n); }' >double.c
put() { mkdir -p "$(dirname "$1")" && echo "$2" >"$1"; }
list() {
  "$DARN" test double.c --tests "$1" --format json | python3 -c '
import json, sys
answer = json.load(sys.stdin)
names = [test["verdict"] + " " + test["name"] for test in answer["tests"]]
print(sys.argv[1] + ":", *names, "unpaired:", len(answer["unpaired"]))' "$1"
}
layout() {
  for n in 10 2; do put "$1/${2//%/$n}" $n && put "$1/${3//%/$n}" $((2 * n)); done
  list "$1"
}
layout out %.in %.out
layout ans %.in %.ans
layout expected %.in %.expected
layout prefix input%.txt output%.txt
layout dotted in.%.txt out.%.txt
layout bare in% out%
layout suffix test%_input.txt test%_expected_output.txt
layout double %.in.txt %.out.txt
layout capitals INPUT%.TXT OUTPUT%.TXT
layout camel testInput%.txt testOutput%.txt
layout folders input/%.txt output/%.txt
layout both input/input%.txt output/output%.txt
layout extensions inputs/%.in expected_outputs/%.out
layout each %/input.txt %/output.txt
layout inner case%/in case%/expected
layout nested 'sample set/%.in' 'sample set/%.ans'
layout words zoom-in-%.in zoom-in-%.out
put single/input.txt 1 && put single/output.txt 2 && list single
# Beside an answer, an output is only what some run left behind.
put out/2.ans 4 && put out/2.out wrong && list out
put prefix/expected2.txt 4 && put prefix/output2.txt wrong && list prefix
