#early = loc("early.c":1:2)
func.func @f(%x: i32 loc(#late), %y: i1) {
  "demo.op"() ({
  ^entry(%a: i32 loc("argument")):
    "demo.end"() : () -> () loc(callsite(#early at "caller"))
  }) : () -> () loc(#late)
  scf.if %y {
  } loc(unknown)
  return
}
#late = loc(fused["a", #early])
