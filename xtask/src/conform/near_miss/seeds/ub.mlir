func.func @undefined() -> i32 {
  %0 = ub.poison : vector<4xf32>
  ub.unreachable
}
