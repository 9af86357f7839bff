# A cell that a spreadsheet wrote its own way loses laws, so it is pointed out.
# says: `#N/A` is the one `int` that is no number
# says: `0E+00` and `0` are taken as two values
mkdir tables
printf 'int,int\n0,0\n1,#N/A\n-1,1\n' >tables/negate.csv
darn laws tables
printf 'int,int\n0E+00,0\n1,-1\n-1,1\n' >tables/negate.csv
darn laws tables
