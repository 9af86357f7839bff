# says: cannot read missing.c
darn run missing.c
darn test missing.c
mkdir folder
darn run folder
: >empty.c
darn run empty.c
darn test empty.c
printf '\177ELF\2\1\1\0\0\0' >binary.c
darn run binary.c
printf '#include <iostream>\nusing namespace std;\nint main() { cout << 1; }\n' | tee plus.c >plus.cpp
darn run plus.c
darn run plus.cpp
echo 'int main(void) {}' >prog.c
iconv -t UTF-16 prog.c >wide.c
darn run wide.c
darn run prog.c --stdin missing.txt
darn test prog.c
darn test prog.c --tests missing
darn test prog.c --tests prog.c
darn test prog.c --tests folder
touch folder/1.out
darn test prog.c --tests folder
echo 'int main(void) { puts("lost"); }' >print.c
darn run print.c >/dev/full
