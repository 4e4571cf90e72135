//! `ashlar memref`, from the outside.

use std::process::Command;

/// What the command prints, and then whether it succeeds.
fn memref(args: &[&str]) -> (String, bool) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_ashlar")).arg("memref").args(args).output().unwrap();
    (String::from_utf8([output.stdout, output.stderr].concat()).unwrap(), output.status.success())
}

#[test]
fn elements_are_placed_and_drawn() {
    let cases: [(&[&str], &[&str]); 4] = [
        (
            &["memref<2x3xi4, strided<[4, 1], offset: 3>>", "--index", "1,2"],
            &["extent      7", "bytes       4", "position 9, word 4, bit 4", "1  .       [0,0]\n"],
        ),
        (
            &["memref<2x2xf32, strided<[-1, 1], offset: 1>>"],
            &["contiguous  no", "1  [0,0]=[1,1]\n"],
        ),
        (&["memref<?x8xf16>", "--index", "3,1"], &["extent      ?", "position 25, word 25, bit 0"]),
        (
            &["memref<3x5xi2>", "--index", "2,3", "--storage-bits", "16", "--json"],
            &["\"bytes\": 4", "\"word\": 1", "\"bit\": 10"],
        ),
    ];
    for (args, parts) in cases {
        let (text, succeeded) = memref(args);
        assert!(succeeded && parts.iter().all(|part| text.contains(part)), "{args:?}: {text}");
    }
}

#[test]
fn mistakes_are_named() {
    let cases: [(&[&str], &str); 6] = [
        (&["tensor<4xf32>"], "is not a memref"),
        (&["memref<*xf32>"], "unranked"),
        (&["memref<4xi4>", "--index", "4"], "outside dimension 0"),
        (&["memref<4xi4>", "--index", "1,1"], "has rank 1"),
        (&["memref<4xi3>", "--storage-bits", "8"], "do not divide"),
        (&["memref<4x?xi4>", "--index", "1,1"], "dynamic stride"),
    ];
    for (args, wanted) in cases {
        let (message, succeeded) = memref(args);
        assert!(!succeeded && message.contains(wanted), "{args:?}: {message}");
    }
}
