#include <stdio.h>
int main(int argc, char **argv) {
    long long a, b, got;
    fscanf(fopen(argv[1], "r"), "%lld %lld", &a, &b);
    printf("%lld %lld\n", a, b);
    fflush(stdout);
    return scanf("%lld", &got) != 1 || got != a + b;
}
