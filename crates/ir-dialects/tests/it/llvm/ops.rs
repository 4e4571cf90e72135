//! The syntax and the verifiers of the ops.

use ir_dialects::llvm::OPS;

use crate::support::{context, print, print_every_op, read, refusals};

const EVERY_OP: &str = include_str!("every_op.mlir");

#[test]
fn every_op_prints_as_it_is_written_here() {
    assert_eq!(print_every_op(OPS, EVERY_OP).trim_end(), EVERY_OP.trim_end());
}

#[test]
fn the_generic_form_reads_back() {
    let (ctx, mut options) = (context(), ir_ops::PrintOptions::default());
    options.generic = true;
    let generic = read(&ctx, EVERY_OP).unwrap().print(&options).unwrap();
    assert_eq!(print(&read(&context(), &generic).unwrap()).trim_end(), EVERY_OP.trim_end());
}

#[test]
fn faulty_instructions_are_refused() {
    let arguments = "%p: !llvm.ptr, %i: i32, %f: f32, %v: vector<[2]xi8>, %s: !llvm.struct<(i32)>";
    insta::assert_snapshot!(refusals(
        arguments,
        &[
            "llvm.add %f, %f : f32",
            "llvm.icmp \"less\" %i, %i : i32",
            "llvm.icmp \"eq\" %i, %i {predicate = 1} : i32",
            "llvm.zext %i : i32 to i32",
            "llvm.sext %v : vector<[2]xi8> to vector<2xi32>",
            "llvm.bitcast %p : !llvm.ptr to i64",
            "llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>",
            "llvm.mlir.constant(1 : i32) : f32",
            "llvm.mlir.constant(\"ab\") : !llvm.array<3 x i8>",
            "llvm.mlir.constant(dense<1> : vector<2xi8>) : vector<3xi8>",
            "llvm.mlir.constant([1 : i64]) : !llvm.struct<(i32)>",
            "llvm.mlir.constant([1 : i32]) : !llvm.array<1 x i32>",
            "llvm.extractvalue %s[1] : !llvm.struct<(i32)>",
            "llvm.shufflevector %v, %v [0, 1] : vector<[2]xi8>",
            "llvm.alloca %i x !llvm.target<\"my.type\"> : (i32) -> !llvm.ptr",
            "llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32)>",
            "llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i32",
            "llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32",
            "llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i24",
            "llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32",
            "llvm.store %i, %p atomic release : i32, !llvm.ptr",
            "llvm.atomicrmw fadd %p, %i monotonic : !llvm.ptr, i32",
            "llvm.cmpxchg %p, %i, %i acquire release : !llvm.ptr, i32",
            "llvm.fence monotonic",
            "llvm.call @f() : () -> ()",
            "llvm.call %i() : i32, () -> ()",
            "llvm.call %p() : !llvm.ptr, () -> !llvm.void",
            "llvm.call_intrinsic \"round\"(%f) : (f32) -> f32",
            "llvm.landingpad (catch %p : !llvm.ptr) : i32",
            "llvm.intr.sincos(%f) : (f32) -> f32",
            "llvm.mlir.addressof @f : !llvm.ptr",
            "llvm.linker_options [\"-lm\"]",
        ]
    ));
}

#[test]
fn faulty_symbols_are_refused() {
    let modules = [
        "llvm.func internal @f()",
        "llvm.func @f(index)",
        "llvm.func @f() attributes {linkage = #llvm.linkage<weak>}",
        "llvm.func @f(i32 {llvm.noalias})",
        "llvm.func @f() -> (!llvm.ptr {llvm.byval = i32})",
        "llvm.func @f() comdat(@nowhere::@f)",
        "llvm.func @f() -> i32 { llvm.return }",
        "llvm.func @f(...) { llvm.call @f() : () -> ()  llvm.return }",
        "llvm.func @f(%a: i32) { llvm.call @f() : () -> ()  llvm.return }",
        "llvm.func @f() { llvm.blocktag <id = 1>  llvm.blocktag <id = 1>  llvm.return }",
        "llvm.func @f()  llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr",
        "llvm.func @f(%a: i8, %b: i1) { llvm.resume %a : i8  ^b: llvm.resume %b : i1 }",
        "llvm.func @f() { llvm.invoke @f() to ^b unwind ^b : () -> ()  ^b: llvm.return }",
        "llvm.func @f() { llvm.call @f() : () -> () loc(unknown)  llvm.return }
            loc(fused<#llvm.di_subprogram<line = 1>>[\"f\"])",
        "llvm.mlir.global common @g(1 : i32) : i32",
        "llvm.mlir.global @g() {alignment = 3} : i32",
        "llvm.mlir.global @g() : i32 { %0 = llvm.mlir.zero : i8  llvm.return %0 : i8 }",
        "llvm.mlir.global @g() : i32  llvm.mlir.addressof @g : !llvm.ptr<1>",
        "llvm.mlir.alias @a : i8 { %0 = llvm.mlir.addressof @a : !llvm.ptr  llvm.return %0 : !llvm.ptr }
            llvm.mlir.ifunc @i : i8, !llvm.ptr @a",
        "llvm.func @f()  llvm.mlir.global_ctors ctors = [@f], priorities = [1 : i32], data = [@f]",
    ];
    let refusal = |text| format!("{}\n", read(&context(), text).expect_err(text).message());
    insta::assert_snapshot!(String::from_iter(modules.map(refusal)));
}

#[test]
fn an_alloca_outside_the_layouts_space_gets_a_warning() {
    let warnings = |attributes: &str, pointer: &str| {
        let text = format!(
            "module attributes {{{attributes}}} {{ llvm.func @f(%n: i32) {{
                %0 = llvm.alloca %n x i8 : (i32) -> {pointer}
                llvm.return
            }} }}"
        );
        let ctx = context();
        let found = read(&ctx, &text).unwrap().verify(&Default::default()).unwrap();
        Vec::from_iter(found.iter().map(|warning| warning.message().to_owned()))
    };
    for layout in [
        r#"dlti.dl_spec = #dlti.dl_spec<"dlti.alloca_memory_space" = 5 : ui64>"#,
        r#"llvm.data_layout = "e-A5""#,
        r#"llvm.target_triple = "amdgcn-amd-amdhsa""#,
    ] {
        let expected =
            "`llvm.alloca` allocates in address space 0, but the data layout has the stack in 5";
        assert_eq!(warnings(layout, "!llvm.ptr"), [expected]);
        assert!(warnings(layout, "!llvm.ptr<5>").is_empty());
    }
    assert_eq!(warnings("dlti.dl_spec = #dlti.dl_spec<>", "!llvm.ptr<5>").len(), 1);
    assert!(warnings("", "!llvm.ptr<5>").is_empty());
}

/// MLIR 22 reads the bundle's operand as the successor's, and the reverse.
#[test]
fn an_invoke_keeps_its_bundles_apart_from_what_it_passes_on() {
    let invoke =
        r#"llvm.invoke @f(%arg0, %arg1) to ^bb1(%arg0 : i8) unwind ^bb2 ["tag"(%arg1 : i8)]"#;
    let text = format!(
        "llvm.func @f(%arg0: i8, %arg1: i8) attributes {{personality = @f}} {{
            {invoke} : (i8, i8) -> ()
            ^bb1(%x: i8): llvm.return
            ^bb2: %e = llvm.landingpad cleanup : i8  llvm.return
        }}"
    );
    assert!(print(&read(&context(), &text).unwrap()).contains(invoke));
}

#[test]
fn what_the_custom_syntax_would_lose_is_printed_in_generic_form() {
    for op in [
        r#""llvm.getelementptr"(%p) <{elem_type = i8, rawConstantIndices = array<i32>}> : (!llvm.ptr) -> !llvm.ptr"#,
        r#""llvm.shufflevector"(%v, %v) <{mask = array<i32: 0>}> : (vector<2xi8>, vector<2xi8>) -> vector<4xi8>"#,
        r#""llvm.landingpad"() <{cleanup}> {note} : () -> i8"#,
        r#""llvm.call"(%p) <{arg_attrs = [{a}], op_bundle_sizes = array<i32>,
            operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()"#,
    ] {
        let text = format!("func.func @f(%p: !llvm.ptr, %v: vector<2xi8>) {{ {op}\nreturn }}");
        let printed = print(&read(&context(), &text).unwrap());
        assert!(printed.contains(op.split('(').next().unwrap()), "{printed}");
    }
}
