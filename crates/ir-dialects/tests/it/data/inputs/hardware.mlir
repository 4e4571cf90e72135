func.func @arm(%m: memref<?x?xf32>, %i: index, %row: vector<[4]xf32>, %mask: vector<[4]xi1>, %square: vector<[4]x[4]xi1>, %pad: f32, %half: vector<[8]xf16>, %wide: vector<[8]xi1>) {
  %tile = arm_sme.tile_load %m[%i, %i], %pad, %square layout<vertical> : memref<?x?xf32>, vector<[4]x[4]xf32>
  %outer = arm_sme.outerproduct %row, %row kind<sub> acc(%tile) masks(%mask, %mask) : vector<[4]xf32>, vector<[4]xf32>
  %sum = arm_sme.fmopa_2way %half, %half masks(%wide, %wide) : vector<[8]xf16>, vector<[8]xf16> into vector<[4]x[4]xf32>
  arm_sme.tile_store %outer, %m[%i, %i], %square : memref<?x?xf32>, vector<[4]x[4]xf32>
  %whole = arm_sve.convert_to_svbool %mask : vector<[4]xi1>
  %part = arm_sve.convert_from_svbool %whole : vector<[2]xi1>
  return
}
func.func @x86(%v: vector<16xf32>, %k: vector<16xi1>, %bits: i16, %n: i32, %ints: vector<16xi32>) {
  %tile = amx.tile_zero : !amx.tile<16x32xbf16>
  %a = x86vector.avx512.mask.compress %k, %v : vector<16xf32>
  %b = x86vector.avx512.mask.rndscale %v, %n, %v, %bits, %n : vector<16xf32>
  %c = x86vector.avx512.mask.scalef %v, %v, %v, %bits, %n : vector<16xf32>
  %d, %e = x86vector.avx512.vp2intersect %ints, %ints : vector<16xi32>
  return
}
