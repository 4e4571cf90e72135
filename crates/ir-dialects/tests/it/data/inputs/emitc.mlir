emitc.include <"stdint.h">
emitc.include "own.h"
emitc.global static const @table : !emitc.array<2x2xi8> = dense<[[1, 2], [3, 4]]>
emitc.global @count : i32 = 7
emitc.global extern @name : !emitc.opaque<"char"> = #emitc.opaque<"'a'">
emitc.class @Holder {
  emitc.field @size : i8 = 3
}
emitc.file "one" {
  func private @outside(i32) attributes {specifiers = ["extern"]}
}
emitc.func @f(%n: index, %k: i32, %c: i1) -> i32 {
  %place = "emitc.variable"() {value = 0 : i32} : () -> !emitc.lvalue<i32>
  %pointer = address_of %place : !emitc.lvalue<i32>
  %again = dereference %pointer : !emitc.ptr<i32>
  for %i = %n to %n step %n {
    for %j = %k to %k step %k : i32 {
      if %c {
        assign %j : i32 to %again : <i32>
      } else {
        verbatim "// nothing"
      }
    }
  } {toy.unroll}
  switch %k : i32
  case 2 {
    yield
  }
  default {
    verbatim "// other"
  }
  %sum = expression %k, %c noinline : (i32, i1) -> i32 {
    %wide = cast %c : i1 to i32
    %total = add %k, %wide : (i32, i32) -> i32
    yield %total : i32
  }
  do {
    verbatim "// again"
  } while {
    %go = expression %k : (i32) -> i1 {
      %less = cmp lt, %k, %k : (i32, i32) -> i1
      yield %less : i1
    }
    yield %go : i1
  }
  return %sum : i32
}
