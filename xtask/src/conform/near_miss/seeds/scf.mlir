func.func @counted(%n: index, %i: i32, %x: f32) {
  %0 = scf.for %j = %n to %n step %n iter_args(%sum = %x) -> (f32) {
    scf.yield %sum : f32
  }
  scf.for unsigned %k = %i to %i step %i : i32 {
  }
  return
}
// -----
func.func @conditional(%c: i1, %x: f32) {
  %0 = scf.if %c -> (f32) {
    scf.yield %x : f32
  } else {
    scf.yield %x : f32
  }
  scf.if %c {
    "my.effect"() : () -> ()
  }
  return
}
// -----
func.func @repeated(%c: i1, %i: i32, %x: f32) {
  %0 = scf.while (%a = %i) : (i32) -> f32 {
    scf.condition(%c) %x : f32
  } do {
  ^bb0(%b: f32):
    scf.yield %i : i32
  }
  return
}
// -----
func.func @regions(%n: index, %x: f32) {
  %0 = scf.execute_region -> f32 no_inline {
    cf.br ^last
  ^last:
    scf.yield %x : f32
  }
  %1 = scf.index_switch %n -> f32
  case 1 {
    scf.yield %x : f32
  }
  case 2 {
    scf.yield %0 : f32
  }
  default {
    scf.yield %x : f32
  }
  return
}
// -----
func.func @parallel(%n: index, %x: f32) {
  %one = arith.constant 1 : index
  %0 = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%one, %n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  scf.parallel (%i) = (%n) to (%n) step (%one) {
  }
  return
}
// -----
func.func @forall(%n: index, %t: tensor<4xf32>) {
  %0 = scf.forall (%i, %j) in (%n, 4) shared_outs(%out = %t) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
    }
  }
  scf.forall (%i) = (1) to (%n) step (2) {
  }
  return
}
