#include <stdio.h>
#include <time.h>

int main(void) {
  time_t moment = 951782400;
  struct tm *calendar = gmtime(&moment);
  char text[80];
  size_t length = strftime(text, sizeof text, "%A %d %B %Y, day %j, %T %%s", calendar);
  printf("%zu %s\n%s", length, text, asctime(calendar));
  printf("%zu\n", strftime(text, 4, "%Y", calendar));

  struct tm date;
  date.tm_year = 123, date.tm_mon = 13, date.tm_mday = 31;
  date.tm_hour = date.tm_min = date.tm_sec = date.tm_isdst = 0;
  time_t later = timegm(&date);
  printf("%ld %d %d %d %.0f\n", later, date.tm_mon, date.tm_mday, date.tm_wday,
         difftime(later, moment));
  clock_t start = clock();
  printf("%d %d\n", time(NULL) > moment, clock() >= start);
}
