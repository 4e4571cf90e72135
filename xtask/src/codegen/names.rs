//! TableGen's names, respelled as Rust's.

/// Rust's keywords, and the names that every op view has already.
const RESERVED: &[&str] = &[
    "build", "cast", "edit", "else", "final", "fn", "id", "in", "loop", "name", "op", "ref",
    "type", "use",
];
const RESERVED_CONSTANTS: &[&str] = &["DEF", "NAME"];

/// `trueDestOperands` as `true_dest_operands`, and `NaNFlag2D` as `na_n_flag2d`.
pub fn snake_case(name: &str) -> String {
    let bytes = name.as_bytes();
    let mut out = String::new();
    for (index, &byte) in bytes.iter().enumerate() {
        if index > 0 && byte.is_ascii_uppercase() && bytes[index - 1] != b'_' {
            let opens_word = bytes.get(index + 1).is_some_and(u8::is_ascii_lowercase);
            if bytes[index - 1].is_ascii_lowercase() || opens_word {
                out.push('_');
            }
        }
        out.push(char::from(byte.to_ascii_lowercase()));
    }
    out
}

/// The name of an accessor.
pub fn method(name: &str) -> String {
    escaped(snake_case(name.trim_end_matches('_')), RESERVED)
}

/// The name of a struct's field.
pub fn field(name: &str) -> String {
    if name == "type" { "ty".to_owned() } else { snake_case(name) }
}

/// The name of an attribute key or of a flag.
pub fn constant(name: &str) -> String {
    escaped(snake_case(name.trim_end_matches('_')).to_uppercase(), RESERVED_CONSTANTS)
}

/// The name of an enum case: `to_nearest_even` as `ToNearestEven`, and `OEQ` as `Oeq`.
pub fn variant(name: &str) -> String {
    let capitalized = |word: &str| word[..1].to_uppercase() + &word[1..];
    snake_case(name).split('_').filter(|word| !word.is_empty()).map(capitalized).collect()
}

/// The last part of a C++ path.
pub fn unqualified(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path).trim()
}

fn escaped(name: String, reserved: &[&str]) -> String {
    if reserved.contains(&name.as_str()) { name + "_" } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_follow_rust_conventions() {
        assert_eq!(method("trueDestOperands"), "true_dest_operands");
        assert_eq!(method("in"), "in_");
        assert_eq!(constant("overflowFlags"), "OVERFLOW_FLAGS");
        assert_eq!(constant("name"), "NAME_");
        assert_eq!(variant("to_nearest_even"), "ToNearestEven");
        assert_eq!(variant("OEQ"), "Oeq");
        assert_eq!(variant("AlwaysFalse"), "AlwaysFalse");
    }
}
