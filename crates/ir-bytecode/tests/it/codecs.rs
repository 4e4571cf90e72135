//! Dialects' own encodings, versions and layouts of properties.

use ir_attrs::{Context, ErrorKind, KindDef, ParamDef, ParamKind};
use ir_bytecode::{Codec, Field, File, KindCode, WriteOptions};
use ir_ops::def::prelude::*;
use ir_ops::def::{AttrDef, DialectDef, OpDef, Presence};

use crate::{in_full, parse, read};

static CODEC: Codec = Codec::new("demo")
    .attr_kinds(&[KindCode::new(3, "demo.note").fields(&[("size", Field::OptionalNumber)])])
    .version(&[2])
    .upgrade(|module, file| {
        let (ctx, version) = (module.context(), file.dialect_version("demo").unwrap()[0]);
        module.set_attribute(
            module.root().id(),
            ctx.name("demo.from"),
            ctx.i64_attr(version.into()),
        )
    });

const NOTES: &str = r#""a.b"() {x = #demo.note<text = "a", shifts = [-1, 2], size = 7>, y = #demo.note<text = "", shifts = []>} : () -> ()"#;

fn with_notes() -> Context {
    let params = [
        ParamDef::new("text", ParamKind::String),
        ParamDef::new("shifts", ParamKind::Array(ParamKind::Signed(8).into())),
        ParamDef::new("size", ParamKind::Unsigned(32)).optional(),
    ];
    let mut ctx = crate::context();
    ctx.define_kind(KindDef::attr("demo.note", params, "`<` struct(params) `>`").unwrap()).unwrap();
    CODEC.register(&mut ctx);
    ctx
}

#[test]
fn a_derived_encoding_reads_back_and_is_upgraded() {
    let ctx = with_notes();
    let bytes = ir_bytecode::write(&parse(&ctx, NOTES), &Default::default()).unwrap();
    assert!(!bytes.windows(6).any(|text| text == b"shifts"));
    assert_eq!(File::open(&*bytes).unwrap().dialect_version("demo"), Some(&[2][..]));
    let expected = format!("module attributes {{demo.from = 2 : i64}} {{\n  {NOTES}\n}}");
    assert_eq!(read(&ctx, &bytes).unwrap().to_string().trim(), expected);

    let error = read(&crate::context(), &bytes).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    insta::assert_snapshot!(error, @"an attribute of the dialect `demo` is stored in an encoding that is not known here; have the tool that wrote the file print it as text, with `--mlir-print-op-generic`");
}

#[test]
fn version_0_refuses_a_dialects_version() {
    let mut options = WriteOptions::default();
    options.version = 0;
    let error = ir_bytecode::write(&parse(&with_notes(), NOTES), &options).unwrap_err();
    assert_eq!(error.message(), "version 0 of bytecode cannot hold the version of `demo`");
}

const COUNT: AttrDef = AttrDef::new("count", Presence::Required, &I64_ATTR);
const LABEL: AttrDef = AttrDef::new("label", Presence::Required, &STRING_ATTR);
const WIDTH: AttrDef = AttrDef::new("width", Presence::Stored("8 : i64"), &I64_ATTR).native();

macro_rules! context_with {
    ($($attr:expr),*) => {{
        static OP: OpDef = OpDef::new("toy.op").attrs(&[$($attr),*]);
        static DIALECT: DialectDef = DialectDef::new("toy", &[&OP]);
        let mut ctx = Context::new();
        DIALECT.register(&mut ctx);
        ctx
    }};
}

#[test]
fn properties_of_another_release_are_never_guessed() {
    let later = context_with!(COUNT, LABEL);
    let module = parse(&later, r#""toy.op"() <{count = 1, label = "x"}> : () -> ()"#);
    let bytes = ir_bytecode::write(&module, &Default::default()).unwrap();
    let earlier = [context_with!(COUNT), context_with!(LABEL), context_with!(COUNT, LABEL, WIDTH)];
    let errors = earlier.each_ref().map(|ctx| read(ctx, &bytes).unwrap_err());
    assert!(errors.iter().all(|error| error.kind() == ErrorKind::Unsupported));
    insta::assert_snapshot!(errors.map(|error| error.to_string()).join("\n"));
}

#[test]
fn an_old_version_holds_a_native_property_only_at_its_default() {
    let (ctx, mut options) = (context_with!(WIDTH), WriteOptions::default());
    let [usual, other] = [8, -3]
        .map(|width| parse(&ctx, &format!(r#""toy.op"() <{{width = {width}}}> : () -> ()"#)));
    assert_eq!(
        in_full(&read(&ctx, &ir_bytecode::write(&other, &options).unwrap()).unwrap()),
        in_full(&other)
    );
    options.version = 4;
    assert_eq!(
        in_full(&read(&ctx, &ir_bytecode::write(&usual, &options).unwrap()).unwrap()),
        in_full(&usual)
    );
    let error = ir_bytecode::write(&other, &options).unwrap_err();
    assert_eq!(
        error.message(),
        "`toy.op` has the property `width`, which version 4 of bytecode cannot hold; 5 and later can"
    );
}
