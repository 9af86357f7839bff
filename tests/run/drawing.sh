# The marks stay under the fault whatever the line holds, and no control byte reaches the terminal.
# says: \x1b[2J
printf '\xef\xbb\xbfint main(void) { int n = 0; return 1 / n; }\r\n' >windows.c
darn run windows.c
printf 'int main(void) {\n\tint n = 0;\n\t/* 日本 \xe9 \033[2J */\treturn 1 / n;\n}' >odd.c
darn run odd.c
printf 'int main(void) { int n = 0; /*%300s*/ return 1 / n; /*%300s*/ }\n' '' '' >long.c
darn run long.c
printf 'int main(void) {\n  int n = 0;\n  return 1 /\n    n;\n}\n' >$'new\nline.c'
"$DARN" run $'new\nline.c'
