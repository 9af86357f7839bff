# says: binary.c is a binary file
# says: wide.c is saved as UTF-16
# says: program.cpp is C++
# says: this is C++
# says: cannot include pipe.h: it is not a regular file
# says: cannot include /dev/zero
printf '\177ELF\2\1\1\0\0\0' >binary.c
darn run binary.c
printf '\377\376i\0n\0t\0' >wide.c
darn run wide.c
printf '#include <iostream>\nint main() { std::cout << 1; }\n' | tee program.cpp >program.c
darn run program.cpp
darn run program.c
mkfifo pipe.h
echo '#include "pipe.h"' >pipe.c
darn run pipe.c
printf '#define HEADER "pipe.h"\n#include HEADER\n' >computed.c
darn run computed.c
echo '#include </dev/zero>' >device.c
darn run device.c
