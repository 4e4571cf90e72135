// Structs, unions, bit fields, initializers and ways to pass them.
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

enum colour { RED, GREEN = 5, BLUE = -1 };
struct flags { unsigned ready : 1; signed level : 5; unsigned : 0; unsigned long long wide : 40; };
struct __attribute__((packed)) header { char tag; int length; short kind; };
union cell { double real; long whole; unsigned char bytes[8]; };
struct node { struct node *next; union cell value; enum colour colour; bool seen; char name[]; };
struct matrix { float at[4][4]; };
struct hidden;

const struct header headers[] = {{'a', 1, 2}, {'b', -3, 4}, {0}};
struct matrix identity = {{{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}};
const char *const names[] = {"red", "gr\303\274n", "quote\" and \\ \n"};
const int *middle = &((const int[]){1, 2, 3})[1];
_Thread_local int depth = 3;
extern struct hidden handle;
__attribute__((weak, section(".settings"), aligned(64))) long double scale = 0.375L;
__attribute__((used)) static __int128 huge = (__int128)1 << 100;
static short table[200] = {[0] = 1, [100 ... 199] = 7};

int level(struct flags *f, int step) {
  f->level += step;
  f->wide ^= (unsigned long long)f->ready << 33;
  return f->level + table[step & 127];
}

struct matrix transposed(struct matrix m) {
  struct matrix t;
  for (int row = 0; row < 4; row++)
    for (int column = 0; column < 4; column++) t.at[column][row] = m.at[row][column];
  return t;
}

size_t measure(const struct node *restrict list, struct header *restrict out) {
  size_t total = 0;
  for (; list; list = list->next) total += strlen(list->name) + list->value.bytes[list->colour & 7];
  *out = headers[total % 3];
  memset(&identity, 0, sizeof identity);
  return total + depth++;
}

_Complex double rotate(_Complex double z, _Complex float by) { return z * by / scale; }
struct hidden *current(void) { return &handle; }
__attribute__((alias("current"))) struct hidden *other(void);
__attribute__((constructor(200))) static void start(void) { table[depth] = 1; }
__attribute__((destructor)) static void stop(void) { depth = 0; }
