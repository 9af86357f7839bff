# Thirty lines of macros that expand for far longer than the deadline.
# says: ran out while reading the program
{
  echo '#define M0'
  for i in $(seq 30); do echo "#define M$i M$((i - 1)) M$((i - 1)) M$((i - 1))"; done
  echo 'int main(void) { M30 }'
} >endless.c
darn run endless.c --timeout 0.3
darn test endless.c --timeout 0.3 --format json 2>/dev/null
