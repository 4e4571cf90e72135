func.func @constants() {
  %0 = arith.constant -1 : i8
  %1 = arith.constant true
  %2 = arith.constant 4 : index
  %3 = arith.constant 0.5 : f32
  %4 = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %5 = arith.constant dense<1.0> : vector<[4]xf32>
  %6 = arith.constant dense<1> : memref<2xi64>
  return
}
// -----
func.func @casts(%i: i32, %f: f32, %v: vector<4xf4E2M1FN>, %s: vector<4xf8E8M0FNU>, %m: memref<4xi32>) {
  %0 = arith.extsi %i : i32 to i64
  %1 = arith.extui %i : i32 to i64
  %2 = arith.trunci %i overflow<nsw> : i32 to i8
  %3 = arith.extf %f fastmath<fast> : f32 to f64
  %4 = arith.truncf %f downward : f32 to f16
  %5 = arith.scaling_extf %v, %s : vector<4xf4E2M1FN>, vector<4xf8E8M0FNU> to vector<4xf32>
  %6 = arith.scaling_truncf %5, %s : vector<4xf32>, vector<4xf8E8M0FNU> to vector<4xf4E2M1FN>
  %7 = arith.bitcast %f : f32 to i32
  %8 = arith.index_cast %m : memref<4xi32> to memref<4xindex>
  %9 = arith.index_castui %i : i32 to index
  return
}
// -----
func.func @choices(%c: i1, %mask: vector<4xi1>, %v: vector<4xf32>, %t: tensor<?xi32>) {
  %0 = arith.select %c, %v, %v : vector<4xf32>
  %1 = arith.select %mask, %v, %v : vector<4xi1>, vector<4xf32>
  %2 = arith.cmpi sle, %t, %t : tensor<?xi32>
  %3:2 = arith.addui_extended %t, %t : tensor<?xi32>, tensor<?xi1>
  return
}
