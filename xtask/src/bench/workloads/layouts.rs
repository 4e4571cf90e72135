//! Programs whose specs or `!llvm` types grow in one direction.

const POINTER: &str = "dense<32> : vector<3xi64>";

fn module_with(numbers: std::ops::Range<usize>) -> String {
    let entries = |n: usize| {
        let width = n + 1;
        format!(
            "\"key{n}\" = {n}, i{width} = dense<32> : vector<2xi64>, !llvm.ptr<{n}> = {POINTER}"
        )
    };
    let entries = Vec::from_iter(numbers.map(entries)).join(", ");
    format!("module attributes {{dlti.dl_spec = #dlti.dl_spec<{entries}>}} {{\n")
}

/// Many modules with a short spec, within one with a long spec.
pub fn sibling_specs(count: usize) -> String {
    let inner: String = (count..2 * count).map(|n| module_with(n..n + 1) + "}\n").collect();
    module_with(0..count) + &inner + "}\n"
}

/// Modules within modules. Their specs are long, as the indentation itself grows with the square.
pub fn nested_specs(count: usize) -> String {
    let level = |depth: usize| module_with(50 * depth..50 * (depth + 1));
    (0..count).map(level).collect::<String>() + &"}\n".repeat(count)
}

/// Deep types of each spelling: with `!llvm.` left out, with it kept for a member that LLVM lacks,
/// and named.
pub fn deep_types(count: usize) -> String {
    let op = |n: usize| {
        let level = |depth: usize| match n % 3 {
            2 => format!("struct<\"s{n}.{depth}\", (i8, "),
            _ => "struct<(i8, ".to_owned(),
        };
        let leaf = if n % 3 == 1 { "si" } else { "i" };
        let (open, close): (String, _) = ((0..count).map(level).collect(), ")>".repeat(count));
        format!("\"my.op\"() : () -> !llvm.{open}{leaf}{}{close}\n", n + 1)
    };
    (0..90).map(op).collect()
}
