func.func @f(%x: i8, %y: i8, %t: tensor<8x8xi8>, %part: tensor<2xi8>, %i: index) -> (i8, i8, tensor<2xi8>, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %table = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %a = tensor.extract %table[%one, %zero] : tensor<2x2xi8>
  %pair = tensor.from_elements %x, %y : tensor<2xi8>
  %b = tensor.extract %pair[%one] : tensor<2xi8>
  %with = tensor.insert_slice %part into %t[%i, 3] [1, 2] [1, 1] : tensor<2xi8> into tensor<8x8xi8>
  %c = tensor.extract_slice %with[%i, 3] [1, 2] [1, 1] : tensor<8x8xi8> to tensor<2xi8>
  %empty = tensor.empty(%one, %i) : tensor<?x4x?xi8>
  %two = arith.addi %one, %one : index
  %d = tensor.dim %empty, %two : tensor<?x4x?xi8>
  return %a, %b, %c, %d : i8, i8, tensor<2xi8>, index
}
// becomes
func.func @f(%x: i8, %y: i8, %t: tensor<8x8xi8>, %part: tensor<2xi8>, %i: index) -> (i8, i8, tensor<2xi8>, index) {
  %a = arith.constant 3 : i8
  return %a, %y, %part, %i : i8, i8, tensor<2xi8>, index
}
// -----
// An index out of bounds, a slice from another place, and a pad that must make a copy.
func.func @f(%x: i8, %t: tensor<8xi8>, %part: tensor<2xi8>) -> (i8, tensor<2xi8>, tensor<8xi8>) {
  %two = arith.constant 2 : index
  %table = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %a = tensor.extract %table[%two, %two] : tensor<2x2xi8>
  %with = tensor.insert_slice %part into %t[3] [2] [1] : tensor<2xi8> into tensor<8xi8>
  %b = tensor.extract_slice %with[4] [2] [1] : tensor<8xi8> to tensor<2xi8>
  %c = tensor.pad %t nofold low[0] high[0] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<8xi8> to tensor<8xi8>
  return %a, %b, %c : i8, tensor<2xi8>, tensor<8xi8>
}
// -----
func.func @f(%x: i8, %y: i8, %v: vector<2x3x4xi8>) -> (i8, i8, vector<2xi8>, vector<4x2x3xi8>) {
  %one = arith.constant 1 : index
  %all = vector.broadcast %x : i8 to vector<4xi8>
  %with = vector.insert %y, %all[%one] : i8 into vector<4xi8>
  %a = vector.extract %with[1] : i8 from vector<4xi8>
  %b = vector.extract %with[2] : i8 from vector<4xi8>
  %table = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %nine = arith.constant 9 : i8
  %changed = vector.insert %nine, %table[1, 0] : i8 into vector<2x2xi8>
  %c = vector.extract %changed[1] : vector<2xi8> from vector<2x2xi8>
  %turned = vector.transpose %v, [0, 2, 1] : vector<2x3x4xi8> to vector<2x4x3xi8>
  %d = vector.transpose %turned, [1, 0, 2] : vector<2x4x3xi8> to vector<4x2x3xi8>
  return %a, %b, %c, %d : i8, i8, vector<2xi8>, vector<4x2x3xi8>
}
// becomes
func.func @f(%x: i8, %y: i8, %v: vector<2x3x4xi8>) -> (i8, i8, vector<2xi8>, vector<4x2x3xi8>) {
  %c = arith.constant dense<[9, 4]> : vector<2xi8>
  %d = vector.transpose %v, [2, 0, 1] : vector<2x3x4xi8> to vector<4x2x3xi8>
  return %y, %x, %c, %d : i8, i8, vector<2xi8>, vector<4x2x3xi8>
}
// -----
// A square transpose keeps its type, a dynamic insert may hit any place, and a scalable mask may be longer.
func.func @f(%x: i8, %v: vector<2x2xi8>, %i: index) -> (vector<2x2xi8>, i8, vector<[4]xi1>) {
  %four = arith.constant 4 : index
  %a = vector.transpose %v, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  %with = vector.insert %x, %v[0, %i] : i8 into vector<2x2xi8>
  %b = vector.extract %with[0, 1] : i8 from vector<2x2xi8>
  %c = vector.create_mask %four : vector<[4]xi1>
  return %a, %b, %c : vector<2x2xi8>, i8, vector<[4]xi1>
}
// -----
func.func @f(%m: memref<8xi8>, %v: vector<4xi8>, %i: index) -> vector<4xi8> {
  %none = vector.constant_mask [0] : vector<4xi1>
  vector.maskedstore %m[%i], %none, %v : memref<8xi8>, vector<4xi1>, vector<4xi8>
  %a = vector.maskedload %m[%i], %none, %v : memref<8xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  return %a : vector<4xi8>
}
// becomes
func.func @f(%m: memref<8xi8>, %v: vector<4xi8>, %i: index) -> vector<4xi8> {
  return %v : vector<4xi8>
}
