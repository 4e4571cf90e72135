//! Prints `dense`, `sparse`, `dense_resource` and `array`, each without a type after it.

use smallvec::SmallVec;

use super::booleans::{self, Spelling};
use super::hex;
use super::numbers::write_one;
use crate::elements::element::Scalar;
use crate::elements::{DenseArray, DenseElements, ResourceElements, SparseElements};
use crate::{Dim, Printer};

const ELIDED: &str = "dense_resource<__elided__>";

/// Prints nested lists of the sizes in `shape`, none of which is zero. `item` prints each value.
fn print_lists(p: &mut Printer<'_>, shape: &[Dim], mut item: impl FnMut(&mut Printer<'_>, usize)) {
    let Some((row, outer)) = shape.split_last() else { return item(p, 0) };
    let mut position = SmallVec::<[i64; 8]>::from_elem(0, outer.len());
    let (row, mut start, mut brackets) = (row.to_raw() as usize, 0, shape.len());
    loop {
        p.out.extend(std::iter::repeat_n(b'[', brackets));
        for index in start..start + row {
            item(p, index);
            p.out.extend_from_slice(b", ");
        }
        start += row;
        let full = position.iter_mut().zip(outer).rev().map_while(|(index, size)| {
            *index = (*index + 1) % size.to_raw();
            (*index == 0).then_some(())
        });
        brackets = 1 + full.count();
        p.out.truncate(p.out.len() - 2);
        p.out.extend(std::iter::repeat_n(b']', brackets));
        if brackets == shape.len() {
            return;
        }
        p.text(", ");
    }
}

impl DenseElements {
    pub(crate) fn print(&self, p: &mut Printer<'_>) {
        if self.is_elided(p) {
            p.text(ELIDED);
        } else {
            self.print_literal(p.text("dense<"), true);
            p.text(">");
        }
    }

    /// MLIR finds no splat among `i0` elements, which have no bytes to compare.
    fn prints_as_splat(&self) -> bool {
        self.is_splat() && self.as_bytes() != Some(&[])
    }

    fn is_elided(&self, p: &Printer<'_>) -> bool {
        !self.prints_as_splat()
            && p.options().elide_elements_above.is_some_and(|most| self.len > most)
    }

    fn print_literal(&self, p: &mut Printer<'_>, allow_hex: bool) {
        /// The most `i0` elements that are written out.
        const EMPTY_LIST: u64 = 1000;
        let as_hex =
            allow_hex && p.options().hex_elements_above.is_some_and(|most| self.len > most);
        match self.as_bytes() {
            _ if self.prints_as_splat() => self.print_value(p, 0),
            Some(bits) if as_hex && self.element.is_bit() => {
                match p.context().booleans.for_output() {
                    Spelling::Packed => hex::write(&mut p.out, &[&booleans::pack(bits)]),
                    Spelling::ByteEach => hex::write(&mut p.out, &[bits]),
                    Spelling::List => self.print_in_full(p),
                }
            }
            Some(bytes) if as_hex => hex::write(&mut p.out, &[bytes]),
            _ if self.is_splat() && self.len > EMPTY_LIST => self.print_value(p, 0),
            _ if self.len > 0 => self.print_in_full(p),
            _ => {}
        }
    }

    fn shape<'a>(&self, p: &Printer<'a>) -> &'a [Dim] {
        self.ty().as_shaped(p.context()).and_then(|shaped| shaped.shape()).unwrap_or_default()
    }

    fn print_in_full(&self, p: &mut Printer<'_>) {
        let (shape, bytes) = (self.shape(p), &*self.data.bytes);
        match self.element.plain() {
            _ if self.is_splat() => print_lists(p, shape, |p, _| self.print_value(p, 0)),
            Some(scalar) => {
                let size = scalar.size();
                print_lists(p, shape, |p, index| {
                    write_one(&mut p.out, scalar, &bytes[index * size..][..size])
                });
            }
            None => print_lists(p, shape, |p, index| self.print_value(p, index)),
        }
    }

    fn print_value(&self, p: &mut Printer<'_>, index: usize) {
        let Some(scalar) = self.element.scalar else {
            p.string(self.data.string(index));
            return;
        };
        let size = self.element.size();
        let (real, imaginary) = self.data.bytes[index * size..][..size].split_at(scalar.size());
        if !self.element.complex {
            return write_one(&mut p.out, scalar, real);
        }
        p.text("(");
        write_one(&mut p.out, scalar, real);
        p.text(",");
        write_one(&mut p.out, scalar, imaginary);
        p.text(")");
    }
}

impl SparseElements {
    pub(crate) fn print(&self, p: &mut Printer<'_>) {
        let [indices, values] = [self.indices(), self.values()]
            .map(|part| p.context().resolve::<DenseElements>(part.0));
        if indices.is_elided(p) || values.is_elided(p) {
            p.text(ELIDED);
            return;
        }
        p.text("sparse<");
        if values.len > 0 {
            // A lone index would read back as one position, however many values there are.
            match indices.shape(p) {
                [rows, _] if indices.len == 0 => print_lists(p, &[*rows], |p, _| _ = p.text("[]")),
                _ if values.len > 1 => indices.print_in_full(p),
                _ => indices.print_literal(p, false),
            }
            p.text(", ");
            values.print_literal(p, true);
        }
        p.text(">");
    }
}

impl ResourceElements {
    pub(crate) fn print(&self, p: &mut Printer<'_>) {
        p.resources.note(self.resource());
        p.text("dense_resource<").keyword_or_string(self.resource().key()).text(">");
    }
}

impl DenseArray {
    pub(crate) fn print(&self, p: &mut Printer<'_>) {
        p.text("array<").ty(self.element_type());
        if let Some(scalar) = Scalar::of(self.element_type()) {
            for index in 0..self.len() {
                p.out.extend_from_slice(if index == 0 { b": " } else { b", " });
                write_one(
                    &mut p.out,
                    scalar,
                    &self.as_bytes()[index * scalar.size()..][..scalar.size()],
                );
            }
        }
        p.text(">");
    }
}
