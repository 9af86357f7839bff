# says: "status": "error"
darn test missing.c --format json 2>/dev/null
darn run --nonsense --format=json 2>/dev/null
darn nonsense --format json 2>/dev/null
echo 'int main(void) { return missing; }' >prog.c
darn run prog.c --format json 2>/dev/null
