//! The `sdy` dialect.

use crate::support::{print_every_op, refusals};

#[test]
fn every_op_prints_and_reads_back() {
    let text = include_str!("inputs/sdy.mlir");
    insta::assert_snapshot!(print_every_op(ir_dialects::sdy::OPS, text));
}

#[test]
fn near_misses_are_refused() {
    let ops = [
        "sdy.reshard %v <@missing, [{}]> : tensor<4xf32>",
        "sdy.reshard %v <mesh<[]>, [{}, {}]> : tensor<4xf32>",
        r#"sdy.reshard %v <mesh<["x"=2]>, [{?, "x"}]> : tensor<4xf32>"#,
        r#"sdy.reshard %v <mesh<["x"=2, "x"=2]>, [{}]> : tensor<4xf32>"#,
        r#"sdy.reshard %v <mesh<["x"=2], device_ids=[1]>, [{}]> : tensor<4xf32>"#,
        "sdy.sharding_group %v group_id=0 {r = #sdy.op_sharding_rule<([a])->([i])>} : tensor<4xf32>",
        "sdy.sharding_group %v group_id=0 {r = #sdy.op_sharding_rule<([i])->([j]) {j=1, i=2}>} : tensor<4xf32>",
        "sdy.manual_computation(%v) in_shardings=[] out_shardings=[] manual_axes={} (%x: tensor<4xf32>) { sdy.return } : (tensor<4xf32>) -> ()",
    ];
    insta::assert_snapshot!(refusals("%v: tensor<4xf32>", &ops));
}
