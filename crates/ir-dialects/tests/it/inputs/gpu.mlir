!shared = memref<8xf32, #gpu.address_space<workgroup>>
module @kernels attributes {gpu.container_module} {
  gpu.module @device [#nvvm.target<chip = "sm_80">] {
    gpu.func @fill(%x: f32 {my.a}, %m: memref<?xf32>) workgroup(%tile : !shared {my.b}) private(%own : memref<8xf32, 5>) kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
      %0 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      gpu.return
    }
    gpu.func @same(%x: f32) -> f32 {
      gpu.return %x : f32
    }
  }
  func.func @launches(%n: index, %w: i32, %x: f32, %m: memref<?xf32>, %t: !gpu.async.token) {
    gpu.launch_func @device::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32, %m : memref<?xf32>)
    %0 = gpu.launch_func async [%t] @device::@fill clusters in (%w, %w, %w) blocks in (%w, %w, %w) threads in (%w, %w, %w) : i32 dynamic_shared_memory_size %w args(%x : f32, %m : memref<?xf32>)
    return
  }
}
// -----
module @binaries attributes {gpu.container_module} {
  gpu.module @picked <#gpu.select_object<1>> [#rocdl.target, #nvvm.target] attributes {my.a} {
  }
  gpu.binary @plain [#gpu.object<#nvvm.target, "\00code">]
  gpu.binary @full <#gpu.select_object<#rocdl.target>> [
    #gpu.object<#rocdl.target, properties = {O = 2}, kernels = #gpu.kernel_table<[
      #gpu.kernel_metadata<"second", (i32) -> (), arg_attrs = [{my.a}], metadata = {registers = 8}>,
      #gpu.kernel_metadata<"first", () -> ()>]>, assembly = "text">,
    #gpu.object<#nvvm.target, kernels = <>, bin = "">]
  func.func @launches(%n: index, %stream: i64) attributes {gpu.known_grid_size = array<i32: 1, 1, 1>} {
    gpu.launch_func <%stream : i64> @plain::@any blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}
// -----
func.func @launch(%n: index, %w: i32, %t: !gpu.async.token) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.printf "%d", %tx : index
    gpu.barrier
    gpu.terminator
  }
  %0 = gpu.launch async [%t] clusters(%cx, %cy, %cz) in (%kx = %n, %ky = %n, %kz = %n) blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) dynamic_shared_memory_size %w module(@m) function(@f) workgroup(%a : memref<8xf32, 3>) private(%b : memref<8xf32, #gpu.address_space<private>>) {
    gpu.terminator
  } {my.a}
  return
}
// -----
func.func @ids(%n: index) {
  %block_dim = gpu.block_dim y
  %block_id = gpu.block_id y
  %cluster_block_id = gpu.cluster_block_id y
  %cluster_dim = gpu.cluster_dim y
  %cluster_dim_blocks = gpu.cluster_dim_blocks y
  %cluster_id = gpu.cluster_id y
  %global_id = gpu.global_id y
  %grid_dim = gpu.grid_dim y
  %0 = gpu.thread_id x upper_bound 32
  %1 = gpu.lane_id upper_bound 32
  %2 = gpu.subgroup_id : index
  %3 = gpu.num_subgroups : index
  %4 = gpu.subgroup_size upper_bound 64 : index
  scf.forall (%i, %j) in (4, 4) {
  } {mapping = [#gpu.block<x>, #gpu.thread<linear_dim_0>, #gpu.mask<0xF0>]}
  scf.forall (%i, %j, %k, %l) in (4, 4, 4, 4) {
  } {mapping = [#gpu.warp<y>, #gpu.warpgroup<z>, #gpu.lane<x>, #gpu.memory_space<workgroup>]}
  scf.parallel (%i) = (%n) to (%n) step (%n) {
  } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0 + 1)>]}
  return
}
// -----
func.func @together(%x: f32, %w: i32, %v: vector<4xi32>, %n: index) {
  %0 = gpu.all_reduce maxnumf %x uniform {} : (f32) -> f32
  %1 = gpu.all_reduce %w {
  ^bb0(%a: i32, %b: i32):
    gpu.yield %a : i32
  } : (i32) -> i32
  %2 = gpu.subgroup_reduce xor %v : (vector<4xi32>) -> vector<4xi32>
  %3 = gpu.subgroup_reduce add %x uniform cluster(size = 4, stride = 2) : (f32) -> f32
  %4 = gpu.subgroup_reduce add %x cluster(size = 4) : (f32) -> f32
  %5:2 = gpu.shuffle down %x, %w, %w : f32
  %6:2 = gpu.rotate %x, 1, 4 : f32
  %7 = gpu.subgroup_broadcast %x, specific_lane %w : f32
  %8 = gpu.subgroup_broadcast %x, first_active_lane : f32
  %9 = gpu.warp_execute_on_lane_0(%n)[16] args(%v : vector<4xi32>) -> (vector<4xi32>) {
  ^bb0(%all: vector<64xi32>):
    gpu.yield %all : vector<64xi32>
  } {my.a}
  gpu.warp_execute_on_lane_0(%n)[32] {
  }
  return
}
// -----
!a = !gpu.mma_matrix<16x8xf16, "AOp">
!b = !gpu.mma_matrix<8x16xf16, "BOp">
!c = !gpu.mma_matrix<16x16xf32, "COp">
func.func @matrices(%h: memref<32x32xf16>, %m: memref<?xf32>, %b: !b, %i: index, %x: f32) {
  %a = gpu.subgroup_mma_load_matrix %h[%i, %i] {leadDimension = 32 : index, transpose} : memref<32x32xf16> -> !a
  %c = gpu.subgroup_mma_constant_matrix %x : !c
  %0 = gpu.subgroup_mma_compute %a, %b, %c {a_transpose} : !a, !b -> !c
  %1 = gpu.subgroup_mma_elementwise addf %0, %c : (!c, !c) -> !c
  %2 = gpu.subgroup_mma_extract_thread_local %1[%i] : !c -> f32
  %3 = gpu.subgroup_mma_insert_thread_local %2, %1[%i] : f32, !c -> !c
  gpu.subgroup_mma_store_matrix %3, %m[%i] {leadDimension = 16 : index} : !c, memref<?xf32>
  return
}
// -----
func.func @memory(%n: index, %w: i32, %x: f32, %h: memref<8xf32>, %u: memref<*xf32>) {
  gpu.set_default_device %w
  gpu.host_register %u : memref<*xf32>
  %t = gpu.wait async
  %m, %t1 = gpu.alloc async [%t] (%n) : memref<?xf32>
  %s = gpu.alloc host_shared ()[%n] : memref<8xf32, strided<[1], offset: ?>>
  %t2 = gpu.memcpy async [%t1, %t] %m, %h : memref<?xf32>, memref<8xf32>
  gpu.memset [%t2] %m, %x : memref<?xf32>, f32
  gpu.dealloc %m : memref<?xf32>
  gpu.wait [%t2]
  gpu.host_unregister %u : memref<*xf32>
  return
}
// -----
!m = memref<?xf32>
func.func @sparse(%n: index, %m: !m, %t: !gpu.async.token) {
  %d, %t0 = gpu.create_dn_tensor async [%t] %m, %n, %n : index, index into !m
  %s = gpu.create_coo %n, %n, %n, %m, %m, %m : !m, !m, !m
  %0 = gpu.create_coo_aos %n, %n, %n, %m, %m : !m, !m
  %1 = gpu.create_csr %n, %n, %n, %m, %m, %m : !m, !m, !m
  %2 = gpu.create_csc %n, %n, %n, %m, %m, %m : !m, !m, !m
  %3 = gpu.create_bsr %n, %n, %n, %n, %n, %m, %m, %m : !m, !m, !m
  %4 = gpu.create_2to4_spmat {PRUNE_ONLY} %n, %n, %m : !m
  %5 = gpu.spmv_buffer_size %s{TRANSPOSE}, %d, %d into f32
  gpu.spmv %s, %d, %d, %m : !m into f32
  %6, %7, %t1 = gpu.spmm_buffer_size async [%t] %s, %d{CONJUGATE_TRANSPOSE}, %d : index, index into f32
  gpu.spmm %s, %d, %d, %m, %m : !m, !m into f32
  %8 = gpu.sddmm_buffer_size %d, %d, %s into f32
  gpu.sddmm %d, %d, %s, %m : !m into f32
  %p = gpu.spgemm_create_descr
  %9 = gpu.spgemm_work_estimation_or_compute {COMPUTE} %s, %s, %s, %p, %n, %m : f32 into !m
  gpu.spgemm_copy %s, %s, %s, %p : f32
  %10:3 = gpu.spmat_get_size %s
  gpu.set_csr_pointers %s, %m, %m, %m : !m, !m, !m
  gpu.spgemm_destroy_descr %p
  gpu.destroy_sp_mat %s
  gpu.destroy_dn_tensor %d
  return
}
