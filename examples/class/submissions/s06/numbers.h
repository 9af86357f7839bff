int sum(const int *values, int n);
int largest(const int *values, int n);
