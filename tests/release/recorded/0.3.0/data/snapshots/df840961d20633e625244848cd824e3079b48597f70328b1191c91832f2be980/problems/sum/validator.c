#include <stdio.h>
int main(void) {
    long long a, b;
    if (scanf("%lld %lld", &a, &b) == 2) return 0;
    fputs("expected two numbers", stderr);
    return 1;
}
