//! Views and accesses inside loops and unknown ops, where few values are affine symbols.

use ir_attrs::Result;

use super::{Generator, View};

/// An op whose body runs once.
pub(super) enum Nest {
    /// An `affine.for`, with its variable, which is 0.
    Loop(String),
    Unknown,
}

impl Generator<'_> {
    pub(super) fn work_in_nest(&mut self, mut view: View) -> Result<()> {
        for _ in 0..self.rng.range(1..=2) {
            self.enter_nest();
            for _ in 0..self.rng.range(0..=2) {
                view = self.derive(view)?;
            }
        }
        match self.buffers[view.buffer].is_read && self.rng.chance(50) {
            true => self.read_all(&view),
            false => self.write_all(&view),
        }
        while let Some(nest) = self.nests.pop() {
            self.line(match nest {
                Nest::Loop(_) => "}",
                Nest::Unknown => "\"other.end\"() : () -> () }) : () -> ()",
            });
        }
        Ok(())
    }

    fn enter_nest(&mut self) {
        if self.rng.chance(50) {
            self.line("\"other.region\"() ({");
            self.nests.push(Nest::Unknown);
        } else {
            let variable = self.fresh("%once");
            self.line(format!("affine.for {variable} = 0 to 1 {{"));
            self.nests.push(Nest::Loop(variable));
        }
    }

    /// Perhaps a value that equals `constant`, and is a dimension or the result of an unknown op.
    pub(super) fn hidden_in_nest(&mut self, constant: &str) -> Option<String> {
        let variable = self.nests.iter().find_map(|nest| match nest {
            Nest::Loop(variable) => Some(variable.clone()),
            Nest::Unknown => None,
        });
        let (op, other) = match (self.rng.below(5), variable) {
            _ if self.nests.is_empty() => return None,
            (0 | 1, Some(variable)) => {
                return Some(self.value(format!(
                    "affine.apply affine_map<(i)[n] -> (i + n)>({variable})[{constant}]"
                )));
            }
            (2, _) => ("pure_sum", self.constant(0)),
            (3, _) => ("quotient", self.hidden(1)),
            _ => return None,
        };
        Some(self.value(format!("\"other.{op}\"({constant}, {other}) : (index, index) -> index")))
    }
}
