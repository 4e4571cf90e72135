//! Random dense arrays and dense, sparse and resource elements.

use super::attrs::string;
use super::numbers::Number;
use crate::rng::Rng;

pub const RESOURCES: &str = r#"{-#
  dialect_resources: { builtin: { first: "0x0400000001020304", "two words": "0x40000000aabb" } },
  external_resources: { tool: { on: true, text: "a\tb", blob: "0x0100000000ff" } }
#-}
"#;

#[derive(Clone, Copy)]
enum Element {
    Number(Number),
    Complex(Number),
    String,
}

impl Element {
    fn any(rng: &mut Rng) -> Self {
        match rng.below(10) {
            0 => Self::String,
            1 => Self::Complex(Number::part(rng)),
            _ => Self::Number(Number::such_that(rng, |number| number.width() > 0)),
        }
    }

    fn value(self, rng: &mut Rng) -> String {
        match self {
            Self::Number(number) if number.width() == 1 && rng.chance(70) => {
                rng.chance(50).to_string()
            }
            Self::Number(number) => number.literal(rng),
            Self::Complex(part) => format!("({}, {})", part.literal(rng), part.literal(rng)),
            Self::String => string(rng),
        }
    }

    /// A hex string of `count` elements, where any bytes of that length have one right spelling.
    fn hex(self, rng: &mut Rng, count: usize) -> Option<String> {
        let (number, parts) = match self {
            Self::Number(number) => (number, 1),
            Self::Complex(part) => (part, 2),
            Self::String => return None,
        };
        let bytes = match number.width() as usize {
            1 if count.is_multiple_of(8) => count / 8,
            65.. if matches!(number, Number::Float(_)) => return None,
            1 => return None,
            width => count * parts * width.div_ceil(8),
        };
        // The spare bits of a number are set only in a literal that always prints in hex.
        let (size, spare) =
            (number.width().div_ceil(8) as usize, number.width().wrapping_neg() % 8);
        let byte = |index| {
            let is_top = index % size == size - 1 && number.width() > 1 && count <= 100;
            format!("{:02X}", rng.below(if is_top { 256 >> spare } else { 256 }))
        };
        Some(format!("\"0x{}\"", (0..bytes).map(byte).collect::<String>()))
    }

    fn shaped(self, rng: &mut Rng, shape: &[usize]) -> String {
        let sizes: String = shape.iter().map(|size| format!("{size}x")).collect();
        match self {
            Self::Number(number) if !shape.contains(&0) && rng.chance(30) => {
                format!("vector<{sizes}{}>", number.name())
            }
            Self::Number(number) => format!("tensor<{sizes}{}>", number.name()),
            Self::Complex(part) => format!("tensor<{sizes}complex<{}>>", part.name()),
            Self::String => format!("tensor<{sizes}!demo.string>"),
        }
    }
}

pub fn any(rng: &mut Rng) -> String {
    let element = Element::any(rng);
    match rng.below(10) {
        0 | 1 => array(rng),
        2 | 3 => sparse(rng, element),
        4 => {
            let key = *rng.pick(&["first", "\"two words\"", "missing", "__elided__"]);
            format!("dense_resource<{key}> : {}", element.shaped(rng, &[2]))
        }
        _ => dense(rng, element),
    }
}

fn array(rng: &mut Rng) -> String {
    let number = Number::such_that(rng, |number| {
        !matches!(number, Number::Index)
            && (number.width() == 1 || number.width().is_multiple_of(8))
    });
    let count = rng.below(6);
    let values = rng.list(count, ", ", |rng| {
        if number.width() == 1 { rng.chance(50).to_string() } else { number.literal(rng) }
    });
    format!("array<{}{}{values}>", number.name(), if count == 0 { "" } else { ": " })
}

fn lists(rng: &mut Rng, shape: &[usize], value: &mut dyn FnMut(&mut Rng) -> String) -> String {
    let Some((&size, inner)) = shape.split_first() else { return value(rng) };
    let separator = *rng.pick(&[", ", ", ", ",", " , "]);
    format!("[{}]", rng.list(size, separator, |rng| lists(rng, inner, value)))
}

fn dense(rng: &mut Rng, element: Element) -> String {
    let shape: Vec<usize> = match rng.below(20) {
        0 => vec![rng.range(99..=104) as usize],
        1 => vec![8, rng.range(1..=16) as usize],
        2 => vec![rng.below(3), 0],
        _ => (0..rng.below(4)).map(|_| 1 + rng.below(4)).collect(),
    };
    let count: usize = shape.iter().product();
    let one = element.value(rng);
    let literal = match rng.below(10) {
        _ if count == 0 => None,
        0 => Some(one),
        1 => Some(lists(rng, &shape, &mut |_| one.clone())),
        2 => element.hex(rng, 1).or(Some(one)),
        3 | 4 => element.hex(rng, count).or(Some(one)),
        _ => Some(lists(rng, &shape, &mut |rng| element.value(rng))),
    };
    format!("dense<{}> : {}", literal.unwrap_or_default(), element.shaped(rng, &shape))
}

fn sparse(rng: &mut Rng, element: Element) -> String {
    let shape: Vec<usize> = (0..1 + rng.below(3)).map(|_| 1 + rng.below(5)).collect();
    let mut flat: Vec<usize> = (0..shape.iter().product()).collect();
    rng.shuffle(&mut flat);
    flat.truncate(rng.below(7));
    let bare = shape.len() == 1 && rng.chance(50);
    let position = |&flat: &usize| {
        let index = |dim: usize| {
            (flat / shape[dim + 1..].iter().product::<usize>() % shape[dim]).to_string()
        };
        let indices = (0..shape.len()).map(index).collect::<Vec<_>>().join(", ");
        if bare { indices } else { format!("[{indices}]") }
    };
    let indices = flat.iter().map(position).collect::<Vec<_>>().join(", ");
    let values = match rng.below(5) {
        0 => Some(element.value(rng)),
        1 => element.hex(rng, flat.len()),
        _ => None,
    };
    let values = values.unwrap_or_else(|| lists(rng, &[flat.len()], &mut |rng| element.value(rng)));
    let literal = if flat.is_empty() { String::new() } else { format!("[{indices}], {values}") };
    format!("sparse<{literal}> : {}", element.shaped(rng, &shape))
}
