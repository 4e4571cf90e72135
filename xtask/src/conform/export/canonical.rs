//! A form of LLVM's printed IR that does not depend on the order of symbols, or on how attribute
//! groups and metadata are numbered and shared.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use llvm_dl::DataLayout;

/// A line, cut at its references to metadata.
struct Line {
    /// With `!?` for each reference.
    text: String,
    references: Vec<usize>,
}

#[derive(Default)]
struct Module {
    /// Each function, and each line outside one.
    items: Vec<Vec<Line>>,
    nodes: Vec<Line>,
}

/// The forms of two modules. Nodes get equal numbers if no path from them leads to a difference.
pub fn forms(texts: [&str; 2]) -> [String; 2] {
    let modules = texts.map(read);
    // Without numbers, one difference does not spread to every node that leads to it.
    let plain = modules.each_ref().map(|module| print(module, |_| 0));
    if plain[0] != plain[1] {
        return plain;
    }
    let classes = classify(&modules);
    [0, 1].map(|side| print(&modules[side], |node| classes[side][node]))
}

fn read(text: &str) -> Module {
    let groups: HashMap<&str, &str> = text
        .lines()
        .filter_map(|line| line.strip_prefix("attributes #")?.split_once(" = "))
        .collect();
    let (mut module, mut is_in_function, mut identities) = (Module::default(), false, 0);
    for line in text.lines().filter(|line| !line.starts_with("attributes #")) {
        let node = line.split_once(" = ").filter(|(name, _)| {
            name.strip_prefix('!').is_some_and(|it| it.parse::<usize>().is_ok())
        });
        let mut line = cut(&without_accidents(node.map_or(line, |(_, body)| body)), &groups);
        if node.is_some() {
            // Scopes, groups and loops differ by their identity alone.
            if line.text.starts_with("distinct !{") {
                identities += 1;
                line.text += &format!(" as {identities}");
            }
            module.nodes.push(line);
        } else if !line.text.is_empty() {
            let stays = (is_in_function || line.text.starts_with("define ")) && line.text != "}";
            match module.items.last_mut() {
                Some(function) if is_in_function => function.push(line),
                _ => module.items.push(vec![line]),
            }
            is_in_function = stays;
        }
    }
    module
}

/// A layout has many spellings, to which MLIR adds `i1:8`. It gives a `phi` the location of
/// whatever it wrote last.
fn without_accidents(line: &str) -> Cow<'_, str> {
    let layout =
        line.strip_prefix("target datalayout = ").map(|it| DataLayout::parse(it.trim_matches('"')));
    match (layout, line.split_once(", !dbg ")) {
        (Some(Ok(layout)), _) => {
            format!("target datalayout = {}", layout.normalized()).replace("-i1:8", "").into()
        }
        (_, Some((phi, _))) if phi.contains(" = phi ") => phi.into(),
        _ => line.into(),
    }
}

/// Drops the comment, spells out attribute groups, and sets the references aside.
fn cut(mut rest: &str, groups: &HashMap<&str, &str>) -> Line {
    let mut line = Line { text: String::new(), references: Vec::new() };
    while let Some(at) = rest.find(['"', ';', '!', '#']) {
        line.text += &rest[..at];
        let (sign, after) = rest[at..].split_at(1);
        let (digits, after_digits) =
            after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
        rest = match (sign, digits.parse()) {
            (";", _) => "",
            ("\"", _) => {
                let (string, after) = after.split_once('"').unwrap_or((after, ""));
                line.text.extend(["\"", string, "\""]);
                after
            }
            ("!", Ok(node)) => {
                line.text += "!?";
                line.references.push(node);
                after_digits
            }
            (_, Ok(_)) => {
                line.text += groups.get(digits).unwrap_or(&digits);
                after_digits
            }
            _ => {
                line.text += sign;
                after
            }
        };
    }
    line.text += rest;
    line.text.truncate(line.text.trim_end().len());
    line
}

/// Splits the nodes of both modules by their text, and then by the classes of their operands.
fn classify(modules: &[Module; 2]) -> [Vec<usize>; 2] {
    fn number<K: Eq + std::hash::Hash>(keys: [Vec<K>; 2]) -> ([Vec<usize>; 2], usize) {
        let mut numbers = HashMap::new();
        let classes = keys.map(|keys| {
            Vec::from_iter(keys.into_iter().map(|key| {
                let next = numbers.len();
                *numbers.entry(key).or_insert(next)
            }))
        });
        (classes, numbers.len())
    }
    let (mut classes, mut count) =
        number(modules.each_ref().map(|it| Vec::from_iter(it.nodes.iter().map(|node| &node.text))));
    loop {
        let (finer, more) = number([0, 1].map(|side| {
            let keys = modules[side].nodes.iter().zip(&classes[side]).map(|(node, &own)| {
                (own, Vec::from_iter(node.references.iter().map(|&it| classes[side][it])))
            });
            Vec::from_iter(keys)
        }));
        if more == count {
            return classes;
        }
        (classes, count) = (finer, more);
    }
}

fn print(module: &Module, class: impl Fn(usize) -> usize) -> String {
    let spell = |line: &Line| {
        let mut operands = Vec::from_iter(line.references.iter().map(|&node| class(node)));
        if line.text.starts_with("!llvm.dbg.cu ") {
            operands.sort_unstable();
        }
        if operands.iter().all(|&it| it == 0) {
            format!("{}\n", line.text)
        } else {
            format!("{} {operands:?}\n", line.text)
        }
    };
    let items: BTreeSet<String> =
        module.items.iter().map(|item| item.iter().map(spell).collect()).collect();
    let nodes = module
        .nodes
        .iter()
        .enumerate()
        .map(|(node, line)| format!("!{} = {}", class(node), spell(line)));
    items.into_iter().chain(BTreeSet::from_iter(nodes)).collect()
}

#[cfg(test)]
mod tests {
    use super::forms;

    const MODULE: &str = "declare !dbg !0 void @f() #0\ndeclare !dbg !1 void @g() #1\n\
        attributes #0 = { cold }\nattributes #1 = { hot }\n!0 = !{!0, !\"a\"}\n!1 = !{!0}\n";

    #[test]
    fn numbers_and_sharing_do_not_count() {
        let other = "declare !dbg !0 void @g() #0\ndeclare !dbg !2 void @f() #1 ; a comment\n\
            attributes #0 = { hot }\nattributes #1 = { cold }\n\
            !0 = !{!1}\n!1 = !{!2, !\"a\"}\n!2 = !{!1, !\"a\"}\n";
        let [ours, theirs] = forms([MODULE, other]);
        assert_eq!(ours, theirs);
    }

    #[test]
    fn attributes_and_edges_count() {
        for (old, new) in [("cold", "hot"), ("\"a\"", "\"b\""), ("!1 = !{!0}", "!1 = !{!1}")] {
            let [ours, theirs] = forms([MODULE, &MODULE.replace(old, new)]);
            assert_ne!(ours, theirs, "{new}");
        }
    }
}
