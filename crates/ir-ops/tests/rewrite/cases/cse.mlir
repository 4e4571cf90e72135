func.func @f(%c: i1, %x: i8, %y: i8) -> i8 {
  %a = arith.addi %x, %y : i8
  cf.cond_br %c, ^left, ^right
^left:
  %b = arith.addi %y, %x : i8
  %l = arith.subi %b, %x : i8
  return %l : i8
^right:
  %flagged = arith.addi %x, %y overflow<nsw> : i8
  %r = arith.subi %a, %x : i8
  %both = arith.muli %r, %flagged : i8
  return %both : i8
}
// becomes
func.func @f(%c: i1, %x: i8, %y: i8) -> i8 {
  %a = arith.addi %x, %y : i8
  cf.cond_br %c, ^left, ^right
^left:
  %l = arith.subi %a, %x : i8
  return %l : i8
^right:
  %flagged = arith.addi %x, %y overflow<nsw> : i8
  %r = arith.subi %a, %x : i8
  %both = arith.muli %r, %flagged : i8
  return %both : i8
}
// -----
// A read is reused until something may write.
func.func @f(%m: memref<f32>) -> (f32, f32, f32) {
  %a = affine.load %m[] : memref<f32>
  %b = affine.load %m[] : memref<f32>
  "a.unknown"() : () -> ()
  %c = affine.load %m[] : memref<f32>
  return %a, %b, %c : f32, f32, f32
}
// becomes
func.func @f(%m: memref<f32>) -> (f32, f32, f32) {
  %a = affine.load %m[] : memref<f32>
  "a.unknown"() : () -> ()
  %c = affine.load %m[] : memref<f32>
  return %a, %a, %c : f32, f32, f32
}
// -----
// Regions count, up to the names of their own values.
func.func @f(%n: index, %x: i8) -> (i8, i8, i8) {
  %a = scf.for %i = %n to %n step %n iter_args(%p = %x) -> i8 { %q = arith.subi %p, %x : i8  scf.yield %q : i8 }
  %b = scf.for %i = %n to %n step %n iter_args(%p = %x) -> i8 { %q = arith.subi %p, %x : i8  scf.yield %q : i8 }
  %c = scf.for %i = %n to %n step %n iter_args(%p = %x) -> i8 { %q = arith.subi %x, %p : i8  scf.yield %q : i8 }
  return %a, %b, %c : i8, i8, i8
}
// becomes
func.func @f(%n: index, %x: i8) -> (i8, i8, i8) {
  %a = scf.for %i = %n to %n step %n iter_args(%p = %x) -> i8 { %q = arith.subi %p, %x : i8  scf.yield %q : i8 }
  %c = scf.for %i = %n to %n step %n iter_args(%p = %x) -> i8 { %q = arith.subi %x, %p : i8  scf.yield %q : i8 }
  return %a, %a, %c : i8, i8, i8
}
// -----
// An unknown op may be isolated from above.
%a = arith.constant 1 : i8
"a.holder"(%a) ({
  %b = arith.constant 1 : i8
  "a.use"(%b) : (i8) -> ()
}) : (i8) -> ()
