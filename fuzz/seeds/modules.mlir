#map = affine_map<(d0) -> (d0 + 1)>
!pair = tuple<i1, !my.type<#map>>
%a:2, %b = "my.graph"(%b) <{kind = #map}> ({
^entry(%x: !pair loc("f.py":1:2)):
  "my.jump"(%a#1)[^next, ^next] : (f32) -> () loc(#late)
^next:
  "my.end"() {w = dense_resource<blob> : tensor<2xi16>, d = distinct[0]<"x">} : () -> ()
}, {
}) : (index) -> (i8, f32, index)
#late = loc(fused["a", "f.py":3:4])
{-#
  dialect_resources: {builtin: {blob: "0x0200000001000200"}},
  external_resources: {tool: {flag: true, note: "text"}}
#-}
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[32, 32, 64]> : vector<3xi64>, index = 32 : i64>} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<i16 = dense<32> : vector<2xi64>, "dlti.alloca_memory_space" = 5 : ui32>} {
    func.func @query() {
      "test.data_layout_query"() : () -> !llvm.struct<(i16, ptr, array<3 x vector<3xf32>>)>
      return
    }
  }
}

// -----
llvm.func @a(!llvm.struct<"a", (i8)>)
llvm.func @b(!llvm.struct<"b", (array<2 x struct<"c", packed (i8, f32)>>)>)
llvm.func @c(!llvm.struct<"d", opaque>, !llvm.struct<"a", (i8)>)
llvm.func @d(!llvm.array<2 x struct<"e", (array<0 x struct<"e">>)>>)
llvm.func @e(%s: !llvm.struct<"f", (i8, struct<"g", (f64)>)>) {
  %0 = llvm.extractvalue %s[1, 0] : !llvm.struct<"f", (i8, struct<"g", (f64)>)>
  llvm.return
}
llvm.func @f(!llvm.struct<"c", packed (i8, f32)>)
