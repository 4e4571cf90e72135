//! Files as editors save them, and outputs that cannot be written.

use std::fs;

use crate::{ONE_OP, ONE_OP_PRINTED, Run, command, opt};

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    vec![
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        text.bytes().map(|byte| if byte == b'~' { 0xE9 } else { byte }).collect(),
    ]
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let good = "// caf~\n\"my.op\"() {a = \"\u{E9}\", b = #my.attr<1,\n2>} : () -> ()\n\n\t\"my.op\"() : () -> ()\n";
    let bad = format!("{good}  \"my.op\"(%x) : (i1) -> ()\n");
    for text in [good, &bad] {
        let clean = opt(&["--mlir-print-debuginfo"], text);
        saved_forms(text)
            .iter()
            .for_each(|form| assert_eq!(opt(&["--mlir-print-debuginfo"], form), clean));
    }
    assert!(opt(&["--mlir-print-debuginfo"], good).printed().contains("\"<stdin>\":5:2"));
    assert!(opt(&[], bad).error().starts_with("<stdin>:6:11: error: "));
}

#[test]
fn an_output_replaces_its_input_only_on_success() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.mlir");
    let in_place = |text: &str| {
        fs::write(&path, text).unwrap();
        let run = Run::of(
            command(&["a.mlir", "-o", "a.mlir", "--split-input-file"]).current_dir(&folder),
            "",
        );
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        (run.status, fs::read_to_string(&path).unwrap())
    };
    assert_eq!(in_place(ONE_OP), (Some(0), ONE_OP_PRINTED.into()));
    let half_bad = format!("{ONE_OP}// -----\n?");
    assert_eq!(in_place(&half_bad), (Some(1), half_bad));
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::*;

    #[test]
    fn each_unusable_file_gets_one_line() {
        let folder = tempfile::tempdir().unwrap();
        for (args, message) in [
            (&["missing.mlir"][..], "cannot read missing.mlir: no such file or directory"),
            (&["."], "cannot read .: is a directory"),
            (&["-o", "."], "cannot write .: is a directory"),
            (&["-o", "missing/a.mlir"], "cannot write missing/a.mlir: no such file or directory"),
            (&["-o", "/dev/full"], "cannot write /dev/full: no space left on device"),
        ] {
            let error = Run::of(command(args).current_dir(&folder), ONE_OP).error();
            assert_eq!(error, format!("ashlar: error: {message}\n"));
        }
    }

    #[test]
    fn devices_are_written_and_not_replaced() {
        assert_eq!(opt(&["-o", "/dev/null"], ONE_OP).printed(), "");
        assert_eq!(opt(&["-o", "/dev/stdout"], ONE_OP).printed(), ONE_OP_PRINTED);
    }

    #[test]
    fn a_link_stays_a_link_and_its_target_keeps_its_mode() {
        let folder = tempfile::tempdir().unwrap();
        let (link, target) = (folder.path().join("link"), folder.path().join("target"));
        symlink("target", &link).unwrap();
        opt(&["-o", link.to_str().unwrap()], "").printed();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        opt(&["-o", link.to_str().unwrap()], ONE_OP).printed();

        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&target).unwrap(), ONE_OP_PRINTED);
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn a_file_keeps_its_owner() {
        let file = tempfile::NamedTempFile::new().unwrap();
        // Only root can give a file away. Anyone else checks a file of their own.
        _ = chown(&file, Some(1234), Some(5678));
        let owner = || file.path().metadata().map(|found| (found.uid(), found.gid())).unwrap();
        let before = owner();
        opt(&["-o", file.path().to_str().unwrap()], ONE_OP).printed();
        assert_eq!(owner(), before);
    }

    #[test]
    fn a_killed_run_leaves_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let (input, output) = (tempfile::NamedTempFile::new().unwrap(), folder.path().join("out"));
        // More errors than a pipe holds, so the run waits with its output open.
        fs::write(&input, "?\n// -----\n".repeat(20_000)).unwrap();
        let mut command = command(&["--split-input-file"]);
        command.arg(input.path()).arg("-o").arg(output).stderr(std::process::Stdio::piped());
        let mut child = command.spawn().unwrap();
        std::io::Read::read_exact(child.stderr.as_mut().unwrap(), &mut [0]).unwrap();
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }

    #[test]
    fn a_closed_pipe_hides_no_failure() {
        for input in [format!("?\n// -----\n{ONE_OP}"), format!("{ONE_OP}// -----\n?")] {
            let (reader, writer) = std::io::pipe().unwrap();
            drop(reader);
            let error = Run::of(command(&["--split-input-file"]).stdout(writer), input).error();
            assert_eq!(error.matches("error: ").count(), 1, "{error}");
        }
    }

    #[test]
    fn a_closed_pipe_ends_quietly() {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Run::of(command(&[]).stdout(writer), ONE_OP.repeat(10_000)).printed(), "");
    }
}
