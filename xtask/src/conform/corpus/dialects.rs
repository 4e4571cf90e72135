//! Tells which dialects a piece uses, and so which row it belongs to.

use std::collections::{BTreeSet, HashSet};

use crate::Result;
use crate::reference::{MLIR_OPT, Reference};

const HOST: &[&str] = &["affine", "arith", "builtin", "cf", "func", "index", "math", "scf", "ub"];
const HLO: &[&str] = &["chlo", "stablehlo"];

/// The part of Ashlar that a piece needs. A piece belongs to the last one that it mentions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Area {
    Host,
    Memref,
    Dlti,
    Spirv,
    /// With `tensor` and `bufferization`.
    Linalg,
    /// With `complex` and `quant`.
    Vector,
    Llvm,
    Gpu,
    Tosa,
    /// The dialects that Ashlar has as tables alone.
    Data,
    /// StableHLO, which Ashlar knows and the reference does not.
    Hlo,
    /// The dialects of MLIR's own tests, which the reference knows and Ashlar does not.
    Test,
}

impl Area {
    /// Whether Ashlar has all the syntax and all the verifiers of these dialects.
    pub fn is_full(self) -> bool {
        self < Self::Tosa
    }
}

/// A name such as `arith.addi`, `!llvm.ptr` or `#gpu`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Mention<'a> {
    /// The byte before the name.
    sigil: u8,
    dialect: &'a str,
    name: &'a str,
}

/// The area of each piece, which is given as any number of texts that spell it.
pub fn areas(reference: &Reference, pieces: &[Vec<&str>]) -> Result<Vec<Area>> {
    let listing = reference.run(MLIR_OPT, &["--show-dialects"], "")?.text();
    let listed = listing.split([':', ',']).skip(1).map(str::trim);
    let known: HashSet<&str> = listed.chain(HLO.iter().copied()).collect();
    let mentioned = crate::parallel::map(pieces, |texts| {
        let all = texts.iter().flat_map(|text| mentions(text));
        all.filter(|mention| known.contains(mention.dialect)).collect::<BTreeSet<_>>()
    });

    // The reference's `test` dialect lets unknown ops pass. Only those take any properties.
    let is_test_op = |mention: &&Mention<'_>| mention.sigil == b'"' && mention.dialect == "test";
    let test_ops: BTreeSet<&str> =
        mentioned.iter().flatten().filter(is_test_op).map(|op| op.name).collect();
    let probes: Vec<_> = test_ops.iter().map(|op| format!("\"{op}\"() <1> : () -> ()\n")).collect();
    let verdicts = test_ops.iter().zip(reference.opt(&[], &probes)?);
    let unknown: HashSet<&str> =
        verdicts.filter_map(|(op, answer)| answer.text().map(|_| *op)).collect();

    let area = |mention: &Mention<'_>| match (mention.sigil, mention.dialect) {
        (_, "spirv") => Area::Spirv,
        (_, "dlti") | (b'!', "llvm") => Area::Dlti,
        (_, "memref") => Area::Memref,
        (_, dialect) if HOST.contains(&dialect) => Area::Host,
        (b'"', _) if unknown.contains(mention.name) => Area::Host,
        (_, "bufferization" | "linalg" | "tensor") => Area::Linalg,
        (_, "complex" | "quant" | "vector") => Area::Vector,
        (_, "llvm") => Area::Llvm,
        (_, "gpu") => Area::Gpu,
        (_, "tosa") => Area::Tosa,
        (_, dialect) if HLO.contains(&dialect) => Area::Hlo,
        (_, dialect) if dialect.starts_with("test") => Area::Test,
        _ => Area::Data,
    };
    Ok(mentioned
        .iter()
        .map(|mentions| mentions.iter().map(area).max().unwrap_or(Area::Host))
        .collect())
}

/// The dialect names in `text`, outside comments and outside strings that do not name an op.
fn mentions(text: &str) -> Vec<Mention<'_>> {
    let bytes = text.as_bytes();
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.$".contains(byte);
    let run = |from: usize, goes_on: &dyn Fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|b| goes_on(b)).count()
    };
    let mut found = Vec::new();
    let mut at = 0;
    while at < bytes.len() {
        let (sigil, name, end) = match bytes[at] {
            b'/' if bytes.get(at + 1) == Some(&b'/') => (b'/', "", run(at, &|&byte| byte != b'\n')),
            b'"' => {
                let mut close = at + 1;
                while close < bytes.len() && !b"\"\n".contains(&bytes[close]) {
                    close += if bytes[close] == b'\\' { 2 } else { 1 };
                }
                let is_op =
                    text.get(close + 1..).is_some_and(|rest| rest.trim_start().starts_with('('));
                (b'"', if is_op { &text[at + 1..close] } else { "" }, close + 1)
            }
            byte if is_name(&byte) => {
                let end = run(at, &is_name);
                (at.checked_sub(1).map_or(b' ', |before| bytes[before]), &text[at..end], end)
            }
            _ => (b' ', "", at + 1),
        };
        let is_followed_by =
            |sign| text.get(end..).is_some_and(|rest| rest.trim_start().starts_with(sign));
        let dialect = match name.split_once('.') {
            _ if b"%@^".contains(&sigil) || (!name.is_empty() && is_followed_by('=')) => None,
            Some((dialect, _)) => Some(dialect),
            None => (b"#!".contains(&sigil) && is_followed_by('<')).then_some(name),
        };
        found.extend(dialect.map(|dialect| Mention { sigil, dialect, name }));
        at = end;
    }
    found
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_ops_types_and_attributes_are_mentions() {
        let text = "// gpu.launch\n%a.b = \"x.op\"() {s = \"y.z\", k.v = #gpu<a>} : () -> !llvm.ptr\ncf.br ^b.c";
        let names: Vec<_> = super::mentions(text).iter().map(|mention| mention.name).collect();
        assert_eq!(names, ["x.op", "gpu", "llvm.ptr", "cf.br"]);
    }
}
