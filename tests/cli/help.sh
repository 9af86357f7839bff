# says: Usage: darn run FILE.c... [options] [-- ARGUMENTS]
darn run --help
darn help test
darn --version >version
grep -c '^darn [0-9.]*$' version
darn --help >overview
grep -E '^Usage|^  (run|test) ' overview
darn 2>usage
cmp overview usage
