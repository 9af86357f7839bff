# Every reader names an encoding that it does not read, with or without a byte-order mark.
# says: marked.c is saved as UTF-16
# says: bare.h is saved as UTF-16
# says: wide.c is saved as UTF-32
# says: 1.args is saved as UTF-16
# says: f.csv is saved as UTF-16
# says: laws.json is saved as UTF-16
# says: wishes.json is saved as UTF-16
# says: run.dtrace is saved as UTF-16
save() { echo "$3" | iconv -t "$2" >"$1"; }
program='int main(void) { return 0; }'
echo "$program" >plain.c
mkdir tests tables
save marked.c UTF-16 "$program"
darn run marked.c
save bare.h UTF-16BE "$program"
echo '#include "bare.h"' >bare.c
darn run bare.c
save wide.c UTF-32 "$program"
darn run wide.c
save tests/1.args UTF-16LE word
darn test plain.c
save tables/f.csv UTF-16 int,int
darn laws tables
printf 'int,int\n1,1\n' >tables/f.csv
save laws.json UTF-16 '{"schema": 1, "laws": []}'
darn laws tables --check laws.json
save wishes.json UTF-16 '{"schema": 1, "manipulations": [{"output": "a"}]}'
darn fix plain.c --manipulations wishes.json
save run.dtrace UTF-16LE 'decl-version 2.0'
darn invariants run.dtrace
