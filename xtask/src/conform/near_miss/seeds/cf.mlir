func.func @branches(%c: i1, %a: i32, %b: f32) {
  cf.assert %c, "must hold"
  cf.cond_br %c weights([3, 1]), ^one(%a : i32), ^two(%a, %b : i32, f32)
^one(%x: i32):
  cf.br ^two(%x, %b : i32, f32)
^two(%y: i32, %z: f32):
  cf.cond_br %c, ^exit, ^exit
^exit:
  cf.br ^exit
}
// -----
func.func @switches(%flag: i32, %a: index) {
  cf.switch %flag : i32, [
    default: ^one(%a : index),
    -1: ^two,
    7: ^one(%a : index)
  ]
^one(%x: index):
  cf.switch %flag : i32, [
    default: ^two
  ]
^two:
  return
}
