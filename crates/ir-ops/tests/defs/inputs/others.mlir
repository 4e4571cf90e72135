func.func @math(%f: f32, %v: vector<2xf16>, %i: i32) {
  %0 = math.sqrt %f fastmath<afn> : f32
  %1 = math.fma %v, %v, %v : vector<2xf16>
  %2 = math.clampf %f to [%f, %0] : f32
  %3 = math.fpowi %f, %i : f32, i32
  %4 = math.isnan %v : vector<2xf16>
  %5 = math.isinf %f {fastmath = #arith.fastmath<fast>} : f32
  %6:2 = math.sincos %f : f32
  %7 = math.ctlz %i : i32
  return
}
func.func @index(%i: i32) {
  %0 = index.constant -4
  %1 = index.bool.constant false
  %2 = index.sizeof
  %3 = index.ceildivs %0, %2
  %4 = index.cmp sle(%0, %3) {other = #index<cmp_predicate ne>}
  %5 = index.casts %i : i32 to index
  %6 = index.castu %5 : index to si8
  return
}
func.func @ub() {
  %0 = ub.poison : i32
  %1 = ub.poison {note} <#ub.poison> : vector<2xf32>
  ub.unreachable
}
