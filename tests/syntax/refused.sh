# What no small change mends is refused with the compiler's errors.
# says: `launch_rocket` is not defined
# says: 'shapes.h' file not found
# says: this is C++
echo 'int main(void) { return launch_rocket(); }' >undefined.c
printf '#include "shapes.h"\nint main(void) { return 0; }\n' >header.c
printf '#include <iostream>\nint main() { std::cout << 1; }\n' >other.c
darn fix undefined.c
darn fix header.c
darn fix other.c
