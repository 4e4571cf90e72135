func.func private @ping() { call @pong() : () -> ()  return }
func.func private @pong() { call @ping() : () -> ()  return }
func.func private @called()
func.func private @mentioned()
module @open { func.func nested @inner() }
func.func @main() {
  call @called() : () -> ()
  "a.op"() {target = #a.ref<@mentioned>, path = @open::@inner} : () -> ()
  return
}
module @hidden attributes {sym_visibility = "private"} { func.func @public() { return } }
// becomes
func.func private @called()
func.func private @mentioned()
module @open { func.func nested @inner() }
func.func @main() {
  call @called() : () -> ()
  "a.op"() {target = #a.ref<@mentioned>, path = @open::@inner} : () -> ()
  return
}
