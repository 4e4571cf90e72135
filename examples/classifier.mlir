// A small classifier as a machine learning framework exports it: every op is in generic form, and
// most belong to a dialect that Ashlar has never heard of.
"builtin.module"() <{sym_name = "classifier"}> ({
  "func.func"() <{sym_name = "predict", function_type = (tensor<?x4xf32>) -> tensor<?x3xf32>, arg_attrs = [{nn.name = "features"}]}> ({
  ^entry(%features: tensor<?x4xf32>):
    %weights = "arith.constant"() <{value = dense<[[0.42, -0.17, 0.08], [1.31, 0.25, -0.9], [-2.05, 0.3, 1.75], [-0.96, -0.64, 2.1]]> : tensor<4x3xf32>}> : () -> tensor<4x3xf32>
    %bias = "arith.constant"() <{value = dense<[0.25, 0.5, -0.75]> : tensor<3xf32>}> : () -> tensor<3xf32>
    %product = "nn.matmul"(%features, %weights) <{precision = #nn.precision<highest>}> : (tensor<?x4xf32>, tensor<4x3xf32>) -> tensor<?x3xf32> loc("model.py":12:15)
    %rows = "nn.broadcast"(%bias, %product) {map = affine_map<(row, class) -> (class)>} : (tensor<3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
    %logits = "arith.addf"(%product, %rows) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32> loc("model.py":12:8)
    %scores = "func.call"(%logits) <{callee = @softmax}> : (tensor<?x3xf32>) -> tensor<?x3xf32> loc("model.py":13:11)
    "func.return"(%scores) : (tensor<?x3xf32>) -> ()
  }) : () -> ()
  "func.func"() <{sym_name = "softmax", sym_visibility = "private", function_type = (tensor<?x3xf32>) -> tensor<?x3xf32>}> ({
  ^entry(%logits: tensor<?x3xf32>):
    %powers = "math.exp"(%logits) : (tensor<?x3xf32>) -> tensor<?x3xf32>
    %totals = "nn.reduce"(%powers) <{keep_shape, axes = array<i64: 1>}> ({
    ^step(%total: f32, %power: f32):
      %sum = "arith.addf"(%total, %power) <{fastmath = #arith.fastmath<reassoc>}> : (f32, f32) -> f32
      "nn.yield"(%sum) : (f32) -> ()
    }) : (tensor<?x3xf32>) -> tensor<?x3xf32>
    %scores = "arith.divf"(%powers, %totals) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
    "func.return"(%scores) : (tensor<?x3xf32>) -> ()
  }) : () -> ()
}) {nn.producer = {version = 3 : i32, name = "exporter"}} : () -> ()
