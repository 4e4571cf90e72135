sdy.mesh @grid = <["x"=2, "y"=4]>
sdy.mesh @turned = <["x"=2], device_ids=[1, 0]>
sdy.mesh @counted = <["x"=2], device_ids=[0, 1]>
sdy.mesh @third = <[], device_ids=[3]>
func.func @annotated(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"y":(1)2, ?}p1, {}], replicated={"x"}>}) {
  %0 = sdy.sharding_constraint %a <@grid, [{?}, {"x", "y"}]> : tensor<8x8xf32>
  %1 = sdy.reshard %a <mesh<["z"=8]>, [{}, {}], unreduced={"z"}> {my.note} : tensor<8x8xf32>
  %2 = sdy.sharding_constraint %a <@third, []> : tensor<8x8xf32>
  sdy.sharding_group %a group_id=1 : tensor<8x8xf32>
  %3 = stablehlo.custom_call @scale(%a) {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"x"}, {}]>]>, sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=8, j=8}, custom>} : (tensor<8x8xf32>) -> tensor<8x8xf32>
  stablehlo.custom_call @ruled() {my.rule = #sdy.op_sharding_rule<([i, jk],[])->([z_1z]){i=2,j=3} reduction={j} need_replication={} permutation={k, z_2}>} : () -> ()
  %4 = sdy.manual_computation(%a) in_shardings=[<@grid, [{"x"}, {}]>] out_shardings=[<@grid, [{}, {"x"}]>] manual_axes={"x"} (%part: tensor<4x8xf32>) {
    %flipped = stablehlo.transpose %part, dims = [1, 0] : (tensor<4x8xf32>) -> tensor<8x4xf32>
    sdy.return %flipped : tensor<8x4xf32>
  } : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return
}
