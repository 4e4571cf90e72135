llvm.func @integers(%a: i32, %b: i32, %v: vector<4xi32>) -> i32 {
  %0 = llvm.add %a, %b overflow<nsw, nuw> : i32
  %1 = llvm.sub %0, %b overflow<nuw> : i32
  %2 = llvm.mul %v, %v : vector<4xi32>
  %3 = llvm.shl %1, %b overflow<nsw> : i32
  %4 = llvm.udiv exact %3, %b : i32
  %5 = llvm.sdiv %4, %b : i32
  %6 = llvm.urem %5, %b : i32
  %7 = llvm.srem %6, %b : i32
  %8 = llvm.lshr exact %7, %b : i32
  %9 = llvm.ashr %8, %b : i32
  %10 = llvm.and %9, %b : i32
  %11 = llvm.or disjoint %10, %b : i32
  %12 = llvm.xor %11, %b : i32
  %13 = llvm.icmp "slt" %12, %a : i32
  %14 = llvm.icmp "uge" %2, %v {note} : vector<4xi32>
  %15 = llvm.select %13, %a, %12 : i1, i32
  %16 = llvm.freeze %15 : i32
  llvm.return %16 : i32
}
// -----
llvm.func @floats(%a: f32, %v: vector<[2]xf64>) {
  %0 = llvm.fadd %a, %a {fastmathFlags = #llvm.fastmath<nnan, contract>} : f32
  %1 = llvm.fsub %v, %v : vector<[2]xf64>
  %2 = llvm.fmul %0, %a {fastmathFlags = #llvm.fastmath<fast>} : f32
  %3 = llvm.fdiv %2, %a : f32
  %4 = llvm.frem %3, %a : f32
  %5 = llvm.fneg %4 : f32
  %6 = llvm.fcmp "olt" %5, %a {fastmathFlags = #llvm.fastmath<ninf>} : f32
  %7 = llvm.fcmp "_true" %1, %v : vector<[2]xf64>
  llvm.return
}
// -----
llvm.func @casts(%i: i32, %f: f32, %p: !llvm.ptr, %v: vector<4xi8>, %q: vector<4x!llvm.ptr>) {
  %0 = llvm.sext %i : i32 to i64
  %1 = llvm.zext nneg %v : vector<4xi8> to vector<4xi32>
  %2 = llvm.trunc %i overflow<nuw> : i32 to i8
  %3 = llvm.fpext %f : f32 to f64
  %4 = llvm.fptrunc %f : f32 to f16
  %5 = llvm.sitofp %i : i32 to f32
  %6 = llvm.uitofp nneg %i : i32 to f32
  %7 = llvm.fptosi %f : f32 to i32
  %8 = llvm.fptoui %f : f32 to i32
  %9 = llvm.ptrtoint %p : !llvm.ptr to i64
  %10 = llvm.inttoptr %9 dereferenceable<bytes = 8, mayBeNull = true> : i64 to !llvm.ptr
  %11 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  %12 = llvm.bitcast %v : vector<4xi8> to f32
  %13 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr
  %14 = llvm.bitcast %q : vector<4x!llvm.ptr> to vector<4x!llvm.ptr>
  llvm.return
}
// -----
llvm.func @constants() {
  %0 = llvm.mlir.constant(7 : i32) : i32
  %1 = llvm.mlir.constant(3 : index) : i64
  %2 = llvm.mlir.constant(1.5 : f32) : f32
  %3 = llvm.mlir.constant(0.5 : f8E5M2) : i8
  %4 = llvm.mlir.constant("abc") : !llvm.array<3 x i8>
  %5 = llvm.mlir.constant(dense<[1, 2, 3, 4]> : vector<4xi32>) : vector<4xi32>
  %6 = llvm.mlir.constant(dense<1.0> : vector<[4]xf32>) : vector<[4]xf32>
  %7 = llvm.mlir.constant(dense<2.0> : tensor<2x4xf32>) : !llvm.array<2 x vector<4xf32>>
  %8 = llvm.mlir.constant([1 : i32, 2.0 : f32]) : !llvm.struct<(i32, f32)>
  %9 = llvm.mlir.constant([[1 : i32, 2.0 : f32], #llvm.zero, #llvm.undef]) : !llvm.array<3 x struct<(i32, f32)>>
  %10 = llvm.mlir.zero : !llvm.ptr
  %11 = llvm.mlir.zero : !llvm.target<"spirv.Event">
  %12 = llvm.mlir.undef : !llvm.struct<(i32, f32)>
  %13 = llvm.mlir.poison : vector<4xf32>
  %14 = llvm.mlir.none : !llvm.token
  llvm.return
}
// -----
llvm.func @parts(%s: !llvm.struct<(i32, array<2 x f32>)>, %f: f32, %v: vector<4xf32>, %w: vector<[4]xf32>, %i: i64) {
  %0 = llvm.extractvalue %s[1, 1] : !llvm.struct<(i32, array<2 x f32>)>
  %1 = llvm.insertvalue %f, %s[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
  %2 = llvm.extractelement %v[%i : i64] : vector<4xf32>
  %3 = llvm.insertelement %f, %v[%i : i64] : vector<4xf32>
  %4 = llvm.shufflevector %v, %3 [0, -1, 7] : vector<4xf32>
  %5 = llvm.shufflevector %w, %w [0, 0] : vector<[4]xf32>
  llvm.return
}
// -----
#root = #llvm.tbaa_root<id = "types">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#tag = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0>
#domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "f">
#scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
#group = #llvm.access_group<id = distinct[2]<>>
llvm.func @memory(%n: i64, %i: i32, %f: f32) {
  %p = llvm.alloca %n x !llvm.struct<(i32, array<4 x f32>)> {alignment = 8 : i64} : (i64) -> !llvm.ptr
  %q = llvm.alloca inalloca %i x i8 : (i32) -> !llvm.ptr<5>
  %0 = llvm.getelementptr inbounds|nuw %p[0, 1, %n] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, array<4 x f32>)>
  %1 = llvm.getelementptr %q[%i, 2] : (!llvm.ptr<5>, i32) -> !llvm.ptr<5>, vector<4xi8>
  %2 = llvm.load volatile %0 invariant {alias_scopes = [#scope], tbaa = [#tag]} : !llvm.ptr -> f32
  %3 = llvm.load %p atomic syncscope("agent") acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  %4 = llvm.load %p invariant_group dereferenceable<bytes = 4> : !llvm.ptr -> !llvm.ptr
  llvm.store %i, %p {access_groups = [#group], noalias_scopes = [#scope], nontemporal} : i32, !llvm.ptr
  llvm.store volatile %4, %p atomic release {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
  %5 = llvm.atomicrmw volatile add %p, %i syncscope("agent") monotonic : !llvm.ptr, i32
  %6 = llvm.atomicrmw fmax %p, %f acq_rel {alignment = 4 : i64} : !llvm.ptr, f32
  %7 = llvm.atomicrmw xchg %p, %4 seq_cst : !llvm.ptr, !llvm.ptr
  %8 = llvm.cmpxchg weak %p, %i, %5 acq_rel monotonic : !llvm.ptr, i32
  llvm.fence syncscope("agent") release
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.return
}
// -----
#unroll = #llvm.loop_unroll<disable = false, count = 4 : i32>
#loop = #llvm.loop_annotation<unroll = #unroll, mustProgress = true>
llvm.func @branches(%c: i1, %a: i32, %b: f32) {
  %p = llvm.blockaddress <function = @branches, tag = <id = 1>> : !llvm.ptr
  llvm.cond_br %c weights([3, 1]), ^one(%a : i32), ^two(%a, %b : i32, f32)
^one(%x: i32):
  llvm.blocktag <id = 1>
  llvm.br ^two(%x, %b : i32, f32) {loop_annotation = #loop}
^two(%y: i32, %z: f32):
  llvm.blocktag <id = 2>
  llvm.switch %y : i32, ^one(%a : i32) [
    -1: ^three,
    7: ^one(%y : i32)
  ] {branch_weights = array<i32: 1, 2, 3>}
^three:
  llvm.switch %c : i1, ^four [
  ]
^four:
  llvm.indirectbr %p : !llvm.ptr, [^one(%a : i32), ^exit]
^exit:
  llvm.unreachable
}
// -----
llvm.func @printf(!llvm.ptr {llvm.readonly}, ...) -> i32
llvm.func fastcc @pair(i32, f32) -> (i32 {llvm.signext})
llvm.func @calls(%p: !llvm.ptr, %i: i32, %f: f32) {
  %0 = llvm.call @printf(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.noundef}, i32) -> i32
  %1 = llvm.call fastcc tail @pair(%i, %f) {fastmathFlags = #llvm.fastmath<nsz>, no_unwind} : (i32, f32) -> (i32 {llvm.signext})
  llvm.call %p(%i) ["deopt"(%i, %f : i32, f32), "cold"()] : !llvm.ptr, (i32) -> ()
  %2 = llvm.call_intrinsic "llvm.round"(%f) ["tag"(%i : i32)] : (f32 {llvm.noundef}) -> f32
  %3 = llvm.inline_asm has_side_effects is_align_stack asm_dialect = intel operand_attrs = [{elementtype = i32}] "mov $0, $1", "=r,*m" %p : (!llvm.ptr) -> i32
  llvm.inline_asm tail_call_kind = <tail> "nop", "" : () -> ()
  %4 = llvm.va_arg %p : (!llvm.ptr) -> i32
  llvm.return
}
// -----
llvm.mlir.global external constant @type_info() : !llvm.ptr
llvm.func @personality(...) -> i32
llvm.func @throws(i32) -> i32
llvm.func @catches(%i: i32, %f: !llvm.ptr) -> i32 attributes {personality = @personality} {
  %info = llvm.mlir.addressof @type_info : !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %none = llvm.mlir.undef : !llvm.array<0 x ptr>
  %0 = llvm.invoke @throws(%i) to ^next(%i : i32) unwind ^pad {branch_weights = array<i32: 9, 1>} : (i32) -> i32
^next(%x: i32):
  llvm.invoke coldcc %f(%x) to ^done unwind ^clean(%x : i32) vararg(!llvm.func<void (...)>) : !llvm.ptr, (i32 {llvm.noundef}) -> ()
^done:
  %y = llvm.invoke @throws(%i) to ^last unwind ^pad ["tag"(%x : i32)] : (i32) -> i32
^last:
  llvm.return %x : i32
^pad:
  %1 = llvm.landingpad (catch %info : !llvm.ptr) (catch %null : !llvm.ptr) (filter %none : !llvm.array<0 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %1 : !llvm.struct<(ptr, i32)>
^clean(%z: i32):
  %2 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.resume %2 : !llvm.struct<(ptr, i32)>
}
// -----
llvm.comdat @groups {
  llvm.comdat_selector @first any
  llvm.comdat_selector @second nodeduplicate
}
llvm.func extern_weak protected unnamed_addr @declared(!llvm.ptr {llvm.align = 8 : i64, llvm.byval = i32}, i8 {llvm.range = #llvm.constant_range<i8, 0, 2>})
llvm.func linkonce_odr hidden local_unnamed_addr x86_regcallcc @defined(%p: !llvm.ptr {llvm.noalias}) -> (!llvm.ptr {llvm.nonnull}) vscale_range(1, 16) comdat(@groups::@first) attributes {
    frame_pointer = #llvm.framePointerKind<"non-leaf">,
    memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>,
    no_inline, optimize_none, passthrough = ["cold"], target_features = #llvm.target_features<["+sse2", "-avx"]>,
    uwtable_kind = #llvm.uwtableKind<async>} {
  llvm.return %p : !llvm.ptr
}
// -----
llvm.comdat @groups {
  llvm.comdat_selector @first largest
}
llvm.mlir.global private unnamed_addr constant @text("abc\00") {alignment = 1 : i64}
llvm.mlir.global common @zeros(dense<0> : tensor<4xi32>) : !llvm.array<4 x i32>
llvm.mlir.global appending @list() : !llvm.array<2 x i32>
llvm.mlir.global weak hidden thread_local @counter(1 : i32) comdat(@groups::@first) {addr_space = 1 : i32, section = ".tls"} : i32
llvm.mlir.global internal @computed() : !llvm.ptr<1> {
  %0 = llvm.mlir.addressof @counter : !llvm.ptr<1>
  llvm.return %0 : !llvm.ptr<1>
}
llvm.mlir.alias weak_odr protected @other : i8 {
  %0 = llvm.mlir.addressof @text : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
// -----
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
// -----
llvm.func @start() {
  llvm.return
}
llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [@start, @start], priorities = [1 : i32, 65535 : i32], data = [@start, #llvm.zero]
llvm.linker_options ["/DEFAULTLIB:", "libcmt"]
llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>, #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @start, to = @start, count = 2>]>]
// -----
#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = true, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", subprogramFlags = "Definition|Optimized">
#x = #llvm.di_local_variable<scope = #f, name = "x", file = #file, line = 2, arg = 1, type = #int>
llvm.func @debug(%p: !llvm.ptr, %i: i32) {
  llvm.intr.dbg.declare #x = %p : !llvm.ptr
  llvm.intr.dbg.value #x #llvm.di_expression<[DW_OP_LLVM_convert(32, DW_ATE_signed), DW_OP_stack_value]> = %i : i32
  llvm.intr.dbg.label #llvm.di_label<scope = #f, name = "again">
  llvm.return
}
