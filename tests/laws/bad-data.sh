# says: ragged/f.csv:4:1: error: this row has 3 cells, but the header has 2
# says: headless/f.csv:1:1: error: the header is missing
# says: twice/f.csv:4:1: error: `f` has two results for one input
# says: a quote in this row is never closed
try() {
  mkdir "$1"
  printf "$2" >"$1/f.csv"
  darn laws "$1"
}
try ragged 'int,int\n1,2\n\n2,3,4\n'
try short 'int,int,int\r\n1,2,3\r\n1,3\r\n'
try headless '1,2\n2,3\n'
try twice 'int,int\n1,2\n2,"3"\n1,5\n'
try unclosed 'text,text\na,"b\nc,d\n'
try empty ''
try wide 'a,a,a,a,a,a,a,a\n'
try utf16 '\xff\xfei\0n\0t\0'
try rowless 'int,int\n'
mkdir nothing
darn laws nothing
darn laws twice/f.csv
darn laws twice --emit c
darn laws twice --max-input 4
echo 'int main(void) {}' >main.c
darn laws main.c
