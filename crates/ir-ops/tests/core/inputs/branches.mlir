func.func @branches(%flag: i1, %n: i32) -> i32 {
  cf.assert %flag, "must hold"
  cf.cond_br %flag weights([3, 1]), ^loop(%n : i32), ^pick
^loop(%i: i32):
  cf.cond_br %flag, ^loop(%i : i32), ^done(%i : i32)
^pick:
  cf.switch %n : i32, [
    default: ^done(%n : i32),
    -1: ^loop(%n : i32),
    7: ^last
  ]
^last:
  cf.switch %flag : i1, [default: ^pick]
^dead:
  cf.br ^done(%result : i32)
^done(%result: i32):
  return %result : i32
}
