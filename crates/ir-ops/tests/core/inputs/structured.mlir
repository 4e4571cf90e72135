func.func @loops(%n: index, %k: i32, %flag: i1, %t: tensor<?xf32>, %x: f32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %n step %one {
    %again = arith.constant 0 : index
  } {unrolled}
  %sums:2 = scf.for unsigned %i = %k to %k step %k iter_args(%a = %x, %b = %n) -> (f32, index) : i32 {
    scf.yield %a, %b : f32, index
  }
  scf.if %flag {
  } else {
    "demo.effect"() : () -> ()
  }
  %chosen = scf.if %flag -> f32 {
    scf.yield %sums#0 : f32
  } else {
    scf.yield %x : f32
  }
  %last = scf.while (%v = %x) : (f32) -> index {
    scf.condition(%flag) %n : index
  } do {
  ^body(%w: index):
    scf.yield %x : f32
  } attributes {tag}
  %once = scf.execute_region -> f32 no_inline {
    cf.br ^next
  ^next:
    scf.yield %x : f32
  }
  %case = scf.index_switch %n -> f32
  case 2 {
    scf.yield %x : f32
  }
  default {
    scf.yield %once : f32
  }
  scf.index_switch %n
  case -1 {
    scf.yield
  }
  default {
  }
  scf.forall (%i, %j) in (4, %n) {
  }
  scf.forall (%i) = (%zero) to (8) step (%one) {
  }
  %filled = scf.forall (%i) = (1) to (%n) step (2) shared_outs(%out = %t) -> tensor<?xf32> {
    scf.forall.in_parallel {
    }
  }
  scf.parallel (%i) = (%zero) to (%n) step (%one) {
  }
  %total = scf.parallel (%i, %j) = (%zero, %zero) to (%n, %n) step (%one, %one) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^combine(%l: f32, %r: f32):
      scf.reduce.return %l : f32
    }
  }
  return
}
