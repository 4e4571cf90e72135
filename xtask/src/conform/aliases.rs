//! The aliases of attributes and types in a text, found without parsing it.

use std::collections::HashMap;

fn ends_a_name(c: char) -> bool {
    !c.is_alphanumeric() && !"#!_.$".contains(c)
}

/// The name and the value, if `line` defines an alias.
fn definition(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once('=').filter(|_| line.starts_with(['#', '!']))?;
    Some((name.trim(), value.trim()))
}

/// Whether `output` spells an alias that `input` defines and `output` does not.
pub fn has_undefined_alias(input: &str, output: &str) -> bool {
    let is_used = |name| output.split(ends_a_name).any(|word| word == name);
    let mut names = input.lines().filter_map(definition).map(|(name, _)| name);
    names.any(|name| is_used(name) && !output.contains(&format!("{name} = ")))
}

/// `text` with each use of an alias that is defined above it spelled out.
pub fn without_aliases(text: &str) -> String {
    let (mut aliases, mut rest) = (HashMap::<&str, String>::new(), String::new());
    for line in text.split_inclusive('\n') {
        let (definition, mut expanded) = (definition(line), String::new());
        for word in definition.map_or(line, |(_, value)| value).split_inclusive(ends_a_name) {
            let name = word.trim_end_matches(ends_a_name);
            expanded += aliases.get(name).map_or(name, String::as_str);
            expanded += &word[name.len()..];
        }
        match definition {
            Some((name, _)) => _ = aliases.insert(name, expanded),
            None => rest += &expanded,
        }
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_matched_whole() {
        let input = "#a = 1\n#b = [#a, #a1]\nop #b\n";
        assert_eq!(without_aliases(input), "op [1, #a1]\n");
        assert!(has_undefined_alias(input, "op [#a]"));
        assert!(!has_undefined_alias(input, "op [#a1]") && !has_undefined_alias(input, input));
    }
}
