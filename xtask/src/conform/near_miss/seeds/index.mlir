func.func @casts(%i: i32) {
  %0 = index.casts %i : i32 to index
  %1 = index.castu %0 : index to i64
  %2 = index.constant -3
  %3 = index.bool.constant true
  return
}
