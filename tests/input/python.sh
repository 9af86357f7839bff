# One case for each template, from a warm interpreter; a cold one must mend the same.
# says: Line 2 calls float(), which needs a point, not a comma.
# says: "input": "1200\n"
# says: 1 + 1234.5
try() {
  printf '%s\n' "$1" >p.py
  printf "$2" >typed.txt
  echo "== $1"
  "$DARN" input --stdin typed.txt --jobs 1 --timeout 100 -- /usr/bin/python3 p.py |
    grep -v '^$\|^This input\|^Write'
  "$DARN" input --stdin typed.txt --timeout 100 --format json -- /usr/bin/python3 -B p.py |
    grep '"input"'
}
try $'name = input()\nprint(float(input()))' 'Oak\n26,2\n'
try 'print(int(input()) + int(input()))' '20 2\n'
try 'print(int(input()) + int(input()))' '20\r\n\r\n2\r\n'
try 'print(int(input()))' '\xef\xbb\xbf12\n'
try 'print(sum(map(int, input().split())))' '[1, 2, 3]\n'
try 'print(sum(map(int, input().split(","))))' '1 2 3\n'
try 'a, b = input().split(" ")' ' 6 25\n'
try 'a, b = input().split()' '6,25\n'
try 'a, b, c = input().split()' '6\n25\n3\n'
try 'a, b, c = input().split()' '6 25\n'
try 'for _ in range(2): a, b = input().split()' '1 2 3 4\n'
try 'print(input(), input())' 'Oak\n'
try 'while input() != "end": pass' 'a\nb\n'
try 'print({"apple": 1, "pear": 2}[input()])' 'Pear\n'
try 'print([5, 6, 7][int(input())])' '9\n'
try 'print(int(input()) / int(input()))' '8\n0\n'
try 'if int(input()) < 100: print(totl)' '20\n'
try 'hours, minutes = input().split(":")' '12.30\n'
try 'a, b = input()' '1 2\n'
try 'print(input(), int(input()))' '20\nOak\n'
try 'print(eval(input()) + 1)' '5 kg\n'
try 'print(float(input()))' '1.234,5\n'
# What an installation loads at its start must not hide how far the script has read.
mkdir site
echo 'import atexit, threading; atexit.register(int)' >site/sitecustomize.py
echo 'print(int(input()))' >p.py
printf '1 200\n' >typed.txt
PYTHONPATH=site "$DARN" input --stdin typed.txt --timeout 100 --format json -- /usr/bin/python3 p.py |
  grep '"input"'
