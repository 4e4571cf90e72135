#include <stdio.h>
#include <stdlib.h>

typedef struct { int *allocated, *aligned; long offset; } Cell;
typedef struct { float *allocated, *aligned; long offset, size, stride; } Line;
typedef struct { float *allocated, *aligned; long offset, sizes[2], strides[2]; } Matrix;
typedef struct { long rank; Matrix *descriptor; } Unranked;
typedef struct { Line row; int rows; } Row;

float sum(float *allocated, float *aligned, long offset, long size, long stride);
float _mlir_ciface_sum(Line *);
void _mlir_ciface_row(Row *, Matrix *, long);
void _mlir_ciface_forget_rank(Unranked *, Matrix *);
void _mlir_ciface_call_back(Matrix *);

void _mlir_ciface_inspect(Cell *result, Matrix *matrix, Unranked *any) {
  printf("C sees %ldx%ld, rank %ld\n", matrix->sizes[0], any->descriptor->sizes[1], any->rank);
  int *answer = malloc(sizeof *answer);
  *answer = 42;
  *result = (Cell){answer, answer, 0};
}

void report(int answer) { printf("from C %d\n", answer); }

int main(void) {
  float data[] = {0, 1, 2, 3, 4, 5};
  Line backwards = {data, data, 5, 3, -2};
  printf("sum %g\n", _mlir_ciface_sum(&backwards));
  printf("flat %g\n", sum(data, data, 1, 3, 2));

  Matrix matrix = {data, data, 0, {2, 3}, {3, 1}};
  Row second;
  _mlir_ciface_row(&second, &matrix, 1);
  printf("row %ld at %ld, of %d\n", second.row.size, second.row.offset, second.rows);

  Unranked any;
  _mlir_ciface_forget_rank(&any, &matrix);
  printf("unranked %ld: %ldx%ld\n", any.rank, any.descriptor->sizes[0], any.descriptor->sizes[1]);
  free(any.descriptor);

  _mlir_ciface_call_back(&matrix);
}
