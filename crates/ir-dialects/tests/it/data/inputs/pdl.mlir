%unused = arith.constant 1 : i8
pdl.pattern @named : benefit(2) {
  %types = types : [i8, f32]
  %inputs = operands : %types
  %attr = attribute = 1 : i8
  %root = operation "toy.op"(%inputs : !pdl.range<value>) {"level" = %attr} -> (%types : !pdl.range<type>)
  rewrite %root {
    %all = results of %root
    %first = results 0 of %root -> !pdl.value
    %both = range %all, %first : !pdl.range<value>, !pdl.value
    %none = range : !pdl.range<type>
    replace %root with (%both : !pdl.range<value>)
  }
}
pdl.pattern : benefit(1) {
  %root = operation
  rewrite %root with "outside"
}
pdl_interp.func @match(%root: !pdl.operation) {
  %results = pdl_interp.get_results of %root : !pdl.range<value>
  %types = pdl_interp.get_value_type of %results : !pdl.range<type>
  %first = pdl_interp.extract 0 of %results : !pdl.value
  %users = pdl_interp.get_users of %first : !pdl.value
  %fixed = pdl_interp.create_types [i1]
  %level = pdl_interp.create_attribute 3 : i8
  %empty = pdl_interp.create_range : !pdl.range<value>
  %a = pdl_interp.create_operation "arith.addi"(%first : !pdl.value) {"level" = %level} -> <inferred>
  %b = pdl_interp.create_operation "toy.b" -> (%fixed : !pdl.range<type>)
  pdl_interp.check_types %types are [i8] -> ^each, ^choose
^choose:
  pdl_interp.switch_types %types to [[i8], []](^each, ^end) -> ^end
^each:
  pdl_interp.foreach %user : !pdl.operation in %users {
    pdl_interp.continue
  } -> ^end
^end:
  pdl_interp.finalize
}
