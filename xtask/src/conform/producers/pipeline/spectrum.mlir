!signal = tensor<8x16xcomplex<f32>>
func.func @spectrum(%samples: tensor<8x16xf32>, %basis: tensor<16x16xcomplex<f32>>) -> tensor<16x16xf32> {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %empty = tensor.empty() : !signal
  %zeros = linalg.fill ins(%zero : complex<f32>) outs(%empty : !signal) -> !signal
  %signal = linalg.copy ins(%samples : tensor<8x16xf32>) outs(%empty : !signal) -> !signal
  %waves = linalg.matmul {my.heavy} ins(%signal, %basis : !signal, tensor<16x16xcomplex<f32>>)
    outs(%zeros : !signal) -> !signal
  %power = linalg.map { complex.abs } ins(%waves : !signal) outs(%samples : tensor<8x16xf32>)
  %both = tensor.concat dim(0) %power, %samples : (tensor<8x16xf32>, tensor<8x16xf32>) -> tensor<16x16xf32>
  return %both : tensor<16x16xf32>
}
