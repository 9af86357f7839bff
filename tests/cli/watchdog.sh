# Four lines that keep the parser busy for far longer than the deadline.
# says: ran out while reading the program
printf '%s\n' '#if __INCLUDE_LEVEL__ < 60' '#include __FILE__' '#include __FILE__' '#endif' >endless.c
darn run endless.c --timeout 0.3
darn test endless.c --timeout 0.3 --format json 2>/dev/null
