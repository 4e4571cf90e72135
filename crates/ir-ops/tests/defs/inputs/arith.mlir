func.func @constants() {
  %0 = arith.constant 0 : index
  %1 = arith.constant -1 : i8
  %2 = arith.constant 255 : i8
  %3 = arith.constant true
  %4 = arith.constant 0 : i1
  %5 = arith.constant 7
  %6 = arith.constant 1.5 : f16
  %7 = arith.constant {note} dense<[1, 2]> : vector<2xi32>
  %8 = arith.constant dense<0.0> : vector<[4]xf32>
  %9 = arith.constant 170141183460469231731687303715884105727 : i129
  %10 = arith.constant sparse<[[0]], [1]> : tensor<4xi8>
  return
}
func.func @integers(%a: i32, %v: vector<4xi8>, %t: tensor<?xindex>, %c: i1, %m: vector<4xi1>) {
  %0 = arith.addi %a, %a overflow<nuw, nsw> : i32
  %1 = arith.subi %v, %v overflow<none> : vector<4xi8>
  %2 = arith.muli %t, %t {overflowFlags = #arith.overflow<nuw>, z = 1} : tensor<?xindex>
  %3 = arith.divsi %a, %a exact : i32
  %4 = arith.shrui %a, %a {isExact} : i32
  %5:2 = arith.addui_extended %v, %v : vector<4xi8>, vector<4xi1>
  %6:2 = arith.mulsi_extended %a, %a : i32
  %7 = arith.cmpi "ule", %t, %t : tensor<?xindex>
  %8 = arith.select %c, %v, %v : vector<4xi8>
  %9 = arith.select %m, %v, %v {note} : vector<4xi1>, vector<4xi8>
  %10 = "arith.shli"(%a, %a) : (i32, i32) -> i32
  return
}
func.func @floats(%f: f32, %v: vector<2xf64>, %s: f8E8M0FNU) {
  %0 = arith.addf %f, %f fastmath<ninf, nnan> : f32
  %1 = arith.mulf %v, %v fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : vector<2xf64>
  %2 = arith.negf %f : f32
  %3 = arith.cmpf false, %f, %f : f32
  %4 = arith.cmpf uno, %v, %v fastmath<nsz> : vector<2xf64>
  %5 = arith.extf %f fastmath<none> : f32 to f64
  %6 = arith.truncf %f toward_zero fastmath<contract> : f32 to bf16
  %7 = arith.scaling_truncf %f, %s : f32, f8E8M0FNU to f4E2M1FN
  return
}
func.func @casts(%a: i32, %m: memref<4xi32>, %t: tensor<2x?xi8>) {
  %0 = arith.trunci %a overflow<nsw> : i32 to i8
  %1 = arith.extui %t : tensor<2x?xi8> to tensor<2x?xi16>
  %2 = arith.index_cast %m : memref<4xi32> to memref<4xindex>
  %3 = arith.bitcast %a : i32 to f32
  %4 = arith.fptoui %3 : f32 to i4
  return
}
