module @model {
  "demo.global"() {sym_name = "bias", value = dense<[1.0, 2.0, 3.0]> : tensor<3xf32>} : () -> ()
  "demo.global"() {sym_name = "twin", value = dense<[1.0, 2.0, 3.0]> : tensor<3xf32>} : () -> ()
  "demo.global"() {sym_name = "table", value = dense_resource<table_data> : tensor<3xi16>} : () -> ()
  module @inner {
    "demo.global"() {sym_name = "bias", value = dense<[-8, 7]> : tensor<2xi4>} : () -> ()
  }
  func.func @main() {
    %0 = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
    %1 = arith.constant dense<1> : tensor<2x2xi8>
    %2 = arith.constant dense<[true, false, true, true, false, false, false, false, true]> : tensor<9xi1>
    %3 = arith.constant dense_resource<table_data> : tensor<3xi16>
    %4 = arith.constant dense_resource<elided> : tensor<2xi8>
    "demo.op"() {nested = [1, {a = dense<[5, 6]> : tensor<2xi8>, b = dense<[5, 6]> : tensor<2xi8>}]} : () -> ()
    return
  }
}

{-# dialect_resources: {builtin: {table_data: "0x08000000010002000300"}} #-}
