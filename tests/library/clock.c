// $ TZ=Asia/Tokyo darn run {}
// says: Mon Jan  1 01:00:00 2024
// says: 1704070800 UTC
#include <stdio.h>
#include <time.h>
#include <unistd.h>

int main(void) {
  sleep(3600);
  time_t now = time(NULL);
  char text[40];
  strftime(text, sizeof text, "%s %Z", localtime(&now));
  printf("%s%s\n", ctime(&now), text);
}
