#include <stdio.h>
int main(int argc, char **argv) {
    long long got = 0, want = 1;
    fscanf(fopen(argv[2], "r"), "%lld", &got);
    fscanf(fopen(argv[3], "r"), "%lld", &want);
    if (got == want) return 0;
    fprintf(stderr, "points %s", argc > 4 ? argv[4] : "0");
    return 7;
}
