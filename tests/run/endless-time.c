// $ darn run {} --timeout 1 --max-steps 1e18 2>errors; grep -o '\[time-limit\]' errors
// says: [status 124]
// says: [time-limit]
int main(void) {
  for (;;)
    continue;
}
