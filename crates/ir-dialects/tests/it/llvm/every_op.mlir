#access_group = #llvm.access_group<id = distinct[0]<>>
#alias_scope_domain = #llvm.alias_scope_domain<id = distinct[1]<>, description = "f">
#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#di_file = #llvm.di_file<"a.c" in "/src">
#loop_unroll = #llvm.loop_unroll<disable = false, count = 4 : i32>
#tbaa_root = #llvm.tbaa_root<id = "types">
#alias_scope = #llvm.alias_scope<id = distinct[2]<>, domain = #alias_scope_domain>
#di_compile_unit = #llvm.di_compile_unit<id = distinct[3]<>, sourceLanguage = DW_LANG_C11, file = #di_file, isOptimized = true, emissionKind = Full>
#loop_annotation = #llvm.loop_annotation<unroll = #loop_unroll, mustProgress = true>
#di_subprogram = #llvm.di_subprogram<id = distinct[4]<>, compileUnit = #di_compile_unit, scope = #di_file, name = "f", subprogramFlags = "Definition|Optimized">
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "int", members = {<#tbaa_root, 0>}>
#di_label = #llvm.di_label<scope = #di_subprogram, name = "again">
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "x", file = #di_file, line = 2, arg = 1, type = #di_basic_type>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc, access_type = #tbaa_type_desc, offset = 0>
module {
  llvm.func @integers(%arg0: i32, %arg1: i32, %arg2: vector<4xi32>) -> i32 {
    %0 = llvm.add %arg0, %arg1 overflow<nsw, nuw> : i32
    %1 = llvm.sub %0, %arg1 overflow<nuw> : i32
    %2 = llvm.mul %arg2, %arg2 : vector<4xi32>
    %3 = llvm.shl %1, %arg1 overflow<nsw> : i32
    %4 = llvm.udiv exact %3, %arg1 : i32
    %5 = llvm.sdiv %4, %arg1 : i32
    %6 = llvm.urem %5, %arg1 : i32
    %7 = llvm.srem %6, %arg1 : i32
    %8 = llvm.lshr exact %7, %arg1 : i32
    %9 = llvm.ashr %8, %arg1 : i32
    %10 = llvm.and %9, %arg1 : i32
    %11 = llvm.or disjoint %10, %arg1 : i32
    %12 = llvm.xor %11, %arg1 : i32
    %13 = llvm.icmp "slt" %12, %arg0 : i32
    %14 = llvm.icmp "uge" %2, %arg2 {note} : vector<4xi32>
    %15 = llvm.select %13, %arg0, %12 : i1, i32
    %16 = llvm.freeze %15 : i32
    llvm.return %16 : i32
  }
  llvm.func @floats(%arg0: f32, %arg1: vector<[2]xf64>) {
    %0 = llvm.fadd %arg0, %arg0 {fastmathFlags = #llvm.fastmath<nnan, contract>} : f32
    %1 = llvm.fsub %arg1, %arg1 : vector<[2]xf64>
    %2 = llvm.fmul %0, %arg0 {fastmathFlags = #llvm.fastmath<fast>} : f32
    %3 = llvm.fdiv %2, %arg0 : f32
    %4 = llvm.frem %3, %arg0 : f32
    %5 = llvm.fneg %4 : f32
    %6 = llvm.fcmp "olt" %5, %arg0 {fastmathFlags = #llvm.fastmath<ninf>} : f32
    %7 = llvm.fcmp "_true" %1, %arg1 : vector<[2]xf64>
    llvm.return
  }
  llvm.func @casts(%arg0: i32, %arg1: f32, %arg2: !llvm.ptr, %arg3: vector<4xi8>, %arg4: vector<4x!llvm.ptr>) {
    %0 = llvm.sext %arg0 : i32 to i64
    %1 = llvm.zext nneg %arg3 : vector<4xi8> to vector<4xi32>
    %2 = llvm.trunc %arg0 overflow<nuw> : i32 to i8
    %3 = llvm.fpext %arg1 : f32 to f64
    %4 = llvm.fptrunc %arg1 : f32 to f16
    %5 = llvm.sitofp %arg0 : i32 to f32
    %6 = llvm.uitofp nneg %arg0 : i32 to f32
    %7 = llvm.fptosi %arg1 : f32 to i32
    %8 = llvm.fptoui %arg1 : f32 to i32
    %9 = llvm.ptrtoint %arg2 : !llvm.ptr to i64
    %10 = llvm.inttoptr %9 dereferenceable<bytes = 8, mayBeNull = true> : i64 to !llvm.ptr
    %11 = llvm.addrspacecast %arg2 : !llvm.ptr to !llvm.ptr<1>
    %12 = llvm.bitcast %arg3 : vector<4xi8> to f32
    %13 = llvm.bitcast %arg2 : !llvm.ptr to !llvm.ptr
    %14 = llvm.bitcast %arg4 : vector<4x!llvm.ptr> to vector<4x!llvm.ptr>
    llvm.return
  }
  llvm.func @constants() {
    %0 = llvm.mlir.constant(7 : i32) : i32
    %1 = llvm.mlir.constant(3 : index) : i64
    %2 = llvm.mlir.constant(1.500000e+00 : f32) : f32
    %3 = llvm.mlir.constant(5.000000e-01 : f8E5M2) : i8
    %4 = llvm.mlir.constant("abc") : !llvm.array<3 x i8>
    %5 = llvm.mlir.constant(dense<[1, 2, 3, 4]> : vector<4xi32>) : vector<4xi32>
    %6 = llvm.mlir.constant(dense<1.000000e+00> : vector<[4]xf32>) : vector<[4]xf32>
    %7 = llvm.mlir.constant(dense<2.000000e+00> : tensor<2x4xf32>) : !llvm.array<2 x vector<4xf32>>
    %8 = llvm.mlir.constant([1 : i32, 2.000000e+00 : f32]) : !llvm.struct<(i32, f32)>
    %9 = llvm.mlir.constant([[1 : i32, 2.000000e+00 : f32], #llvm.zero, #llvm.undef]) : !llvm.array<3 x struct<(i32, f32)>>
    %10 = llvm.mlir.zero : !llvm.ptr
    %11 = llvm.mlir.zero : !llvm.target<"spirv.Event">
    %12 = llvm.mlir.undef : !llvm.struct<(i32, f32)>
    %13 = llvm.mlir.poison : vector<4xf32>
    %14 = llvm.mlir.none : !llvm.token
    llvm.return
  }
  llvm.func @parts(%arg0: !llvm.struct<(i32, array<2 x f32>)>, %arg1: f32, %arg2: vector<4xf32>, %arg3: vector<[4]xf32>, %arg4: i64) {
    %0 = llvm.extractvalue %arg0[1, 1] : !llvm.struct<(i32, array<2 x f32>)> 
    %1 = llvm.insertvalue %arg1, %arg0[1, 0] : !llvm.struct<(i32, array<2 x f32>)> 
    %2 = llvm.extractelement %arg2[%arg4 : i64] : vector<4xf32>
    %3 = llvm.insertelement %arg1, %arg2[%arg4 : i64] : vector<4xf32>
    %4 = llvm.shufflevector %arg2, %3 [0, -1, 7] : vector<4xf32> 
    %5 = llvm.shufflevector %arg3, %arg3 [0, 0] : vector<[4]xf32> 
    llvm.return
  }
  llvm.func @memory(%arg0: i64, %arg1: i32, %arg2: f32) {
    %0 = llvm.alloca %arg0 x !llvm.struct<(i32, array<4 x f32>)> {alignment = 8 : i64} : (i64) -> !llvm.ptr
    %1 = llvm.alloca inalloca %arg1 x i8 : (i32) -> !llvm.ptr<5>
    %2 = llvm.getelementptr inbounds|nuw %0[0, 1, %arg0] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, array<4 x f32>)>
    %3 = llvm.getelementptr %1[%arg1, 2] : (!llvm.ptr<5>, i32) -> !llvm.ptr<5>, vector<4xi8>
    %4 = llvm.load volatile %2 invariant {alias_scopes = [#alias_scope], tbaa = [#tbaa_tag]} : !llvm.ptr -> f32
    %5 = llvm.load %0 atomic syncscope("agent") acquire {alignment = 4 : i64} : !llvm.ptr -> i32
    %6 = llvm.load %0 invariant_group dereferenceable<bytes = 4> : !llvm.ptr -> !llvm.ptr
    llvm.store %arg1, %0 {access_groups = [#access_group], noalias_scopes = [#alias_scope], nontemporal} : i32, !llvm.ptr
    llvm.store volatile %6, %0 atomic release {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %7 = llvm.atomicrmw volatile add %0, %arg1 syncscope("agent") monotonic : !llvm.ptr, i32
    %8 = llvm.atomicrmw fmax %0, %arg2 acq_rel {alignment = 4 : i64} : !llvm.ptr, f32
    %9 = llvm.atomicrmw xchg %0, %6 seq_cst : !llvm.ptr, !llvm.ptr
    %10 = llvm.cmpxchg weak %0, %arg1, %7 acq_rel monotonic : !llvm.ptr, i32
    llvm.fence syncscope("agent") release
    llvm.intr.experimental.noalias.scope.decl #alias_scope
    llvm.return
  }
  llvm.func @branches(%arg0: i1, %arg1: i32, %arg2: f32) {
    %0 = llvm.blockaddress <function = @branches, tag = <id = 1>> : !llvm.ptr
    llvm.cond_br %arg0 weights([3, 1]), ^bb1(%arg1 : i32), ^bb2(%arg1, %arg2 : i32, f32)
  ^bb1(%1: i32):  // 4 preds: ^bb0, ^bb2, ^bb2, ^bb4
    llvm.blocktag <id = 1>
    llvm.br ^bb2(%1, %arg2 : i32, f32) {loop_annotation = #loop_annotation}
  ^bb2(%2: i32, %3: f32):  // 2 preds: ^bb0, ^bb1
    llvm.blocktag <id = 2>
    llvm.switch %2 : i32, ^bb1(%arg1 : i32) [
      -1: ^bb3,
      7: ^bb1(%2 : i32)
    ] {branch_weights = array<i32: 1, 2, 3>}
  ^bb3:  // pred: ^bb2
    llvm.switch %arg0 : i1, ^bb4 [
    ]
  ^bb4:  // pred: ^bb3
    llvm.indirectbr %0 : !llvm.ptr, [
    ^bb1(%arg1 : i32),
    ^bb5
    ]
  ^bb5:  // pred: ^bb4
    llvm.unreachable
  }
  llvm.func @printf(!llvm.ptr {llvm.readonly}, ...) -> i32
  llvm.func fastcc @pair(i32, f32) -> (i32 {llvm.signext})
  llvm.func @calls(%arg0: !llvm.ptr, %arg1: i32, %arg2: f32) {
    %0 = llvm.call @printf(%arg0, %arg1) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.noundef}, i32) -> i32
    %1 = llvm.call fastcc tail @pair(%arg1, %arg2) {fastmathFlags = #llvm.fastmath<nsz>, no_unwind} : (i32, f32) -> (i32 {llvm.signext})
    llvm.call %arg0(%arg1) ["deopt"(%arg1, %arg2 : i32, f32), "cold"()] : !llvm.ptr, (i32) -> ()
    %2 = llvm.call_intrinsic "llvm.round"(%arg2) ["tag"(%arg1 : i32)] : (f32 {llvm.noundef}) -> f32
    %3 = llvm.inline_asm has_side_effects is_align_stack asm_dialect = intel operand_attrs = [{elementtype = i32}] "mov $0, $1", "=r,*m" %arg0 : (!llvm.ptr) -> i32
    llvm.inline_asm tail_call_kind = <tail> "nop", ""  : () -> ()
    %4 = llvm.va_arg %arg0 : (!llvm.ptr) -> i32
    llvm.return
  }
  llvm.mlir.global external constant @type_info() {addr_space = 0 : i32} : !llvm.ptr
  llvm.func @personality(...) -> i32
  llvm.func @throws(i32) -> i32
  llvm.func @catches(%arg0: i32, %arg1: !llvm.ptr) -> i32 attributes {personality = @personality} {
    %0 = llvm.mlir.addressof @type_info : !llvm.ptr
    %1 = llvm.mlir.zero : !llvm.ptr
    %2 = llvm.mlir.undef : !llvm.array<0 x ptr>
    %3 = llvm.invoke @throws(%arg0) to ^bb1(%arg0 : i32) unwind ^bb4 {branch_weights = array<i32: 9, 1>} : (i32) -> i32
  ^bb1(%4: i32):  // pred: ^bb0
    llvm.invoke coldcc %arg1(%4) to ^bb2 unwind ^bb5(%4 : i32) vararg(!llvm.func<void (...)>) : !llvm.ptr, (i32 {llvm.noundef}) -> ()
  ^bb2:  // pred: ^bb1
    %5 = llvm.invoke @throws(%arg0) to ^bb3 unwind ^bb4 ["tag"(%4 : i32)] : (i32) -> i32
  ^bb3:  // pred: ^bb2
    llvm.return %4 : i32
  ^bb4:  // 2 preds: ^bb0, ^bb2
    %6 = llvm.landingpad (catch %0 : !llvm.ptr) (catch %1 : !llvm.ptr) (filter %2 : !llvm.array<0 x ptr>) : !llvm.struct<(ptr, i32)>
    llvm.resume %6 : !llvm.struct<(ptr, i32)>
  ^bb5(%7: i32):  // pred: ^bb1
    %8 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
    llvm.resume %8 : !llvm.struct<(ptr, i32)>
  }
  llvm.comdat @groups {
    llvm.comdat_selector @first any
    llvm.comdat_selector @second nodeduplicate
  }
  llvm.func extern_weak protected unnamed_addr @declared(!llvm.ptr {llvm.align = 8 : i64, llvm.byval = i32}, i8 {llvm.range = #llvm.constant_range<i8, 0, 2>})
  llvm.func linkonce_odr hidden local_unnamed_addr x86_regcallcc @defined(%arg0: !llvm.ptr {llvm.noalias}) -> (!llvm.ptr {llvm.nonnull}) vscale_range(1, 16) comdat(@groups::@first) attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">, memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, no_inline, optimize_none, passthrough = ["cold"], target_features = #llvm.target_features<["+sse2", "-avx"]>, uwtable_kind = #llvm.uwtableKind<async>} {
    llvm.return %arg0 : !llvm.ptr
  }
  llvm.mlir.global private unnamed_addr constant @text("abc\00") {addr_space = 0 : i32, alignment = 1 : i64}
  llvm.mlir.global common @zeros(dense<0> : tensor<4xi32>) {addr_space = 0 : i32} : !llvm.array<4 x i32>
  llvm.mlir.global appending @list() {addr_space = 0 : i32} : !llvm.array<2 x i32>
  llvm.mlir.global weak hidden thread_local @counter(1 : i32) comdat(@groups::@first) {addr_space = 1 : i32, section = ".tls"} : i32
  llvm.mlir.global internal @computed() {addr_space = 0 : i32} : !llvm.ptr<1> {
    %0 = llvm.mlir.addressof @counter : !llvm.ptr<1>
    llvm.return %0 : !llvm.ptr<1>
  }
  llvm.mlir.alias weak_odr protected @other : i8 {
    %0 = llvm.mlir.addressof @text : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.func @pick() -> !llvm.ptr {
    %0 = llvm.dso_local_equivalent @pick : !llvm.ptr
    %1 = llvm.dso_local_equivalent @picker : !llvm.ptr
    %2 = llvm.mlir.addressof @picker : !llvm.ptr
    llvm.call @chosen() : () -> ()
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.alias internal @picker : !llvm.func<ptr ()> {
    %0 = llvm.mlir.addressof @pick : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.ifunc weak hidden @chosen : !llvm.func<void ()>, !llvm.ptr @picker {dso_local}
  llvm.func @start() {
    llvm.return
  }
  llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]
  llvm.mlir.global_dtors dtors = [@start, @start], priorities = [1 : i32, 65535 : i32], data = [@start, #llvm.zero]
  llvm.linker_options ["/DEFAULTLIB:", "libcmt"]
  llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>, #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @start, to = @start, count = 2>]>]
  llvm.func @debug(%arg0: !llvm.ptr, %arg1: i32) {
    llvm.intr.dbg.declare #di_local_variable = %arg0 : !llvm.ptr
    llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_LLVM_convert(32, DW_ATE_signed), DW_OP_stack_value]> = %arg1 : i32
    llvm.intr.dbg.label #di_label
    llvm.return
  }
  llvm.func @intrinsics1(%arg0: f32) {
    %0 = llvm.intr.acos(%arg0) : (f32) -> f32
    %1 = llvm.intr.asin(%arg0) : (f32) -> f32
    %2 = llvm.intr.atan(%arg0) : (f32) -> f32
    %3 = llvm.intr.ceil(%arg0) : (f32) -> f32
    %4 = llvm.intr.cos(%arg0) : (f32) -> f32
    %5 = llvm.intr.cosh(%arg0) : (f32) -> f32
    %6 = llvm.intr.exp(%arg0) : (f32) -> f32
    %7 = llvm.intr.exp10(%arg0) : (f32) -> f32
    %8 = llvm.intr.exp2(%arg0) : (f32) -> f32
    %9 = llvm.intr.fabs(%arg0) : (f32) -> f32
    %10 = llvm.intr.floor(%arg0) : (f32) -> f32
    %11 = llvm.intr.log(%arg0) : (f32) -> f32
    llvm.return
  }
  llvm.func @intrinsics2(%arg0: f32) {
    %0 = llvm.intr.log10(%arg0) : (f32) -> f32
    %1 = llvm.intr.log2(%arg0) : (f32) -> f32
    %2 = llvm.intr.nearbyint(%arg0) : (f32) -> f32
    %3 = llvm.intr.rint(%arg0) : (f32) -> f32
    %4 = llvm.intr.round(%arg0) : (f32) -> f32
    %5 = llvm.intr.roundeven(%arg0) : (f32) -> f32
    %6 = llvm.intr.sin(%arg0) : (f32) -> f32
    %7 = llvm.intr.sinh(%arg0) : (f32) -> f32
    %8 = llvm.intr.sqrt(%arg0) : (f32) -> f32
    %9 = llvm.intr.tan(%arg0) : (f32) -> f32
    %10 = llvm.intr.tanh(%arg0) : (f32) -> f32
    %11 = llvm.intr.trunc(%arg0) : (f32) -> f32
    llvm.return
  }
  llvm.func @intrinsics3(%arg0: i32, %arg1: f32, %arg2: vector<4xf32>) {
    %0 = llvm.intr.atan2(%arg1, %arg1) : (f32, f32) -> f32
    %1 = llvm.intr.copysign(%arg1, %arg1) : (f32, f32) -> f32
    %2 = llvm.intr.maximum(%arg1, %arg1) : (f32, f32) -> f32
    %3 = llvm.intr.maxnum(%arg1, %arg1) : (f32, f32) -> f32
    %4 = llvm.intr.minimum(%arg1, %arg1) : (f32, f32) -> f32
    %5 = llvm.intr.minnum(%arg1, %arg1) : (f32, f32) -> f32
    %6 = llvm.intr.pow(%arg1, %arg1) : (f32, f32) -> f32
    %7 = llvm.intr.fma(%arg2, %arg2, %arg2) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %8 = llvm.intr.fmuladd(%arg2, %arg2, %arg2) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %9 = llvm.intr.ldexp(%arg1, %arg0) : (f32, i32) -> f32
    %10 = llvm.intr.powi(%arg1, %arg0) : (f32, i32) -> f32
    %11 = llvm.intr.frexp(%arg1) : (f32) -> !llvm.struct<(f32, i32)>
    llvm.return
  }
  llvm.func @intrinsics4(%arg0: f32, %arg1: f64) {
    %0 = llvm.intr.sincos(%arg0) : (f32) -> !llvm.struct<(f32, f32)>
    %1 = llvm.intr.llrint(%arg1) : (f64) -> i64
    %2 = llvm.intr.llround(%arg1) : (f64) -> i64
    %3 = llvm.intr.lrint(%arg1) : (f64) -> i64
    %4 = llvm.intr.lround(%arg1) : (f64) -> i64
    %5 = "llvm.intr.is.fpclass"(%arg0) <{bit = 3 : i32}> : (f32) -> i1
    llvm.return
  }
  llvm.func @intrinsics5(%arg0: i32, %arg1: vector<4xi32>) {
    %0 = llvm.intr.bitreverse(%arg0) : (i32) -> i32
    %1 = llvm.intr.bswap(%arg0) : (i32) -> i32
    %2 = llvm.intr.ctpop(%arg0) : (i32) -> i32
    %3 = llvm.intr.ssa.copy %arg0 : i32
    %4 = "llvm.intr.abs"(%arg0) <{is_int_min_poison = true}> : (i32) -> i32
    %5 = "llvm.intr.ctlz"(%arg1) <{is_zero_poison = false}> : (vector<4xi32>) -> vector<4xi32>
    %6 = "llvm.intr.cttz"(%arg1) <{is_zero_poison = false}> : (vector<4xi32>) -> vector<4xi32>
    %7 = llvm.intr.smax(%arg0, %arg0) : (i32, i32) -> i32
    %8 = llvm.intr.smin(%arg0, %arg0) : (i32, i32) -> i32
    %9 = llvm.intr.umax(%arg0, %arg0) : (i32, i32) -> i32
    %10 = llvm.intr.umin(%arg0, %arg0) : (i32, i32) -> i32
    %11 = llvm.intr.sadd.sat(%arg0, %arg0) : (i32, i32) -> i32
    llvm.return
  }
  llvm.func @intrinsics6(%arg0: i32, %arg1: i64) {
    %0 = llvm.intr.ssub.sat(%arg0, %arg0) : (i32, i32) -> i32
    %1 = llvm.intr.sshl.sat(%arg0, %arg0) : (i32, i32) -> i32
    %2 = llvm.intr.uadd.sat(%arg0, %arg0) : (i32, i32) -> i32
    %3 = llvm.intr.usub.sat(%arg0, %arg0) : (i32, i32) -> i32
    %4 = llvm.intr.ushl.sat(%arg0, %arg0) : (i32, i32) -> i32
    %5 = llvm.intr.expect %arg0, %arg0 : i32
    %6 = llvm.intr.fshl(%arg0, %arg0, %arg0) : (i32, i32, i32) -> i32
    %7 = llvm.intr.fshr(%arg0, %arg0, %arg0) : (i32, i32, i32) -> i32
    %8 = llvm.intr.scmp(%arg1, %arg1) : (i64, i64) -> i8
    %9 = llvm.intr.ucmp(%arg1, %arg1) : (i64, i64) -> i8
    %10 = "llvm.intr.sadd.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %11 = "llvm.intr.smul.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    llvm.return
  }
  llvm.func @intrinsics7(%arg0: i1, %arg1: i32, %arg2: i64, %arg3: !llvm.ptr) {
    %0 = "llvm.intr.ssub.with.overflow"(%arg1, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %1 = "llvm.intr.uadd.with.overflow"(%arg1, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %2 = "llvm.intr.umul.with.overflow"(%arg1, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %3 = "llvm.intr.usub.with.overflow"(%arg1, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %4 = llvm.intr.expect.with.probability %arg1, %arg1, 7.500000e-01 : i32
    %5 = "llvm.intr.is.constant"(%arg1) : (i32) -> i1
    llvm.intr.assume %arg0 ["align"(%arg3, %arg2 : !llvm.ptr, i64)] : i1
    llvm.return
  }
  llvm.func @intrinsics8(%arg0: i8, %arg1: i64, %arg2: !llvm.ptr) {
    "llvm.intr.memcpy"(%arg2, %arg2, %arg1) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    "llvm.intr.memmove"(%arg2, %arg2, %arg1) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    "llvm.intr.memcpy.inline"(%arg2, %arg2) <{isVolatile = true, len = 16 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
    "llvm.intr.memset"(%arg2, %arg0, %arg1) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
    "llvm.intr.memset.inline"(%arg2, %arg0) <{isVolatile = false, len = 8 : i32}> : (!llvm.ptr, i8) -> ()
    llvm.intr.lifetime.start %arg2 : !llvm.ptr
    llvm.intr.lifetime.end %arg2 : !llvm.ptr
    llvm.intr.stackrestore %arg2 : !llvm.ptr
    llvm.intr.vastart %arg2 : !llvm.ptr
    llvm.intr.vaend %arg2 : !llvm.ptr
    llvm.intr.coro.resume %arg2 : !llvm.ptr
    llvm.intr.vacopy %arg2 to %arg2 : !llvm.ptr, !llvm.ptr
    llvm.return
  }
  llvm.func @intrinsics9(%arg0: i32, %arg1: i64, %arg2: !llvm.ptr) {
    %0 = llvm.intr.stacksave : !llvm.ptr
    %1 = llvm.intr.invariant.start 4, %arg2 : !llvm.ptr
    llvm.intr.invariant.end %arg2, 4, %arg2 : !llvm.ptr
    %2 = llvm.intr.launder.invariant.group %arg2 : !llvm.ptr
    %3 = llvm.intr.strip.invariant.group %arg2 : !llvm.ptr
    %4 = "llvm.intr.threadlocal.address"(%arg2) : (!llvm.ptr) -> !llvm.ptr
    %5 = llvm.intr.ptrmask %arg2, %arg1 : (!llvm.ptr, i64) -> !llvm.ptr
    "llvm.intr.prefetch"(%arg2) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
    %6 = "llvm.intr.annotation"(%arg0, %arg2, %arg2, %arg0) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32
    %7 = "llvm.intr.ptr.annotation"(%arg2, %arg2, %arg2, %arg0, %arg2) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
    "llvm.intr.var.annotation"(%arg2, %arg2, %arg2, %arg0, %arg2) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
    %8 = llvm.intr.eh.typeid.for %arg2 : (!llvm.ptr) -> i32
    llvm.return
  }
  llvm.func @intrinsics10() {
    llvm.intr.trap
    llvm.intr.debugtrap
    llvm.intr.ubsantrap <{failureKind = 3 : i8}>
    llvm.return
  }
  llvm.func @intrinsics11(%arg0: i1, %arg1: i32, %arg2: f32, %arg3: f64, %arg4: !llvm.ptr, %arg5: !llvm.token) {
    %0 = llvm.intr.coro.id %arg1, %arg4, %arg4, %arg4 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
    %1 = llvm.intr.coro.begin %arg5, %arg4 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    %2 = llvm.intr.coro.free %arg5, %arg4 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    %3 = llvm.intr.coro.size : i64
    %4 = llvm.intr.coro.align : i64
    %5 = llvm.intr.coro.save %arg4 : (!llvm.ptr) -> !llvm.token
    %6 = llvm.intr.coro.suspend %arg5, %arg0 : i8
    %7 = llvm.intr.coro.end %arg4, %arg0, %arg5 : (!llvm.ptr, i1, !llvm.token) -> i1
    %8 = llvm.intr.coro.promise %arg4, %arg1, %arg0 : (!llvm.ptr, i32, i1) -> !llvm.ptr
    %9 = llvm.intr.experimental.constrained.fpext %arg2 strict : f32 to f64
    %10 = llvm.intr.experimental.constrained.fptrunc %arg3 dynamic ignore : f64 to f32
    %11 = llvm.intr.experimental.constrained.sitofp %arg1 tonearest maytrap : i32 to f32
    llvm.return
  }
  llvm.func @intrinsics12(%arg0: i32) {
    %0 = llvm.intr.experimental.constrained.uitofp %arg0 tonearest maytrap : i32 to f32
    llvm.return
  }
  llvm.func @intrinsics13(%arg0: i64, %arg1: !llvm.ptr, %arg2: vector<4xi1>, %arg3: vector<4xf32>, %arg4: vector<4x!llvm.ptr>, %arg5: vector<[4]xf32>) {
    %0 = llvm.intr.masked.load %arg1, %arg2, %arg3 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    llvm.intr.masked.store %arg3, %arg1, %arg2 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
    %1 = llvm.intr.masked.gather %arg4, %arg2, %arg3 {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    llvm.intr.masked.scatter %arg3, %arg4, %arg2 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
    %2 = "llvm.intr.masked.expandload"(%arg1, %arg2, %arg3) : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    "llvm.intr.masked.compressstore"(%arg3, %arg1, %arg2) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
    %3 = llvm.intr.get.active.lane.mask %arg0, %arg0 : i64, i64 to vector<4xi1>
    %4 = llvm.intr.stepvector : vector<4xi32>
    %5 = "llvm.intr.vscale"() : () -> i64
    %6 = llvm.intr.vector.extract %arg5[0] : vector<4xf32> from vector<[4]xf32>
    %7 = llvm.intr.vector.insert %arg3, %arg5[4] : vector<4xf32> into vector<[4]xf32>
    %8 = "llvm.intr.vector.interleave2"(%arg3, %arg3) : (vector<4xf32>, vector<4xf32>) -> vector<8xf32>
    llvm.return
  }
  llvm.func @intrinsics14(%arg0: vector<4xi32>, %arg1: vector<4xf32>) {
    %0 = "llvm.intr.vector.deinterleave2"(%arg1) : (vector<4xf32>) -> !llvm.struct<(vector<2xf32>, vector<2xf32>)>
    %1 = "llvm.intr.vector.reduce.add"(%arg0) : (vector<4xi32>) -> i32
    %2 = "llvm.intr.vector.reduce.and"(%arg0) : (vector<4xi32>) -> i32
    %3 = "llvm.intr.vector.reduce.mul"(%arg0) : (vector<4xi32>) -> i32
    %4 = "llvm.intr.vector.reduce.or"(%arg0) : (vector<4xi32>) -> i32
    %5 = "llvm.intr.vector.reduce.smax"(%arg0) : (vector<4xi32>) -> i32
    %6 = "llvm.intr.vector.reduce.smin"(%arg0) : (vector<4xi32>) -> i32
    %7 = "llvm.intr.vector.reduce.umax"(%arg0) : (vector<4xi32>) -> i32
    %8 = "llvm.intr.vector.reduce.umin"(%arg0) : (vector<4xi32>) -> i32
    %9 = "llvm.intr.vector.reduce.xor"(%arg0) : (vector<4xi32>) -> i32
    %10 = llvm.intr.vector.reduce.fmax(%arg1) : (vector<4xf32>) -> f32
    %11 = llvm.intr.vector.reduce.fmaximum(%arg1) : (vector<4xf32>) -> f32
    llvm.return
  }
  llvm.func @intrinsics15(%arg0: i64, %arg1: f32, %arg2: !llvm.ptr, %arg3: vector<4xf32>) {
    %0 = llvm.intr.vector.reduce.fmin(%arg3) : (vector<4xf32>) -> f32
    %1 = llvm.intr.vector.reduce.fminimum(%arg3) : (vector<4xf32>) -> f32
    %2 = "llvm.intr.vector.reduce.fadd"(%arg1, %arg3) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
    %3 = "llvm.intr.vector.reduce.fmul"(%arg1, %arg3) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
    %4 = llvm.intr.matrix.column.major.load %arg2, <stride = %arg0> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> from !llvm.ptr stride i64
    llvm.intr.matrix.column.major.store %arg3, %arg2, <stride = %arg0> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> to !llvm.ptr stride i64
    %5 = llvm.intr.matrix.multiply %arg3, %arg3 {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %6 = llvm.intr.matrix.transpose %arg3 {columns = 2 : i32, rows = 2 : i32} : vector<4xf32> into vector<4xf32>
    llvm.return
  }
  llvm.func @intrinsics16(%arg0: i32, %arg1: vector<4xi1>, %arg2: vector<4xi32>) {
    %0 = "llvm.intr.vp.add"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %1 = "llvm.intr.vp.and"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %2 = "llvm.intr.vp.ashr"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %3 = "llvm.intr.vp.lshr"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %4 = "llvm.intr.vp.mul"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %5 = "llvm.intr.vp.or"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %6 = "llvm.intr.vp.sdiv"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %7 = "llvm.intr.vp.shl"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %8 = "llvm.intr.vp.smax"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %9 = "llvm.intr.vp.smin"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %10 = "llvm.intr.vp.srem"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %11 = "llvm.intr.vp.sub"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    llvm.return
  }
  llvm.func @intrinsics17(%arg0: i32, %arg1: vector<4xi1>, %arg2: vector<4xi32>, %arg3: vector<4xf32>) {
    %0 = "llvm.intr.vp.udiv"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %1 = "llvm.intr.vp.umax"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %2 = "llvm.intr.vp.umin"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %3 = "llvm.intr.vp.urem"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %4 = "llvm.intr.vp.xor"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %5 = "llvm.intr.vp.fadd"(%arg3, %arg3, %arg1, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %6 = "llvm.intr.vp.fdiv"(%arg3, %arg3, %arg1, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %7 = "llvm.intr.vp.fmul"(%arg3, %arg3, %arg1, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %8 = "llvm.intr.vp.frem"(%arg3, %arg3, %arg1, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %9 = "llvm.intr.vp.fsub"(%arg3, %arg3, %arg1, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %10 = "llvm.intr.vp.fneg"(%arg3, %arg1, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %11 = "llvm.intr.vp.fma"(%arg3, %arg3, %arg3, %arg1, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    llvm.return
  }
  llvm.func @intrinsics18(%arg0: i32, %arg1: vector<4xi1>, %arg2: vector<4xi32>, %arg3: vector<4xi64>, %arg4: vector<4xf32>, %arg5: vector<4xf64>, %arg6: vector<4x!llvm.ptr>) {
    %0 = "llvm.intr.vp.fmuladd"(%arg4, %arg4, %arg4, %arg1, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %1 = "llvm.intr.vp.sext"(%arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
    %2 = "llvm.intr.vp.zext"(%arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
    %3 = "llvm.intr.vp.trunc"(%arg3, %arg1, %arg0) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4xi32>
    %4 = "llvm.intr.vp.fpext"(%arg4, %arg1, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf64>
    %5 = "llvm.intr.vp.fptrunc"(%arg5, %arg1, %arg0) : (vector<4xf64>, vector<4xi1>, i32) -> vector<4xf32>
    %6 = "llvm.intr.vp.fptosi"(%arg4, %arg1, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
    %7 = "llvm.intr.vp.fptoui"(%arg4, %arg1, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
    %8 = "llvm.intr.vp.sitofp"(%arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
    %9 = "llvm.intr.vp.uitofp"(%arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
    %10 = "llvm.intr.vp.ptrtoint"(%arg6, %arg1, %arg0) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi64>
    %11 = "llvm.intr.vp.inttoptr"(%arg3, %arg1, %arg0) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
    llvm.return
  }
  llvm.func @intrinsics19(%arg0: i32, %arg1: f32, %arg2: !llvm.ptr, %arg3: vector<4xi1>, %arg4: vector<4xi32>, %arg5: vector<4xf32>) {
    %0 = "llvm.intr.vp.load"(%arg2, %arg3, %arg0) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xf32>
    "llvm.intr.vp.store"(%arg5, %arg2, %arg3, %arg0) : (vector<4xf32>, !llvm.ptr, vector<4xi1>, i32) -> ()
    %1 = "llvm.intr.vp.reduce.add"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %2 = "llvm.intr.vp.reduce.and"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %3 = "llvm.intr.vp.reduce.mul"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %4 = "llvm.intr.vp.reduce.or"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %5 = "llvm.intr.vp.reduce.smax"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %6 = "llvm.intr.vp.reduce.smin"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %7 = "llvm.intr.vp.reduce.umax"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %8 = "llvm.intr.vp.reduce.umin"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %9 = "llvm.intr.vp.reduce.xor"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %10 = "llvm.intr.vp.reduce.fadd"(%arg1, %arg5, %arg3, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    llvm.return
  }
  llvm.func @intrinsics20(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: !llvm.ptr, %arg4: vector<4xi1>, %arg5: vector<4xf32>) {
    %0 = "llvm.intr.vp.reduce.fmax"(%arg2, %arg5, %arg4, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %1 = "llvm.intr.vp.reduce.fmin"(%arg2, %arg5, %arg4, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %2 = "llvm.intr.vp.reduce.fmul"(%arg2, %arg5, %arg4, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %3 = "llvm.intr.vp.merge"(%arg4, %arg5, %arg5, %arg0) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
    %4 = "llvm.intr.vp.select"(%arg4, %arg5, %arg5, %arg0) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
    %5 = "llvm.intr.experimental.vp.strided.load"(%arg3, %arg1, %arg4, %arg0) : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xf32>
    "llvm.intr.experimental.vp.strided.store"(%arg5, %arg3, %arg1, %arg4, %arg0) : (vector<4xf32>, !llvm.ptr, i64, vector<4xi1>, i32) -> ()
    llvm.return
  }
}
