module @sample attributes {
  demo.numbers = [0 : i0, true, -3 : si4, 200 : ui8, -1 : i33, -9223372036854775808, 7 : index, -5 : i200, 0 : i128],
  demo.floats = [1.5 : bf16, -2.0 : f16, 0x7FC00001 : f32, 0.1, 3.0 : f80, 4.0 : f128, 0.5 : f8E4M3FN, 1.0 : tf32],
  demo.strings = ["", "a\00b\FF", "typed" : i32, @flat, @outer::@inner::@leaf, unit],
  demo.types = [none, complex<f32>, tuple<>, tuple<i1, index>, () -> (), vector<2x[4]xi8>, vector<f32>, tensor<*xf16>,
    tensor<?x3xf32, "encoded">, memref<f32>, memref<*xi8>, memref<*xi8, 1>, memref<4x?xf32, strided<[?, 1]>, 3>, !demo.type<"x">],
  demo.text = [affine_map<(d0)[s0] -> (d0 + s0)>, affine_set<(d0) : (d0 >= 0)>, #demo.attr<1, 2> : i8],
  demo.arrays = [array<i1: true, false>, array<i32>, array<f64: 1.0, -2.5>],
  demo.dense = [dense<true> : tensor<30xi1>, dense<false> : tensor<1xi1>, dense<[true, false, true]> : tensor<3xi1>,
    dense<[true, true, true, true, true, true, true, true, false]> : tensor<9xi1>, dense<[-8, 7]> : tensor<2xi4>,
    dense<> : tensor<0xf32>, dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>, dense<["a", "bc"]> : tensor<2x!demo.string>,
    dense<"same"> : tensor<4x!demo.string>, sparse<[[0, 1]], [5]> : tensor<2x2xi32>],
  demo.distinct = [distinct[0]<>, distinct[1]<42 : i8>, distinct[0]<>],
  demo.resources = [dense_resource<blob> : tensor<3xi16>, dense_resource<absent> : tensor<2xf32>]
} {
  func.func private @declared(i32) -> f32 loc(unknown)
  func.func @branches(%flag: i1 loc("a.c":1:2), %m: memref<9x9xf32> loc(unknown), %i: index loc("i")) -> index {
    cf.cond_br %flag, ^define, ^exit(%i : index) loc(callsite("callee"("a.c":2:1) at "b.c":3:4 to 5:6))
  ^use:
    %sum = arith.addi %later, %later overflow<nsw> : index loc(fused["a.c":4:1, "a.c":5:1 to :9])
    cf.br ^exit(%sum : index) loc(fused<"why">["a.c":6:1])
  ^define:
    %later = arith.constant 2 : index loc("a.c":7:1)
    %view = "demo.view"(%m, %i) : (memref<9x9xf32>, index) -> memref<2x2xf32, strided<[9, 1], offset: ?>> loc("a.c":8:1)
    scf.for %j = %i to %later step %later {
      "demo.use"(%j, %later, %view) {note = "kept"} : (index, index, memref<2x2xf32, strided<[9, 1], offset: ?>>) -> () loc("a.c":9:1)
    } loc("a.c":10:1)
    cf.br ^use loc("a.c":11:1)
  ^exit(%result: index loc("a.c":12:1)):
    return %result : index loc("a.c":13:1)
  } loc("a.c":1:1)
  "demo.graph"() ({
    %0:2 = "demo.node"(%1, %0#1) : (i8, i16) -> (i8, i16) loc("g":1:1)
    %1 = "nodot"(%0#0, %0#1, %1) : (i8, i16, i8) -> i8 loc("g":2:1)
  }, {
  }) : () -> () loc("g":3:1)
} loc("a.c":0:0)

{-#
  dialect_resources: {builtin: {blob: "0x08000000010002000300"}},
  external_resources: {tool: {fast: true, name: "text", data: "0x0100000007"}}
#-}
