//! Reads the reference's generic form, printed without aliases, into a [`Program`].
//!
//! Ashlar's own parser is not used, so that the cases do not depend on the code under test.

use super::program::{Block, Entries, Op, Program, Region};

pub fn read(text: &str) -> Option<Program> {
    let mut reader = Reader { rest: text, program: Program::default() };
    let mut module = reader.op()?;
    reader.program.ops = module.regions.pop()?.pop()?.ops;
    Some(reader.program)
}

struct Reader<'a> {
    rest: &'a str,
    program: Program,
}

impl<'a> Reader<'a> {
    fn sees(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with("//") {
            self.rest = self.rest.split_once('\n').unwrap_or_default().1.trim_start();
        }
        self.rest.starts_with(token)
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_there = self.sees(token);
        self.rest = &self.rest[if is_there { token.len() } else { 0 }..];
        is_there
    }

    fn expect(&mut self, token: &str) -> Option<()> {
        self.eat(token).then_some(())
    }

    /// The text up to the first of `stops` that is outside brackets and strings.
    fn until(&mut self, stops: &str) -> &'a str {
        let bytes = self.rest.as_bytes();
        let (mut end, mut depth, mut in_string) = (0, 0, false);
        while let Some(byte) = bytes.get(end) {
            match (byte, bytes.get(end + 1)) {
                (b'\\', _) | (b'-', Some(b'>')) | (b'>', Some(b'=')) => end += 1,
                (b'"', _) => in_string = !in_string,
                _ if in_string => {}
                _ if depth == 0 && stops.as_bytes().contains(byte) => break,
                (b'(' | b'[' | b'{' | b'<', _) => depth += 1,
                (b')' | b']' | b'}' | b'>', _) => depth -= 1,
                _ => {}
            }
            end += 1;
        }
        let (text, rest) = self.rest.split_at(end.min(bytes.len()));
        self.rest = rest;
        text.trim()
    }

    /// The items of a list between `open` and `close`, or none if no list starts here.
    fn list(&mut self, open: &str, close: &str) -> Vec<&'a str> {
        let mut items = Vec::new();
        if self.eat(open) {
            while !self.eat(close) && !self.rest.is_empty() {
                items.push(self.until(&format!(",{close}")));
                self.eat(",");
            }
        }
        items
    }

    fn entries(&mut self, open: &str, close: &str) -> Entries {
        let entries = self
            .list(open, close)
            .into_iter()
            .map(|entry| entry.split_once(" = ").unwrap_or((entry, "unit")));
        entries.map(|(key, value)| (key.to_owned(), value.to_owned())).collect()
    }

    fn define(&mut self, name: &str, ty: &str) -> String {
        self.program.types.insert(value_name(name), ty.to_owned());
        value_name(name)
    }

    fn op(&mut self) -> Option<Op> {
        let group = if self.sees("%") { self.until("=").split(':').next()? } else { "" };
        self.eat("=");
        let mut op = Op::named(self.until("(").trim_matches('"'));
        op.operands = self.list("(", ")").into_iter().map(value_name).collect();
        op.successors = self.list("[", "]").into_iter().map(str::to_owned).collect();
        op.properties = self.entries("<{", "}>");
        if self.eat("(") {
            while !self.eat(")") {
                op.regions.push(self.region()?);
                self.eat(",");
            }
        }
        op.attributes = self.entries("{", "}");
        self.expect(":")?;
        self.list("(", ")");
        self.expect("->")?;
        let types = if self.sees("(") { self.list("(", ")") } else { vec![self.until("\n")] };
        op.results = types
            .iter()
            .enumerate()
            .map(|(number, ty)| self.define(&format!("{group}#{number}"), ty))
            .collect();
        Some(op)
    }

    fn region(&mut self) -> Option<Region> {
        self.expect("{")?;
        let mut blocks = Vec::new();
        while !self.eat("}") {
            let mut block = Block { label: "^bb0".into(), ..Block::default() };
            if self.sees("^") {
                block.label = self.until("(:").to_owned();
                for argument in self.list("(", ")") {
                    let (name, ty) = argument.split_once(": ")?;
                    block.arguments.push(self.define(name, ty));
                }
                self.expect(":")?;
            }
            while !self.sees("^") && !self.sees("}") {
                block.ops.push(self.op()?);
            }
            blocks.push(block);
        }
        Some(blocks)
    }
}

/// Gives each result of a group a name of its own: `%3#1` is `%v3_1`.
fn value_name(printed: &str) -> String {
    format!("%v{}", printed.trim_start_matches('%').trim_end_matches("#0").replace('#', "_"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn groups_regions_and_brackets_survive() {
        let printed = r#""builtin.module"() ({
  %0:2 = "a.b"() <{flag, s = "}, \"", set = affine_set<(d0) : (d0 >= 0)>}> ({
  ^bb0(%arg0: (i1) -> i1):
    "a.br"(%0#1, %arg0)[^bb1] : (f32, (i1) -> i1) -> ()
  ^bb1:  // pred: ^bb0
    %1 = "a.c"(%0#0) : (i8) -> tuple<i1, i2>
  }, {
  }) {k = [1, 2]} : () -> (i8, f32)
}) : () -> ()"#;
        let expected = r#"%v0, %v0_1 = "a.b"() <{flag = unit, s = "}, \"", set = affine_set<(d0) : (d0 >= 0)>}> ({
^bb0(%varg0: (i1) -> i1):
  "a.br"(%v0_1, %varg0)[^bb1] : (f32, (i1) -> i1) -> ()
^bb1:
  %v1 = "a.c"(%v0) : (i8) -> (tuple<i1, i2>)
}, {
}) {k = [1, 2]} : () -> (i8, f32)
"#;
        assert_eq!(super::read(printed).unwrap().to_string(), expected);
    }
}
