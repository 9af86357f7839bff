# says: got       exit status 2
echo 'int main(int n, char **words) { while (*++words) puts(*words); return n; }' >echo.c
mkdir tests
printf "\xef\xbb\xbfone 'two words'\r\n" >tests/quoted.args
printf 'one\ntwo words\n' >tests/quoted.out
printf '3\r\n' >tests/quoted.status
: >tests/none.args
: >tests/none.out
darn test echo.c
echo "'a b'" >tests/wrong.args
echo 0 >tests/wrong.status
darn test echo.c
echo 256 >tests/wrong.status
darn test echo.c
echo "'open" >tests/wrong.args
darn test echo.c
