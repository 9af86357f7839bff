# says: 8 submissions: 8 examined, 0 known already
# says: "reused": 8
# says: 7 submissions: 1 examined, 6 known already
cp -r "$EXAMPLES"/class/. .
set -- submissions --tests tests --hidden 'secret*' --reference reference.c --out report
darn class "$@"
cat report/results.csv
darn class "$@" --hint 1 --format json

echo '-- one resubmits and one withdraws'
cp submissions/s01.c submissions/s03.c
rm submissions/s07.c
darn class "$@" | head -n 5
ls report report/feedback
