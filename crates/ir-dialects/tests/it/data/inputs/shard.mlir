shard.grid @grid(shape = 2x?x4)
func.func @f(%t: tensor<8x4xf32>, %i: index) {
  %how = shard.sharding @grid split_axes = [[0], [], [1, 2]] : !shard.sharding
  %split = shard.shard %t to %how : tensor<8x4xf32>
  %sizes:2 = shard.grid_shape @grid axes = [0, 2] : index, index
  %index = shard.process_linear_index on @grid : index
  %place:3 = shard.process_multi_index on @grid : index, index, index
  %down, %up = shard.neighbors_linear_indices on @grid[%i, %i, %i] split_axes = [1] : index, index
  %part:2 = shard.shard_shape dims = [8, %i] sharding = %how device = [%i] : index, index
  %all = shard.all_gather %t on @grid grid_axes = [0] gather_axis = 1 : tensor<8x4xf32> -> tensor<8x8xf32>
  %sum = shard.all_reduce %t on @grid reduction = max : tensor<8x4xf32> -> tensor<8x4xf32>
  return
}
