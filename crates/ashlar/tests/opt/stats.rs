//! `--print-op-stats`.

use crate::opt;

const PROGRAM: &str = r#"func.func @f() {
  %0 = memref.alloc() : memref<f32>
  %1 = memref.alloc() : memref<f32>
  "plain"() : () -> ()
  return
}"#;

#[test]
fn ops_are_counted_where_the_flag_stands_among_the_passes() {
    let run = opt(&["--print-op-stats", "--erase-dead-allocs", "-print-op-stats=json"], PROGRAM);
    assert_eq!(run.stdout, opt(&["--erase-dead-allocs"], PROGRAM).printed());
    insta::assert_snapshot!(run.stderr, @r#"
    Operations encountered:
    -----------------------
      builtin.module , 1
         func.func   , 1
         func.return , 1
       memref.alloc  , 2
              plain  , 1
    {
      "builtin.module" : 1,
      "func.func" : 1,
      "func.return" : 1,
      "plain" : 1
    }
    "#);
}

#[test]
fn a_name_stays_text() {
    let input = r#""a.\1B[2J\22"() : () -> ()"#;
    assert!(opt(&["--print-op-stats"], input).stderr.contains(r#"a.\u{1b}[2J" , 1"#));
    let json = opt(&["--print-op-stats=json=true"], input).stderr;
    assert!(json.contains(r#""a.\u001b[2J\"" : 1"#), "{json}");
}
