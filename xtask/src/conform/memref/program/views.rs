//! A random view of a view.

use ir_attrs::{Dim, MemRefType, Result, Type};
use memref_utils::ops::{collapsed_type, expanded_type, subview_type, transposed_type};

use super::{Generator, Target, View, row_major};

impl<'c> Generator<'c> {
    pub(super) fn derive(&mut self, view: View) -> Result<View> {
        match self.rng.below(20) {
            0..8 => self.subview(view),
            8..12 => self.expand(view),
            12..16 => self.collapse(view),
            16 => self.transpose(view),
            17 => self.reinterpret(view),
            _ => self.cast(view),
        }
    }

    pub(super) fn memref(&self, ty: Type) -> &'c MemRefType {
        ty.as_memref(self.ctx).expect("views are memrefs")
    }

    pub(super) fn shape(&self, ty: Type) -> &'c [Dim] {
        self.memref(ty).shape().expect("views are ranked")
    }

    fn strided(&self, like: Type, shape: &[Dim], strides: &[Dim], offset: Dim) -> Result<Type> {
        self.ctx.memref_type(
            shape,
            self.memref(like).element_type(),
            Some(self.ctx.strided_attr(strides, offset)),
            None,
        )
    }

    /// Writes `memref.NAME source REST : type WORD type`, and names `result` after it.
    fn finish(&mut self, source: &View, [op, rest, word]: [&str; 3], result: View) -> Result<View> {
        let (from, to) = (self.show(source.ty), self.show(result.ty));
        Ok(View {
            name: self.value(format!("memref.{op} {}{rest} : {from} {word} {to}", source.name)),
            ..result
        })
    }

    fn subview(&mut self, view: View) -> Result<View> {
        let (mut offsets, mut sizes, mut steps) = (Vec::new(), Vec::new(), Vec::new());
        for &bound in &view.sizes {
            let (step, is_whole) =
                (*self.rng.pick(&[1, 1, 1, 1, 2, 3, -1, -2i64]), self.rng.chance(35));
            let step = if self.has_vectors && self.rng.chance(70) { 1 } else { step };
            let most = (bound - 1) / step.abs() + 1;
            let size = if is_whole {
                most
            } else {
                self.rng.range(1..=most).max(self.rng.range(1..=most))
            };
            let span = (size - 1) * step;
            offsets.push(self.rng.range(0..=bound - 1 - span.abs()) - span.min(0));
            sizes.push(size);
            steps.push(step);
        }
        let dynamic = *self.rng.pick(&[0, 0, 25, 60]);
        let [o, s, t] = [&offsets, &sizes, &steps].map(|list| self.mixed_list(list, dynamic));
        let full = subview_type(self.ctx, view.ty, &o.0, &s.0, &t.0)?;
        let layout = self.memref(full).strides_and_offset(self.ctx)?;
        // The reference's lowering can tell some unit dimensions from others only by distinct,
        // static and unscaled strides.
        let strides = layout.strides();
        let is_distinct = |stride: &Dim| {
            !stride.is_dynamic() && strides.iter().filter(|&other| other == stride).count() == 1
        };
        let is_clear =
            t.0.iter().all(|&step| step == Dim::new(1)) && strides.iter().all(is_distinct);
        let keep = if is_clear { 50 } else { *self.rng.pick(&[0, 0, 100]) };
        let kept: Vec<_> = (0..sizes.len())
            .filter(|&dim| s.0[dim] != Dim::new(1) || self.rng.chance(keep))
            .collect();
        let pick = |dims: &[Dim]| kept.iter().map(|&dim| dims[dim]).collect::<Vec<_>>();
        let result = View {
            ty: self.strided(full, &pick(&s.0), &pick(strides), layout.offset())?,
            offset: view.position(&offsets) as i64,
            sizes: kept.iter().map(|&dim| sizes[dim]).collect(),
            strides: kept.iter().map(|&dim| view.strides[dim] * steps[dim]).collect(),
            ..view.clone()
        };
        self.finish(&view, ["subview", &format!("{} {} {}", o.1, s.1, t.1), "to"], result)
    }

    fn expand(&mut self, view: View) -> Result<View> {
        let (mut result, mut groups) =
            (View { sizes: Vec::new(), strides: Vec::new(), ..view.clone() }, Vec::new());
        let (mut shape, mut listed) = (Vec::new(), Vec::new());
        for ((&size, &stride), typed) in
            view.sizes.iter().zip(&view.strides).zip(self.shape(view.ty))
        {
            let factor =
                *self.rng.pick(&(1..=size).filter(|factor| size % factor == 0).collect::<Vec<_>>());
            let parts = if view.sizes.len() < 4 && self.rng.chance(65) {
                vec![factor, size / factor]
            } else {
                vec![size]
            };
            // The reference's lowering crashes on a group with two dynamic sizes.
            let dynamic = typed.is_dynamic().then(|| self.rng.below(parts.len()));
            for (position, &part) in parts.iter().enumerate() {
                let (dim, text) = self.mixed(part, if Some(position) == dynamic { 100 } else { 0 });
                shape.push(dim);
                listed.push(text);
            }
            groups.push(parts.len());
            result.strides.extend(row_major(&parts, stride));
            result.sizes.extend(parts);
        }
        if groups.is_empty() {
            (result.sizes, result.strides, shape, listed) =
                (vec![1], vec![1], vec![Dim::new(1)], vec!["1".to_owned()]);
        }
        result.ty = expanded_type(self.ctx, view.ty, &shape, &groups)?;
        let rest = format!(" {} output_shape [{}]", reassociation(&groups), listed.join(", "));
        self.finish(&view, ["expand_shape", &rest, "into"], result)
    }

    fn collapse(&mut self, view: View) -> Result<View> {
        let (mut groups, mut sizes, mut strides) =
            (Vec::<usize>::new(), Vec::<i64>::new(), Vec::<i64>::new());
        for (&size, &stride) in view.sizes.iter().zip(&view.strides) {
            match groups.len().checked_sub(1) {
                Some(last)
                    if (sizes[last] == 1 || size == 1 || strides[last] == size * stride)
                        && self.rng.chance(80) =>
                {
                    (groups[last], sizes[last]) = (groups[last] + 1, sizes[last] * size);
                    strides[last] = if size == 1 { strides[last] } else { stride };
                }
                _ => {
                    groups.push(1);
                    sizes.push(size);
                    strides.push(stride);
                }
            }
        }
        if self.shape(view.ty).iter().all(|&size| size == Dim::new(1)) && self.rng.chance(50) {
            (groups, sizes, strides) = Default::default();
        }
        // The reference gives a group the stride of its last dimension that is not statically 1. If
        // that one is 1 at run time, it may write out of bounds. Only packing removes every view.
        let shape = self.shape(view.ty);
        let mut rest = shape.iter().zip(&view.strides);
        let is_safe = self.target == Target::Narrow
            || groups.iter().zip(&strides).all(|(&length, stride)| {
                let sized = rest.by_ref().take(length).filter(|(size, _)| **size != Dim::new(1));
                sized.last().is_none_or(|(_, taken)| taken == stride)
            });
        match collapsed_type(self.ctx, view.ty, &groups) {
            Ok(ty) if is_safe && groups.len() < view.sizes.len() => {
                let result = View { ty, sizes, strides, ..view.clone() };
                self.finish(
                    &view,
                    ["collapse_shape", &format!(" {}", reassociation(&groups)), "into"],
                    result,
                )
            }
            _ => self.expand(view),
        }
    }

    fn transpose(&mut self, view: View) -> Result<View> {
        let mut order: Vec<_> = (0..view.sizes.len()).collect();
        if order.len() < 2 {
            return self.subview(view);
        }
        let names = |order: &[usize]| {
            order.iter().map(|dim| format!("d{dim}")).collect::<Vec<_>>().join(", ")
        };
        let inputs = names(&order);
        self.rng.shuffle(&mut order);
        let map = format!(" ({inputs}) -> ({})", names(&order));
        let ty = transposed_type(self.ctx, view.ty, self.ctx.parse_affine_map(&map)?)?;
        let pick = |list: &[i64]| order.iter().map(|&dim| list[dim]).collect();
        self.finish(
            &view,
            ["transpose", &map, "to"],
            View { ty, sizes: pick(&view.sizes), strides: pick(&view.strides), ..view.clone() },
        )
    }

    /// Any layout within the buffer, overlapping ones included.
    fn reinterpret(&mut self, view: View) -> Result<View> {
        let (mut room, mut below) = (self.buffers[view.buffer].cells.len() as i64 - 1, 0);
        let (mut sizes, mut strides) = (Vec::new(), Vec::new());
        for _ in 0..self.rng.range(1..=2) {
            let stride = self.rng.range(-2..=4);
            let size = self.rng.range(1..=4).min(room / stride.abs().max(1) + 1);
            (room, below) = (room - (size - 1) * stride.abs(), below - (size - 1) * stride.min(0));
            sizes.push(size);
            strides.push(stride);
        }
        let offset = below + self.rng.range(0..=room);
        self.reinterpret_as(view, offset, sizes, strides, 40)
    }

    /// Each number is dynamic with the chance `percent`.
    pub(super) fn reinterpret_as(
        &mut self,
        view: View,
        offset: i64,
        sizes: Vec<i64>,
        strides: Vec<i64>,
        percent: usize,
    ) -> Result<View> {
        let [o, s, t] =
            [&vec![offset], &sizes, &strides].map(|list| self.mixed_list(list, percent));
        let result = View {
            ty: self.strided(view.ty, &s.0, &t.0, o.0[0])?,
            offset,
            sizes,
            strides,
            ..view.clone()
        };
        let rest = format!(" to offset: {}, sizes: {}, strides: {}", o.1, s.1, t.1);
        self.finish(&view, ["reinterpret_cast", &rest, "to"], result)
    }

    /// Passes on a view or its base, and then takes the whole buffer from that, in a row.
    pub(super) fn pass_on_and_widen(&mut self, mut view: View) -> Result<View> {
        let element = self.memref(view.ty).element_type();
        if self.rng.chance(40) {
            let (name, numbers) = (self.fresh("%base"), 1 + 2 * view.sizes.len());
            let ty = self.ctx.memref_type(&[], element, None, None)?;
            self.line(format!(
                "{name}, {name}_numbers:{numbers} = memref.extract_strided_metadata {} : {} -> {}{}",
                view.name, self.show(view.ty), self.show(ty), ", index".repeat(numbers)
            ));
            view = View { name, ty, offset: 0, sizes: Vec::new(), strides: Vec::new(), ..view };
        }
        let (view, length) =
            (self.carry(view.clone()), self.buffers[view.buffer].cells.len() as i64);
        let (size, listed) = self.mixed(length, 40);
        let ty = self.ctx.memref_type(&[size], element, None, None)?;
        let whole = View { ty, offset: 0, sizes: vec![length], strides: vec![1], ..view.clone() };
        let rest = format!(" to offset: [0], sizes: [{listed}], strides: [1]");
        self.finish(&view, ["reinterpret_cast", &rest, "to"], whole)
    }

    /// Moves a buffer on the heap to a larger one, and reads what it held.
    pub(super) fn reallocate(&mut self, root: View) -> Result<View> {
        let part = self.subview(root)?;
        let whole = self.pass_on_and_widen(part)?;
        let length = whole.sizes[0] + self.rng.range(0..=40);
        let (size, listed) = self.mixed(length, 40);
        let ty = self.ctx.memref_type(&[size], self.memref(whole.ty).element_type(), None, None)?;
        let rest = if size.is_dynamic() { format!("({listed})") } else { String::new() };
        let grown = self.finish(&whole, ["realloc", &rest, "to"], View { ty, ..whole.clone() })?;
        let kept = self.reinterpret_as(grown.clone(), 0, whole.sizes, vec![1], 20)?;
        self.read_all(&kept);
        Ok(grown)
    }

    /// Makes some numbers dynamic, and some sizes static.
    fn cast(&mut self, view: View) -> Result<View> {
        let layout = self.memref(view.ty).strides_and_offset(self.ctx)?;
        let sizes: Vec<_> = view.sizes.iter().map(|&size| Dim::new(size)).collect();
        let mut blur = |dims: &[Dim]| {
            dims.iter()
                .map(|&dim| if self.rng.chance(60) { Dim::DYNAMIC } else { dim })
                .collect::<Vec<_>>()
        };
        let (shape, strides, offset) =
            (blur(&sizes), blur(layout.strides()), blur(&[layout.offset()])[0]);
        let ty = self.strided(view.ty, &shape, &strides, offset)?;
        self.finish(&view, ["cast", "", "to"], View { ty, ..view.clone() })
    }
}

fn reassociation(groups: &[usize]) -> String {
    let mut dims = 0..;
    format!(
        "{:?}",
        groups
            .iter()
            .map(|&length| dims.by_ref().take(length).collect::<Vec<_>>())
            .collect::<Vec<_>>()
    )
}
