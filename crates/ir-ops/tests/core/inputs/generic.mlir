#square = affine_map<(i) -> (i * 2)>
!pair = (i32, i32) -> i32
%late = "demo.use"(%early#1) : (f32) -> i1
%early:2, %third = "demo.make"() <{width = 3}> {z, a = #square} : () -> (i32, f32, index)
"demo.opaque"() <[1, "two"]> : () -> ()
"demo.empty"() <{}> ({}, {^lonely:}) : () -> ()
%007 = "demo.add"(%early, %early#0) : !pair
%7 = "demo.fn"() : () -> ((i32) -> i32)
"demo.\"odd\" name"(%7, %007) {set = affine_set<(i) : (i >= 0)>} : ((i32) -> i32, i32) -> ()
"demo.regions"() ({
^entry(%a: i32, %b: memref<4xf32, affine_map<(i) -> (i + 1)>>):
  "demo.branch"(%a)[^exit, ^loop, ^exit] : (i32) -> ()
^loop:
  %x = "demo.value"(%third) : (index) -> i8
  "demo.branch"()[^loop] : () -> ()
^unused(%c: i1):
  "demo.branch"()[^single] : () -> ()
^single:
  "demo.end"() : () -> ()
^exit:
  "demo.end"() : () -> ()
}, {
  %x = "demo.value"() {blob = dense_resource<weights> : tensor<2xi8>} : () -> i16
}) : () -> ()
{-#
  dialect_resources: {builtin: {weights: "0x010000000102"}},
  external_resources: {tool: {fast: true}}
#-}
