//! Near misses of affine ops in generic form, whose maps must fit their operands and regions.

use crate::Result;
use crate::conform::{Case, Harness, Row};
use crate::rng::Rng;

/// The values that ops may use, by type.
const VALUES: &[(&str, &str)] = &[
    ("%m", "memref<8xf32>"),
    ("%z", "memref<f32>"),
    ("%u", "memref<*xf32>"),
    ("%n", "index"),
    ("%x", "f32"),
    ("%w", "i32"),
    ("%s", "si32"),
    ("%v", "vector<4xf32>"),
    ("%y", "vector<4xi32>"),
];

const MAP: &str = "«(d0) -> (d0)|()[s0] -> (s0 + 1)|() -> (2)|(d0) -> (d0, 1)|(d0) -> ()|() -> ()»";
const CONSTANT_MAP: &str = "«() -> (0)|() -> (1)|() -> (9)|() -> (0, 1)|() -> ()|(d0) -> (d0)»";

/// Each op's name, operands, properties and regions, attributes, and result types. In `«a|b|c»` the
/// first choice makes the op valid.
const OPS: &[[&str; 5]] = &[
    ["apply", "«%n||%n %n|%x»", "<{map = MAP}>", "", "«index|i32|»"],
    ["min", "«%n||%n %n|%x»", "<{map = MAP}>", "", "«index|i32|»"],
    ["max", "«%n||%n %n|%x»", "<{map = MAP}>", "", "«index|i32|»"],
    ["load", "«%m|%z|%u|%n» «%n||%w|%n %n»", "<{map = MAP}>", "", "«f32|i32|»"],
    ["store", "«%x|%w» «%m|%z|%u» «%n||%w»", "<{map = MAP}>", "", "«|f32»"],
    [
        "vector_load",
        "«%m|%z|%u» «%n||%w»",
        "<{map = MAP}>",
        "",
        "«vector<2xf32>|f32|vector<f32>|vector<2xi8>»",
    ],
    ["vector_store", "«%v|%y|%x» «%m|%z» «%n||%w»", "<{map = MAP}>", "", ""],
    [
        "prefetch",
        "«%m|%z|%u» «%n||%w»",
        "<{map = MAP, isWrite = «true|false|1», isDataCache = «false|true», localityHint = «3|0|4|-1» : «i32|i64»}>",
        "",
        "",
    ],
    [
        "dma_start",
        "«%m|%z|%u|%x» «%n|%w» «%m|%x» %n «%m|%u» %n «%n|%n %n|%n %n %n|%x»",
        "",
        "{src_map = affine_map<(d0) -> (d0)>, dst_map = affine_map<()[s0] -> (s0, 1)>, tag_map = MAP«|, note»}",
        "",
    ],
    ["dma_wait", "«%m|%z|%u|%x» «%n|%w» «%n|%x|%n %n»", "", "{tag_map = MAP«|, note»}", ""],
    [
        "delinearize_index",
        "«%n|%w» «%n||%n %n»",
        "<{static_basis = array<i64: «2|0|-1|DYNAMIC», «DYNAMIC|3»«|, 4»>}>",
        "",
        "«index, index|index|index, index, index|index, i32|»",
    ],
    [
        "linearize_index",
        "%n «%n|%w» %n",
        "<{«|disjoint, »static_basis = array<i64: «2|0|DYNAMIC», «DYNAMIC|3»«|, 4»>, operandSegmentSizes = array<i32: «2, 1|3, 0|1, 2|2, 2»>}>",
        "",
        "«index|i32»",
    ],
    [
        "if",
        "«%n||%x|%n %n»",
        "<{condition = affine_set<«(d0) : (d0 >= 0)|()[s0] : (s0 == 0)|() : ()»>}> \
         ({«|^bb0(%a: index):» «YIELD_X|YIELD||YIELD_N»}, {«YIELD_X||YIELD|YIELD_X ^bb1: YIELD_X»})",
        "",
        "«f32||index»",
    ],
    [
        "for",
        "«%x|%w|%n»",
        "<{lowerBoundMap = CONSTANT, upperBoundMap = CONSTANT, step = «1 : index|0 : index|-1 : index|4 : index|1», \
         operandSegmentSizes = array<i32: «0, 0, 1|1, 0, 0|0, 1, 0»>}> \
         ({^bb0(«%i: index, %a: f32|%i: index|%i: i32, %a: f32|%i: index, %a: index»): «YIELD_X|YIELD|YIELD_N»})",
        "",
        "«f32||index»",
    ],
    [
        "parallel",
        "«%n||%n %n|%w»",
        "<{lowerBoundsMap = CONSTANT, upperBoundsMap = MAP, steps = [«1|2|0|1, 1|»], reductions = [«0|1|3|5|6|99|»], \
         lowerBoundsGroups = dense<«1|2|0»> : tensor<«1|2»xi32>, upperBoundsGroups = dense<«1|2»> : tensor<1x«i32|i64»>}> \
         ({^bb0(«%i: index|%i: index, %j: index|%i: f32»): «YIELD_X|YIELD|affine.yield %s : si32»})",
        "",
        "«f32||si32»",
    ],
];

/// Settles each `«a|b|c»`, mostly on its first choice.
fn choose(rng: &mut Rng, template: &str) -> String {
    let template = (template.replace("CONSTANT", &format!("affine_map<{CONSTANT_MAP}>")))
        .replace("MAP", &format!("affine_map<{MAP}>"))
        .replace("DYNAMIC", &i64::MIN.to_string())
        .replace("YIELD_X", "YIELD %x : f32")
        .replace("YIELD_N", "YIELD %n : index")
        .replace("YIELD", "affine.yield");
    let settle = |(index, piece): (usize, &str)| {
        let choices: Vec<&str> = piece.split('|').collect();
        if index % 2 == 1 && rng.chance(25) { *rng.pick(&choices) } else { choices[0] }.to_owned()
    };
    template.split(['«', '»']).enumerate().map(settle).collect()
}

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut rng = harness.rng("affine generic ops");
    let arguments: Vec<_> = VALUES.iter().map(|(name, ty)| format!("{name}: {ty}")).collect();
    let type_of = |value: &&str| VALUES.iter().find(|(name, _)| name == value).map(|(_, ty)| *ty);
    let mut cases = Vec::new();
    for template in OPS {
        for index in 0..200 {
            let [name, operands, body, attrs, results] =
                template.map(|part| choose(&mut rng, part));
            let operands: Vec<&str> = operands.split_whitespace().collect();
            let types: Vec<&str> = operands.iter().filter_map(type_of).collect();
            let [arguments, operands, types] =
                [arguments.join(", "), operands.join(", "), types.join(", ")];
            let op =
                format!("\"affine.{name}\"({operands}) {body} {attrs} : ({types}) -> ({results})");
            let text = format!("func.func @f({arguments}) {{\n  {op}\n  return\n}}\n");
            cases.push(Case::new(format!("affine.{name}-{index}"), text));
        }
    }
    super::compare_and_count(harness, row, &cases)
}
