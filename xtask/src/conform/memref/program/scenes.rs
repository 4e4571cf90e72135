//! Pieces of program with buffers of their own: transfers, empty shapes, and sizes as symbols.

use super::{Generator, fill_in};

struct Scene {
    /// `$E` is the element type. `$zero` and `$three` are indices that a pass cannot see, and `$far`
    /// is any small one. `$out` is an `i64` for the checksum. `$%` makes a name unique.
    text: &'static str,
    out: u64,
}

const SCENES: &[Scene] = &[
    // Nothing reads what is transferred, but something waits for it.
    Scene {
        text: "$buffers
  affine.dma_start $%from[0, 0], $%to[0, 0], $%tag[0], $%all : memref<2x2xi32>, memref<2x2xi32>, memref<1xi32>
  affine.dma_wait $%tag[0], $%all : memref<1xi32>
  $out = arith.constant 1 : i64",
        out: 1,
    },
    Scene {
        text: "$buffers
  memref.dma_start $%from[$zero, $zero], $%to[$zero, $zero], $%all, $%tag[$zero] : memref<2x2xi32>, memref<2x2xi32>, memref<1xi32>
  memref.dma_wait $%tag[$zero], $%all : memref<1xi32>
  $%moved = affine.load $%to[1, 1] : memref<2x2xi32>
  $out = arith.extui $%moved : i32 to i64",
        out: 9,
    },
    Scene {
        text: "$%a = memref.alloc($three, $zero) : memref<?x?x$E>
  $%b = memref.alloca($three) : memref<?x0x$E>
  memref.copy $%b, $%a : memref<?x0x$E> to memref<?x?x$E>
  $%row = memref.collapse_shape $%a [[0, 1]] : memref<?x?x$E> into memref<?x$E>
  memref.prefetch $%row[$far], read, locality<3>, data : memref<?x$E>
  $%size = memref.dim $%row, $zero : memref<?x$E>
  affine.for $%i = 0 to $%size { $%x = affine.load $%row[$%i] : memref<?x$E> }
  memref.dealloc $%a : memref<?x?x$E>
  $out = arith.index_cast $%size : index to i64",
        out: 0,
    },
    Scene {
        text: "$%a = memref.alloca($zero) : memref<2x?x3x$E>
  $%b = scf.execute_region -> memref<2x?x3x$E> { scf.yield $%a : memref<2x?x3x$E> }
  $%row = memref.collapse_shape $%b [[0, 1, 2]] : memref<2x?x3x$E> into memref<?x$E>
  $%pairs = memref.expand_shape $%row [[0, 1]] output_shape [$zero, 2] : memref<?x$E> into memref<?x2x$E>
  affine.prefetch $%pairs[$far, 1], read, locality<1>, data : memref<?x2x$E>
  $%x = memref.rank $%pairs : memref<?x2x$E>
  $out = arith.index_cast $%x : index to i64",
        out: 2,
    },
    // A loop picks the dimension, and its size is a symbol all the same.
    Scene {
        text: "$%a = memref.alloca($three) : memref<?x5x$E>
  $%b = memref.transpose $%a (i, j) -> (j, i) : memref<?x5x$E> to memref<5x?x$E, strided<[1, 5]>>
  $%none = arith.constant 0 : i64
  $%one = arith.constant 1 : i64
  $out = affine.for $%dim = 0 to 2 iter_args($%outer = $%none) -> i64 {
    $%size = memref.dim $%b, $%dim : memref<5x?x$E, strided<[1, 5]>>
    $%doubled = arith.addi $%outer, $%outer : i64
    $%steps = affine.for $%i = 0 to $%size iter_args($%inner = $%doubled) -> i64 {
      $%next = arith.addi $%inner, $%one : i64
      affine.yield $%next : i64
    }
    affine.yield $%steps : i64
  }",
        out: 2 * 5 + 3,
    },
    // The size may stand for a symbol, but the loop variable that it equals may not.
    Scene {
        text: "$%none = arith.constant 0 : i64
  $%first = arith.constant 0 : index
  $out = affine.for $%i = 1 to 3 iter_args($%sum = $%none) -> i64 {
    $%a = memref.alloca($%i) : memref<?x2x$E>
    $%size = memref.dim $%a, $%first : memref<?x2x$E>
    $%scaled = affine.apply affine_map<()[n, k] -> (n * k)>()[$%size, $three]
    $%wide = arith.index_cast $%scaled : index to i64
    $%next = arith.addi $%sum, $%wide : i64
    affine.yield $%next : i64
  }",
        out: 3 + 6,
    },
];

const TRANSFER_BUFFERS: &str = "$%all = arith.constant 4 : index
  $%unset = arith.constant 0 : i32
  $%nine = arith.constant 9 : i32
  $%from = memref.alloca() : memref<2x2xi32>
  $%to = memref.alloca() : memref<2x2xi32>
  $%tag = memref.alloca() : memref<1xi32>
  affine.store $%unset, $%tag[0] : memref<1xi32>
  affine.store $%nine, $%from[1, 1] : memref<2x2xi32>";

impl Generator<'_> {
    pub(super) fn scene(&mut self) {
        let (scene, tag, far) = (self.rng.pick(SCENES), self.fresh("%s"), self.rng.range(0..=9));
        let [zero, three, far] = [0, 3, far].map(|number| self.hidden(number));
        let words = [
            ("$buffers", TRANSFER_BUFFERS),
            ("$E", self.element),
            ("$zero", &zero),
            ("$three", &three),
            ("$far", &far),
            ("$out", &tag),
            ("$%", &format!("{tag}_")),
        ];
        self.line(fill_in(scene.text, &words));
        self.add_wide_to_checksum(&tag);
        self.play_checksum(scene.out);
    }
}
