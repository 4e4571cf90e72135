func.func private @declared(i32 {my.a}, f32) -> (index {my.b = 1 : i32})
func.func @caller(%a: i32, %b: f32) -> index attributes {no_inline} {
  %0 = call @declared(%a, %b) : (i32, f32) -> index
  return %0 : index
}
// -----
func.func nested @identity(%a: i32 {my.a = "x"}) -> i32 {
  return %a : i32
}
func.func @indirect(%a: i32) -> (i32, i32) {
  %f = constant @identity : (i32) -> i32
  %0 = call_indirect %f(%a) : (i32) -> i32
  return %0, %a : i32, i32
}
// -----
func.func @recursive() {
  func.call @recursive() {no_inline} : () -> ()
  cf.br ^exit
^exit:
  return
}
