//! Small modules that between them hold every enum case, kind of type and op.
//!
//! They are drawn up blindly. Those that no declaration makes valid are left out when judged.

use std::fmt::Display;

use spirv_attrs::enums::*;
use spirv_attrs::ops::GlobalVariableOp;

use crate::conform::Case;
use crate::conform::spirv::{HARD_SEEDS, plain_seeds};

pub const SHADER: &str = "Logical GLSL450";
pub const VULKAN: &str = "Logical Vulkan";
pub const KERNEL: &str = "Physical64 OpenCL";
const BUFFER_ADDRESSES: &str = "PhysicalStorageBuffer64 GLSL450";

/// Modules for the rules that no enum lists. Each starts with a comment that gives its models.
const RULES: &str =
    include_str!("../../../../../crates/spirv-attrs/tests/requirements/inputs/rules.mlir");

#[derive(Clone)]
pub struct Probe {
    name: String,
    pub models: String,
    pub body: String,
}

impl Probe {
    fn new(name: impl Display, models: &str, body: impl Into<String>) -> Self {
        Self { name: name.to_string(), models: models.to_owned(), body: body.into() }
    }

    /// The module, with `attributes` after its models.
    pub fn case(&self, attributes: &str) -> Case {
        let Self { name, models, body } = self;
        let name = format!("{name}-{}", models.replace(' ', "-"));
        Case::new(name, format!("spirv.module {models}{attributes} {{\n{body}}}\n"))
    }
}

pub fn all() -> Vec<Probe> {
    let mut probes = Vec::from_iter(seeds().iter().flat_map(of_seed));
    for add in [built_ins, decorations, stages, storage, images, operands, rules] {
        add(&mut probes);
    }
    probes
}

/// Pieces that hold every op between them.
pub fn seeds() -> Vec<Case> {
    let text = HARD_SEEDS.to_owned() + &plain_seeds();
    let pieces = text.split("// -----").filter(|piece| !piece.trim().is_empty());
    pieces.enumerate().map(|(index, piece)| Case::new(format!("seed-{index}"), piece)).collect()
}

/// A seed in each kind of module.
pub fn of_seed(seed: &Case) -> Vec<Probe> {
    let text = seed.input.trim();
    let body = match text.split_once('\n') {
        Some((head, rest)) if head.starts_with("spirv.module") => {
            rest.trim_end_matches('}').to_owned()
        }
        _ if text.contains("spirv.func") => format!("{text}\n"),
        _ => function("", text),
    };
    [SHADER, VULKAN, KERNEL].map(|models| Probe::new(&seed.name, models, &body)).into()
}

fn function(arguments: &str, code: &str) -> String {
    format!("spirv.func @main({arguments}) \"None\" {{\n{code}\nspirv.Return\n}}\n")
}

/// An entry point of `stage` for `@main`, with the modes that the stage must have.
fn entry_point(stage: ExecutionModel, interface: &str) -> String {
    let modes: &[&str] = match stage {
        ExecutionModel::Fragment => &["\"OriginUpperLeft\""],
        ExecutionModel::Geometry => &["\"InputPoints\"", "\"OutputPoints\""],
        ExecutionModel::GLCompute | ExecutionModel::TaskEXT => &["\"LocalSize\", 2, 2, 1"],
        ExecutionModel::MeshEXT => &[
            "\"LocalSize\", 2, 2, 1",
            "\"OutputPoints\"",
            "\"OutputVertices\", 1",
            "\"OutputPrimitivesEXT\", 1",
        ],
        _ => &[],
    };
    let modes =
        String::from_iter(modes.iter().map(|mode| format!("spirv.ExecutionMode @main {mode}\n")));
    format!("spirv.EntryPoint \"{stage}\" @main{interface}\n{modes}")
}

/// A global `@g`, and a function that points `%g` at it and runs `code`.
fn with_global(attributes: &str, pointee: &str, class: impl Display, code: &str) -> String {
    let ty = format!("!spirv.ptr<{pointee}, {class}>");
    let code = format!("%g = spirv.mlir.addressof @g : {ty}\n{code}");
    format!("spirv.GlobalVariable @g {attributes} : {ty}\n{}", function("", &code))
}

/// Code that loads `%v` from the first member of the struct at `%g`.
fn load_member(record: &str, member: &str, class: impl Display) -> String {
    format!(
        "%zero = spirv.Constant 0 : i32
         %p = spirv.AccessChain %g[%zero] : !spirv.ptr<{record}, {class}>, i32 -> !spirv.ptr<{member}, {class}>
         %v = spirv.Load \"{class}\" %p : {member}\n"
    )
}

fn built_ins(probes: &mut Vec<Probe>) {
    for built_in in BuiltIn::ALL {
        let attribute = format!("built_in(\"{built_in}\")");
        let variable =
            with_global(&attribute, "i32", "Input", "%v = spirv.Load \"Input\" %g : i32");
        let entry = entry_point(ExecutionModel::Fragment, ", @g");
        probes.push(Probe::new(built_in, SHADER, variable + &entry));

        let record = format!("!spirv.struct<(i32 [BuiltIn={}]), Block>", built_in.bits());
        let member = with_global("", &record, "Input", &load_member(&record, "i32", "Input"));
        probes.push(Probe::new(format!("member-{built_in}"), SHADER, member));
    }
}

fn decorations(probes: &mut Vec<Probe>) {
    for decoration in Decoration::ALL {
        let name = decoration.attr_name();
        for (form, attribute, member) in [("bare", "", ""), ("valued", " = 1 : i32", "=1")] {
            let global = with_global(&format!("{{{name}{attribute}}}"), "i32", "Input", "");
            // The others have values of their own kinds, and seeds that hold them.
            if GlobalVariableOp::DEF.attrs.iter().all(|own| own.name != name) {
                probes.push(Probe::new(format!("{form}-{decoration}"), SHADER, global));
            }
            let record = format!("!spirv.struct<(i32 [{decoration}{member}])>");
            let global = with_global("", &record, "Input", "");
            probes.push(Probe::new(format!("{form}-member-{decoration}"), SHADER, global));
        }
    }
}

fn stages(probes: &mut Vec<Probe>) {
    use ExecutionModel::{Fragment, GLCompute, Geometry, Kernel, TessellationControl};
    let program = |stage, code| {
        (
            if stage == Kernel { KERNEL } else { SHADER },
            function("", code) + &entry_point(stage, ""),
        )
    };
    for &stage in ExecutionModel::ALL {
        for (name, code) in
            [("stage", ""), ("barrier", "spirv.ControlBarrier <Subgroup>, <Subgroup>, <None>")]
        {
            let (models, body) = program(stage, code);
            probes.push(Probe::new(format!("{name}-{stage}"), models, body));
        }
    }
    for mode in ExecutionMode::ALL {
        for stage in [Fragment, GLCompute, Geometry, Kernel, TessellationControl] {
            let ((models, body), values) = (program(stage, ""), ", 32".repeat(mode.value_count()));
            let body = format!("{body}spirv.ExecutionMode @main \"{mode}\"{values}\n");
            probes.push(Probe::new(format!("mode-{mode}-{stage}"), models, body));
        }
    }
}

fn storage(probes: &mut Vec<Probe>) {
    use StorageClass::{
        CrossWorkgroup, Input, Output, Private, PushConstant, StorageBuffer, Uniform, Workgroup,
    };
    for class in StorageClass::ALL {
        let argument = function(&format!("%p: !spirv.ptr<!spirv.array<2 x i32>, {class}>"), "");
        probes.push(Probe::new(format!("class-{class}"), SHADER, argument));
    }
    let places = [
        (StorageBuffer, ", Block"),
        (Uniform, ", Block"),
        (Uniform, ", BufferBlock"),
        (PushConstant, ", Block"),
        (Workgroup, ", Block"),
        (Workgroup, ""),
        (Input, ""),
        (Output, ""),
        (Private, ""),
        (CrossWorkgroup, ""),
    ];
    for (class, block) in places {
        for scalar in ["i8", "i16", "f16", "bf16", "i64", "f64"] {
            let offset = if block.is_empty() { "" } else { " [0]" };
            let record = format!("!spirv.struct<({scalar}{offset}){block}>");
            let load = load_member(&record, scalar, class);
            let (convert, wide) =
                if scalar.starts_with('i') { ("SConvert", "i32") } else { ("FConvert", "f32") };
            let uses = [
                ("unused", String::new()),
                ("converted", format!("{load}%w = spirv.{convert} %v : {scalar} to {wide}")),
                (
                    "computed",
                    format!(
                        "{load}%w = spirv.CompositeConstruct %v, %v : ({scalar}, {scalar}) -> vector<2x{scalar}>"
                    ),
                ),
                ("whole", format!("%v = spirv.Load \"{class}\" %g : {record}")),
            ];
            for (name, code) in uses {
                let models = if class == CrossWorkgroup { KERNEL } else { SHADER };
                let name = format!("{name}-{scalar}-{class}{}", block.replace(", ", "-"));
                let mut body = with_global("", &record, class, &code);
                // `spirv-val` looks at a block in workgroup memory only through an entry point.
                if class == Workgroup {
                    body += &entry_point(ExecutionModel::GLCompute, ", @g");
                }
                probes.push(Probe::new(name, models, body));
            }
        }
    }
    for class in [PushConstant, Uniform, StorageBuffer, Private] {
        for scalar in ["i8", "i16", "f16", "bf16", "i32"] {
            let target = format!("!spirv.struct<({scalar} [0]), Block>");
            let address = format!("!spirv.ptr<{target}, PhysicalStorageBuffer>");
            let layout = if class == Private { ")" } else { " [0]), Block" };
            let record = format!("!spirv.struct<({address}{layout}>");
            let body = with_global("", &record, class, &load_member(&record, &address, class));
            probes.push(Probe::new(format!("address-of-{scalar}-{class}"), BUFFER_ADDRESSES, body));
        }
    }
}

fn images(probes: &mut Vec<Probe>) {
    let mut add = |parameters: String, element: &str, lanes: usize| {
        let image = format!("!spirv.image<{element}, {parameters}>");
        let at = if lanes == 1 { "i32".to_owned() } else { format!("vector<{lanes}xi32>") };
        let origin = if lanes == 1 { "0" } else { "dense<0>" };
        let is_multisampled = parameters.contains("MultiSampled");
        let (sample, index) =
            if is_multisampled { (" [\"Sample\"], %s", ", i32") } else { ("", "") };
        let texel = format!("vector<4x{element}>");
        let load = format!(
            "%i = spirv.Load \"UniformConstant\" %g : {image}\n%at = spirv.Constant {origin} : {at}\n%s = spirv.Undef : i32\n%t = spirv.Undef : {texel}\n"
        );
        let mut uses = vec![("declared", String::new())];
        if parameters.contains("NoSampler") {
            uses.push((
                "read",
                format!(
                    "{load}%r = spirv.ImageRead %i, %at{sample} : {image}, {at}{index} -> {texel}"
                ),
            ));
            uses.push((
                "written",
                format!(
                    "{load}spirv.ImageWrite %i, %at, %t{sample} : {image}, {at}, {texel}{index}"
                ),
            ));
        }
        for (name, code) in uses {
            let body = with_global("bind(0, 0)", &image, "UniformConstant", &code)
                + &entry_point(ExecutionModel::Fragment, "");
            probes.push(Probe::new(
                format!("{name}-{element}-{}", parameters.replace(", ", "-")),
                SHADER,
                body,
            ));
        }
    };
    for dim in Dim::ALL {
        for arrayed in ImageArrayedInfo::ALL {
            for sampling in ImageSamplingInfo::ALL {
                for sampler in ["NeedSampler", "NoSampler"] {
                    add(
                        format!("{dim}, NoDepth, {arrayed}, {sampling}, {sampler}, Unknown"),
                        "f32",
                        if *dim == Dim::SubpassData { 2 } else { 3 },
                    );
                }
            }
        }
    }
    for format in ImageFormat::ALL {
        let element = match format.as_str() {
            name if name.starts_with("R64") => "i64",
            name if name.ends_with('i') => "i32",
            _ => "f32",
        };
        add(format!("Dim1D, NoDepth, NonArrayed, SingleSampled, NoSampler, {format}"), element, 1);
    }
}

/// Each case of the enums that ops take as operands.
fn operands(probes: &mut Vec<Probe>) {
    fn spellings<E: ir_ops::def::Enum>() -> impl Iterator<Item = &'static str> {
        E::DEF.cases().iter().map(|&(spelling, _)| spelling)
    }
    let mut add = |name: String, code: String| {
        let body = function("%i: i32, %c: i1, %p: !spirv.ptr<i32, Workgroup>", &code);
        probes.extend([SHADER, VULKAN, KERNEL].map(|models| Probe::new(&name, models, &body)));
    };
    for scope in Scope::ALL {
        add(
            format!("memory-{scope}"),
            format!("%0 = spirv.AtomicIAdd <{scope}> <None> %p, %i : !spirv.ptr<i32, Workgroup>"),
        );
    }
    for flag in spellings::<MemorySemantics>().skip(1) {
        let semantics = format!("AcquireRelease|WorkgroupMemory|{flag}");
        add(
            format!("semantics-{flag}"),
            format!(
                "%0 = spirv.AtomicIAdd <Workgroup> <{semantics}> %p, %i : !spirv.ptr<i32, Workgroup>"
            ),
        );
    }
    for flag in spellings::<MemoryAccess>() {
        let alignment = if flag == "Aligned" { ", 4" } else { "" };
        add(
            format!("access-{flag}"),
            format!("%0 = spirv.Load \"Workgroup\" %p [\"{flag}\"{alignment}] : i32"),
        );
    }
    for operation in GroupOperation::ALL {
        for op in ["GroupIAdd", "KHR.GroupIMul"] {
            add(
                format!("{op}-{operation}"),
                format!("%0 = spirv.{op} <Subgroup> <{operation}> %i : i32"),
            );
        }
        add(
            format!("reduction-{operation}"),
            format!("%0 = spirv.GroupNonUniformIAdd <Subgroup> <{operation}> %i : i32 -> i32"),
        );
    }
    for flag in spellings::<LoopControl>() {
        let blocks = "spirv.Branch ^head\n^head:\nspirv.BranchConditional %c, ^body, ^merge\n\
                      ^body:\nspirv.Branch ^next\n^next:\nspirv.Branch ^head\n^merge:\nspirv.mlir.merge";
        add(format!("loop-{flag}"), format!("spirv.mlir.loop control({flag}) {{\n{blocks}\n}}"));
    }
    for flag in spellings::<FPFastMathMode>() {
        let mode =
            format!("{} = #spirv.fastmath_mode<{flag}>", Decoration::FPFastMathMode.attr_name());
        add(
            format!("fast-{flag}"),
            format!("%x = spirv.Undef : f32\n%0 = spirv.FAdd %x, %x {{{mode}}} : f32"),
        );
    }
    for scope in Scope::ALL {
        let barrier = function("", &format!("spirv.ControlBarrier <{scope}>, <Workgroup>, <None>"));
        probes.push(Probe::new(format!("execution-{scope}"), VULKAN, barrier));
    }
    for flag in spellings::<FunctionControl>() {
        probes.push(Probe::new(
            format!("function-{flag}"),
            SHADER,
            function("", "").replace("None", flag),
        ));
    }
}

pub fn rules(probes: &mut Vec<Probe>) {
    for piece in RULES.split("// -----\n") {
        let (head, body) = piece.split_once('\n').unwrap_or_default();
        let (name, models) = head.trim_start_matches("// ").split_once(": ").unwrap_or_default();
        probes.push(Probe::new(format!("rule-{name}"), models, body));
    }
}
