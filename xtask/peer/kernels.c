// Calls lowered kernels, which take two matrices and a row. The benchmark fills in the calls.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MATRIX void *, void *, long, long, long, long, long

#define RUN(name, element, rows, columns)                                                \
  {                                                                                      \
    void name(MATRIX, MATRIX, long);                                                     \
    element *in = calloc(rows * columns, sizeof *in), *out = calloc(rows * columns, sizeof *out); \
    for (long at = 0; at < rows * columns; at += 61) in[at] = 1 + at % 7;                \
    for (int round = 0; round < 8; round++)                                              \
      name(in, in, 0, rows, columns, columns, 1, out, out, 0, rows, columns, columns, 1, 1); \
    for (long at = 0; at < rows * columns; at += 61)                                     \
      if (isfinite((double)out[at])) checksum = checksum * 31 + (long)fmod(out[at], 1000); \
    free(in);                                                                            \
    free(out);                                                                           \
  }

int main(void) {
  unsigned long checksum = 0;
  CALLS
  printf("%lu\n", checksum);
}
