# says: darn has no header <pthread.h>
# says: inline assembly
# says: a function defined inside another
# says: the type `__int128`
# says: the `cleanup` attribute
# says: the address of a label
# says: a variable-length array in a struct
# says: written inside typeof
# says: this _Generic
echo '#include <pthread.h>' >header.c
darn run header.c
for body in 'asm("nop");' 'int inner(void) { return 1; }' '__int128 wide = 1;' \
  'void done(int *); int kept __attribute__((cleanup(done)));' 'here: return !&&here;' \
  'int size = 2; struct { int items[size]; } box;' \
  'int size = 2; typeof(int[size]) items;' 'int n = _Generic(n, typeof(n): 1, default: 2);'; do
  echo "int main(void) { $body }" >program.c
  darn run program.c
done
