irdl.dialect @toy {
  irdl.type @bare
  irdl.attribute @pair attributes {toy.hint} {
    %any = irdl.any
    irdl.parameters(first: %any, second: %any)
  }
  irdl.operation @op {
    %byte = irdl.is i8
    %body = irdl.region
    irdl.operands(one: single %byte, maybe: optional %byte, rest: variadic %byte)
    irdl.results()
    irdl.attributes {"level" = %byte}
    irdl.regions(body: %body)
  }
}
