// Atomics, vectors and floating point.
#include <math.h>
#include <stdatomic.h>

typedef float floats __attribute__((vector_size(16)));
typedef int ints __attribute__((vector_size(16)));
typedef float grid __attribute__((matrix_type(2, 2)));

atomic_long counter;
_Atomic(float) level;
_Atomic(void *) head;

long update(void *node, long step) {
  void *old = atomic_load_explicit(&head, memory_order_acquire);
  while (!atomic_compare_exchange_weak(&head, &old, node)) atomic_signal_fence(memory_order_seq_cst);
  atomic_thread_fence(memory_order_release);
  atomic_store_explicit(&counter, step, memory_order_relaxed);
  level += 0.5f;
  return atomic_fetch_xor(&counter, step) + atomic_exchange(&counter, 0);
}

floats blend(floats a, floats b, int lane) {
  ints mask = a < b;
  floats mixed = __builtin_shufflevector(a, b, 0, 5, -1, 7) * (floats){1, 2, 3, 4};
  mixed[lane & 3] = __builtin_reduce_add(mask);
  return mixed + __builtin_convertvector(mask, floats) + __builtin_elementwise_max(a, b);
}

grid square(grid g) { return g * __builtin_matrix_transpose(g); }

__attribute__((target("avx512f"))) void gather(float *restrict to, const float *restrict from, const int *at, int n) {
  to = __builtin_assume_aligned(to, 64);
  for (int i = 0; i < n; i++)
    if (at[i] > 0) to[i] = from[at[i]];
}

static inline void scale(int *restrict to, const int *restrict from) { *to = *from * 3; }

int sum(int *values, int n) {
  int total = 0;
  __builtin_prefetch(values);
  for (int i = 0; i < n; i++) total += values[i] > 9 ? 9 : values[i];
  scale(values, values + n);
  return total;
}

double mix(double x, _Float16 h, __float128 q) {
#pragma clang fp reassociate(on) contract(fast)
  return fma(x, h, floor(x)) + fabs(x) * (double)q + isnan(x) + copysign(INFINITY, x) + fmin(x, 1e-310);
}

float careful(double x, int n) {
#pragma STDC FENV_ACCESS ON
  return n ? (float)x : (float)n;
}
