func.func @scalars(%x: f32, %n: i8) {
  %0 = quant.qcast %x : f32 to !quant.uniform<i8:f32, 0.5:3>
  %1 = quant.dcast %0 : !quant.uniform<i8:f32, 0.5:3> to f32
  %2 = quant.scast %n : i8 to !quant.any<u8<1:200>>
  %3 = quant.scast %0 : !quant.uniform<i8:f32, 0.5:3> to i8
  %4 = quant.qcast %x : f32 to !quant.calibrated<f32<-1.0:2.5>>
  return
}
// -----
!axis = !quant.uniform<i8<-127:127>:f32:1, {0.5:3, 0.25}>
func.func @per_axis(%x: tensor<4x2xf32>, %y: tensor<*xf32>) {
  %0 = quant.qcast %x : tensor<4x2xf32> to tensor<4x2x!axis>
  %1 = quant.scast %0 : tensor<4x2x!axis> to tensor<4x2xi8>
  %2 = quant.qcast %y : tensor<*xf32> to tensor<*x!axis>
  %3 = quant.dcast %0 : tensor<4x2x!axis> to tensor<4x2xf32>
  return
}
// -----
!blocks = !quant.uniform<u8:f16:{0:2, 1:1}, {{0.1:200, 2.0}, {3.0:7, 4.0}}>
func.func @sub_channel(%x: tensor<4x?xf16>) {
  %0 = quant.qcast %x : tensor<4x?xf16> to tensor<4x?x!blocks>
  %1 = quant.scast %0 : tensor<4x?x!blocks> to tensor<4x?xi8>
  return
}
