module @outer attributes {my.flag, sym_visibility = "private"} {
  module @inner {
    func.func private @leaf()
  }
  module {
  }
}
// -----
func.func @casts(%a: i32, %b: f32) {
  %0 = builtin.unrealized_conversion_cast to index
  %1:2 = builtin.unrealized_conversion_cast %a, %b : i32, f32 to i64, !my.type {my.note}
  return
}
