// Each program marks one op as `my.heavy`. The module is private, so `--symbol-dce` removes it.
module @schedule attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile(%root: !transform.any_op {transform.readonly}) {
    %heavy = transform.structured.match attributes {my.heavy} in %root : (!transform.any_op) -> !transform.any_op
    %band, %forall = transform.structured.tile_using_forall %heavy tile_sizes [4]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %tile, %for = transform.structured.tile_using_for %band tile_sizes [0, 8]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }

  transform.named_sequence @vectorize(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops {["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.vectorize_children_and_apply_patterns %function {vectorize_padding}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  transform.named_sequence @unroll(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops {["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = outerproduct
      transform.apply_patterns.vector.transfer_permutation_patterns
      transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = innerparallel
    } : !transform.any_op
    transform.yield
  }

  transform.named_sequence @distribute(%root: !transform.any_op {transform.readonly}) {
    %heavy = transform.structured.match attributes {my.heavy} in %root : (!transform.any_op) -> !transform.any_op
    %band, %blocks = transform.structured.tile_using_forall %heavy num_threads [2] (mapping = [#gpu.block<x>])
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %tile, %threads = transform.structured.tile_using_forall %band num_threads [2, 4] (mapping = [#gpu.thread<y>, #gpu.thread<x>])
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }

  transform.named_sequence @launch(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops {["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %launch = transform.gpu.map_forall_to_blocks %function generate_gpu_launch : (!transform.any_op) -> !transform.any_op
    %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [4, 2, 1] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
