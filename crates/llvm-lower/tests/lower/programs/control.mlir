// Each op of `scf`.
// => 45 16 7 8 36 576 ( 0, 1, 4, 9 ) 2
func.func @pick(%case: index) -> i32 {
  %0 = scf.index_switch %case -> i32
  case 2 {
    %seven = arith.constant 7 : i32
    scf.yield %seven : i32
  }
  default {
    %eight = arith.constant 8 : i32
    scf.yield %eight : i32
  }
  return %0 : i32
}
func.func @run() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %c10 = arith.constant 10 : index
  %sum = scf.for %i = %c0 to %c10 step %c1 iter_args(%s = %c0) -> index {
    %next = arith.addi %s, %i : index
    scf.yield %next : index
  }
  vector.print %sum : index
  %power = scf.while (%p = %c1) : (index) -> index {
    %small = arith.cmpi ult, %p, %c10 : index
    scf.condition(%small) %p : index
  } do {
  ^bb0(%p: index):
    %twice = arith.muli %p, %c2 : index
    scf.yield %twice : index
  }
  vector.print %power : index
  %a = func.call @pick(%c2) : (index) -> i32
  vector.print %a : i32
  %b = func.call @pick(%c5) : (index) -> i32
  vector.print %b : i32
  %both:2 = scf.parallel (%i, %j) = (%c1, %c0) to (%c5, %c5) step (%c1, %c2) init (%c0, %c1) -> (index, index) {
    %is_early = arith.cmpi ule, %j, %c2 : index
    %term, %factor = scf.if %is_early -> (index, index) {
      scf.yield %i, %i : index, index
    } else {
      scf.yield %j, %c1 : index, index
    }
    scf.reduce(%term, %factor : index, index) {
    ^bb0(%x: index, %y: index):
      %z = arith.addi %x, %y : index
      scf.reduce.return %z : index
    }, {
    ^bb0(%x: index, %y: index):
      %z = arith.muli %x, %y : index
      scf.reduce.return %z : index
    }
  }
  vector.print %both#0 : index
  vector.print %both#1 : index
  %squares = memref.alloca() : memref<4xindex>
  scf.forall (%i) in (4) {
    %square = arith.muli %i, %i : index
    memref.store %square, %squares[%i] : memref<4xindex>
  }
  %all = vector.load %squares[%c0] : memref<4xindex>, vector<4xindex>
  vector.print %all : vector<4xindex>
  %chosen = scf.execute_region -> index {
    %is_less = arith.cmpi ult, %sum, %power : index
    cf.cond_br %is_less, ^less, ^more
  ^less:
    scf.yield %c1 : index
  ^more:
    scf.yield %c2 : index
  }
  vector.print %chosen : index
  return
}
// -----
// MLIR differs: it cuts a case to 32 bits.
// => 2
func.func @pick(%case: index) -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = scf.index_switch %case -> index
  case 4294967297 {
    scf.yield %c1 : index
  }
  default {
    scf.yield %c2 : index
  }
  return %0 : index
}
func.func @run() {
  %c1 = arith.constant 1 : index
  %0 = func.call @pick(%c1) : (index) -> index
  vector.print %0 : index
  return
}
// -----
// MLIR differs: its counter wraps around, and goes on.
// => 3 3
func.func @run() {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %end = arith.constant 127 : i8
  %step = arith.constant 50 : i8
  %rounds = scf.for %i = %zero to %end step %step iter_args(%n = %zero) -> i8 : i8 {
    %next = arith.addi %n, %one : i8
    scf.yield %next : i8
  }
  vector.print %rounds : i8
  %last = arith.constant 255 : i8
  %stride = arith.constant 100 : i8
  %unsigned = scf.for unsigned %i = %zero to %last step %stride iter_args(%n = %zero) -> i8 : i8 {
    %next = arith.addi %n, %one : i8
    scf.yield %next : i8
  }
  vector.print %unsigned : i8
  return
}
// -----
// Each op of `affine`.
// => -208 0 7 74 -216 -6 -14
func.func @show(%x: index) {
  %signed = arith.index_cast %x : index to i32
  vector.print %signed : i32
  return
}
func.func @on(%n: index, %m: memref<4x4xf32>) {
  affine.for %i = max affine_map<()[n] -> (-n, -4)>()[%n] to min affine_map<()[n] -> (n, 9)>()[%n] step 4 {
    %0 = affine.apply affine_map<(i) -> (i floordiv 3 * 100 + i ceildiv 3 * 10 + i mod 3)>(%i)
    %1 = affine.if affine_set<(i)[n] : (i >= 0, n - i - 3 == 0)>(%i)[%n] -> index {
      affine.yield %n : index
    } else {
      affine.yield %0 : index
    }
    func.call @show(%1) : (index) -> ()
  }
  %least = affine.min affine_map<()[n] -> (n * 2, 20 - n)>()[%n]
  %most = affine.max affine_map<()[n] -> (n * -2, -20)>()[%n]
  %parts:3 = affine.delinearize_index %most into (2, %n, 3) : index, index, index
  %whole = affine.linearize_index [%parts#2, %parts#1, %parts#0] by (%least, 5) : index
  func.call @show(%whole) : (index) -> ()
  %sum, %top = affine.parallel (%i, %j) = (0, 0) to (4, min(symbol(%n), 4)) reduce ("addf", "maximumf") -> (f32, f32) {
    %k = affine.apply affine_map<(i, j) -> (j - i * 4 - 9)>(%i, %j)
    %integer = arith.index_cast %k : index to i32
    %x = arith.sitofp %integer : i32 to f32
    affine.store %x, %m[3 - %i, %j] : memref<4x4xf32>
    affine.yield %x, %x : f32, f32
  }
  vector.print %sum : f32
  vector.print %top : f32
  affine.prefetch %m[symbol(%n), 0], read, locality<1>, data : memref<4x4xf32>
  %row = affine.vector_load %m[symbol(%n) - 6, 0] : memref<4x4xf32>, vector<4xf32>
  affine.vector_store %row, %m[0, 0] : memref<4x4xf32>, vector<4xf32>
  %corner = affine.load %m[0, 3] : memref<4x4xf32>
  vector.print %corner : f32
  return
}
func.func @run() {
  %n = arith.constant 7 : index
  %m = memref.alloca() : memref<4x4xf32>
  func.call @on(%n, %m) : (index, memref<4x4xf32>) -> ()
  return
}
// -----
// Branches, in an order in which a use comes before its definition, and calls.
// => 100%s 11 6 5
func.func private @both(%x: i32) -> (i32, index) {
  %index = arith.index_cast %x : i32 to index
  %one = arith.constant 1 : i32
  %next = arith.addi %x, %one : i32
  return %next, %index : i32, index
}
func.func @run() {
  vector.print str "100%s\n"
  %five = arith.constant 5 : i32
  %nothing = ub.poison : memref<?xi32>
  cf.switch %five : i32, [default: ^never(%nothing : memref<?xi32>), 5: ^define]
^use:
  %held = memref.load %cell[%c0] : memref<?xi32>
  vector.print %held : i32
  %f = func.constant @both : (i32) -> (i32, index)
  %next, %same = func.call_indirect %f(%five) : (i32) -> (i32, index)
  %is_right = arith.cmpi ne, %next, %five : i32
  cf.assert %is_right, "it adds nothing"
  vector.print %next : i32
  vector.print %same : index
  return
^define:
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cell = memref.alloca(%c1) : memref<?xi32>
  %eleven = arith.constant 11 : i32
  memref.store %eleven, %cell[%c0] : memref<?xi32>
  cf.br ^use
^never(%unused: memref<?xi32>):
  ub.unreachable
}
// -----
// MLIR differs: its counter wraps around at 64 bits too.
// => 1 1 3 0
func.func @rounds(%start: index, %end: index, %step: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rounds = scf.for %i = %start to %end step %step iter_args(%n = %c0) -> index {
    %next = arith.addi %n, %c1 : index
    scf.yield %next : index
  }
  vector.print %rounds : index
  return
}
func.func @run() {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %start = arith.constant 0x4000000000000000 : i64
  %end = arith.constant 0x6000000000000000 : i64
  %rounds = scf.for %i = %start to %end step %end iter_args(%n = %zero) -> i64 : i64 {
    %next = arith.addi %n, %one : i64
    scf.yield %next : i64
  }
  vector.print %rounds : i64
  %from = arith.index_cast %start : i64 to index
  %to = arith.index_cast %end : i64 to index
  func.call @rounds(%from, %to, %to) : (index, index, index) -> ()
  %below = arith.constant -4 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  func.call @rounds(%below, %c8, %c4) : (index, index, index) -> ()
  func.call @rounds(%c8, %c8, %c4) : (index, index, index) -> ()
  return
}
