func.func @mixed(%f: vector<4xf32>, %i: vector<4xi32>) {
  %0 = math.fpowi %f, %i fastmath<nnan,ninf> : vector<4xf32>, vector<4xi32>
  %1 = math.isnan %f : vector<4xf32>
  %2:2 = math.sincos %f : vector<4xf32>
  return
}
