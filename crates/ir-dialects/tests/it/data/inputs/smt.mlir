func.func @f(%a: !smt.array<[!smt.int -> !smt.bool]>, %f: !smt.func<(!smt.int, !smt.bool) !smt.bool>) {
  %yes = smt.constant true
  %x = smt.declare_fun "x" : !smt.bv<4>
  %y = smt.declare_fun : !smt.bv<4>
  %low = smt.bv.constant #smt.bv<3> : !smt.bv<4>
  %high = smt.bv.constant #smt.bv<-1> : !smt.bv<4>
  %i = smt.int.constant -9
  %j = smt.int.constant 0x1f {toy.hint}
  %zero = smt.int.constant 0
  %both = smt.bv.concat %x, %y : !smt.bv<4>, !smt.bv<4>
  %thrice = smt.bv.repeat 3 times %x : !smt.bv<4>
  %same = smt.eq %x, %low, %high : !smt.bv<4>
  %apart = smt.distinct %i, %j : !smt.int
  %filled = smt.array.broadcast %yes : !smt.array<[!smt.int -> !smt.bool]>
  %stored = smt.array.store %a[%i], %same : !smt.array<[!smt.int -> !smt.bool]>
  %read = smt.array.select %stored[%j] : !smt.array<[!smt.int -> !smt.bool]>
  %applied = smt.apply_func %f(%i, %read) : !smt.func<(!smt.int, !smt.bool) !smt.bool>
  return
}
