module attributes {llvm.data_layout = "e-p5:32:32-i64:64-A5", llvm.target_triple = "x86_64-pc-windows-msvc",
    llvm.ident = "maker \"1\"", llvm.commandline = "cc -O2", llvm.module_asm = ["nop", "\tret"],
    llvm.dependent_libraries = ["m", "z"]} {
  llvm.linker_options ["/DEFAULTLIB:", "one"]
  llvm.module_flags [#llvm.mlir.module_flag<max, "PIC Level", 2 : i32>, #llvm.mlir.module_flag<override, "probe", "inline">,
    #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @f, to = @f, count = 9>, #llvm.cgprofile_entry<from = @f, count = 1>]>,
    #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 9, max_count = 8,
      max_internal_count = 7, max_function_count = 6, num_counts = 5, num_functions = 4, is_partial_profile = 1,
      partial_profile_ratio = 0.25 : f64, detailed_summary = <cut_off = 10, min_count = 2, num_counts = 3>>>]
  llvm.func @f() {
    %0 = llvm.mlir.constant(2 : i64) : i64
    %1 = llvm.alloca %0 x !llvm.struct<"a b", (i8, struct<"0", packed (i8, i64)>)> : (i64) -> !llvm.ptr<5>
    llvm.return
  }
}
// -----
llvm.comdat @groups { llvm.comdat_selector @"1 a" largest }
llvm.mlir.global weak_odr hidden thread_local unnamed_addr constant @"1 a"("\00\"\\\FF\n") comdat(@groups::@"1 a") {section = "s\"", alignment = 8 : i64, addr_space = 2 : i32}
llvm.mlir.global @floats(dense<[0x7FA00001, 0xFFC12345, 0x00000001, 0.1, -0.0, 0.00390625]> : tensor<6xf32>) : !llvm.array<6 x f32>
llvm.mlir.global @half(0x7C01 : f16) : f16
llvm.mlir.global @brain(-1.5 : bf16) : bf16
llvm.mlir.global @extended(0x4000C90FDAA22168C235 : f80) : f80
llvm.mlir.global @quad(0x3FFD3333333333333333333333333334 : f128) : f128
llvm.mlir.global @small(1.5 : f8E5M2) : i8
llvm.mlir.global @wide(-170141183460469231731687303715884105729 : i130) : i130
llvm.mlir.global @rows(dense<[[1, 2, 3], [4, 5, -6]]> : tensor<2x3xi8>) : !llvm.array<2 x array<3 x i8>>
llvm.mlir.global @lanes(dense<[[true, false], [false, true]]> : vector<2x2xi1>) : !llvm.array<2 x vector<2xi1>>
llvm.mlir.global @same(dense<7> : tensor<2x3xi16>) : !llvm.array<2 x array<3 x i16>>
llvm.mlir.global @blank(dense<0.0> : tensor<100000xf64>) : !llvm.array<100000 x f64>
llvm.mlir.global @pairs(dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>) : !llvm.array<2 x struct<(f32, f32)>>
llvm.mlir.global @few(sparse<[[1]], [5]> : tensor<3xi32>) : !llvm.array<3 x i32>
llvm.mlir.global @stored(dense_resource<blob> : tensor<2xf32>) : !llvm.array<2 x f32>
llvm.mlir.global common @shared(0 : i32) {externally_initialized, target_specific_attrs = ["bss-section", ["key", "value"]]} : i32
llvm.mlir.global private @distance() : !llvm.struct<(i32, ptr)> {
  %0 = llvm.mlir.addressof @rows : !llvm.ptr
  %1 = llvm.mlir.addressof @same : !llvm.ptr
  %2 = llvm.ptrtoint %0 : !llvm.ptr to i64
  %3 = llvm.ptrtoint %1 : !llvm.ptr to i64
  %4 = llvm.sub %2, %3 : i64
  %5 = llvm.trunc %4 : i64 to i32
  %6 = llvm.mlir.undef : !llvm.struct<(i32, ptr)>
  %7 = llvm.insertvalue %5, %6[0] : !llvm.struct<(i32, ptr)>
  %8 = llvm.dso_local_equivalent @start : !llvm.ptr
  %9 = llvm.insertvalue %8, %7[1] : !llvm.struct<(i32, ptr)>
  llvm.return %9 : !llvm.struct<(i32, ptr)>
}
llvm.mlir.alias private @second : i8 {
  %0 = llvm.mlir.addressof @rows : !llvm.ptr
  %1 = llvm.getelementptr %0[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return %1 : !llvm.ptr
}
llvm.func @start() { llvm.return }
llvm.mlir.global_ctors ctors = [@start], priorities = [7 : i32], data = [@rows]
llvm.mlir.global_dtors dtors = [], priorities = [], data = []
{-# dialect_resources: { builtin: { blob: "0x040000000000C03F00002040" } } #-}
// -----
llvm.func @settings() attributes {target_cpu = "znver2", tune_cpu = "generic", target_features = #llvm.target_features<["+sse2", "-avx"]>,
    no_infs_fp_math = true, no_nans_fp_math = false, no_signed_zeros_fp_math = true, denormal_fp_math = "ieee",
    denormal_fp_math_f32 = "preserve-sign", fp_contract = "fast", instrument_function_entry = "in", instrument_function_exit = "out",
    prefer_vector_width = "256", reciprocal_estimates = "all", frame_pointer = #llvm.framePointerKind<"non-leaf">,
    uwtable_kind = #llvm.uwtableKind<sync>, no_inline, optimize_none, no_unwind, will_return, convergent, arm_streaming, arm_new_za,
    function_entry_count = 12 : i64, garbageCollector = "shadow-stack", section = "text", alignment = 32 : i64,
    vec_type_hint = #llvm.vec_type_hint<hint = vector<4xi32>, is_signed = true>, work_group_size_hint = array<i32: 1, 2, 3>,
    reqd_work_group_size = array<i32: 4, 5, 6>, intel_reqd_sub_group_size = 16 : i32,
    memory_effects = #llvm.memory_effects<other = read, argMem = readwrite, inaccessibleMem = none, errnoMem = write, targetMem0 = none, targetMem1 = read>} {
  llvm.return
}
llvm.func @scaled() vscale_range(1, 4) attributes {arm_locally_streaming, arm_inout_za, always_inline} { llvm.return }
llvm.func x86_regcallcc @passed(i64, i64) -> (!llvm.ptr {llvm.noalias, llvm.dereferenceable_or_null = 8 : i64}) attributes {passthrough = [
  "cold", "nocreateundeforpoison", "odd \" name", ["alignstack", "16"], ["allocsize", "1"], ["allockind", "17"], ["uwtable", "2"], ["memory", "13"], ["k", "v"]]}
llvm.func @parameters(!llvm.ptr {llvm.sret = i32, llvm.align = 4 : i64}, !llvm.ptr {llvm.byval = !llvm.array<2 x i8>, llvm.alignstack = 8 : i64},
  !llvm.ptr {llvm.nocapture, llvm.readonly, llvm.nonnull, other.note}, i8 {llvm.signext, llvm.inreg, llvm.range = #llvm.constant_range<i8, -3, 9>})
llvm.func @ptx() attributes {nvvm.kernel, nvvm.maxntid = array<i32: 1, 2, 3>, nvvm.minctasm = 4 : i32} { llvm.return }
llvm.func @amd() attributes {rocdl.kernel, rocdl.max_flat_work_group_size = 128 : index, rocdl.waves_per_eu = 2 : i32} { llvm.return }
// -----
llvm.func @edges(%c: i1, %x: i32, %y: i32) -> i32 {
  llvm.cond_br %c weights([3, 1]), ^late(%x : i32), ^late(%y : i32)
^early(%b: i32):
  %sum = llvm.add %b, %one : i32
  llvm.return %sum : i32
^late(%a: i32):
  %one = llvm.mlir.constant(1 : i32) : i32
  %same = llvm.bitcast %a : i32 to i32
  llvm.switch %same : i32, ^early(%x : i32) [-1: ^late(%one : i32), 2: ^early(%y : i32)]
^unreached(%u: i32):
  llvm.br ^early(%u : i32)
}
// -----
#root = #llvm.tbaa_root<id = "root">
#char = #llvm.tbaa_type_desc<id = "char", members = {<#root, 0>}>
#pair = #llvm.tbaa_type_desc<id = "pair", members = {<#char, 0>, <#char, 1>}>
#tag = #llvm.tbaa_tag<base_type = #pair, access_type = #char, offset = 1, constant = true>
#domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "all">
#one = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
#two = #llvm.alias_scope<id = "named", domain = #domain, description = "second">
#first = #llvm.access_group<id = distinct[2]<>>
#second = #llvm.access_group<id = distinct[3]<>>
#after = #llvm.loop_annotation<disableNonforced = true, unroll = <disable = true>>
#loop = #llvm.loop_annotation<mustProgress = true, isVectorized = false,
  vectorize = <disable = false, predicateEnable = true, scalableEnable = false, width = 8 : i32, followupVectorized = #after, followupEpilogue = #after, followupAll = #after>,
  interleave = <count = 2 : i32>, unroll = <disable = false, count = 3 : i32, runtimeDisable = true, full = true, followupUnrolled = #after, followupRemainder = #after, followupAll = #after>,
  unrollAndJam = <disable = true, count = 4 : i32, followupOuter = #after, followupInner = #after, followupRemainderOuter = #after, followupRemainderInner = #after, followupAll = #after>,
  licm = <disable = true, versioningDisable = true>, distribute = <disable = true, followupCoincident = #after, followupSequential = #after, followupFallback = #after, followupAll = #after>,
  pipeline = <disable = false, initiationinterval = 5 : i32>, peeled = <count = 6 : i32>, unswitch = <partialDisable = true>, parallelAccesses = #first, #second>
llvm.func @hinted(%p: !llvm.ptr, %n: i64) {
  llvm.intr.experimental.noalias.scope.decl #one
  llvm.br ^loop
^loop:
  %0 = llvm.load %p invariant invariant_group dereferenceable<bytes = 8, mayBeNull = true> {nontemporal, tbaa = [#tag], access_groups = [#first], alias_scopes = [#one], noalias_scopes = [#two]} : !llvm.ptr -> !llvm.ptr
  llvm.store %n, %0 {access_groups = [#first, #second], llvm.mmra = #llvm.mmra_tag<"a":"b">} : i64, !llvm.ptr
  llvm.fence syncscope("agent") release {llvm.mmra = [#llvm.mmra_tag<"a":"b">, #llvm.mmra_tag<"c":"d">]}
  "llvm.intr.memcpy"(%p, %0, %n) <{isVolatile = false, tbaa = [#tag], arg_attrs = [{llvm.align = 4 : i64}, {}, {}]}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %1 = llvm.inttoptr %n dereferenceable<bytes = 4> : i64 to !llvm.ptr
  %2 = llvm.call_intrinsic "llvm.smax"(%n, %n) : (i64, i64) -> i64
  llvm.br ^loop {loop_annotation = #loop}
}
// -----
#file = #llvm.di_file<"a \"b\".f90" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_Fortran95, file = #file, producer = "maker", isOptimized = true, emissionKind = Full, nameTableKind = None, splitDebugFilename = "a.dwo">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#module = #llvm.di_module<file = #file, scope = #unit, name = "m", configMacros = "-DX", includePath = "/inc", apinotes = "n", line = 2, isDecl = true>
#stub = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #stub, sizeInBits = 64, dwarfAddressSpace = 0>
#list = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "list", file = #file, line = 3, flags = "Public|TypePassByValue", sizeInBits = 64, elements = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #next, offsetInBits = 8>>
#here = #llvm.di_expression<[DW_OP_push_object_address, DW_OP_plus_uconst(8), DW_OP_deref]>
#array = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #int, dataLocation = #here, rank = #here, allocated = #here, associated = #here, elements = #llvm.di_subrange<count = 4 : i64, lowerBound = -1 : i64>, #llvm.di_generic_subrange<count = #here, lowerBound = #here, stride = #here>>
#string = #llvm.di_string_type<tag = DW_TAG_string_type, name = "text", sizeInBits = 8, stringLengthExp = #here, stringLocationExp = #here, encoding = DW_ATE_ASCII>
#self = #llvm.di_subprogram<recId = distinct[2]<>, isRecSelf = true>
#outer = #llvm.di_subprogram<recId = distinct[2]<>, id = distinct[3]<>, compileUnit = #unit, scope = #module, name = "outer", linkageName = "_outer", file = #file, line = 5, scopeLine = 6, subprogramFlags = "Definition|Optimized", type = <callingConvention = DW_CC_normal, types = #llvm.di_null_type, #list, #array, #string>, retainedNodes = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #self, entity = #module, file = #file, line = 7>>
#inner = #llvm.di_subprogram<id = distinct[4]<>, compileUnit = #unit, scope = #llvm.di_namespace<name = "n", exportSymbols = true>, name = "inner", file = #file, subprogramFlags = Definition, type = <types = #int>, annotations = #llvm.di_annotation<name = "k", value = "v">>
#block = #llvm.di_lexical_block<scope = #outer, file = #file, line = 8, column = 2>
#part = #llvm.di_lexical_block_file<scope = #block, file = #file, discriminator = 0>
#x = #llvm.di_local_variable<scope = #block, name = "x", file = #file, line = 9, arg = 1, alignInBits = 32, type = #int, flags = Artificial>
#common = #llvm.di_common_block<scope = #outer, name = "c", file = #file, line = 4>
llvm.mlir.global @g(1 : i32) {dbg_exprs = [
  #llvm.di_global_variable_expression<var = <scope = #module, name = "g", file = #file, line = 1, type = #int, isDefined = true>, expr = <>>,
  #llvm.di_global_variable_expression<var = <scope = #common, name = "h", file = #file, line = 1, type = #int, isLocalToUnit = true>, expr = <[DW_OP_plus_uconst(4)]>>]} : i32
llvm.func @outer(%a: i32, %p: !llvm.ptr) {
  llvm.intr.dbg.value #x #llvm.di_expression<[DW_OP_LLVM_fragment(0, 8), DW_OP_LLVM_fragment(16, 16)]> = %a : i32 loc(fused<#block>["a":9:1])
  llvm.intr.dbg.declare #x = %p : !llvm.ptr loc(fused<#part>["a":9:2])
  llvm.intr.dbg.label #llvm.di_label<scope = #outer, name = "top", file = #file, line = 10>
  %0 = llvm.add %a, %a : i32 loc(callsite(fused<#inner>["b":1:1] at "named"("a":11:3)))
  %1 = llvm.add %a, %a : i32 loc(callsite("b":1:1 at "a":12:3))
  %2 = llvm.add %a, %a : i32 loc(fused["a":13:1, "a":13:5])
  %3 = llvm.add %a, %a : i32 loc(fused[fused<#block>["a":14:1], "a":15:1])
  %4 = llvm.add %a, %a : i32 loc(unknown)
  llvm.return
} loc(fused<#outer>["a":5:1])
