# An employee is paid by the hour, by salary, or has retired. Only those paid by the hour log hours,
# and overtime starts after 40. Promotion turns an hourly employee into a salaried one.
struct employee
  status == HOURLY || status == SALARIED || status == RETIRED
  hours >= 0 && earned >= 0
  status == HOURLY ==> salary == 0
  status == SALARIED ==> salary > 0
  status != HOURLY ==> hours == 0
  status == RETIRED ==> salary == 0
hire, at exit
  e->status == HOURLY && e->hours == 0 && e->earned == 0
log_hours, on entry
  e->status == HOURLY
  hours > 0
log_hours, at exit
  e->hours == orig(e->hours) + hours
  e->status == orig(e->status) && e->earned == orig(e->earned)
pay, at exit
  orig(e->status) == HOURLY && orig(e->hours) <= 40 ==> return == 20 * orig(e->hours)
  orig(e->status) == HOURLY && orig(e->hours) > 40 ==> return == 800 + 30 * (orig(e->hours) - 40)
  orig(e->status) == SALARIED ==> return == e->salary
  orig(e->status) == RETIRED ==> return == 0
  e->earned == orig(e->earned) + return
  e->hours == 0
  e->status == orig(e->status) && e->salary == orig(e->salary)
promote, on entry
  e->status == HOURLY || e->status == SALARIED
promote, at exit
  e->status == SALARIED
  orig(e->status) == HOURLY ==> e->salary == 1000 + raise
  orig(e->status) == SALARIED ==> e->salary == orig(e->salary) + raise
retire, at exit
  e->status == RETIRED && e->salary == 0
  e->earned == orig(e->earned)
