!op = !transform.any_op
!size = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @outside(!op {transform.readonly}) -> !op
  transform.named_sequence @find(%root: !op {transform.readonly}) -> !op {
    %same = transform.match.structured failures(propagate) %root : (!op) -> !op {
    ^bb0(%it: !op):
      transform.match.structured.dim %it[except(0, -1)] {parallel} : !op
      %input = transform.match.structured.input %it[all] : (!op) -> !transform.any_value
      %rank = transform.match.structured.rank %it : (!op) -> !size
      transform.match.structured.yield %it : !op
    }
    transform.yield %same : !op
  }
  transform.named_sequence @act(%op: !op {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @main(%root: !op {transform.consumed}, %n: !size {transform.readonly}) {
    %new = transform.foreach_match in %root @find -> @act, @outside -> @act : (!op) -> !op
    %value = transform.get_result %new[1, 2] : (!op) -> !transform.any_value
    %low, %high, %at = transform.structured.multitile_sizes %new {dimension = 0, target_size = 3} : (!op) -> !size
    %sizes, %chunks = transform.structured.continuous_tile_sizes %new {dimension = 1, target_size = 9} : (!op) -> !op
    %a = transform.structured.split %new after 8 {dimension = 0} : !op
    %b = transform.structured.split %a after %at {dimension = 1, multiway} : !op, !size
    %c, %loop = transform.structured.tile_using_forall %b num_threads [2, %n] : (!op, !size) -> (!op, !op)
    %d, %other = transform.structured.tile_using_forall %c tile_sizes *(%sizes) : (!op, !op) -> (!op, !op)
    %e, %loops:2 = transform.structured.tile_using_for %d tile_sizes [[4], %n] : (!op, !size) -> (!op, !op, !op)
    transform.structured.vectorize %e vector_sizes [[8], 2] : !op
    %copies:2 = transform.replicate num(%loop) %other, %n : !op, !op, !size
    %f = transform.apply_registered_pass "cse" with options = {top = [1, %n], "a-b" = %low} to %loop : (!op, !size, !size) -> !op
    transform.tune.alternatives<"way"> selected_region = 1 {
      transform.yield
    }, {
      transform.yield
    }
    transform.smt.constrain_params(%n) : (!size) -> () {
    ^bb0(%x: !smt.int):
      smt.yield
    }
    transform.sequence %f, %n : (!op, !size) failures(suppress) {
    ^bb0(%inner: !op, %m: !size):
      %g = transform.structured.generalize %inner : (!op) -> !op
      print %g : !op
    }
    transform.yield
  }
  transform.sequence failures(propagate) {
  ^bb0(%root: !op):
    apply_patterns to %root {
      transform.apply_patterns.canonicalization
    } : !op
  }
}
