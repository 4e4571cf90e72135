#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonordered, nonunique), j : singleton(soa)), crdWidth = 8, posWidth = 32}>
#blocks = #sparse_tensor.encoding<{
  map = {ib, jb, ii, jj} (i = ib * 2 + ii, j = jb * 4 + jj) ->
    (ib = i floordiv 2 : dense, jb = j floordiv 4 : loose_compressed, ii = i mod 2 : dense, jj = j mod 4 : dense),
  explicitVal = 1.0 : f32
}>
#half = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4])}>
#part = #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(1, ?, 2)>) -> (i : compressed)}>
#rows = #sparse_tensor.encoding<{map = [c](i, j) -> (c * 3 * i : dense, i : dense, j : compressed)}>
func.func private @g(tensor<4x8xf32, #blocks>, tensor<4x8xf32, #half>, tensor<?xf32, #part>, tensor<?x?xf32, #rows>)
func.func @f(%t: tensor<4x8xf32, #coo>, %it: !sparse_tensor.iterator<#coo, lvls = 0>) {
  %both = sparse_tensor.extract_iteration_space %t lvls = 0 to 2 : tensor<4x8xf32, #coo> -> !sparse_tensor.iter_space<#coo, lvls = 0 to 2>
  %last = sparse_tensor.extract_iteration_space %t at %it lvls = 1 : tensor<4x8xf32, #coo>, !sparse_tensor.iterator<#coo, lvls = 0> -> !sparse_tensor.iter_space<#coo, lvls = 1>
  %values = sparse_tensor.values %t : tensor<4x8xf32, #coo> to memref<?xf32>
  return
}
