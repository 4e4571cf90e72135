func.func @aligned(%m: memref<4x16xi4>, %i: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  scf.for %j = %c0 to %n step %c8 {
    %v = vector.load %m[%i, %j] : memref<4x16xi4>, vector<8xi4>
    vector.transfer_write %v, %m[%c0, %j] {in_bounds = [true]} : vector<8xi4>, memref<4x16xi4>
  }
  return
}

func.func @odd(%m: memref<16xi4>) {
  %c1 = arith.constant 1 : index
  %v = vector.load %m[%c1] : memref<16xi4>, vector<4xi4>
  affine.vector_store %v, %m[7] : memref<16xi4>, vector<4xi4>
  return
}

func.func @anywhere(%m: memref<?xf4E2M1FN>, %i: index) -> vector<3xf4E2M1FN> {
  %v = vector.load %m[%i] : memref<?xf4E2M1FN>, vector<3xf4E2M1FN>
  return %v : vector<3xf4E2M1FN>
}

func.func @scalable(%m: memref<?xui4>, %i: index) {
  %c2 = arith.constant 2 : index
  %v = vector.load %m[%c2] : memref<?xui4>, vector<[4]xui4>
  vector.store %v, %m[%i] : memref<?xui4>, vector<[4]xui4>
  return
}
