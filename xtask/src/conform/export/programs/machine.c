// Atomics, vectors, computed jumps, inline assembly and the ways that symbols link.
#include <stdatomic.h>
#include <stdio.h>

typedef float floats __attribute__((vector_size(16)));
typedef int ints __attribute__((vector_size(16)));

static atomic_int counter = 5;
static _Atomic float level = 1.5f;
_Thread_local int depth = 3;
__attribute__((section(".data.kept"), aligned(64))) int kept = 11;
extern int absent(void) __attribute__((weak));

int original(int x) { return x + kept; }
int renamed(int) __attribute__((alias("original")));
static int (*choose(void))(int) { return original; }
int chosen(int) __attribute__((ifunc("choose")));
__attribute__((constructor(200))) static void early(void) { printf("early %d\n", depth++); }
__attribute__((destructor)) static void late(void) { printf("late\n"); }

__attribute__((noinline)) floats blend(floats a, floats b) {
  ints is_less = a < b;
  floats mixed = __builtin_shufflevector(a, b, 0, 5, 2, 7) * (floats){1, 2, 3, 4};
  return mixed + __builtin_convertvector(is_less, floats);
}

__attribute__((noinline)) int interpret(const char *code) {
  static void *const labels[] = {&&add, &&twice, &&stop};
  int value = 0;
  goto *labels[*code++ - '0'];
add:
  value += 3;
  goto *labels[*code++ - '0'];
twice:
  value *= 2;
  goto *labels[*code++ - '0'];
stop:
  return value;
}

__attribute__((noinline)) int dot(const int *restrict a, const int *restrict b, int count) {
  int sum = 0;
#pragma clang loop unroll_count(2)
  for (int i = 0; i < count; i++) sum += a[i] * b[i];
  return sum;
}

int main(int argc, char **argv) {
  int expected = 7;
  atomic_fetch_add_explicit(&counter, 2, memory_order_relaxed);
  int swapped = atomic_compare_exchange_strong(&counter, &expected, 40);
  atomic_thread_fence(memory_order_acq_rel);
  atomic_signal_fence(memory_order_seq_cst);
  level += 2;
  printf("%d %d %g\n", swapped, atomic_fetch_xor(&counter, 1), atomic_load(&level));
  floats result = blend((floats){argc, 2, 9, 4}, (floats){5, 1, 7, 8});
  printf("%g %g %g %g\n", result[0], result[1], result[2], result[argc + 2]);
  int numbers[37], opaque = argc;
  for (int i = 0; i < 37; i++) numbers[i] = i - argc;
  __asm__ volatile("" : "+r"(opaque), "+m"(numbers[1]) : : "memory");
  printf("%d %d\n", interpret("010112"), dot(numbers, numbers, 36 + opaque));
  printf("%d %d %d %d\n", renamed(1), chosen(2), absent == 0, depth);
}
