# says: share.c:1:
mkdir include
echo 'int share(int total, int people);' >include/share.h
echo 'int share(int total, int people) { return total / people; }' >share.c
printf '#include <share.h>\nint main(void) { return share(6, PEOPLE); }\n' >main.c
darn run main.c share.c -I include -D PEOPLE=2
darn run main.c share.c -Iinclude -DPEOPLE=0
darn run main.c -Iinclude -DPEOPLE=2
darn run share.c
