module @outer attributes {demo.tag = 1} {
  func.func private @declared(i32 {demo.hint}, f32) -> (i1 {demo.out})
  func.func nested @returns_function() -> (() -> ())
  func.func @"needs quotes"(%x: i32 {demo.hint}, %y: f32) -> (i1, i32) attributes {no_inline, note} {
    %f = constant @declared : (i32, f32) -> i1
    %g = func.constant @declared : (i32, f32) -> i1
    %a = call @declared(%x, %y) : (i32, f32) -> i1
    %b = call_indirect %g(%x, %y) : (i32, f32) -> i1
    %c:2 = builtin.unrealized_conversion_cast %a, %b : i1, i1 to i32, i64
    "demo.wrapper"() ({
      %d = func.call @declared(%x, %y) : (i32, f32) -> i1
    }, {}) : () -> ()
    return %b, %c#0 : i1, i32
  }
  func.func @unnamed(i32) {
  ^entry(%x: i32):
    return
  }
  module {}
  "func.func"() ({
    "func.return"() : () -> ()
  }) {sym_name = "old_position", function_type = () -> ()} : () -> ()
}
