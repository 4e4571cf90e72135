async.func private @f(%x: f32, %v: !async.value<f32>) -> !async.token {
  %first = async.execute {
    async.yield
  }
  %second, %results:2 = async.execute [%first] (%v as %held: !async.value<f32>) -> (!async.value<f32>, !async.value<f32>) attributes {toy.hint} {
    async.yield %held, %x : f32, f32
  }
  await %second : !async.token
  %y = await %results#1 : !async.value<f32>
  async.runtime.store %y, %v : !async.value<f32>
  %z = async.runtime.load %v : <f32>
  return
}
