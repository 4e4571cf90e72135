//! Just enough of `spirv-as` for the inputs of the tests, which that program also takes.

use std::collections::HashMap;

use spirv_attrs::grammar::{self, Kind, Table};

/// The binary, of version 1.6, for one instruction on each line. Numbers have 32 bits.
pub fn assemble(text: &str) -> Vec<u8> {
    let mut assembler = Assembler::default();
    let lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';'));
    let body = Vec::from_iter(lines.flat_map(|line| assembler.instruction(line)));
    let header = [0x0723_0203, 0x0001_0600, 0, assembler.ids.len() as u32 + 1, 0];
    header.into_iter().chain(body).flat_map(u32::to_le_bytes).collect()
}

#[derive(Default)]
struct Assembler<'t> {
    ids: HashMap<&'t str, u32>,
    sets: HashMap<&'t str, &'static Table>,
}

impl<'t> Assembler<'t> {
    fn instruction(&mut self, line: &'t str) -> Vec<u32> {
        let (result, rest) =
            line.split_once(" = ").map_or((None, line), |(id, rest)| (Some(id), rest));
        let mut tokens = Vec::from_iter(rest.split_whitespace());
        let entry =
            grammar::core().named(&tokens.remove(0)[2..]).unwrap_or_else(|| panic!("{line}"));
        result.into_iter().for_each(|id| tokens.insert(entry.has_type.into(), id));
        if let ("ExtInstImport", &[id, name]) = (entry.name, &tokens[..]) {
            self.sets.extend(
                grammar::extended_set(name.trim_matches('"').as_bytes()).map(|set| (id, set)),
            );
        }
        // The tables in which a name may be found, in the order of the operands.
        let mut tables = Vec::from_iter(enums_among(entry));
        tables.extend(tokens.iter().filter_map(|token| self.sets.get(token).copied()));
        tables.extend((entry.name == "SpecConstantOp").then(grammar::core));
        let mut words = vec![0];
        for token in tokens {
            let next = self.ids.len() as u32 + 1;
            if token.starts_with('%') {
                words.push(*self.ids.entry(token).or_insert(next));
            } else if token.starts_with('"') {
                let padded = [token.trim_matches('"').as_bytes(), &[0; 4]].concat();
                words.extend(padded.as_chunks().0.iter().copied().map(u32::from_le_bytes));
            } else if let Ok(number) = token.parse::<i64>() {
                words.push(number as u32);
            } else if let Ok(number) = token.parse::<f32>() {
                words.push(number.to_bits());
            } else {
                let cases =
                    |table: &&'static Table| table.cases_named(token).collect::<Option<Vec<_>>>();
                let cases =
                    tables.iter().find_map(cases).unwrap_or_else(|| panic!("{token} in {line}"));
                words.push(cases.iter().fold(0, |all, case| all | case.number));
                tables.splice(..0, cases.iter().flat_map(|case| enums_among(case)));
            }
        }
        words[0] = (words.len() as u32) << 16 | entry.number;
        words
    }
}

fn enums_among(entry: &grammar::Entry) -> impl Iterator<Item = &'static Table> {
    entry.operands().iter().filter_map(|operand| match operand.kind {
        Kind::Enum(table) => Some(table),
        _ => None,
    })
}
