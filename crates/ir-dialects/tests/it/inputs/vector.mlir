#matmul = {
  indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}
#dot = {
  indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
  iterator_types = ["reduction"], kind = #vector.kind<maxnumf>
}
func.func @products(%a: vector<2x4xf32>, %b: vector<4x2xf32>, %c: vector<2x2xf32>, %v: vector<4xf32>, %u: vector<2xf32>, %x: f32) {
  %0 = vector.contract #matmul %a, %b, %c : vector<2x4xf32>, vector<4x2xf32> into vector<2x2xf32>
  %1 = vector.contract #dot %v, %v, %x {my.note} : vector<4xf32>, vector<4xf32> into f32
  %2 = vector.outerproduct %u, %v : vector<2xf32>, vector<4xf32>
  %3 = vector.outerproduct %u, %v, %a {kind = #vector.kind<mul>} : vector<2xf32>, vector<4xf32>
  %4 = vector.outerproduct %v, %x, %v : vector<4xf32>, f32
  %5 = vector.fma %v, %v, %v : vector<4xf32>
  return
}
// -----
func.func @reductions(%a: vector<2x4xf32>, %s: vector<[4]x2xi32>, %v: vector<4xf32>, %n: vector<[4]xi32>, %x: f32) {
  %0 = vector.reduction <add>, %v, %x fastmath<reassoc> : vector<4xf32> into f32
  %1 = vector.reduction <xor>, %n : vector<[4]xi32> into i32
  %2 = vector.multi_reduction <mul>, %a, %x [0, 1] : vector<2x4xf32> to f32
  %3 = vector.multi_reduction <maxsi>, %s, %n [1] : vector<[4]x2xi32> to vector<[4]xi32>
  %4:2 = vector.scan <add>, %a, %v {inclusive = true, reduction_dim = 0} : vector<2x4xf32>, vector<4xf32>
  return
}
// -----
func.func @shapes(%a: vector<2x4xf32>, %v: vector<4xf32>, %z: vector<f32>, %s: vector<[4]xf32>, %o: vector<1xf32>, %x: f32) {
  %0 = vector.broadcast %x : f32 to vector<2x4xf32>
  %1 = vector.broadcast %v : vector<4xf32> to vector<2x4xf32>
  %2 = vector.broadcast %o : vector<1xf32> to vector<[4]xf32>
  %3 = vector.shape_cast %a : vector<2x4xf32> to vector<8xf32>
  %4 = vector.shape_cast %s : vector<[4]xf32> to vector<2x[2]xf32>
  %5 = vector.bitcast %a : vector<2x4xf32> to vector<2x2xindex>
  %6 = vector.bitcast %z : vector<f32> to vector<i32>
  %7 = vector.shuffle %v, %o [0, 4, -1, 1] : vector<4xf32>, vector<1xf32>
  %8 = vector.shuffle %z, %z [0, 1] : vector<f32>, vector<f32>
  %9 = vector.shuffle %a, %a [3, 0] : vector<2x4xf32>, vector<2x4xf32>
  %10 = vector.transpose %a, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %11 = vector.transpose %s, [0] : vector<[4]xf32> to vector<[4]xf32>
  %12 = vector.interleave %z, %z : vector<f32> -> vector<2xf32>
  %13:2 = vector.deinterleave %s : vector<[4]xf32> -> vector<[2]xf32>
  return
}
// -----
func.func @parts(%a: vector<2x4xf32>, %v: vector<4xf32>, %u: vector<2xf32>, %s: vector<[4]xf32>, %t: vector<2x[4]xf32>, %x: f32, %i: index) {
  %0 = vector.extract %a[1] : vector<4xf32> from vector<2x4xf32>
  %1 = vector.extract %a[%i, -1] : f32 from vector<2x4xf32>
  %2 = vector.insert %v, %a [%i] : vector<4xf32> into vector<2x4xf32>
  %3 = vector.insert %x, %a [1, 3] : f32 into vector<2x4xf32>
  %4 = vector.extract_strided_slice %a {offsets = [0, 2], sizes = [2, 2], strides = [1, 1]} : vector<2x4xf32> to vector<2x2xf32>
  %5 = vector.extract_strided_slice %t {offsets = [0], sizes = [2], strides = [1]} : vector<2x[4]xf32> to vector<2x[4]xf32>
  %6 = vector.insert_strided_slice %u, %a {offsets = [1, 2], strides = [1]} : vector<2xf32> into vector<2x4xf32>
  %7 = vector.insert_strided_slice %s, %t {offsets = [1, 0], strides = [1]} : vector<[4]xf32> into vector<2x[4]xf32>
  %8 = vector.scalable.extract %s[2] : vector<2xf32> from vector<[4]xf32>
  %9 = vector.scalable.insert %v, %s[4] : vector<4xf32> into vector<[4]xf32>
  %10:2 = vector.to_elements %u : vector<2xf32>
  %11 = vector.from_elements %10#1, %x : vector<2xf32>
  return
}
// -----
func.func @others(%v: vector<4xf32>, %i: index) {
  %0 = vector.constant_mask [1, 2] : vector<2x4xi1>
  %1 = vector.constant_mask [4] : vector<[4]xi1>
  %2 = vector.create_mask %i, %i : vector<2x4xi1>
  %3 = vector.create_mask %i : vector<i1>
  %4 = vector.step : vector<4xindex>
  %5 = vector.vscale
  vector.print %v : vector<4xf32> punctuation <comma>
  vector.print str "done\n"
  vector.print
  return
}
// -----
func.func @loads(%m: memref<?x8xf32>, %w: memref<8xvector<4xf32>>, %i: index, %k: vector<4xi1>, %v: vector<4xf32>) {
  %0 = vector.load %m[%i, %i] {nontemporal = true, alignment = 16} : memref<?x8xf32>, vector<2x4xf32>
  %1 = vector.load %w[%i] : memref<8xvector<4xf32>>, vector<4xf32>
  vector.store %v, %m[%i, %i] : memref<?x8xf32>, vector<4xf32>
  %2 = vector.maskedload %m[%i, %i], %k, %v : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i, %i], %k, %v : memref<?x8xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.expandload %m[%i, %i], %k, %v : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i, %i], %k, %v : memref<?x8xf32>, vector<4xi1>, vector<4xf32>
  %4 = vector.type_cast %w : memref<8xvector<4xf32>> to memref<vector<8x4xf32>>
  return
}
// -----
func.func @gathers(%m: memref<8xf32>, %t: tensor<?xf32>, %i: index, %j: vector<4xi32>, %k: vector<4xi1>, %v: vector<4xf32>) {
  %0 = vector.gather %m[%i] [%j], %k, %v : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %1 = vector.gather %t[%i] [%j], %k, %v : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %m[%i] [%j], %k, %v : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %2 = vector.scatter %t[%i] [%j], %k, %v : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  %3 = vector.type_cast %m : memref<8xf32> to memref<vector<8xf32>>
  return
}
// -----
#swap = affine_map<(d0, d1) -> (d1, d0)>
func.func @transfers(%m: memref<?x8xf32>, %t: tensor<?xf32>, %w: memref<8xvector<4xf32>>, %i: index, %x: f32, %k: vector<4xi1>, %q: vector<2x4xi1>, %v: vector<4xf32>) {
  %0 = vector.transfer_read %m[%i, %i], %x, %k : memref<?x8xf32>, vector<4xf32>
  %1 = vector.transfer_read %m[%i, %i], %x, %q {in_bounds = [true, false], permutation_map = #swap} : memref<?x8xf32>, vector<4x2xf32>
  %2 = vector.transfer_read %t[%i], %x, %k {permutation_map = affine_map<(d0) -> (0, d0)>} : tensor<?xf32>, vector<2x4xf32>
  %3 = vector.transfer_read %w[%i], %v : memref<8xvector<4xf32>>, vector<2x4xf32>
  %4 = vector.transfer_read %t[%i], %x : tensor<?xf32>, vector<f32>
  vector.transfer_write %1, %m[%i, %i], %q {permutation_map = #swap} : vector<4x2xf32>, memref<?x8xf32>
  vector.transfer_write %3, %w[%i] : vector<2x4xf32>, memref<8xvector<4xf32>>
  %5 = vector.transfer_write %v, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  return
}
// -----
func.func @masked(%m: memref<8xf32>, %i: index, %x: f32, %k: vector<4xi1>, %q: vector<4x4xi1>, %j: vector<4xi32>, %v: vector<4xf32>) {
  %0 = vector.mask %k, %v { vector.transfer_read %m[%i], %x : memref<8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %k { vector.transfer_write %0, %m[%i] : vector<4xf32>, memref<8xf32> } {my.note} : vector<4xi1>
  %1 = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %2 = vector.mask %k { vector.multi_reduction <add>, %v, %x [0] : vector<4xf32> to f32 } : vector<4xi1> -> f32
  %3 = vector.mask %q { vector.outerproduct %v, %v : vector<4xf32>, vector<4xf32> } : vector<4x4xi1> -> vector<4x4xf32>
  %4 = vector.mask %k { vector.gather %m[%i] [%j], %k, %v : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %5 = vector.mask %k { vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32 } : vector<4xi1> -> f32
  %6 = vector.mask %k { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %k { } : vector<4xi1>
  return
}
