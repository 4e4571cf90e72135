shape.function_library @library {
  func @same(%x: !shape.value_shape) -> !shape.shape {
    %s = shape_of %x : !shape.value_shape -> !shape.shape
    return %s : !shape.shape
  }
} mapping {toy.op = @same}
func.func @f(%w: !shape.witness) -> !shape.size {
  %s = shape.const_shape [2, 3] : !shape.shape
  %e = shape.const_shape {toy.hint} [] : tensor<0xindex>
  %one = shape.const_size 1
  shape.assuming %w {
  }
  %n = shape.assuming %w -> (!shape.size) {
    %p = shape.reduce(%s, %one) : !shape.shape -> !shape.size {
    ^bb0(%i: index, %d: !shape.size, %acc: !shape.size):
      shape.yield %acc : !shape.size
    }
    shape.assuming_yield %p : !shape.size
  }
  return %n : !shape.size
}
