func.func @similarity(%rows: tensor<?x8xf16>, %keys: tensor<?x8xf16>) -> (tensor<?xf32>, f32) {
  %first = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %rows, %first : tensor<?x8xf16>
  %n = tensor.dim %keys, %first : tensor<?x8xf16>
  %room = tensor.empty(%n) : tensor<8x?xf16>
  %columns = linalg.transpose ins(%keys : tensor<?x8xf16>) outs(%room : tensor<8x?xf16>) permutation = [1, 0]
  %table = tensor.empty(%m, %n) : tensor<?x?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%table : tensor<?x?xf32>) -> tensor<?x?xf32>
  %scores = linalg.matmul {my.heavy} ins(%rows, %columns : tensor<?x8xf16>, tensor<8x?xf16>)
    outs(%zeros : tensor<?x?xf32>) -> tensor<?x?xf32>
  %sizes = linalg.map { math.absf } ins(%scores : tensor<?x?xf32>) outs(%table : tensor<?x?xf32>)
  %lowest = tensor.splat %zero[%m] : tensor<?xf32>
  %best = linalg.reduce { arith.maximumf } ins(%sizes : tensor<?x?xf32>) outs(%lowest : tensor<?xf32>) dimensions = [1]
  %top = tensor.extract %best[%first] : tensor<?xf32>
  return %best, %top : tensor<?xf32>, f32
}
