# Words before an #include upset the header too, which is no news to the user.
# says: unknown type name 'swap'
printf 'swap a with b\n#include <stdio.h>\nint main(void) { return 0; }\n' >notes.c
darn run notes.c
