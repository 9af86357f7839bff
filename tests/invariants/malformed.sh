# Each fault in a trace gets its line and its cause.
# says: cut.dtrace:16: the trace ends in the middle of a record
# says: the compressed data ends too soon
cat >good.dtrace <<'END'
decl-version 2.0

ppt f:::ENTER
ppt-type enter
variable x
  var-kind variable
  rep-type int
variable v[..]
  var-kind array
  rep-type int[]

f:::ENTER
x
5
1
v[..]
[1 2]
1
END
darn invariants good.dtrace --all
try() {
  sed "$2" good.dtrace >"$1.dtrace"
  darn invariants "$1.dtrace"
}
try cut '17,$d'
try number 's/^5$/five/'
try bracket 's/^\[1 2\]$/[1 2/'
try name 's/^x$/y/'
try modified '15s/.*/7/'
try point '12s/f/g/'
try type 's/rep-type int$/rep-type quaternion/'
try joined '11d'
try longer '$a z'
try old '1s/.*/DECLARE/'
try undeclared '1,11d'
try empty 'd'
gzip -nc good.dtrace | head -c -8 >short.dtrace.gz
darn invariants short.dtrace.gz
darn invariants missing.dtrace
darn invariants good.dtrace --split 'x > limit'
darn invariants good.dtrace --challenge
darn invariants good.dtrace prog.c
