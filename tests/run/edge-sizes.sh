# says: prog.c is larger than the limit of 17 bytes
# says: input is larger than the limit of 3 bytes
echo 'int main(void) {}' >prog.c
darn run prog.c --max-source 18
darn run prog.c --max-source 17
echo abc >input
darn run prog.c --stdin input --max-input 4
darn run prog.c --stdin input --max-input 3
