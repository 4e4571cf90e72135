//! Listing, reading and replacing weights, which must go the same in a module and in a file.

use std::io::{Cursor, Read, Seek, SeekFrom};

use ir_attrs::{Context, Result};
use ir_bytecode::File;
use ir_bytecode::weights::{self, NewWeight, StoredWeights, Weight, Weights};

use crate::{context, in_full, parse, text_of, write, write_version};

const MODEL: &str = include_str!("inputs/model.mlir");

fn row(ctx: &Context, weight: &Weight, elements: &[u8]) -> String {
    let uses = Vec::from_iter(weight.uses().iter().map(|it| format!("{} {}", it.op, it.symbol)));
    let (name, ty, size) = (weight.name(), weight.ty().display(ctx), weight.size());
    format!("{name}: {ty}, {size} bytes, splat {}, {uses:?}, {elements:?}\n", weight.is_splat())
}

fn of_text(text: &str) -> String {
    let ctx = context();
    let row = |weight: &Weight| {
        let mut elements = Vec::new();
        assert_eq!(weight.write_to(&ctx, &mut elements).is_ok(), weight.has_data());
        row(&ctx, weight, &elements)
    };
    Weights::of(&parse(&ctx, text)).unwrap().iter().map(row).collect()
}

fn of_file(ctx: &Context, bytes: &[u8]) -> String {
    let mut stored = StoredWeights::open(ctx, Cursor::new(bytes)).unwrap();
    let weights = stored.weights().clone();
    let row = |weight: &Weight| {
        let mut elements = Vec::new();
        assert_eq!(stored.write_to(weight.name(), &mut elements).is_ok(), weight.has_data());
        row(ctx, weight, &elements)
    };
    weights.iter().map(row).collect()
}

type New<'a> = (&'a str, &'a str, &'a [u8]);

fn typed<'a>(ctx: &Context, new: &[New<'a>]) -> Vec<NewWeight<'a>> {
    new.iter()
        .map(|&(name, ty, bytes)| NewWeight { name, ty: ctx.parse_type(ty).unwrap(), bytes })
        .collect()
}

fn replaced_in_file(ctx: &Context, bytes: &[u8], new: &[New<'_>]) -> Result<Vec<u8>> {
    Ok(weights::replace_in_file(ctx, &File::open(bytes)?, &typed(ctx, new))?.to_vec())
}

#[test]
fn text_and_every_version_list_the_same() {
    let listed = of_text(MODEL);
    insta::assert_snapshot!(listed);
    for version in 0..=6 {
        assert_eq!(
            of_file(&context(), &write_version(MODEL, version).unwrap()),
            listed,
            "{version}"
        );
    }
    assert_eq!(of_file(&context(), &write(crate::SAMPLE)), of_text(crate::SAMPLE));
}

const NEW: &[New<'_>] = &[
    ("twin", "tensor<3xf32>", &[0; 12]),
    ("main.0", "tensor<3xf32>", &[0, 0, 128, 63, 0, 0, 0, 0, 0, 0, 0, 64]),
    ("main.1", "tensor<2x2xi8>", &[1, 2, 3, 4]),
    ("main.2", "tensor<9xi1>", &[0, 1, 0, 0, 0, 0, 0, 0, 1]),
    ("main.3", "tensor<2xi8>", &[9, 8]),
    ("main.4", "tensor<2xi8>", &[7, 6]),
    ("inner::bias", "tensor<2xi4>", &[1, 15]),
    ("table", "tensor<3xi16>", &[9, 0, 8, 0, 7, 0]),
    ("elided", "tensor<2xi8>", &[3, 4]),
];

#[test]
fn each_set_of_replacements_gives_the_same_in_a_module_and_in_a_file() {
    for chosen in (0..1 << NEW.len()).rev().step_by(7) {
        let new =
            Vec::from_iter((0..NEW.len()).filter(|bit| chosen >> bit & 1 == 1).map(|bit| NEW[bit]));
        let ctx = context();
        let mut module = parse(&ctx, MODEL);
        weights::replace(&mut module, &typed(&ctx, &new)).unwrap();
        for version in [1, 4, 6] {
            let bytes =
                replaced_in_file(&ctx, &write_version(MODEL, version).unwrap(), &new).unwrap();
            assert_eq!(text_of(&bytes), in_full(&module), "{chosen:b} in version {version}");
        }
        if new.len() == NEW.len() {
            insta::assert_snapshot!(module);
        }
    }
}

#[test]
fn parting_equal_constants_may_lengthen_numbers_and_sections() {
    for count in 30..70 {
        let constant = |n| format!("%{n} = arith.constant dense<[1, 2]> : tensor<2xi8>\n");
        let text = format!(
            "module {{ module {{ func.func @f() {{ {} return }} }} }}",
            String::from_iter((0..count).map(constant))
        );
        let values = Vec::from_iter((0..count).map(|n| (format!("f.{n}"), [n, 200])));
        let new = Vec::from_iter(
            values.iter().map(|(name, bytes)| (&**name, "tensor<2xi8>", &bytes[..])),
        );
        let ctx = context();
        let mut module = parse(&ctx, &text);
        weights::replace(&mut module, &typed(&ctx, &new)).unwrap();
        assert_eq!(
            text_of(&replaced_in_file(&ctx, &write(&text), &new).unwrap()),
            in_full(&module)
        );
    }
}

#[test]
fn a_constant_that_is_also_part_of_a_type_stays_there() {
    let text = r#"%0 = arith.constant dense<[1, 2]> : tensor<2xi8>
        %1 = "a.b"() : () -> tensor<4xf32, dense<[1, 2]> : tensor<2xi8>>"#;
    let bytes =
        replaced_in_file(&context(), &write(text), &[("constant.0", "tensor<2xi8>", &[3, 4])])
            .unwrap();
    let text = text_of(&bytes);
    assert!(
        text.contains("value = dense<[3, 4]>") && text.contains("4xf32, dense<[1, 2]>"),
        "{text}"
    );
}

#[test]
fn faulty_replacements_name_both_sides_and_change_nothing() {
    let ctx = context();
    let (mut module, good) = (parse(&ctx, MODEL), NEW[0]);
    let before = module.to_string();
    let faults: [New<'_>; 5] = [
        ("mian.0", "tensor<3xf32>", &[0; 12]),
        ("bias", "tensor<1x3xf32>", &[0; 12]),
        ("bias", "tensor<3xi32>", &[0; 12]),
        ("bias", "tensor<3xf32>", &[0; 8]),
        good,
    ];
    let errors = faults.map(|fault| {
        let error = weights::replace(&mut module, &typed(&ctx, &[good, fault])).unwrap_err();
        assert_eq!(replaced_in_file(&ctx, &write(MODEL), &[good, fault]).unwrap_err(), error);
        error.to_string()
    });
    assert_eq!(module.to_string(), before);
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn ops_whose_dialect_is_unknown_have_their_weights_too() {
    let function = |name: &str, first| {
        format!(
            "func.func @{name}() {{ %0 = arith.constant dense<[{first}, 2]> : tensor<2xi8>  return }}\n"
        )
    };
    let text = function("one", 1) + &function("two", 3) + &function("three", 3);
    let (bytes, bare) = (write(&text), Context::new());
    assert_eq!(of_file(&bare, &bytes), of_text(&text));

    let new = |name| (name, "tensor<2xi8>", &[5u8, 6][..]);
    let replaced =
        replaced_in_file(&bare, &bytes, &[new("one.0"), new("two.0"), new("three.0")]).unwrap();
    assert_eq!(text_of(&replaced).matches("dense<[5, 6]>").count(), 3);
    let error = replaced_in_file(&bare, &bytes, &[new("two.0")]).unwrap_err();
    insta::assert_snapshot!(error, @"`two.0` is stored once for itself and `three.0`, and the definition of its op is needed to part them; give both the same tensor, load the dialect, or replace it in the model's text");
}

#[test]
fn each_constant_that_was_left_out_is_a_weight_and_can_be_put_back() {
    let model = |[a, b, c]: [&str; 3]| {
        format!(
            r#""demo.global"() {{sym_name = "a", value = {a} : tensor<2xi8>}} : () -> () loc(unknown)
            "demo.global"() {{sym_name = "b", value = {b} : tensor<2xi8>}} : () -> () loc(unknown)
            %0 = arith.constant {c} : tensor<3xi1> loc(unknown)
            "demo.op"() {{words = dense_resource<__elided__> : tensor<2x!demo.text>}} : () -> () loc(unknown)"#
        )
    };
    let (elided, values) = (
        "dense_resource<__elided__>",
        ["dense<[1, 2]>", "dense<[3, 4]>", "dense<[true, false, true]>"],
    );
    let new: [New<'_>; 3] = [
        ("a", "tensor<2xi8>", &[1, 2]),
        ("b", "tensor<2xi8>", &[3, 4]),
        ("constant.0", "tensor<3xi1>", &[1, 0, 1]),
    ];
    let stripped = model([elided; 3]);
    assert_eq!(of_text(&stripped).matches("0 bytes").count(), 3);
    assert_eq!(of_file(&context(), &write(&stripped)), of_text(&stripped));
    for chosen in 0..8 {
        let is_chosen = |bit: &usize| chosen >> bit & 1 == 1;
        let new = Vec::from_iter((0..3).filter(is_chosen).map(|bit| new[bit]));
        let expected =
            model([0, 1, 2].map(|bit| if is_chosen(&bit) { values[bit] } else { elided }));
        let (ctx, expected) = (context(), in_full(&parse(&context(), &expected)));
        let mut module = parse(&ctx, &stripped);
        weights::replace(&mut module, &typed(&ctx, &new)).unwrap();
        assert_eq!(in_full(&module), expected);
        assert_eq!(text_of(&replaced_in_file(&ctx, &write(&stripped), &new).unwrap()), expected);
    }
}

#[test]
fn no_tensor_fits_a_resource_whose_uses_differ_in_size() {
    let text = "%0 = arith.constant dense_resource<gone> : tensor<2xi8>
        %1 = arith.constant dense_resource<gone> : tensor<9xi8>";
    let (ctx, new) = (context(), [("gone", "tensor<2xi8>", &[1, 2][..])]);
    let errors = [
        weights::replace(&mut parse(&ctx, text), &typed(&ctx, &new)).unwrap_err(),
        replaced_in_file(&ctx, &write(text), &new).unwrap_err(),
    ];
    assert!(errors.iter().all(|it| it.message().contains("no tensor fits")), "{errors:?}");
}

#[test]
fn what_says_how_an_op_works_is_no_weight() {
    let text = r#"func.func @f(%x: i32) {
        "linalg.conv_1d_nwc_wcf"() {strides = dense<2> : tensor<1xi64>, dilations = dense_resource<__elided__> : tensor<1xi64>} : () -> ()
        affine.parallel (%i) = (0) to (4) {}
        cf.switch %x : i32, [default: ^end, 1: ^end, 7: ^end]
    ^end:
        %0 = arith.constant dense<[1, 7]> : vector<2xi32>
        return
    }"#;
    let listed = of_text(text);
    assert!(listed.starts_with("f.0: vector<2xi32>") && listed.lines().count() == 1, "{listed}");
    assert_eq!(of_file(&context(), &write(text)), listed);
}

struct Counting(Cursor<Vec<u8>>, usize);

impl Read for Counting {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(buffer).inspect(|read| self.1 += read)
    }
}

impl Seek for Counting {
    fn seek(&mut self, to: SeekFrom) -> std::io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn listing_reads_little_of_a_large_file() {
    let hex = "0123".repeat(1 << 20);
    let text = format!(
        r#""a.b"() {{x = dense<"0x{hex}"> : tensor<2097152xi8>, y = dense_resource<k> : tensor<2097152xi8>}} : () -> ()
        {{-# dialect_resources: {{builtin: {{k: "0x01000000{hex}"}}}} #-}}"#
    );
    let (ctx, mut file) = (context(), Counting(Cursor::new(write(&text)), 0));
    let sizes = Vec::from_iter(
        StoredWeights::open(&ctx, &mut file).unwrap().weights().iter().map(Weight::size),
    );
    assert_eq!(sizes, [2 << 20; 2]);
    assert!(file.1 < 200_000, "{}", file.1);
}
