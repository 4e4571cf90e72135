// A number with more digits than a double has.
#include <stdio.h>

volatile long double third = 1.0L / 3;

int main(void) { printf("%La\n", third); }
