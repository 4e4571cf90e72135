//! Grades `ashlar opt` against `mlir-opt` on the same pieces and flags.

use super::unstable::{CRASHES, Question};
use super::{Case, Grade, Harness, Outcome, ours};
use crate::reference::jax::JAX;
use crate::reference::{Answer, GENERIC};
use crate::{Result, parallel};

const LOCAL_SCOPE: &str = "--mlir-print-local-scope";
const UNREADABLE: &str = "the reference cannot read its own output";

/// What it takes for two refusals to agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusals {
    AnyLine,
    SameLine,
}

impl Harness {
    /// Runs both sides with `flags`, and grades each case.
    pub fn compare(
        &self,
        flags: &[&str],
        cases: &[Case],
        refusals: Refusals,
    ) -> Result<Vec<Outcome>> {
        let mut expected = self.reference.opt(flags, cases)?;
        if flags.contains(&LOCAL_SCOPE) {
            self.restore_resources(flags, cases, &mut expected)?;
        }
        self.grade(flags, cases, &expected, &ours::opt(flags, cases)?, refusals)
    }

    /// The reference drops resources in local scope. Ours must be those that it prints otherwise.
    fn restore_resources(
        &self,
        flags: &[&str],
        cases: &[Case],
        expected: &mut [Answer],
    ) -> Result<()> {
        let others: Vec<_> = flags.iter().copied().filter(|&flag| flag != LOCAL_SCOPE).collect();
        let (cases, expected): (Vec<_>, Vec<_>) =
            cases.iter().zip(expected).filter(|(case, _)| case.input.contains("{-#")).unzip();
        for (local, whole) in expected.into_iter().zip(self.reference.opt(&others, &cases)?) {
            let section = whole.text().and_then(|text| Some(&text[text.rfind("\n{-#")?..]));
            if let (Answer::Accepted(local), Some(section)) = (local, section) {
                *local = local.trim_end().to_owned() + section;
            }
        }
        Ok(())
    }

    /// Like [`Harness::compare`], for text that the reference has printed and so ought to read.
    pub fn compare_on_printed(&self, flags: &[&str], cases: &[Case]) -> Result<Vec<Outcome>> {
        let (expected, actual) = (self.reference.opt(flags, cases)?, ours::opt(flags, cases)?);
        let mut outcomes = self.grade(flags, cases, &expected, &actual, Refusals::AnyLine)?;
        for ((outcome, expected), actual) in outcomes.iter_mut().zip(&expected).zip(&actual) {
            if matches!(expected, Answer::Refused { .. }) && !matches!(actual, Answer::Crashed(_)) {
                *outcome = Outcome::new(Grade::ReferenceFault, UNREADABLE).with(expected, actual);
            }
        }
        Ok(outcomes)
    }

    /// Grades answers that both sides have given under `flags`.
    pub fn grade(
        &self,
        flags: &[&str],
        cases: &[Case],
        expected: &[Answer],
        actual: &[Answer],
        refusals: Refusals,
    ) -> Result<Vec<Outcome>> {
        let mut outcomes: Vec<_> = expected
            .iter()
            .zip(actual)
            .map(|(expected, actual)| at_sight(expected, actual, refusals))
            .collect();
        let unsettled: Vec<usize> =
            (0..cases.len()).filter(|&index| outcomes[index].grade == Grade::SameMeaning).collect();

        // The meaning of a text is the generic form that the reference gives it. That of the input
        // counts too, because the reference's own custom form can lose something.
        let is_about_form = |flag: &&str| {
            (flag.starts_with("--mlir-") && *flag != GENERIC)
                || ["--no-implicit-module", JAX].contains(flag)
                || flag.starts_with("--load-dialect")
        };
        let read_back: Vec<_> =
            flags.iter().copied().filter(is_about_form).chain([GENERIC]).collect();
        let direct: Vec<_> =
            flags.iter().copied().filter(|&flag| flag != GENERIC).chain([GENERIC]).collect();
        let texts = |text: &dyn Fn(usize) -> String| {
            unsettled.iter().map(|&index| text(index)).collect::<Vec<_>>()
        };
        let of_input = self.reference.opt(&direct, &texts(&|index| cases[index].input.clone()))?;
        let of_theirs =
            self.reference.opt(&read_back, &texts(&|index| expected[index].to_string()))?;
        let of_ours = self.reference.opt(&read_back, &texts(&|index| actual[index].to_string()))?;

        for (position, &index) in unsettled.iter().enumerate() {
            let meaning = &of_ours[position];
            let reason = match meaning {
                Answer::Accepted(_)
                    if [&of_input[position], &of_theirs[position]].contains(&meaning) =>
                {
                    continue;
                }
                Answer::Accepted(_) => "another meaning".to_owned(),
                _ => format!(
                    "the reference cannot read our output: {}",
                    meaning.to_string().trim_end()
                ),
            };
            outcomes[index] = Outcome::wrong(reason).with(&expected[index], &actual[index]);
        }
        self.grade_kept(&direct, &read_back, cases, expected, actual, &mut outcomes)?;
        for (index, outcome) in outcomes.iter_mut().enumerate() {
            // Nothing that the reference does excuses a panic.
            if outcome.grade == Grade::Wrong && !matches!(actual[index], Answer::Crashed(_)) {
                outcome.question =
                    Some(Question::new(flags, &cases[index].input, &expected[index]));
            }
        }
        Ok(outcomes)
    }
}

/// Grades each case with `judge`, on all cores. A panic is wrong.
pub fn judge_each<T: Sync>(cases: &[T], judge: impl Fn(&T) -> Outcome + Sync) -> Vec<Outcome> {
    parallel::map(cases, |case| ours::guard(|| judge(case)).unwrap_or_else(Outcome::wrong))
}

/// The grade that needs no more questions. Texts that differ are taken to mean the same for now.
fn at_sight(expected: &Answer, actual: &Answer, refusals: Refusals) -> Outcome {
    use Answer::{Accepted, Crashed, Refused};
    let outcome = match (expected, actual) {
        (_, Crashed(panic)) => Outcome::wrong(panic),
        (Crashed(_), _) => Outcome::new(Grade::ReferenceFault, CRASHES),
        (Accepted(theirs), Accepted(ours)) if theirs == ours => return Outcome::identical(),
        (Accepted(_), Accepted(_)) => Outcome::new(Grade::SameMeaning, "other bytes"),
        (Accepted(_), Refused { message, .. }) => Outcome::wrong(format!("we refuse: {message}")),
        (Refused { message, .. }, Accepted(_)) => {
            Outcome::wrong(format!("we accept, despite: {message}"))
        }
        (Refused { line: theirs @ Some(_), message }, Refused { line: ours, .. })
            if refusals == Refusals::SameLine && theirs != ours =>
        {
            Outcome::wrong(format!("refused on another line than: {message}"))
        }
        (Refused { .. }, Refused { .. }) => return Outcome::identical(),
    };
    outcome.with(expected, actual)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verdicts_lines_and_panics_decide_the_grade() {
        let accepted = |text: &str| Answer::Accepted(text.into());
        let refused = |line| Answer::Refused { line: Some(line), message: String::new() };
        let crashed = || Answer::Crashed(String::new());
        for (expected, actual, refusals, grade) in [
            (accepted("a"), accepted("a"), Refusals::SameLine, Grade::Identical),
            (accepted("a"), refused(1), Refusals::AnyLine, Grade::Wrong),
            (refused(1), accepted("a"), Refusals::AnyLine, Grade::Wrong),
            (refused(1), refused(2), Refusals::AnyLine, Grade::Identical),
            (refused(1), refused(2), Refusals::SameLine, Grade::Wrong),
            (crashed(), refused(1), Refusals::SameLine, Grade::ReferenceFault),
            (crashed(), crashed(), Refusals::SameLine, Grade::Wrong),
        ] {
            assert_eq!(
                at_sight(&expected, &actual, refusals).grade,
                grade,
                "{expected:?} {actual:?}"
            );
        }
    }
}
