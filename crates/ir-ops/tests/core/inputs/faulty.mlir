"a.b"(%missing) : (i32) -> () // fault
// -----
%x = "a.b"() : () -> i32
%x = "a.b"() : () -> i32 // fault
// -----
%x = "a.b"() : () -> i32
"a.b"(%x) : (i64) -> () // fault
// -----
"a.b"(%x) : (i64) -> ()
%x = "a.b"() : () -> i32 // fault
// -----
%x:2 = "a.b"() : () -> (i32, i32)
"a.b"(%x#2) : (i32) -> () // fault
// -----
%r:4000000000 = "a.b"() : () -> i32 // fault
// -----
%r:0 = "a.b"() : () -> () // fault
// -----
"a.b"() ({ %inner = "a.c"() : () -> i32 }) : () -> ()
"a.b"(%inner) : (i32) -> () // fault
// -----
"a.b"() : (i32) -> () // fault
// -----
"a.b"() : i32 // fault
// -----
""() : () -> () // fault
// -----
"a.b"() ({
  "a.br"()[^nowhere] : () -> () // fault
}) : () -> ()
// -----
"a.b"() ({
^twice:
  "a.end"() : () -> ()
^twice: // fault
  "a.end"() : () -> ()
}) : () -> ()
// -----
"a.b"() ({ // fault
^entry:
  "a.br"()[^entry] : () -> ()
}) : () -> ()
// -----
"a.b"() ({
  "a.br"()[^next] : () -> () // fault
  "a.end"() : () -> ()
^next:
  "a.end"() : () -> ()
}) : () -> ()
// -----
"a.b"() : () -> () loc(#never) // fault
// -----
nn.relu %x : f32 // fault
// -----
%x = arith.constnat 1 : i32 // fault
// -----
func.retrun // fault
// -----
func.func @f(%c: i1) {
  scf.if %c {
    call @f(%c) : (i1) -> () // fault
  }
  return
}
// -----
"func.return"() <{}> : () -> () // fault
// -----
func.func @f() { // fault
^empty:
}
// -----
func.func @f() {
  %x = arith.constant 1 : i32 // fault
}
// -----
func.func @f() {
  return // fault
  return
}
// -----
func.func @f() {
  "a.use"(%x) : (i32) -> () // fault
  %x = arith.constant 1 : i32
  return
}
// -----
func.func @f(%c: i1) {
  cf.cond_br %c, ^left, ^join
^left:
  %x = arith.constant 1 : i32
  cf.br ^join
^join:
  "a.use"(%x) : (i32) -> () // fault
  return
}
// -----
func.func @f() {
  %x = "a.b"() ({
    "a.use"(%x) : (i32) -> () // fault
  }) : () -> i32
  return
}
// -----
%outside = "a.b"() : () -> i32
func.func @f() -> i32 {
  return %outside : i32 // fault
}
// -----
func.func private @f()
func.func private @f() // fault
// -----
func.func @declared() // fault
// -----
func.func @f() {
  func.func private @inner() // fault
  return
}
// -----
func.func @f(%x: i32, i32) // fault
// -----
func.func private @f(i32 {plain}) // fault
// -----
func.func private @f() attributes {sym_name = "g"} // fault
// -----
func.func @f() {} // fault
// -----
func.func @f(%x: i32) -> i64 {
  return %x : i32 // fault
}
// -----
func.func @f(%x: i32) {
  call @f() : () -> () // fault
  return
}
// -----
func.func private @f()
module {
  func.call @f() : () -> () // fault
}
// -----
func.func private @f()
%f = func.constant @f : (i32) -> () // fault
// -----
module attributes {plain} {} // fault
// -----
func.func @f(%x: i32) {
  cf.br ^next(%x : i32) // fault
^next(%y: i64):
  return
}
// -----
func.func @f(%c: i1) {
  cf.cond_br %c weights([1]), ^next, ^next // fault
^next:
  return
}
// -----
func.func @f(%n: index, %x: f32) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 { // fault
    scf.yield %i : index
  }
  return
}
// -----
func.func @f(%n: index) {
  scf.for %n = %n to %n step %n { // fault
  }
  return
}
// -----
func.func @f(%c: i1) {
  %r = scf.if %c -> i1 { // fault
    scf.yield %c : i1
  }
  return
}
// -----
func.func @f(%c: i1) {
  scf.while : () -> () { // fault
    scf.yield
  } do {
    scf.yield
  }
  return
}
// -----
func.func @f(%n: index) {
  scf.index_switch %n // fault
  case 1 { scf.yield }
  case 1 { scf.yield }
  default {}
  return
}
// -----
func.func @f(%n: index) {
  %zero = arith.constant 0 : index
  scf.parallel (%i) = (%n) to (%n) step (%zero) { // fault
  }
  return
}
// -----
func.func @f(%n: index) {
  scf.index_switch %n // fault
  case 1 {}
  default {}
  return
}
// -----
func.func @f(%n: index) {
  scf.index_switch %n
  otherwise {} // fault
  return
}
