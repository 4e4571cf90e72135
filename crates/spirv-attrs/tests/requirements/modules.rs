//! What whole modules need. `cargo xtask conform` has `spirv-val` judge the same rules.

use ir_ops::{Op, ParseOptions, Pass};
use spirv_attrs::attrs::Vce;
use spirv_attrs::ops::ModuleOp;
use spirv_attrs::requirements::{Survey, Target, UpdateVce};

use crate::context;

fn words(vce: &Vce) -> String {
    let capabilities = vce.capabilities.iter().map(|it| it.as_str());
    let all = [vce.version.as_str()].into_iter().chain(capabilities);
    Vec::from_iter(all.chain(vce.extensions.iter().map(|it| it.as_str()))).join(" ")
}

fn summary(survey: &Survey) -> String {
    let limit = survey.version_limit().map(|limit| format!(", at most {}", limit.version));
    words(&survey.vce()) + &limit.unwrap_or_default()
}

fn the_module(root: Op<'_>) -> ModuleOp<'_> {
    root.walk().find_map(ModuleOp::cast).unwrap()
}

/// The survey against the module's target environment, or else against what it declares.
fn survey(text: &str) -> Survey {
    let ctx = context();
    let parsed = ir_ops::parse(&ctx, text, &ParseOptions::default()).unwrap();
    let module = the_module(parsed.root());
    let target = Target::of_op(module.op()).or(module.vce_triple().unwrap().map(Target::new));
    Survey::of(module.op(), target.as_ref())
}

/// What the pass declares, or its error.
fn update(text: &str) -> Result<String, String> {
    let ctx = context();
    let mut parsed = ir_ops::parse(&ctx, text, &ParseOptions::default()).unwrap();
    UpdateVce.run(&mut parsed).map_err(|error| error.message().to_owned())?;
    Ok(words(the_module(parsed.root()).vce_triple().unwrap().unwrap()))
}

/// A module with a compute shader that runs `code`, on a target that offers `offered`.
fn shader(requires: &str, offered: &str, globals: &str, code: &str) -> String {
    format!(
        r#"spirv.module Logical GLSL450 {requires} attributes {{
             spirv.target_env = #spirv.target_env<#spirv.vce<{offered}>, #spirv.resource_limits<>>}} {{
           {globals}
           spirv.func @main() "None" {{
             {code}
             spirv.Return
           }}
           spirv.EntryPoint "GLCompute" @main
         }}"#
    )
}

#[test]
fn each_module_needs_what_its_first_line_says() {
    for piece in include_str!("inputs/modules.mlir").split("// -----\n") {
        let survey = survey(piece);
        assert_eq!(piece.lines().next(), Some(&*format!("// {}", summary(&survey))));
        assert!(survey.needs().iter().all(|need| !need.missing), "{piece}");
        if piece.contains("target_env") {
            assert_eq!(update(piece), Ok(words(&survey.vce())));
        }
    }
}

#[test]
fn rules_that_no_enum_lists() {
    let lines = include_str!("inputs/rules.mlir").split("// -----\n").map(|piece| {
        let (head, body) = piece.split_once('\n').unwrap();
        let (name, models) = head["// ".len()..].split_once(": ").unwrap();
        format!("{name}: {}\n", summary(&survey(&format!("spirv.module {models} {{{body}}}"))))
    });
    insta::assert_snapshot!(String::from_iter(lines));
}

const DOT: &str = "%i = spirv.Undef : i32
                   %dot = spirv.SDot %i, %i, <PackedVectorFormat4x8Bit> : i32 -> i32";
const DOTS: &str = "Shader, DotProduct, DotProductInput4x8BitPacked";
const DOT_NEEDS: &str = "DotProduct DotProductInput4x8BitPacked Shader Matrix";
const PRIVATE: &str = "spirv.GlobalVariable @g : !spirv.ptr<f32, Private>";
const USE_PRIVATE: &str = r#"%g = spirv.mlir.addressof @g : !spirv.ptr<f32, Private>
                             %v = spirv.Load "Private" %g : f32"#;

#[test]
fn an_extension_and_a_version_stand_for_each_other() {
    let on = |offered: String, code: &str| update(&shader("", &offered, "", code));
    let extension = "SPV_KHR_integer_dot_product";
    let extended = format!("v1.0 {DOT_NEEDS} {extension}");
    assert_eq!(on(format!("v1.6, [{DOTS}], [{extension}]"), DOT), Ok(extended));
    assert_eq!(on(format!("v1.6, [{DOTS}], []"), DOT), Ok(format!("v1.6 {DOT_NEEDS}")));
    let lack = on(format!("v1.5, [{DOTS}], []"), DOT).unwrap_err();
    assert!(lack.contains(&format!("{extension} or the version v1.6")), "{lack}");

    // The entry point omits its variable, which rules out the version.
    let code = format!("{DOT} {USE_PRIVATE}");
    let limited = update(&shader("", &format!("v1.6, [{DOTS}], []"), PRIVATE, &code)).unwrap();
    assert!(limited.starts_with("v1.0 ") && limited.ends_with(extension), "{limited}");
}

#[test]
fn a_module_that_no_version_allows_is_an_error() {
    let select = "%c = spirv.Undef : i1  %a = spirv.Undef : !spirv.array<2 x f32>
                  %s = spirv.Select %c, %a, %a : i1, !spirv.array<2 x f32>";
    let on = |code: &str| update(&shader("", "v1.6, [Shader], []", PRIVATE, code));
    assert_eq!(on(select).as_deref(), Ok("v1.4 Shader Matrix"));
    assert_eq!(
        on(&format!("{select} {USE_PRIVATE}")).unwrap_err(),
        "`spirv.EntryPoint` ends with v1.3, after which it must list every global variable that it \
         uses, but `spirv.Select` needs v1.4"
    );
}

#[test]
fn only_what_could_stand_in_is_an_alternative() {
    let alternatives = |offered: &str, built_ins: &[&str]| {
        let global = |it| {
            format!("spirv.GlobalVariable @{it} built_in(\"{it}\") : !spirv.ptr<i32, Input>\n")
        };
        let survey =
            survey(&shader("", offered, &String::from_iter(built_ins.iter().map(global)), ""));
        let need = survey.needs().iter().find(|need| need.item.kind() == "capability").unwrap();
        Vec::from_iter([need.item].iter().chain(&need.alternatives).map(ToString::to_string))
    };
    let both = "v1.3, [Geometry, Tessellation, GroupNonUniform, Kernel], []";
    assert_eq!(alternatives(both, &["InvocationId"]), ["Geometry", "Tessellation"]);
    assert_eq!(alternatives(both, &["InvocationId", "TessCoord"]), ["Tessellation"]);
    assert_eq!(alternatives(both, &["NumSubgroups"]), ["GroupNonUniform"]);
}

#[test]
fn indexing_resources_counts_where_it_is_on_offer() {
    let block = "!spirv.struct<(f32 [0]), Block>";
    let array = format!("!spirv.ptr<!spirv.array<2 x {block}>, Uniform>");
    let global = format!("spirv.GlobalVariable @g : {array}");
    let code = format!(
        "%g = spirv.mlir.addressof @g : {array}  %i = spirv.Undef : i32
         %p = spirv.AccessChain %g[%i] : {array}, i32 -> !spirv.ptr<{block}, Uniform>"
    );
    let on = |capability| update(&shader("", &format!("v1.0, [{capability}], []"), &global, &code));
    assert_eq!(on("Shader").as_deref(), Ok("v1.0 Shader Matrix"));
    let indexing = "UniformBufferArrayDynamicIndexing";
    assert_eq!(on(indexing), Ok(format!("v1.0 Shader {indexing} Matrix")));
}

#[test]
fn what_is_not_understood_keeps_what_the_module_declares() {
    let offered = "v1.6, [Shader, Int64, Float64], [SPV_KHR_expect_assume]";
    let requires = "requires #spirv.vce<v1.4, [Float64], [SPV_KHR_expect_assume]>";
    let newer = [
        ("", r#""spirv.Newer"() : () -> ()"#),
        ("", r#"%0 = "spirv.Undef"() <{newer = 1}> : () -> i32"#),
        (r#"spirv.GlobalVariable @g built_in("Newer") : !spirv.ptr<i32, Input>"#, ""),
        ("spirv.GlobalVariable @g : !spirv.ptr<!spirv.struct<(i32 [BuiltIn=99999])>, Input>", ""),
    ];
    for (globals, code) in newer {
        let code = format!("%wide = spirv.Undef : i64\n{code}");
        let kept = update(&shader(requires, offered, globals, &code));
        let wanted = "v1.4 Int64 Shader Float64 Matrix SPV_KHR_expect_assume";
        assert_eq!(kept.as_deref(), Ok(wanted), "{globals}{code}");
        let refusal = update(&shader("", offered, globals, &code)).unwrap_err();
        assert!(refusal.contains("not understood"), "{refusal}");
    }
    let plain = shader(requires, offered, "", "%0 = spirv.Undef {note} : i32");
    assert_eq!(update(&plain).as_deref(), Ok("v1.0 Shader Matrix"));
}

#[test]
fn a_declared_capability_stays_where_no_validator_asks_for_it() {
    let image = "!spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32f>";
    let global = format!("spirv.GlobalVariable @g : !spirv.ptr<{image}, UniformConstant>");
    let offered = "v1.0, [Shader, Image1D, ImageBasic, Int64], []";
    let requires = "requires #spirv.vce<v1.0, [Image1D, ImageBasic, Int64], []>";
    let kept = update(&shader(requires, offered, &global, "")).unwrap();
    assert!(kept.contains("Image1D") && kept.contains("ImageBasic") && !kept.contains("Int64"));
    assert!(!update(&shader("", offered, &global, "")).unwrap().contains("Image"));
}
