# says: --hidden `secert*` matches no test
# says: -I . would let every submission include tests
# says: from a newer darn
cp -r "$EXAMPLES"/class/. .
darn class
darn class submissions --tests tests
darn class submissions/s01.c submissions/s02.c --tests tests --out report
darn class submissions/s01.c --tests tests --out report
darn class submissions --tests tests --out report --hidden 'secert*' --format json
darn class submissions --tests tests --out report -I .
darn class submissions --tests tests --out report -I submissions
darn class submissions --tests tests --out submissions
darn class submissions --tests tests --out submissions --slurm
darn class submissions --tests tests --out reference.c
darn class submissions --tests tests --out report --shard 0/2
darn class submissions --tests tests --out report --shard 1/2 --merge
darn class submissions --tests tests --out report --reference submissions/s04.c
darn class --merge --out report
darn grade . --tests tests
darn test reference.c --format gradescope
darn grade missing.c --tests tests
ls
mkdir -p report/darn-store
echo 2 >report/darn-store/darn-format
darn class submissions --tests tests --out report
