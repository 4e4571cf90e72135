//! StableHLO in bytecode, and in portable artifacts. jaxlib 0.10.2 has made those in `artifacts` from
//! the pieces of `inputs/vhlo.mlir`, and prints them as the snapshots do.

use std::io::Cursor;

use ir_attrs::{Context, ErrorKind, Result};
use ir_bytecode::File;
use ir_bytecode::weights::{self, NewWeight, StoredWeights, Weights};
use ir_ops::Module;

use crate::support::{context, print, read};

const OLDEST: &[u8] = include_bytes!("artifacts/basic-0.9.0.mlirbc");
const LATEST: &[u8] = include_bytes!("artifacts/basic-1.17.0.mlirbc");
const SHARDED: &[u8] = include_bytes!("artifacts/sharded-1.17.0.mlirbc");
const SCALAR: &[u8] = include_bytes!("artifacts/scalar-1.8.0.mlirbc");

fn load<'c>(ctx: &'c Context, bytes: &[u8]) -> Result<Module<'c>> {
    let module = ir_bytecode::read(ctx, bytes.to_vec(), &Default::default())?;
    module.verify(&Default::default())?;
    Ok(module)
}

fn renamed(bytes: &[u8], old: &str, new: &str) -> Vec<u8> {
    let at = bytes.windows(old.len()).position(|it| it == old.as_bytes()).unwrap();
    [&bytes[..at], new.as_bytes(), &bytes[at + old.len()..]].concat()
}

#[test]
fn artifacts_read_as_stablehlo() {
    let ctx = context();
    let [oldest, latest, sharded, scalar] =
        [OLDEST, LATEST, SHARDED, SCALAR].map(|bytes| print(&load(&ctx, bytes).unwrap()));
    assert_eq!(oldest, latest);
    insta::assert_snapshot!([latest, sharded, scalar].concat());
}

#[test]
fn one_function_of_an_artifact_can_be_loaded() {
    let (ctx, file) = (context(), File::open(LATEST.to_vec()).unwrap());
    let mut lazy = file.read_lazily(&ctx, &Default::default()).unwrap();
    lazy.load(lazy.module().root().symbol(ctx.name("windows")).unwrap().id()).unwrap();
    let module = lazy.into_module().unwrap();
    module.verify(&Default::default()).unwrap();
    let text = print(&module);
    assert!(
        text.contains("stablehlo.transpose") && text.contains("private @values(tensor<f32>)\n")
    );
}

#[test]
fn a_later_op_is_an_error_that_names_it() {
    let ctx = context();
    for (bytes, old, new) in [
        (OLDEST, "transpose_v1", "transpose_v2"),
        (LATEST, "transpose_v1", "transpose_v2"),
        (LATEST, "return_v1", "depart_v1"),
    ] {
        let error = load(&ctx, &renamed(bytes, old, new)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.message().starts_with(&format!("`vhlo.{new}` ")), "{error}");
    }
    let error = load(&ctx, &renamed(OLDEST, "permutation", "permutatioN")).unwrap_err();
    assert_eq!(error.message(), "`vhlo.transpose_v1` lacks its property `permutation`");
}

#[test]
fn no_damaged_byte_makes_a_panic() {
    let ctx = context();
    let mut refused = 0;
    for intact in [LATEST, SHARDED] {
        for (at, flip) in (0..intact.len()).zip([2, 4, 6, 0x10, 0x81].into_iter().cycle()) {
            let mut bytes = intact.to_vec();
            bytes[at] ^= flip;
            refused += usize::from(load(&ctx, &bytes).map(|it| it.to_string()).is_err());
        }
    }
    assert!(refused > LATEST.len() / 2, "{refused}");
}

#[test]
fn weights_have_the_same_names_in_an_artifact_and_are_replaced_alone() {
    let ctx = context();
    let names =
        |all: &Weights| Vec::from_iter(all.iter().map(|it| (it.name().to_owned(), it.ty())));
    for bytes in [OLDEST, LATEST] {
        let (module, stored) =
            (load(&ctx, bytes).unwrap(), StoredWeights::open(&ctx, Cursor::new(bytes)));
        let listed = names(stored.unwrap().weights());
        assert_eq!((listed.len(), &listed), (4, &names(&Weights::of(&module).unwrap())));

        // The file holds this constant and a transpose's permutation as one attribute.
        let (ty, sevens) = (ctx.parse_type("tensor<3xi64>").unwrap(), 7i64.to_le_bytes().repeat(3));
        let new = [NewWeight { name: "values.3", ty, bytes: &sevens }];
        let file = File::open(bytes.to_vec()).unwrap();
        let replaced = weights::replace_in_file(&ctx, &file, &new).unwrap().to_vec();
        let wanted = print(&module).replace("dense<[2, 1, 0]>", "dense<7>");
        assert!(wanted.contains("dense<7>") && wanted.contains("dims = [2, 1, 0]"));
        assert_eq!(print(&load(&ctx, &replaced).unwrap()), wanted);
    }
}

#[test]
fn every_attribute_and_type_is_encoded_and_read_back() {
    let ctx = context();
    let files = [
        include_str!("inputs/stablehlo.mlir"),
        include_str!("inputs/sdy.mlir"),
        include_str!("inputs/vhlo.mlir"),
    ];
    for text in files.into_iter().flat_map(|file| file.split("// -----")) {
        let module = read(&ctx, text).unwrap();
        let bytes = ir_bytecode::write(&module, &Default::default()).unwrap();
        let as_text = String::from_utf8_lossy(&bytes);
        assert!(
            !["#stablehlo", "!stablehlo", "#sdy"].iter().any(|it| as_text.contains(it)),
            "{text}"
        );
        assert_eq!(print(&load(&ctx, &bytes).unwrap()), print(&module));
    }
}

#[test]
fn many_booleans_print_as_the_writer_of_their_file_reads_them() {
    let text =
        format!("stablehlo.constant dense<[{}false]> : tensor<104xi1>", "true, ".repeat(103));
    for (producer, hex) in [
        ("MLIR22.1.8", "0xFFFF"),
        ("MLIR23.0.0git", "0x0101"),
        ("Ashlar", "0xFFFF"),
        ("jaxlib", "0x0101"),
    ] {
        let (ctx, mut options) = (context(), ir_bytecode::WriteOptions::default());
        options.producer = producer.into();
        let bytes = ir_bytecode::write(&read(&ctx, &text).unwrap(), &options).unwrap();
        assert!(print(&load(&ctx, &bytes).unwrap()).contains(hex), "{producer}");
    }
}

/// In text, `vhlo` is a dialect like any other that is not known.
#[test]
fn ops_that_are_only_called_vhlo_stay_as_they_are() {
    let ctx = context();
    let text = r#"%0 = "vhlo.create_token_v1"() : () -> !vhlo.token_v1"#;
    let module = read(&ctx, text).unwrap();
    let bytes = ir_bytecode::write(&module, &Default::default()).unwrap();
    assert_eq!(print(&load(&ctx, &bytes).unwrap()), print(&module));
}
