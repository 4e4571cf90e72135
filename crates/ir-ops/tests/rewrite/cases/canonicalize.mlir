// Zeros and NaNs keep these alive.
func.func @f(%x: f32) -> (f32, f32, f32, f32, i1) {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %a = arith.addf %x, %zero : f32
  %b = arith.mulf %x, %zero : f32
  %c = arith.subf %x, %x : f32
  %d = arith.maxnumf %x, %inf : f32
  %e = arith.cmpf oeq, %x, %x : f32
  return %a, %b, %c, %d, %e : f32, f32, f32, f32, i1
}
// -----
func.func @f(%x: f16) -> (f16, vector<2xf16>) {
  %zero = arith.constant -0.0 : f16
  %a = arith.addf %zero, %x : f16
  %v = arith.constant dense<[1.0, 0.0]> : vector<2xf16>
  %w = arith.constant dense<-0.0> : vector<2xf16>
  %b = arith.divf %v, %w : vector<2xf16>
  return %a, %b : f16, vector<2xf16>
}
// becomes
func.func @f(%x: f16) -> (f16, vector<2xf16>) {
  %b = arith.constant dense<[0xFC00, 0x7E00]> : vector<2xf16>
  return %x, %b : f16, vector<2xf16>
}
// -----
// Neither add overflows for -100, but 90 + 90 does, so the merged one has no flag.
func.func @f(%x: i8, %y: i32) -> (i8, i7) {
  %k = arith.constant 90 : i8
  %a = arith.addi %x, %k overflow<nsw> : i8
  %b = arith.addi %a, %k overflow<nsw> : i8
  %c = arith.trunci %y : i32 to i8
  %d = arith.trunci %c overflow<nuw> : i8 to i7
  return %b, %d : i8, i7
}
// becomes
func.func @f(%x: i8, %y: i32) -> (i8, i7) {
  %k = arith.constant -76 : i8
  %b = arith.addi %x, %k : i8
  %d = arith.trunci %y : i32 to i7
  return %b, %d : i8, i7
}
// -----
// A value that is passed twice reaches both of its users.
func.func @f(%start: i32, %other: i32) -> i32 {
  %r:3 = scf.while (%s = %start) : (i32) -> (i32, i32, i32) {
    %go, %v = "a.step"(%s) : (i32) -> (i1, i32)
    scf.condition(%go) %s, %v, %v : i32, i32, i32
  } do {
  ^bb0(%keep: i32, %a: i32, %b: i32):
    %t = arith.addi %a, %b : i32
    scf.yield %t : i32
  }
  return %r#0 : i32
}
// becomes
func.func @f(%start: i32, %other: i32) -> i32 {
  %r:2 = scf.while (%s = %start) : (i32) -> (i32, i32) {
    %go, %v = "a.step"(%s) : (i32) -> (i1, i32)
    scf.condition(%go) %s, %v : i32, i32
  } do {
  ^bb0(%keep: i32, %a: i32):
    %t = arith.addi %a, %a : i32
    scf.yield %t : i32
  }
  return %r#0 : i32
}
// -----
func.func @f(%n: index, %x: f32, %y: f32) -> (f32, f32) {
  %one = arith.constant 1 : index
  %r:2 = scf.for %i = %one to %n step %one iter_args(%a = %x, %b = %y) -> (f32, f32) {
    %sum = arith.addf %a, %b : f32
    scf.yield %a, %sum : f32, f32
  }
  return %r#0, %r#1 : f32, f32
}
// becomes
func.func @f(%n: index, %x: f32, %y: f32) -> (f32, f32) {
  %one = arith.constant 1 : index
  %r = scf.for %i = %one to %n step %one iter_args(%b = %y) -> f32 {
    %sum = arith.addf %x, %b : f32
    scf.yield %sum : f32
  }
  return %x, %r : f32, f32
}
// -----
func.func @f(%m: memref<?xf32>, %x: f32) {
  %four = arith.constant 4 : index
  affine.for %i = 0 to %four {
    %j = affine.apply affine_map<(d)[s] -> (d * s + 1)>(%i)[%four]
    affine.store %x, %m[%j + %i] : memref<?xf32>
  }
  return
}
// becomes
func.func @f(%m: memref<?xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.store %x, %m[%i * 5 + 1] : memref<?xf32>
  }
  return
}
// -----
// The fold makes a loop variable of both symbols, and no map can hold their product.
func.func @f(%c: i1) {
  affine.for %i = 0 to 4 {
    %j = arith.select %c, %i, %i : index
    %k = affine.apply affine_map<()[a, b] -> (a * b)>()[%j, %j]
    "a.use"(%k) : (index) -> ()
  }
  return
}
// becomes
func.func @f(%c: i1) {
  affine.for %i = 0 to 4 {
    %k = arith.muli %i, %i : index
    "a.use"(%k) : (index) -> ()
  }
  return
}
// -----
// Ops and blocks that lead only to each other.
%a = arith.addi %b, %one : i8
%b = arith.addi %a, %one : i8
%one = "a.one"() : () -> i8
%p = arith.bitcast %q : f16 to i16
%q = arith.bitcast %r : bf16 to f16
%r = arith.bitcast %p : i16 to bf16
%i = affine.apply affine_map<()[s] -> (s + 1)>()[%j]
%j = affine.apply affine_map<()[s] -> (s + 1)>()[%i]
func.func @f() {
  cf.br ^spin
^spin:
  cf.br ^spin
}
// -----
// The cases skip an empty block and lose a dead argument, and each keeps its own value.
func.func @f(%flag: i32, %x: i8, %y: i8) -> i8 {
  cf.switch %flag : i32, [default: ^end(%x, %y : i8, i8), 0: ^swap(%x, %y : i8, i8), 1: ^other, 2: ^swap(%y, %x : i8, i8)]
^swap(%a: i8, %b: i8):
  cf.br ^end(%b, %a : i8, i8)
^other:
  %z = "a.other"() : () -> i8
  return %z : i8
^end(%dead: i8, %kept: i8):
  return %kept : i8
}
// becomes
func.func @f(%flag: i32, %x: i8, %y: i8) -> i8 {
  cf.switch %flag : i32, [default: ^end(%y : i8), 0: ^end(%x : i8), 1: ^other, 2: ^end(%y : i8)]
^other:
  %z = "a.other"() : () -> i8
  return %z : i8
^end(%kept: i8):
  return %kept : i8
}
