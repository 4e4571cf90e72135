ml_program.global private mutable @state(dense<1> : tensor<2xi8>) : tensor<?xi8>
ml_program.global public @weights(#ml_program.extern : tensor<4xf32>) : tensor<4xf32>
ml_program.global nested mutable @later : i8
ml_program.func @f() -> tensor<4xf32> {
  %s = ml_program.global_load @state : tensor<?xi8>
  %w = ml_program.global_load_const @weights : tensor<4xf32>
  ml_program.return %w : tensor<4xf32>
}
ml_program.subgraph @g() {
  %stored = ml_program.global_store_graph @later = %x ordering(%loaded -> !ml_program.token) : i8
  %x, %loaded = ml_program.global_load_graph @later ordering(() -> !ml_program.token) : i8
  ml_program.output
}
