//! The reader and the writer, from the outside. The inputs are valid for `spirv-val`.

mod assembler;
#[allow(dead_code)]
#[path = "../../examples/compute.rs"]
mod compute;
mod hostile;
mod interface;
mod writing;

use assembler::assemble;
use ir_attrs::Context;
use spirv_attrs::requirements::{Survey, Target};

macro_rules! inputs {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("inputs/", $name, ".spvasm")))),*] };
}

const INPUTS: [(&str, &str); 5] =
    inputs!["structured", "unstructured", "beyond", "addresses", "vendors"];

fn context() -> Context {
    let mut ctx = Context::new();
    spirv_attrs::register(&mut ctx);
    ctx
}

fn to_text(binary: &[u8]) -> String {
    let ctx = context();
    let module = spirv_binary::deserialize(&ctx, binary).unwrap();
    assert_eq!(module.verify(&Default::default()).unwrap(), []);
    module.print(&Default::default()).unwrap()
}

fn to_binary(text: &str) -> ir_attrs::Result<Vec<u8>> {
    let ctx = context();
    let module = ir_ops::parse(&ctx, text, &Default::default())?;
    module.verify(&Default::default())?;
    spirv_binary::serialize(&module)
}

/// The names of the instructions.
fn opcodes(binary: &[u8]) -> Vec<&'static str> {
    let words = Vec::from_iter(binary.as_chunks().0.iter().copied().map(u32::from_le_bytes));
    let next = |&at: &usize| Some(at + (words[at] >> 16) as usize).filter(|&it| it < words.len());
    let starts = std::iter::successors(Some(5), next);
    starts.map(|at| spirv_attrs::grammar::core().get(words[at] & 0xffff).unwrap().name).collect()
}

#[test]
fn binaries_read_as_text() {
    for (name, source) in INPUTS {
        insta::assert_snapshot!(name, to_text(&assemble(source)));
    }
}

#[test]
fn a_round_trip_keeps_the_functions_and_then_changes_nothing() {
    for (name, source) in INPUTS {
        let original = assemble(source);
        let written = to_binary(&to_text(&original)).unwrap();
        let code =
            |binary| Vec::from_iter(opcodes(binary).into_iter().skip_while(|&it| it != "Function"));
        assert_eq!(code(&written), code(&original), "{name}");
        let text = to_text(&written);
        assert_eq!(to_text(&to_binary(&text).unwrap()), text, "{name}");
    }
}

#[test]
fn either_byte_order_is_read() {
    let little = assemble(INPUTS[2].1);
    let big = Vec::from_iter(little.chunks(4).flat_map(|word| word.iter().rev().copied()));
    assert!(spirv_binary::is_binary(&big) && !spirv_binary::is_binary(b"module {}"));
    assert_eq!(to_text(&big), to_text(&little));
    for binary in [&big, &little] {
        let words = Vec::from_iter(binary.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        let text = spirv_binary::deserialize_words(&context(), &words).unwrap().to_string();
        assert_eq!(text.trim_end(), to_text(&little).trim_end());
    }
}

#[test]
fn structs_of_one_name_stay_apart_in_one_context() {
    let ctx = context();
    let moved = INPUTS[0].1.replace("Offset 16", "Offset 32");
    for source in [INPUTS[0].1, &moved, INPUTS[3].1, INPUTS[3].1] {
        let module = spirv_binary::deserialize(&ctx, &assemble(source)).unwrap();
        assert_eq!(module.to_string().contains("[32]"), source == moved);
    }
}

#[test]
fn what_the_dialect_lacks_has_known_needs() {
    let ctx = context();
    let module = spirv_binary::deserialize(&ctx, &assemble(INPUTS[2].1)).unwrap();
    let survey = Survey::of(module.root(), None);
    assert_eq!(survey.not_understood(), None);
    let others = survey.others().iter().map(|it| (&*it.name, module.op(it.op.unwrap()).name()));
    let mode = "spirv.OpExecutionMode";
    assert_eq!(Vec::from_iter(others), [("QuadControlKHR", mode), ("SPV_KHR_quad_control", mode)]);
    let vce = ctx.intern_attr(survey.vce()).unwrap();
    insta::assert_snapshot!(vce.display(&ctx), @"#spirv.vce<v1.4, [Shader, Matrix], [SPV_KHR_non_semantic_info]>");
}

#[test]
fn a_line_becomes_a_location() {
    let source = INPUTS[0].1.replace("OpName %Data", "%file = OpString \"a.comp\"\nOpName %Data");
    let ctx = context();
    let binary = assemble(&source.replace("%sum = ", "OpLine %file 7 3\n%sum = "));
    let module = spirv_binary::deserialize(&ctx, &binary).unwrap();
    let sum = module.root().walk().filter(|op| op.name() == "spirv.IAdd").last().unwrap();
    assert_eq!(sum.error("is here").to_string(), "a.comp:7:3: `spirv.IAdd` is here");
}

#[test]
fn the_example_builds_a_shader() {
    insta::assert_snapshot!(to_text(&compute::shader(&context()).unwrap()));
}

#[test]
fn the_pass_declares_what_the_dialect_has_no_name_for() {
    let text = "spirv.module Logical GLSL450 attributes {
        spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader], []>, #spirv.resource_limits<>>
    } {
      spirv.GlobalVariable @g {weight_texture_qcom} : !spirv.ptr<f32, Private>
    }";
    let ctx = context();
    let mut module = ir_ops::parse(&ctx, text, &Default::default()).unwrap();
    module.run_pass(&spirv_attrs::requirements::UpdateVce, &Default::default()).unwrap();
    assert!(module.to_string().contains(r#"other_extensions = ["SPV_QCOM_image_processing"]"#));
    assert!(opcodes(&spirv_binary::serialize(&module).unwrap()).contains(&"Extension"));
}

#[test]
fn a_vendors_capability_stands_for_the_dialects() {
    let ctx = context();
    let source = INPUTS[4].1.replace(
        "OpCapability U",
        "OpCapability QuadControlKHR\nOpCapability LongVectorEXT\nOpCapability U",
    );
    let module = spirv_binary::deserialize(&ctx, &assemble(&source)).unwrap();
    let declared = Target::declared_by(spirv_attrs::ops::ModuleOp::cast(module.root()).unwrap());
    let survey = Survey::of(module.root(), declared.as_ref());
    assert!(survey.needs().iter().all(|need| !need.missing), "{survey:?}");
    let others = survey.others().iter().map(|it| (&*it.name, it.op.is_some(), it.presumed));
    let wanted = [
        ("MeshShadingNV", true, false),
        ("QuadControlKHR", false, false),
        ("LongVectorEXT", true, true),
    ];
    assert_eq!(Vec::from_iter(others.take(3)), wanted);
}

#[test]
fn debug_information_may_precede_the_first_label() {
    let import = "%debug = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"\nOpMemoryModel";
    let source = INPUTS[4].1.replace("OpMemoryModel", import);
    let line = "%none = OpExtInst %void %debug DebugNoLine";
    let [early, late] = [format!("{line}\n%entry = OpLabel"), format!("%entry = OpLabel\n{line}")]
        .map(|start| to_text(&assemble(&source.replace("%entry = OpLabel", &start))));
    assert!(early == late && early.contains("DebugNoLine"));
}

#[test]
fn the_jump_that_mlir_adds_before_a_selection_goes() {
    let selection = "OpBranch %head\n%head = OpLabel\nOpSelectionMerge %end None
        OpSwitch %value %end\n%end = OpLabel\nOpReturn";
    let mut binary = assemble(&INPUTS[4].1.replace("OpReturn", selection));
    let jumps = |binary: &[u8]| to_text(binary).matches("spirv.Branch").count();
    assert_eq!(jumps(&binary), 2);
    binary[10] = 22;
    assert_eq!(jumps(&binary), 1);
}

#[test]
fn a_second_thread_changes_nothing() {
    for (name, source) in INPUTS {
        let (binary, mut ctx) = (assemble(source), context());
        let mut options = spirv_binary::ReadOptions::default();
        ctx.set_thresholds(ir_attrs::Thresholds::Tiny);
        options.threads = 2;
        let module = spirv_binary::deserialize_with(&ctx, &binary, &options).unwrap();
        assert_eq!(module.print(&Default::default()).unwrap(), to_text(&binary), "{name}");
    }
}
