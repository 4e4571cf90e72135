//! `ashlar weights` from the outside.

use std::fs;
use std::process::Command;

use safetensors::SafeTensors;

const MODEL: &str = r#"
memref.global constant @kernel : memref<2x3xi16> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global constant @twin : memref<2x3xi16> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global constant @"odd\1B[0m" : memref<3xi4> = dense<[-8, 7, -1]>
func.func @main() {
  %0 = arith.constant dense<1.0> : tensor<2xbf16>
  %1 = arith.constant dense<[0.5, -6.0]> : tensor<2xf4E2M1FN>
  %2 = arith.constant dense<[true, false, true]> : tensor<3xi1>
  %3 = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f16>>
  %4 = arith.constant dense_resource<blob> : tensor<2xf32> loc("model.py":4:2)
  %5 = arith.constant dense_resource<elided> : tensor<2xf32>
  return
}
{-# dialect_resources: {builtin: {blob: "0x040000000000803F00000040"}} #-}"#;

const MODELS: [&str; 2] = ["model.mlir", "model.mlirbc"];

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("model.mlir", MODEL.as_bytes());
        folder.ok("opt model.mlir --emit-bytecode -o model.mlirbc");
        folder
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// The exit status, and all that was printed.
    fn run(&self, line: &str) -> (Option<i32>, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ashlar"));
        let output = command.args(line.split(' ')).current_dir(self.0.path()).output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let (status, printed) = self.run(line);
        assert_eq!(status, Some(0), "{printed}");
        printed
    }
}

fn npy(header: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{{header}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn text_and_bytecode_list_the_same() {
    let folder = Folder::new();
    let [text, bytecode] = MODELS.map(|model| {
        folder.ok(&format!("weights list {model}"))
            + &folder.ok(&format!("weights list {model} --json"))
    });
    assert_eq!(text, bytecode);
    insta::assert_snapshot!(text);
}

#[test]
fn safetensors_have_all_but_splats_with_narrow_types_widened() {
    let folder = Folder::new();
    let [(notes, text), (_, bytecode)] = MODELS.map(|model| {
        (
            folder.ok(&format!("weights extract {model} -o w.safetensors")),
            folder.read("w.safetensors"),
        )
    });
    assert_eq!(text, bytecode);
    let (all, (_, header)) =
        (SafeTensors::deserialize(&text).unwrap(), SafeTensors::read_metadata(&text).unwrap());
    let row = |name: &String| {
        let (view, original) =
            (all.tensor(name).unwrap(), header.metadata().as_ref().unwrap().get(name));
        format!("{name:?} {} {:?} {original:?} {:?}\n", view.dtype(), view.shape(), view.data())
    };
    insta::assert_snapshot!(notes + &String::from_iter(header.offset_keys().iter().map(row)));
}

#[test]
fn putting_back_what_was_extracted_changes_nothing() {
    let folder = Folder::new();
    for model in MODELS {
        folder.ok(&format!("weights extract {model} -o w.safetensors"));
        folder.ok(&format!("weights replace {model} w.safetensors -o new"));
        for name in ["main.0", "main.1", "main.2", "main.3", "blob"] {
            folder.ok(&format!("weights extract {model} {name} -o {name}.npy"));
            folder.ok(&format!("weights replace new {name}.npy -o new"));
        }
        assert_eq!(folder.read("new").starts_with(b"ML\xEFR"), model.ends_with("bc"));
        let [new, old] =
            ["new", model].map(|file| folder.ok(&format!("opt {file} --mlir-print-debuginfo")));
        assert_eq!(new, old);
    }
}

#[test]
fn a_named_splat_is_written_out() {
    let folder = Folder::new();
    let note = folder.ok("weights extract model.mlirbc main.0 -o one.npy");
    assert_eq!(
        note,
        "model.mlirbc: note: `main.0` has elements of type bf16, which are written as f32\n"
    );
    let file = folder.read("one.npy");
    assert_eq!(npyz::NpyFile::new(&*file).unwrap().into_vec::<f32>().unwrap(), [1.0, 1.0]);
}

#[test]
fn an_array_in_any_order_replaces_its_weight_and_not_an_equal_one() {
    let folder = Folder::new();
    let by_columns = [0, 7, 0, 10, 0, 8, 0, 11, 0, 9, 0, 12];
    folder.write(
        "new.npy",
        &npy("'descr': '>i2', 'fortran_order': True, 'shape': (2, 3)", &by_columns),
    );
    for model in MODELS {
        folder.ok(&format!("weights replace {model} new.npy --name twin -o out"));
        let text = folder.ok("opt out");
        assert!(
            text.contains("@kernel : memref<2x3xi16> = dense<[[1, 2, 3], [4, 5, 6]]>"),
            "{text}"
        );
        assert!(
            text.contains("@twin : memref<2x3xi16> = dense<[[7, 8, 9], [10, 11, 12]]>"),
            "{text}"
        );
    }
}

#[test]
fn faults_name_both_sides_and_write_nothing() {
    let folder = Folder::new();
    let array = |code: &str, shape: &str, data: &[u8]| {
        npy(&format!("'descr': '{code}', 'fortran_order': False, 'shape': {shape}"), data)
    };
    folder.write("kernel.npy", &array("<i2", "(3, 2)", &[0; 12]));
    folder.write("twin.npy", &array("<f2", "(2, 3)", &[0; 12]));
    folder.write("kernal.npy", &array("<i2", "(2, 3)", &[0; 12]));
    folder.write("main.1.npy", &array("<f4", "(2,)", &[0, 0, 0, 0, 1, 0, 128, 63]));
    folder.write("blob.npy", &array("<f4", "(2,)", &[0; 7]));
    folder.write("cut.mlirbc", &folder.read("model.mlirbc")[..100]);
    let lines = [
        "replace model.mlirbc kernel.npy -o out",
        "replace model.mlir twin.npy -o out",
        "replace model.mlirbc kernal.npy -o out",
        "replace model.mlirbc main.1.npy -o out",
        "replace model.mlirbc blob.npy -o out",
        "replace model.mlirbc model.mlir -o out",
        "extract model.mlirbc elided -o out",
        "extract model.mlirbc -o out.npy",
        "extract model.mlirbc -o out.bin",
        "list cut.mlirbc",
    ];
    let errors = lines.map(|line| {
        let (status, printed) = folder.run(&format!("weights {line}"));
        assert_eq!(status, Some(1), "{line}");
        printed
    });
    assert!(!folder.0.path().join("out").exists() && !folder.0.path().join("out.npy").exists());
    insta::assert_snapshot!(errors.concat());
}
