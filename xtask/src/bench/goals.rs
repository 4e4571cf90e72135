//! What the figures aim for. The tables hold only figures, and the misses follow them as a list.

use std::cell::RefCell;

/// Two runs of one program differ by about this factor.
pub const NOISE: f64 = 1.03;

#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
}

#[derive(Default)]
pub struct Misses(RefCell<Vec<String>>);

impl Misses {
    /// Notes it if `figure`, which is in `unit`, misses its goal.
    pub fn check(&self, row: &str, figure: f64, unit: &str, goal: Goal) {
        let (is_met, side, bound) = match goal {
            Goal::AtLeast(bound) => (figure >= bound, "least", bound),
            Goal::AtMost(bound) => (figure <= bound, "most", bound),
        };
        if !is_met {
            let miss = format!("{row}: {figure:.2} {unit}; the goal is at {side} {bound}");
            self.0.borrow_mut().push(miss);
        }
    }

    pub fn check_speed(&self, row: &str, ratio: f64, goal: f64) {
        self.check(row, ratio, "times as fast", Goal::AtLeast(goal));
    }

    pub fn print(self) {
        let misses = self.0.into_inner();
        if misses.is_empty() {
            return println!("\nNo row misses its goal.");
        }
        println!("\nThese miss their goals:\n");
        misses.iter().for_each(|miss| println!("- {miss}"));
    }
}

#[cfg(test)]
mod tests {
    use super::{Goal, Misses};

    #[test]
    fn only_a_figure_beyond_its_bound_is_listed() {
        let misses = Misses::default();
        for figure in [1.0, 2.0, 3.0] {
            misses.check_speed("speed", figure, 2.0);
            misses.check("memory", figure, "MB", Goal::AtMost(2.0));
        }
        let expected = [
            "speed: 1.00 times as fast; the goal is at least 2",
            "memory: 3.00 MB; the goal is at most 2",
        ];
        assert_eq!(misses.0.into_inner(), expected);
    }
}
