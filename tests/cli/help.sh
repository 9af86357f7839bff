# says: Usage: darn run FILE.c... [options] [-- ARGUMENTS]
darn run --help | sed 's/, with the files in .*examples:/, with the files in EXAMPLES:/'
darn help test | sed -n '1p; /^Options/,/^$/p'
darn --version >version
grep -c '^darn [0-9.]*$' version
darn --help >overview
grep -E '^Usage|^  (run|test) ' overview
darn 2>usage
cmp overview usage
