//! Puts many pieces to one `mlir-opt` process, which is slow to start, and sorts out its answers.

use super::process::{self, Status};
use super::{Answer, MLIR_OPT};
use crate::Result;

const MARKER: &str = "// ==== next piece ====";
/// The name of the batch in errors and locations. A piece may itself mention `<stdin>`.
const BATCH: &str = "/dev/stdin";
/// How many pieces after the last sign of life are searched first for the cause of a crash.
const SUSPECTS: usize = 4;

/// One answer for each piece. A batch that crashes is split until the culprit stands alone.
pub fn ask(flags: &[&str], pieces: &[&str]) -> Result<Vec<Answer>> {
    let (split, join) =
        (format!("--split-input-file={MARKER}"), format!("--output-split-marker={MARKER}"));
    let common = [
        "--allow-unregistered-dialect",
        "--mlir-disable-threading",
        "--mlir-disable-diagnostic-notes",
        &split,
        &join,
        BATCH,
    ];
    let input = pieces.join(&format!("{MARKER}\n"));
    let own = super::without_ours(flags);
    let output =
        process::run(MLIR_OPT, &Vec::from_iter(common.into_iter().chain(own)), input.as_bytes())?;
    let text = output.text();
    let printed: Vec<&str> = text.split(&format!("{MARKER}\n")).collect();

    if output.status != Status::Crash && printed.len() == pieces.len() {
        return Ok(sort_out(&input, pieces, &printed, &output.stderr));
    }
    if output.status == Status::Failure && text.is_empty() && output.stderr.starts_with(MLIR_OPT) {
        return Err(output.stderr.into());
    }
    if pieces.len() == 1 {
        let reason = output.stderr.lines().find(|line| !line.starts_with("PLEASE submit"));
        return Ok(vec![Answer::Crashed(reason.unwrap_or_default().to_owned())]);
    }
    // What was flushed before the crash stands. Errors are not buffered, so the culprit comes soon
    // after the last piece that has one.
    let mut answers = sort_out(&input, pieces, &vec![""; pieces.len()], &output.stderr);
    let is_placed = |answer: &Answer| matches!(answer, Answer::Refused { line: Some(_), .. });
    let last_refused = answers.iter().rposition(is_placed).unwrap_or(0);
    let flushed = (printed.len() - 1).min(pieces.len() - 1);
    answers = sort_out(&input, pieces, &printed[..flushed], &output.stderr);

    let suspects = last_refused.max(flushed);
    let after = suspects + ((pieces.len() - suspects) / 2).clamp(1, SUSPECTS);
    for group in [&pieces[flushed..suspects], &pieces[suspects..after], &pieces[after..]] {
        if !group.is_empty() {
            answers.extend(ask(flags, group)?);
        }
    }
    Ok(answers)
}

/// An error that the reference places in the batch.
struct Complaint<'a> {
    offset: usize,
    message: &'a str,
}

/// Pairs each piece that printed nothing with the first error that lies in it.
fn sort_out(input: &str, pieces: &[&str], printed: &[&str], stderr: &str) -> Vec<Answer> {
    let line_ends = input.match_indices('\n').map(|(offset, _)| offset + 1);
    let line_starts: Vec<usize> = std::iter::once(0).chain(line_ends).collect();
    let complaints: Vec<_> =
        stderr.lines().filter_map(|line| complaint(line, &line_starts)).collect();
    let line_of = |offset| line_starts.partition_point(|&start| start <= offset);

    let mut next_start = 0;
    let answer = |(piece, printed): (&&str, &&str)| {
        let (start, end) = (next_start, next_start + piece.len());
        next_start = end + MARKER.len() + 1;
        if !printed.is_empty() {
            return Answer::Accepted(as_if_alone(printed, line_of(start)));
        }
        match complaints.iter().find(|complaint| (start..=end).contains(&complaint.offset)) {
            Some(found) => Answer::Refused {
                line: Some(line_of(found.offset) - line_of(start) + 1),
                message: found.message.to_owned(),
            },
            None => {
                Answer::Refused { line: None, message: "an error placed outside the piece".into() }
            }
        }
    };
    pieces.iter().zip(printed).map(answer).collect()
}

/// Turns locations in the batch into those of a piece that is all of standard input.
fn as_if_alone(printed: &str, first_line: usize) -> String {
    let batch = format!("\"{BATCH}\":");
    let mut parts = printed.split(&batch);
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (line, rest) = part.split_once(':').unwrap_or_default();
        // An implicit module stands just before its piece.
        text += &match line.parse::<usize>().ok().and_then(|line| line.checked_sub(first_line)) {
            Some(lines_before) => format!("\"<stdin>\":{}:{rest}", lines_before + 1),
            None => {
                format!("\"<stdin>\":0:0{}", rest.trim_start_matches(|c: char| c.is_ascii_digit()))
            }
        };
    }
    text
}

fn complaint<'a>(line: &'a str, line_starts: &[usize]) -> Option<Complaint<'a>> {
    let (place, message) = line.strip_prefix(BATCH)?.strip_prefix(':')?.split_once(": error: ")?;
    let (line, column) = place.split_once(':')?;
    let start = line_starts.get(line.parse::<usize>().ok()?.checked_sub(1)?)?;
    Some(Complaint { offset: start + column.parse::<usize>().ok()?.saturating_sub(1), message })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn locations_count_from_the_start_of_their_piece() {
        let printed = r#"loc("/dev/stdin":12:3) loc("/dev/stdin":9:25) loc("<stdin>":40:1)"#;
        assert_eq!(
            as_if_alone(printed, 10),
            r#"loc("<stdin>":3:3) loc("<stdin>":0:0) loc("<stdin>":40:1)"#
        );
    }

    #[test]
    fn errors_get_the_line_within_their_piece() {
        let pieces = ["good\n", "good\nbad\nbad\n", "elsewhere\n"];
        let input = pieces.join(&format!("{MARKER}\n"));
        let stderr = "/dev/stdin:3:1: warning: odd\n/dev/stdin:4:2: error: first\nbad\n ^\n\
                      /dev/stdin:5:1: error: second\nother.py:1:1: error: far\n";
        let answers = sort_out(&input, &pieces, &["printed\n", "", ""], stderr);
        assert_eq!(answers[0], Answer::Accepted("printed\n".into()));
        assert_eq!(answers[1], Answer::Refused { line: Some(2), message: "first".into() });
        assert!(matches!(answers[2], Answer::Refused { line: None, .. }));
    }
}
