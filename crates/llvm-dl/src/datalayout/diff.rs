//! Compares two layouts by their answers, not by their tokens.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::DataLayout;
use super::error::excerpt;
use super::explain::{aligned, bytes, function_pointer, list, members, pointer};
use super::parts::{Family, SpaceRole};

/// The widths of LLVM's float types. A token for any other width has no effect.
const FLOAT_WIDTHS: [u32; 5] = [16, 32, 64, 80, 128];

/// A question that two layouts answer differently.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// What is asked about, such as `64-bit floats`.
    pub subject: String,
    /// The first layout's answer, in words.
    pub left: String,
    /// The second layout's answer.
    pub right: String,
}

struct Comparison<'a> {
    layouts: [&'a DataLayout; 2],
    differences: Vec<Difference>,
}

impl<'a> Comparison<'a> {
    fn ask<T: PartialEq>(
        &mut self,
        subject: impl ToString,
        question: impl Fn(&'a DataLayout) -> T,
        words: impl Fn(T) -> String,
    ) {
        let [left, right] = self.layouts.map(question);
        if left != right {
            let (subject, left, right) = (subject.to_string(), words(left), words(right));
            self.differences.push(Difference { subject, left, right });
        }
    }

    fn widths(&self, family: Family) -> BTreeSet<u32> {
        let given = self.layouts.iter().flat_map(|layout| &layout.primitives[family as usize]);
        given.chain(family.defaults()).map(|row| row.0).collect()
    }

    fn pointers(&mut self) {
        let mut spaces = BTreeSet::from([0]);
        for layout in self.layouts {
            spaces.extend(layout.pointers.iter().map(|row| row.0));
            spaces.extend(&layout.non_integral);
        }
        for space in spaces {
            let subject = format_args!("pointers in address space {space}");
            self.ask(subject, |layout| layout.pointer_spec(space), pointer);
            let subject = format_args!("name of address space {space}");
            let quoted = |name| format!("`{}`", excerpt(name));
            self.ask(subject, |layout| layout.address_space_name(space), or_none(quoted));
        }
    }

    /// An integer takes the alignment of the next listed width, so answers change only at those.
    fn integers(&mut self) {
        let widths = self.widths(Family::Integer);
        let mut from = 1;
        for &width in &widths {
            let subject = if Some(&width) == widths.last() {
                format!("integers of {from} bits or more")
            } else if from == width {
                members(Family::Integer, width)
            } else {
                format!("integers of {from} to {width} bits")
            };
            self.ask(subject, |layout| layout.alignments(Family::Integer, width.into()), aligned);
            from = width + 1;
        }
    }
}

fn or_none<T>(words: impl Fn(T) -> String) -> impl Fn(Option<T>) -> String {
    move |value| value.map_or_else(|| "none".into(), &words)
}

impl DataLayout {
    /// The questions that `self` and `other` answer differently. The order of tokens, their
    /// spelling, and tokens that change no answer make no difference.
    ///
    /// ```
    /// use llvm_dl::DataLayout;
    ///
    /// let differences = DataLayout::parse("e-v256:256")?.diff(&DataLayout::parse("f64:32")?);
    /// assert_eq!(differences.len(), 1);
    /// assert_eq!(differences[0].subject, "64-bit floats");
    /// # Ok::<(), llvm_dl::ParseError>(())
    /// ```
    pub fn diff(&self, other: &Self) -> Vec<Difference> {
        let mut both = Comparison { layouts: [self, other], differences: Vec::new() };
        both.ask("byte order", Self::endianness, |order| format!("{order}-endian"));
        both.ask(
            "mangling",
            Self::mangling_mode,
            or_none(|style: super::Mangling| style.to_string()),
        );
        both.pointers();
        both.integers();
        let floats = FLOAT_WIDTHS.into_iter().map(|width| (Family::Float, width));
        let vectors = both.widths(Family::Vector).into_iter().map(|width| (Family::Vector, width));
        for (family, width) in floats.chain(vectors) {
            let question = |layout: &Self| layout.alignments(family, width.into());
            both.ask(members(family, width), question, aligned);
        }
        both.ask("structs", Self::aggregate_alignments, |align| {
            format!("{}, or as their fields need", aligned(align))
        });
        both.ask("function pointers", Self::function_pointer_alignment, or_none(function_pointer));
        let widths = |layout: &Self| layout.native_widths.iter().copied().collect::<BTreeSet<_>>();
        both.ask("native integer widths", widths, list);
        both.ask("stack alignment", Self::stack_alignment, or_none(bytes));
        for role in SpaceRole::ALL {
            let subject = format_args!("address space of {}", role.residents());
            both.ask(subject, |layout| layout.space(role), |space| space.to_string());
        }
        both.differences
    }
}
