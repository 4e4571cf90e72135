// Variadic functions, jumps, loops with hints, and inline assembly.
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

double total(int count, ...) {
  va_list first, second;
  va_start(first, count);
  va_copy(second, first);
  double sum = 0;
  while (count--) sum += va_arg(first, int) * va_arg(first, double);
  vprintf("%d\n", second);
  va_end(second);
  va_end(first);
  return sum;
}

int run(const unsigned char *code, int (*report)(const char *, ...)) {
  static void *const steps[] = {&&add, &&flip, &&stop};
  int value = 0;
  goto *steps[*code++];
add:
  value += *code++;
  goto *steps[*code++];
flip:
  value = ~value;
  goto *steps[*code++];
stop:
  return report("%d %f", value, total(1, value, 2.0));
}

const char *describe(long code) {
  switch (__builtin_expect(code, 1)) {
  case -4000000000: return "far";
  case 0 ... 2: puts("near");
  case 9: return getenv("NINE");
  case 77: __builtin_trap();
  default: __builtin_unreachable();
  }
}

static jmp_buf escape;
_Noreturn void fail(void) { longjmp(escape, 1); }

int guarded(int n) {
  volatile int tries = 0;
  int scratch[n];
  if (setjmp(escape) && ++tries > 2) return -1;
#pragma clang loop unroll_count(2) vectorize(disable)
  for (int i = 0; i < n; i++) scratch[i] = rand();
#pragma clang loop vectorize(assume_safety) interleave_count(2) distribute(enable)
  for (int i = 1; i < n; i++) scratch[i] += i;
  if (__builtin_add_overflow(scratch[0], scratch[n - 1], &n)) fail();
  return __builtin_clz(n) + __builtin_popcount(n) + __builtin_bswap32(n);
}

__asm__(".globl marker\nmarker: .byte 0");

unsigned long ticks(int *slot) {
  unsigned low, high;
  __asm__ volatile("rdtsc" : "=a"(low), "=d"(high) : : "memory");
  __asm__("incl %0" : "+m"(*slot));
  return (unsigned long)high << 32 | low;
}

static int plain(int x) { return x; }
static void *choose(void) { return plain; }
int dispatch(int) __attribute__((ifunc("choose")));
int forward(int x) { __attribute__((musttail)) return dispatch(x); }
