//! Input that is deep or large. Tests run on threads with 2 MiB of stack.

use ir_attrs::{ErrorKind, Limit, Limits};
use ir_ops::{InsertPoint, Mapping, Module, OpState, PrintOptions, VerifyOptions};

use crate::{context, custom, generic, read};

const NESTINGS: [(&str, &str); 5] = [
    (r#""a.b"() ({"#, "}) : () -> ()"),
    ("builtin.module {", "}"),
    ("scf.if %c {", "}"),
    ("scf.index_switch %n case 0 {", "scf.yield } default {}"),
    ("scf.forall () in () {", "}"),
];

fn nest((open, close): (&str, &str), depth: usize) -> String {
    let values = r#"%c, %n = "a.values"() {map = affine_map<() -> ()>} : () -> (i1, index)"#;
    format!("{values} {}{}", open.repeat(depth), format!("{close}\n").repeat(depth))
}

#[test]
fn the_default_depth_fits_the_stack() {
    for nesting in NESTINGS {
        let ctx = context();
        let module = read(&ctx, &nest(nesting, Limits::default().max_depth as usize - 1)).unwrap();
        assert_eq!(generic(&read(&ctx, &custom(&module)).unwrap()), generic(&module));
    }
}

#[test]
fn deeper_nesting_is_an_error() {
    for nesting in NESTINGS {
        let error = read(&context(), &nest(nesting, 100_000)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit(Limit::Depth));
    }
}

#[test]
fn built_ir_of_any_depth_is_walked_verified_cloned_and_erased() {
    let ctx = context();
    let mut module = Module::new(&ctx);
    let mut outer = module.create_op(OpState::new(&ctx, "a.leaf")).unwrap();
    for _ in 0..50_000 {
        let (region, block) = (module.create_region(), module.create_block(&[]));
        module.append_block(region, block).unwrap();
        module.insert_op(outer, InsertPoint::End(block)).unwrap();
        let mut state = OpState::new(&ctx, "a.level");
        state.regions.push(region);
        outer = module.create_op(state).unwrap();
    }
    module.insert_op(outer, InsertPoint::End(module.body().unwrap().id())).unwrap();
    module.verify(&VerifyOptions::default()).unwrap();
    let error = module.print(&PrintOptions::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(Limit::Depth));

    let copy = module.clone_op(outer, &mut Mapping::new());
    assert_eq!(module.op(copy).walk().count(), 50_001);
    module.erase_op(outer).unwrap();
    assert_eq!(module.root().walk().count(), 1);
}

#[test]
fn a_huge_value_number_takes_no_room() {
    let text = r#"%999999999, %arg99999999999 = "a.b"() : () -> (i1, i1)
        "a.c"(%arg99999999999, %999999999) : (i1, i1) -> ()"#;
    assert!(custom(&read(&context(), text).unwrap()).contains("(%0#1, %0#0)"));
}

#[test]
fn cases_of_a_very_wide_switch_count_against_the_size_limit() {
    let switch = |count| {
        let cases: String = (0..count).map(|case| format!(", {case}: ^end")).collect();
        format!("cf.switch %x : i332000, [default: ^end{cases}]")
    };
    let function = |body| format!("func.func @f(%x: i332000) {{ {body} ^end: return }}");
    assert!(custom(&read(&context(), &function(switch(3))).unwrap()).contains("2: ^bb1"));
    let error = read(&context(), &function(switch(20_000))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(Limit::ExpandedSize));
}
