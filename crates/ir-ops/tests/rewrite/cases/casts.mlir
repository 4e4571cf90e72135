func.func @f(%x: i8, %y: i16) -> (i8, i16, i32) {
  %pair = builtin.unrealized_conversion_cast %x, %y : i8, i16 to i64
  %mid = builtin.unrealized_conversion_cast %pair : i64 to i32
  %back:2 = builtin.unrealized_conversion_cast %mid : i32 to i8, i16
  %unused = builtin.unrealized_conversion_cast %x : i8 to f32
  return %back#0, %back#1, %mid : i8, i16, i32
}
// becomes
func.func @f(%x: i8, %y: i16) -> (i8, i16, i32) {
  %pair = builtin.unrealized_conversion_cast %x, %y : i8, i16 to i64
  %mid = builtin.unrealized_conversion_cast %pair : i64 to i32
  return %x, %y, %mid : i8, i16, i32
}
// -----
%a = builtin.unrealized_conversion_cast %b : i8 to i16
%b = builtin.unrealized_conversion_cast %a : i16 to i8
"a.other"() : () -> ()
// becomes
"a.other"() : () -> ()
