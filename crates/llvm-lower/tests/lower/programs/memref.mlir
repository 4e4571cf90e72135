// MLIR differs: it takes the stride of a dynamic dimension whose size is 1.
// => 12
memref.global "private" constant @grid : memref<3x6xi32> = dense<[[0, 1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 11], [12, 13, 14, 15, 16, 17]]>
func.func @at(%m: memref<3x6xi32>, %width: index, %i: index) -> i32 {
  %part = memref.subview %m[0, 0] [3, %width] [1, 1] : memref<3x6xi32> to memref<3x?xi32, strided<[6, 1]>>
  %column = memref.collapse_shape %part [[0, 1]] : memref<3x?xi32, strided<[6, 1]>> into memref<?xi32, strided<[?]>>
  %x = memref.load %column[%i] : memref<?xi32, strided<[?]>>
  return %x : i32
}
func.func @run() {
  %grid = memref.get_global @grid : memref<3x6xi32>
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = call @at(%grid, %c1, %c2) : (memref<3x6xi32>, index, index) -> i32
  vector.print %x : i32
  return
}
// -----
// MLIR differs: it crashes on a scalar global with a resource.
// => 1.5 ( 1, 2 )
memref.global "private" constant @scale : memref<f32> = dense_resource<scale>
memref.global "private" constant @pair : memref<2xi16> = dense_resource<pair>
func.func @run() {
  %scale = memref.get_global @scale : memref<f32>
  %x = memref.load %scale[] : memref<f32>
  vector.print %x : f32
  %c0 = arith.constant 0 : index
  %pair = memref.get_global @pair : memref<2xi16>
  %both = vector.load %pair[%c0] : memref<2xi16>, vector<2xi16>
  vector.print %both : vector<2xi16>
  return
}
{-# dialect_resources: { builtin: { scale: "0x040000000000C03F", pair: "0x0200000001000200" } } #-}
// -----
// Globals of each kind.
// => 3 0 9 7 -1
memref.global "private" @sizes : memref<2xindex> = dense<[2, 3]> {alignment = 64}
memref.global "private" constant @few : memref<2x2xi64> = sparse<[[1, 0]], [9]>
memref.global @blank : memref<i32> = uninitialized
memref.global "private" constant @nibbles : memref<2xi4> = dense<[7, -1]>
func.func @run() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sizes = memref.get_global @sizes : memref<2xindex>
  %0 = memref.load %sizes[%c1] : memref<2xindex>
  vector.print %0 : index
  %few = memref.get_global @few : memref<2x2xi64>
  %1 = memref.load %few[%c0, %c1] : memref<2x2xi64>
  vector.print %1 : i64
  %2 = memref.load %few[%c1, %c0] : memref<2x2xi64>
  vector.print %2 : i64
  %nibbles = memref.get_global @nibbles : memref<2xi4>
  %first = memref.load %nibbles[%c0] : memref<2xi4>
  %wide = arith.extsi %first : i4 to i32
  %blank = memref.get_global @blank : memref<i32>
  memref.store %wide, %blank[] : memref<i32>
  %3 = memref.load %blank[] : memref<i32>
  vector.print %3 : i32
  %4 = memref.load %nibbles[%c1] : memref<2xi4>
  vector.print %4 : i4
  return
}
// -----
// Memrefs with no rank, through calls, casts, reshapes and copies.
// MLIR differs: it cannot reshape a memref with no rank.
// => 2 3 5 1 3 2 4
memref.global "private" constant @six : memref<6xi32> = dense<[0, 1, 2, 3, 4, 5]>
memref.global "private" constant @shape : memref<2xindex> = dense<[2, 3]>
func.func @as_matrix(%flat: memref<*xi32>) -> (memref<*xi32>, index) {
  %shape = memref.get_global @shape : memref<2xindex>
  %any = memref.cast %shape : memref<2xindex> to memref<?xindex>
  %matrix = memref.reshape %flat(%any) : (memref<*xi32>, memref<?xindex>) -> memref<*xi32>
  %rank = memref.rank %matrix : memref<*xi32>
  return %matrix, %rank : memref<*xi32>, index
}
func.func @run() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %six = memref.get_global @six : memref<6xi32>
  %flat = memref.cast %six : memref<6xi32> to memref<*xi32>
  %matrix, %rank = call @as_matrix(%flat) : (memref<*xi32>) -> (memref<*xi32>, index)
  vector.print %rank : index
  %width = memref.dim %matrix, %c1 : memref<*xi32>
  vector.print %width : index
  %far = memref.memory_space_cast %matrix : memref<*xi32> to memref<*xi32, 1>
  %near = memref.memory_space_cast %far : memref<*xi32, 1> to memref<*xi32>
  %ranked = memref.cast %near : memref<*xi32> to memref<?x?xi32>
  %0 = memref.load %ranked[%c1, %c2] : memref<?x?xi32>
  vector.print %0 : i32

  %columns = memref.alloc() : memref<3x2xi32>
  %rows = memref.transpose %columns (i, j) -> (j, i) : memref<3x2xi32> to memref<2x3xi32, strided<[1, 2]>>
  %into = memref.cast %rows : memref<2x3xi32, strided<[1, 2]>> to memref<*xi32>
  memref.copy %matrix, %into : memref<*xi32> to memref<*xi32>
  %1 = memref.load %columns[%c1, %c0] : memref<3x2xi32>
  vector.print %1 : i32
  %2 = memref.load %columns[%c0, %c1] : memref<3x2xi32>
  vector.print %2 : i32
  %shape = memref.get_global @shape : memref<2xindex>
  %again = memref.reshape %columns(%shape) : (memref<3x2xi32>, memref<2xindex>) -> memref<?x3xi32>
  %height = memref.dim %again, %c0 : memref<?x3xi32>
  vector.print %height : index
  %line = memref.reinterpret_cast %into to offset: [1], sizes: [3], strides: [2] : memref<*xi32> to memref<3xi32, strided<[2], offset: 1>>
  %3 = memref.load %line[%c1] : memref<3xi32, strided<[2], offset: 1>>
  vector.print %3 : i32
  memref.dealloc %into : memref<*xi32>
  return
}
// -----
// Alignment, views of bytes, scopes and a buffer that grows.
// => 0 0 1065353216 4 2.5
func.func @misalignment(%m: memref<*xi8>) {
  %address = memref.extract_aligned_pointer_as_index %m : memref<*xi8> -> index
  %size = arith.constant 256 : index
  %rest = arith.remui %address, %size : index
  vector.print %rest : index
  return
}
func.func @run() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %heap = memref.alloc() {alignment = 256} : memref<16xi8>
  %known = memref.assume_alignment %heap, 256 : memref<16xi8>
  %any = memref.cast %known : memref<16xi8> to memref<*xi8>
  call @misalignment(%any) : (memref<*xi8>) -> ()
  %stack = memref.alloca() {alignment = 256} : memref<3xi8>
  %apart, %other = memref.distinct_objects %stack, %heap : memref<3xi8>, memref<16xi8>
  %small = memref.cast %apart : memref<3xi8> to memref<*xi8>
  call @misalignment(%small) : (memref<*xi8>) -> ()
  %floats = memref.view %heap[%c4][%c1] : memref<16xi8> to memref<?xf32>
  %words = memref.view %heap[%c0][] : memref<16xi8> to memref<4xi32>
  %one = arith.constant 1.0 : f32
  memref.store %one, %floats[%c0] {nontemporal = true} : memref<?xf32>
  %bits = memref.load %words[%c1] {alignment = 4} : memref<4xi32>
  vector.print %bits : i32
  memref.dealloc %heap : memref<16xi8>
  %size = memref.alloca_scope -> i64 {
    %scratch = memref.alloca(%c4) : memref<?xf64>
    %length = memref.dim %scratch, %c0 : memref<?xf64>
    %count = arith.index_cast %length : index to i64
    memref.alloca_scope.return %count : i64
  }
  vector.print %size : i64
  %short = memref.alloc() : memref<1xf32>
  %x = arith.constant 2.5 : f32
  memref.store %x, %short[%c0] : memref<1xf32>
  %long = memref.realloc %short(%c4) : memref<1xf32> to memref<?xf32>
  %kept = memref.load %long[%c0] : memref<?xf32>
  vector.print %kept : f32
  memref.dealloc %long : memref<?xf32>
  return
}
// -----
// MLIR differs: it has no allocation with a layout, and a scope of its must be one block.
// => 5 6 3
func.func @run() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %back = arith.constant -100 : index
  %m = memref.alloc()[%back] : memref<3xindex, strided<[?], offset: 1>>
  %five = arith.constant 5 : index
  %six = arith.constant 6 : index
  memref.store %five, %m[%c0] : memref<3xindex, strided<[?], offset: 1>>
  memref.store %six, %m[%c2] : memref<3xindex, strided<[?], offset: 1>>
  %0 = memref.load %m[%c0] : memref<3xindex, strided<[?], offset: 1>>
  vector.print %0 : index
  %1 = memref.load %m[%c2] : memref<3xindex, strided<[?], offset: 1>>
  vector.print %1 : index
  memref.dealloc %m : memref<3xindex, strided<[?], offset: 1>>
  %sum = memref.alloca_scope -> index {
    %sum = scf.for %i = %c0 to %c3 step %c1 iter_args(%s = %c0) -> index {
      %next = arith.addi %s, %i : index
      scf.yield %next : index
    }
    memref.alloca_scope.return %sum : index
  }
  vector.print %sum : index
  return
}
// -----
// MLIR differs: the stack grows with each round, until it overflows.
// => 199999
func.func @run() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rounds = arith.constant 200000 : index
  %last = scf.for %i = %c0 to %rounds step %c1 iter_args(%unused = %c0) -> index {
    %scratch = memref.alloca() : memref<1024xindex>
    memref.store %i, %scratch[%c0] : memref<1024xindex>
    %same = memref.load %scratch[%c0] : memref<1024xindex>
    scf.yield %same : index
  }
  vector.print %last : index
  return
}
// -----
// A buffer that lives on into the next round is not the next round's own.
// => 0 1
func.func @run() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %first = memref.alloca() : memref<index>
  memref.store %c0, %first[] : memref<index>
  cf.br ^round(%c1, %first : index, memref<index>)
^round(%n: index, %old: memref<index>):
  %new = memref.alloca() : memref<index>
  memref.store %n, %new[] : memref<index>
  %before = memref.load %old[] : memref<index>
  vector.print %before : index
  %next = arith.addi %n, %c1 : index
  %goes_on = arith.cmpi ult, %n, %c2 : index
  cf.cond_br %goes_on, ^round(%next, %new : index, memref<index>), ^end
^end:
  return
}
// -----
// MLIR differs: it has no atomic product, and no loop for floats.
// => 2 6 4 8 3 6 -3 3
func.func @run() {
  %two = arith.constant 2.0 : f32
  %three = arith.constant 3.0 : f32
  %float = memref.alloca() : memref<f32>
  memref.store %two, %float[] : memref<f32>
  %0 = memref.atomic_rmw mulf %three, %float[] : (f32, memref<f32>) -> f32
  vector.print %0 : f32
  %1 = memref.generic_atomic_rmw %float[] : memref<f32> {
  ^bb0(%old: f32):
    %is_large = arith.cmpf ogt, %old, %three : f32
    %new = scf.if %is_large -> f32 {
      %less = arith.subf %old, %two : f32
      scf.yield %less : f32
    } else {
      scf.yield %old : f32
    }
    memref.atomic_yield %new : f32
  }
  vector.print %1 : f32
  %2 = memref.load %float[] : memref<f32>
  vector.print %2 : f32
  %3 = memref.atomic_rmw addf %2, %float[] : (f32, memref<f32>) -> f32
  %4 = memref.atomic_rmw maximumf %two, %float[] : (f32, memref<f32>) -> f32
  vector.print %4 : f32
  %nibble = memref.alloca() : memref<i4>
  %small = arith.constant 3 : i4
  %seven = arith.constant 7 : i4
  memref.store %small, %nibble[] : memref<i4>
  %5 = memref.atomic_rmw addi %small, %nibble[] : (i4, memref<i4>) -> i4
  vector.print %5 : i4
  %6 = memref.atomic_rmw addi %seven, %nibble[] : (i4, memref<i4>) -> i4
  vector.print %6 : i4
  %7 = memref.atomic_rmw maxs %small, %nibble[] : (i4, memref<i4>) -> i4
  vector.print %7 : i4
  %8 = memref.load %nibble[] : memref<i4>
  vector.print %8 : i4
  return
}
// -----
// A layout through views, and a memref as one vector.
// => ( 1, 2, 2, 4, 2 ) ( 0, 1, 2, 3, 4, 5, 6, 7 )
memref.global "private" constant @eight : memref<8xi32> = dense<[0, 1, 2, 3, 4, 5, 6, 263]> {alignment = 32}
func.func @on(%m: memref<?xi32, strided<[?], offset: ?>>, %rows: index) {
  %pairs = memref.expand_shape %m [[0, 1]] output_shape [%rows, 2] : memref<?xi32, strided<[?], offset: ?>> into memref<?x2xi32, strided<[?, ?], offset: ?>>
  memref.prefetch %pairs[%rows, %rows], write, locality<0>, data : memref<?x2xi32, strided<[?, ?], offset: ?>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %pairs : memref<?x2xi32, strided<[?, ?], offset: ?>> -> memref<i32>, index, index, index, index, index
  %layout = vector.from_elements %offset, %sizes#0, %sizes#1, %strides#0, %strides#1 : vector<5xindex>
  vector.print %layout : vector<5xindex>
  return
}
func.func @run() {
  %c2 = arith.constant 2 : index
  %eight = memref.get_global @eight : memref<8xi32>
  %odd = memref.subview %eight[1] [4] [2] : memref<8xi32> to memref<4xi32, strided<[2], offset: 1>>
  %any = memref.cast %odd : memref<4xi32, strided<[2], offset: 1>> to memref<?xi32, strided<[?], offset: ?>>
  call @on(%any, %c2) : (memref<?xi32, strided<[?], offset: ?>>, index) -> ()
  %cell = vector.type_cast %eight : memref<8xi32> to memref<vector<8xi32>>
  %all = memref.load %cell[] : memref<vector<8xi32>>
  %same = vector.transpose %all, [0] : vector<8xi32> to vector<8xi32>
  %bytes = arith.trunci %same : vector<8xi32> to vector<8xi8>
  vector.print %bytes : vector<8xi8>
  return
}
// -----
// MLIR differs: each descriptor with no rank takes more stack in each round.
// => 5000000
func.func @same(%any: memref<*xf32>) -> memref<*xf32> {
  return %any : memref<*xf32>
}
func.func @run() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rounds = arith.constant 1000000 : index
  %cell = memref.alloc() : memref<1xf32>
  %shape = memref.alloc(%c1) : memref<?xindex>
  memref.store %c1, %shape[%c0] : memref<?xindex>
  %sum = scf.for %i = %c0 to %rounds step %c1 iter_args(%n = %c0) -> index {
    %cast = memref.cast %cell : memref<1xf32> to memref<*xf32>
    %returned = func.call @same(%cast) : (memref<*xf32>) -> memref<*xf32>
    %moved = memref.memory_space_cast %returned : memref<*xf32> to memref<*xf32, 1>
    %reshaped = memref.reshape %cell(%shape) : (memref<1xf32>, memref<?xindex>) -> memref<*xf32>
    %0 = memref.rank %cast : memref<*xf32>
    %1 = memref.rank %returned : memref<*xf32>
    %2 = memref.dim %returned, %c0 : memref<*xf32>
    %3 = memref.dim %moved, %c0 : memref<*xf32, 1>
    %4 = memref.dim %reshaped, %c0 : memref<*xf32>
    %next = affine.apply affine_map<(n, a, b, c, d, e) -> (n + a + b + c + d + e)>(%n, %0, %1, %2, %3, %4)
    scf.yield %next : index
  }
  vector.print %sum : index
  return
}
// -----
// A descriptor that outlives its round keeps its own room, and so does one of a high rank.
// => 1 2 1 1
func.func @keep(%any: memref<*xf32>, %all: memref<2xmemref<*xf32>>, %i: index) {
  memref.store %any, %all[%i] : memref<2xmemref<*xf32>>
  return
}
func.func @run() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c40 = arith.constant 40 : index
  %all = memref.alloc() : memref<2xmemref<*xf32>>
  scf.for %i = %c0 to %c2 step %c1 {
    %size = arith.addi %i, %c1 : index
    %row = memref.alloc(%size) : memref<?xf32>
    %any = memref.cast %row : memref<?xf32> to memref<*xf32>
    func.call @keep(%any, %all, %i) : (memref<*xf32>, memref<2xmemref<*xf32>>, index) -> ()
  }
  scf.for %i = %c0 to %c2 step %c1 {
    %any = memref.load %all[%i] : memref<2xmemref<*xf32>>
    %size = memref.dim %any, %c0 : memref<*xf32>
    vector.print %size : index
  }
  %cell = memref.alloc() : memref<1xf32>
  %shape = memref.alloc(%c40) : memref<?xindex>
  scf.for %i = %c0 to %c40 step %c1 {
    memref.store %c1, %shape[%i] : memref<?xindex>
  }
  scf.for %i = %c0 to %c2 step %c1 {
    %high = memref.reshape %cell(%shape) : (memref<1xf32>, memref<?xindex>) -> memref<*xf32>
    %last = arith.subi %c40, %c1 : index
    %size = memref.dim %high, %last : memref<*xf32>
    vector.print %size : index
  }
  return
}
