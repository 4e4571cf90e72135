//! What is written reads back the same.

use ir_attrs::{Context, ErrorKind, Limit, SharedBytes};
use ir_bytecode::{File, LATEST_VERSION, WriteOptions};
use ir_ops::Module;

use crate::{SAMPLE, context, in_full, parse, read, text_of, write, write_version};

#[test]
fn every_version_keeps_the_sample() {
    let expected = in_full(&parse(&context(), SAMPLE));
    for version in 0..=LATEST_VERSION {
        let bytes = write_version(SAMPLE, version).unwrap();
        assert_eq!(File::open(&*bytes).unwrap().version(), version);
        assert_eq!(text_of(&bytes), expected, "version {version}");
        read(&context(), &bytes).unwrap().verify(&Default::default()).unwrap();
    }
}

/// For each value, the positions of its users in the module, each with that of the operand.
pub fn use_orders(module: &Module<'_>) -> Vec<Vec<(usize, usize)>> {
    let ops = Vec::from_iter(module.root().walk());
    let place = |id| ops.iter().position(|op| op.id() == id).unwrap();
    let blocks = ops.iter().flat_map(|op| op.regions()).flat_map(|region| region.blocks());
    let values =
        blocks.flat_map(|block| block.arguments()).chain(ops.iter().flat_map(|op| op.results()));
    values.map(|&value| module.uses(value).map(|it| (place(it.op), it.index)).collect()).collect()
}

#[test]
fn uses_keep_their_order() {
    let (ctx, other) = (context(), context());
    let module = parse(&ctx, SAMPLE);
    assert_eq!(use_orders(&read(&other, &write(SAMPLE)).unwrap()), use_orders(&module));
    let without = write_version(SAMPLE, 2).unwrap();
    assert_ne!(use_orders(&read(&other, &without).unwrap()), use_orders(&module));
}

#[test]
fn a_distinct_attribute_stays_one_inside_and_outside_text() {
    let text = r#""a.b"() {x = #a.group<distinct[0]<>>, y = distinct[0]<>, z = #a.other<distinct[1]<>, distinct[0]<>>} : () -> ()"#;
    assert_eq!(text_of(&write(text)), in_full(&parse(&context(), text)));
}

#[test]
fn a_resource_inside_text_keeps_its_blob() {
    let text = r#""a.b"() {x = #a.holds<dense_resource<k> : tensor<1xi8>>} : () -> ()
        {-# dialect_resources: {builtin: {k: "0x0100000007"}, a: {own: "0x0200000001"}} #-}"#;
    assert_eq!(text_of(&write(text)), in_full(&parse(&context(), text)));
}

#[test]
fn properties_of_an_unknown_op_are_kept_or_refused() {
    let text = r#""app.scale"() <{factor = 3 : i32}> {note = "x"} : () -> ()"#;
    for version in [5, 6] {
        assert_eq!(
            text_of(&write_version(text, version).unwrap()),
            in_full(&parse(&context(), text))
        );
    }
    insta::assert_snapshot!(write_version(text, 4).unwrap_err(), @"1:1: `app.scale` has properties but no known definition, which version 4 of bytecode cannot hold; 5 and later can");
}

#[test]
fn a_property_that_the_definition_lacks_is_refused() {
    let text = r#"%0 = "arith.constant"() <{value = 1, newer}> : () -> i64"#;
    insta::assert_snapshot!(write_version(text, 6).unwrap_err(), @"1:6: `arith.constant` has the unknown property `newer`; bytecode stores properties without their names, so only text can hold it");
}

#[test]
fn properties_that_a_reader_would_misread_are_refused() {
    let (ctx, mut options) = (context(), WriteOptions::default());
    options.is_known_to_reader = |dialect| dialect == "other";
    for op in ["arith.newer", "other.op"] {
        let module = parse(&ctx, &format!(r#""{op}"() <{{size = 1}}> : () -> ()"#));
        let error = ir_bytecode::write(&module, &options).unwrap_err();
        assert!(
            error.message().starts_with(&format!("`{op}` has properties, which bytecode stores"))
        );
    }
}

#[test]
fn a_value_that_no_reader_would_take_is_refused() {
    let error = write_version(r#""func.call"() <{callee = 1}> : () -> ()"#, 6).unwrap_err();
    assert_eq!(error.message(), "`func.call` needs a valid `callee` to be written as bytecode");
}

#[test]
fn properties_need_their_definition() {
    let error = read(&Context::new(), &write("%0 = arith.constant 1")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    insta::assert_snapshot!(error, @"`arith.constant` has properties, which have no names in bytecode, and its definition is not known; load its dialect, or have the tool that wrote the file print it as text, with `--mlir-print-op-generic`, or write it with `--emit-bytecode-version=4`");
    let old = write_version("%0 = arith.constant 1", 4).unwrap();
    assert!(read(&Context::new(), &old).unwrap().to_string().contains("{value = 1 : i64}"));
}

#[test]
fn a_value_that_is_out_of_sight_is_refused() {
    let text = r#"%0 = "a.b"() : () -> i8  module { "a.c"(%0) : (i8) -> () }"#;
    let ctx = context();
    let mut module = parse(&ctx, &text.replace("(%0) : (i8)", "() : ()"));
    let [definer, user] =
        ["a.b", "a.c"].map(|name| module.root().walk().find(|op| op.name() == name).unwrap().id());
    let value = module.op(definer).result(0);
    module.set_operands(user, &[value]);
    let error = ir_bytecode::write(&module, &Default::default()).unwrap_err();
    assert_eq!(error.message(), "`a.c` uses a value that is not visible to it");
}

#[test]
fn large_constants_and_blobs_share_the_buffer() {
    let hex = String::from_iter((0..=255).map(|byte| format!("{byte:02X}")));
    let text = format!(
        r#""a.b"() {{x = dense<"0x{hex}"> : tensor<64xi32>, y = dense_resource<k> : tensor<64xi32>}} : () -> ()
        {{-# dialect_resources: {{builtin: {{k: "0x40000000{hex}"}}}} #-}}"#
    );
    let (ctx, file) = (context(), SharedBytes::new(write(&text)));
    let module = ir_bytecode::read(&ctx, file.clone(), &Default::default()).unwrap();
    let [x, y] =
        ["x", "y"].map(|name| module.body().unwrap().first_op().unwrap().attribute(name).unwrap());
    let blob = y.as_resource_elements(&ctx).unwrap().resource().blob(&ctx).unwrap();
    for bytes in [x.as_dense_elements(&ctx).unwrap().as_bytes().unwrap(), blob.bytes()] {
        assert!(file.as_ptr_range().contains(&bytes.as_ptr()));
    }
    assert_eq!((blob.bytes().as_ptr().addr() - file.as_ptr().addr()) % 64, 0);
    assert_eq!(x.as_elements(&ctx).unwrap().as_slice::<i32>().unwrap()[1], 0x0706_0504);
}

#[test]
fn elided_resources_keep_their_keys() {
    let mut options = WriteOptions::default();
    options.elide_resources = true;
    let text = text_of(&ir_bytecode::write(&parse(&context(), SAMPLE), &options).unwrap());
    assert!(text.contains("dense_resource<blob>") && !text.contains("{-#"), "{text}");
}

#[test]
fn a_long_chain_of_locations_takes_no_stack() {
    let links = (1..4000).map(|n| format!("#l{n} = loc(callsite(#l{} at \"f\":{n}:1))\n", n - 1));
    let text = format!(
        "#l0 = loc(\"f\":0:0)\n{}\"a.b\"() : () -> () loc(#l3999)",
        String::from_iter(links)
    );
    assert_eq!(text_of(&write(&text)), in_full(&parse(&context(), &text)));
}

#[test]
fn regions_nest_as_deep_as_in_text() {
    let nest =
        |depth: usize| format!("{}{}", "\"a.b\"() ({".repeat(depth), "}) : () -> ()".repeat(depth));
    let bytes = write(&nest(127));
    assert_eq!(text_of(&bytes), in_full(&parse(&context(), &nest(127))));
    let mut limits = ir_attrs::Limits::default();
    limits.max_depth = 100;
    assert_eq!(
        read(&Context::with_limits(limits), &bytes).unwrap_err().kind(),
        ErrorKind::Limit(Limit::Depth)
    );
}
