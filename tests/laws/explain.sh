# says: holds at
# says: against: SELECT
# says: "relation": "<=>"
mkdir data
{ echo int,int; for n in -3 -2 -1 0 1 2 3; do echo "$n,$((-n))"; done; } >data/negate.csv
darn laws data --explain --top 1
darn laws data --format json --top 1
