// Just enough of a C library for generated programs on 32-bit x86 Linux.

#include <stdarg.h>
#include <stddef.h>

typedef unsigned long long u64;

static void leave(int status) { __asm__ volatile("int $0x80" : : "a"(1), "b"(status)); }

static void put(char byte) {
  int call = 4;
  __asm__ volatile("int $0x80" : "+a"(call) : "b"(1), "c"(&byte), "d"(1) : "memory");
}

int main(void);
__attribute__((force_align_arg_pointer)) void _start(void) { leave(main()); }
void abort(void) { leave(1); }

void *malloc(size_t bytes) {
  static _Alignas(16) char heap[1 << 24];
  static size_t used;
  if (bytes > sizeof heap - used - 16) abort();
  char *start = heap + used;
  used += (bytes + 16) & ~15u;
  return start;
}

void free(void *pointer) {}

void *memmove(void *to, const void *from, size_t bytes) {
  volatile char *target = to;
  const char *source = from;
  for (size_t done = 0; done < bytes; done++) {
    size_t at = to < from ? done : bytes - 1 - done;
    target[at] = source[at];
  }
  return to;
}

void *memcpy(void *to, const void *from, size_t bytes) { return memmove(to, from, bytes); }

void *memset(void *to, int byte, size_t bytes) {
  for (volatile char *target = to; bytes > 0; bytes--) *target++ = byte;
  return to;
}

static u64 divide(u64 *rest, u64 divisor) {
  u64 quotient = 0;
  for (int bit = 63; bit >= 0; bit--) {
    if (*rest >> bit < divisor) continue;
    *rest -= divisor << bit;
    quotient |= 1ull << bit;
  }
  return quotient;
}

static u64 magnitude(long long number) { return number < 0 ? -(u64)number : number; }

u64 __udivdi3(u64 a, u64 b) { return divide(&a, b); }
u64 __umoddi3(u64 a, u64 b) { return divide(&a, b), a; }

long long __divdi3(long long a, long long b) {
  u64 quotient = __udivdi3(magnitude(a), magnitude(b));
  return (a < 0) == (b < 0) ? quotient : -quotient;
}

long long __moddi3(long long a, long long b) {
  u64 rest = __umoddi3(magnitude(a), magnitude(b));
  return a < 0 ? -rest : rest;
}

double fmod(double number, double divisor) {
  enum { UNFINISHED = 0x400 };
  long double rest = number;
  short status;
  do __asm__("fprem; fnstsw %1" : "+t"(rest), "=a"(status) : "u"((long double)divisor));
  while (status & UNFINISHED);
  return rest;
}

float fmodf(float number, float divisor) { return fmod(number, divisor); }

static void put_number(u64 number) {
  u64 tens = divide(&number, 10);
  if (tens > 0) put_number(tens);
  put('0' + number);
}

static void put_text(const char *text) {
  while (*text) put(*text++);
}

// The format is `%s` or `%lld`.
int printf(const char *format, ...) {
  va_list rest;
  va_start(rest, format);
  if (format[1] == 's') {
    put_text(va_arg(rest, const char *));
  } else {
    long long number = va_arg(rest, long long);
    if (number < 0) put('-');
    put_number(magnitude(number));
  }
  va_end(rest);
  return 0;
}

int putchar(int byte) { return put(byte), byte; }
int puts(const char *text) { return put_text(text), putchar('\n'); }
int fflush(void *stream) { return 0; }
