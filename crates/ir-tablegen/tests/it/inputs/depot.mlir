%v, %i, %f = "my.source"() : () -> (vector<4xf16>, index, f32)
%0 = depot.pack %v : vector<4xf16> -> <4 of f16>
%1 = depot.pack %v at <fast> fragile {note} : vector<4xf16> -> !depot.crate<2 of !depot.ticket>
%2 = depot.unpack left %1 : !depot.crate<2 of !depot.ticket>
// -----
%i = "my.source"() : () -> index
%0 = depot.ship
%1 = depot.ship urgent after(%0, %0) tries = 3
%2 = depot.ship care<cold, dry> to #depot.address<shelf = 2, aisle = 7, note = "top"> limit %i {note}
%3 = depot.ship to #depot.address<aisle = 1> care<none>
// -----
depot.label #depot.address<aisle = 1> first wax [1, -2] [true, false] 1.5 ["a"]
depot.label #depot.address<aisle = 1> "2nd rate" "wax|tape" [] [] 2.0 sized [0.5, 3.0] ["a", "b"] {rank = 4, paper = "gloss", scale = f16}
depot.label #depot.address<aisle = 1> first open [3] [true] 0.0 ["a"] {rank = -1, paper = "plain"}
// -----
depot.count 12 "me" true [] [] slow care<none>
depot.count -4 "you" false rough step 5 cap 9 [1, 2] ["a", "b"] fast care<dry, cold> {note, total = 2}
// -----
%f = "my.source"() : () -> f32
depot.audit %f 1999 <{total = 4, floor = 2 : i32}> : f32
depot.audit %f 2000 <{total = 4, step = 8 : i32, by = "me", rough, days = 1 : i32, floor = 0 : i32}> {note} : f32
// -----
%k, %v = "my.source"() : () -> (i8, f32)
%1 = depot.sort (%k) (%v) : (i8) (f32) -> (f32)
%0:3 = depot.sort (%k, %k) (%v, %v) : (i8, i8) (f32, f32) -> (f32, i8) and i1
// -----
%g, %t, %m = "my.source"() : () -> (tensor<4x?xsi8>, f32, memref<2xf64>)
%0 = depot.weigh %g, %t : (tensor<4x?xsi8>, f32) -> tensor<4x?xf32>
%1 = depot.weigh %g, %m : (tensor<4x?xsi8>, memref<2xf64>) -> tensor<4x?xf64>
// -----
depot.hall @north {
}, {
}
depot.hall @south attributes {note} {
  %0 = "my.source"() : () -> i8
  depot.leave %0 : i8
}, {
^bb0(%a: i1):
  depot.leave {note}
}
// -----
"my.body"() ({
  %0 = "my.source"() : () -> i32
  depot.route %0 [^bb1, ^bb2, ^bb1]
^bb1:
  depot.route %0 [^bb2]
^bb2:
  "my.end"() : () -> ()
}) : () -> ()
// -----
%0:2 = "my.source"() : () -> (!depot.tank<f16, vector<2xi1>>, !depot.tank<f32, vector<4xi8>>)
