// MLIR offers its dead allocation removal only as a transform op. The benchmark loads this script.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.memref.erase_dead_alloc_and_stores %functions : (!transform.any_op) -> ()
    transform.yield
  }
}
