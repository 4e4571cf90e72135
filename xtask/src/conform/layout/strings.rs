//! Random datalayout strings: valid ones, and near misses.

use std::collections::BTreeSet;

use crate::Result;
use crate::codegen::targets::rustc_targets;
use crate::conform::Case;
use crate::rng::Rng;

/// The distinct strings of rustc's targets, and `random` valid ones.
pub fn rustc_and_random(rng: &mut Rng, random: usize) -> Result<Vec<Case>> {
    let real: BTreeSet<String> =
        rustc_targets()?.into_values().map(|target| target.layout).collect();
    let real = real.into_iter().enumerate().map(|(n, text)| Case::new(format!("rustc-{n}"), text));
    Ok(real.chain((0..random).map(|n| Case::new(format!("random-{n}"), valid(rng)))).collect())
}

pub fn valid(rng: &mut Rng) -> String {
    let count = rng.below(12);
    (0..count).map(|position| token(rng, position)).collect::<Vec<_>>().join("-")
}

/// A valid string with a byte or a number changed.
pub fn near_miss(rng: &mut Rng) -> String {
    const PIECES: [&str; 26] = [
        "",
        "-",
        ":",
        "0",
        "1",
        "8",
        "00",
        "12",
        "24",
        "65536",
        "32768",
        "16777215",
        "16777216",
        "99999999999",
        "(",
        ")",
        "(A)",
        "(s0)",
        "u",
        "e",
        "i",
        "n",
        "x",
        " ",
        "+",
        ":8",
    ];
    let mut text = format!("{}-{}", token(rng, 0), token(rng, 1));
    for _ in 0..=rng.below(2) {
        let start = rng.below(text.len() + 1);
        let end = (start + rng.below(3)).min(text.len());
        text.replace_range(start..end, rng.pick::<&str>(&PIECES));
    }
    text
}

/// `:abi`, and at times `:preferred`.
fn alignments(rng: &mut Rng, abi: usize, both: bool) -> String {
    if both || rng.chance(50) {
        format!(":{abi}:{}", abi << rng.below(3))
    } else {
        format!(":{abi}")
    }
}

fn token(rng: &mut Rng, position: usize) -> String {
    let abi = 8 << rng.below(5);
    let space = *rng.pick(&[0, 0, 1, 2, 3, 5, 270]);
    match rng.below(20) {
        0 => (*rng.pick(&["e", "E"])).to_owned(),
        1 => format!("m:{}", rng.pick(&["e", "l", "o", "m", "w", "x", "a"])),
        2..=5 => match *rng.pick(&[1, 4, 8, 8, 16, 24, 32, 48, 64, 64, 128, 256]) {
            8 => format!("i8{}", alignments(rng, 8, false)),
            width => format!("i{width}{}", alignments(rng, abi, false)),
        },
        6..=7 => {
            let width = *rng.pick(&[16, 32, 64, 64, 80, 80, 128, 128, 24]);
            format!("f{width}{}", alignments(rng, abi, false))
        }
        8..=9 => {
            let width = *rng.pick(&[1, 8, 16, 24, 32, 48, 64, 96, 128, 256, 512]);
            format!("v{width}{}", alignments(rng, abi, false))
        }
        10 if rng.chance(50) => format!("a:0:{abi}"),
        10 => format!("a{}{}", rng.pick(&["", "0"]), alignments(rng, abi, false)),
        11..=14 => {
            let flags =
                if space != 0 && rng.chance(15) { *rng.pick(&["u", "e", "eu"]) } else { "" };
            let number =
                if space == 0 && rng.chance(70) { String::new() } else { space.to_string() };
            let name = if rng.chance(6) { format!("(s{position})") } else { String::new() };
            let width = *rng.pick(&[8, 16, 20, 32, 32, 48, 64, 64, 128, 160]);
            let has_index = rng.chance(30);
            let index =
                if has_index { format!(":{}", width >> rng.below(2)) } else { String::new() };
            format!("p{flags}{number}{name}:{width}{}{index}", alignments(rng, abi, has_index))
        }
        15 => {
            let count = 1 + rng.below(3);
            format!("n{}", rng.list(count, ":", |rng| (8 << rng.below(5)).to_string()))
        }
        16 => {
            let count = 1 + rng.below(3);
            format!("ni:{}", rng.list(count, ":", |rng| rng.range(1..=5).to_string()))
        }
        17 => format!("{}{abi}", rng.pick(&["S", "Fi", "Fn"])),
        18 if rng.chance(20) => "s0:64".to_owned(),
        _ => format!("{}{space}", rng.pick(&["A", "A", "P", "G"])),
    }
}
