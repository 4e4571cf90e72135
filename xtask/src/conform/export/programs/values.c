// Variable arguments, bit fields, every kind of number, and initializers that hold addresses.
#include <complex.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct header { unsigned kind : 3; signed delta : 7; unsigned long long stamp : 41; _Bool last : 1; };
struct __attribute__((packed)) wire { char tag; int length; short check; };
struct link { const char *name; const struct link *next; double weights[3]; };
union pun { float real; unsigned bits; };

static const struct link chain[] = {
    {"quote \" and \\ and \xff", &chain[2], {0.1, -0.0, 1e300}},
    {"second", 0, {0}},
    {"third", &chain[1], {4.9e-324, 2, 3}},
};
static int squares[40] = {[3] = 9, [39] = 1521};
int *const inside = &squares[39];
volatile union pun signalling = {.bits = 0x7fa00001};
volatile long double third = 1.0 / 3;
volatile __int128 huge = (__int128)1 << 100;

__attribute__((noinline)) static double total(const char *kinds, ...) {
  va_list first, second;
  va_start(first, kinds);
  va_copy(second, first);
  double sum = va_arg(second, int);
  for (; *kinds; kinds++) {
    switch (*kinds) {
    case 'i': sum += va_arg(first, int); break;
    case 'd': sum += va_arg(first, double); break;
    case 'l': sum += va_arg(first, struct link).weights[2]; break;
    default: return NAN;
    }
  }
  va_end(second);
  va_end(first);
  return sum;
}

__attribute__((noinline)) struct header step(struct header old, int by) {
  old.kind += by;
  old.delta -= 3 * by;
  old.stamp = old.stamp * 1000003 + by;
  old.last = !old.last;
  return old;
}

__attribute__((noinline)) int scratch(int count) {
  int cells[count];
  for (int i = 0; i < count; i++) cells[i] = i * i;
  return cells[count / 2] + __builtin_popcount(count) + __builtin_clz(count);
}

int main(int argc, char **argv) {
  printf("%g\n", total("idli", 1, 2.5, chain[2], argc));
  struct header header = {1, -2, 3, 0};
  for (int i = 0; i < 9 * argc; i++) header = step(header, i);
  printf("%u %d %llu %d\n", header.kind, header.delta, (unsigned long long)header.stamp, header.last);
  for (const struct link *at = chain; at; at = at->next)
    printf("%zu %a %a %a\n", strlen(at->name), at->weights[0], at->weights[1], at->weights[2]);
  struct wire wire = {'w', argc << 20, -7};
  unsigned char bytes[sizeof wire];
  memcpy(bytes, &wire, sizeof wire);
  printf("%zu %d %d %x\n", sizeof wire, bytes[3], *inside, signalling.bits);
  double complex turned = cexp(I * argc) * (2 + 3 * I);
  printf("%La %lld %.6f %d\n", third, (long long)(huge >> 90), creal(turned), scratch(20 + argc));
  int product;
  printf("%d\n", __builtin_mul_overflow(argc << 30, 4, &product));
}
