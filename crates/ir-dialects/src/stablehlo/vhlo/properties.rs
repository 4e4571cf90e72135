//! Turns the properties that an artifact stores into those of StableHLO.
//!
//! An artifact spells out every default, has a tensor for each list of numbers and a string for
//! each symbol, and stores the fields of a struct as properties of their own.

use ir_attrs::{Attr, Context, Dictionary, Error, FromElement, NamedAttrList, Result, Type};

use crate::stablehlo::{
    ChannelHandle, ComparisonType, ConvDimensionNumbers, ConvLayout, DotAlgorithm,
    DotDimensionNumbers, GatherDimensionNumbers, Precision, ResultAccuracy, ResultAccuracyMode,
    ScatterDimensionNumbers,
};

/// The most items in a list, such as one of dimensions. Each op makes a copy of its own.
const LONGEST_LIST: u64 = 256;

/// One or more of the properties that an op stores.
#[derive(Clone, Copy)]
pub enum Part {
    /// One that keeps its name.
    Field(&'static str, Form, Omitted),
    /// Several that are read together.
    Group(Group),
    /// More fields for an earlier group, which takes them as empty if they are not stored.
    Addition(&'static [&'static str]),
    /// One that never had a meaning, as an operand says the same.
    OnlyInV1(&'static str),
}

/// What StableHLO has in place of a stored value.
#[derive(Clone, Copy)]
pub enum Form {
    Same,
    /// For a tensor.
    DenseArray,
    /// A unit, for `true`.
    Flag,
    /// For a string.
    Symbol,
    /// For an array of strings.
    Symbols,
}

/// When a stored value says the same as none at all.
#[derive(Clone, Copy)]
pub enum Omitted {
    Never,
    /// If it is a string, an array, a dictionary or a tensor with nothing in it.
    IfEmpty,
    /// If it is this number, or a splat of it. `false` is 0.
    IfAll(i64),
    /// If it is the default case of its enum, or an array of those.
    IfDefaultCases,
}

#[derive(Clone, Copy)]
pub enum Group {
    Algorithm,
    Channel,
    /// A channel of no particular type, or none at all if its number is 0.
    ChannelId,
    Convolution,
    Dot,
    Gather,
    /// A custom call has both lists of layouts, or neither.
    Layouts,
    Scatter,
}

impl Part {
    /// The names of the stored properties.
    pub fn names(&self) -> &[&'static str] {
        match self {
            Self::Field(name, ..) | Self::OnlyInV1(name) => std::slice::from_ref(name),
            Self::Group(group) => group.names(),
            Self::Addition(names) => names,
        }
    }
}

impl Group {
    #[rustfmt::skip]
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Algorithm => &[
                "lhs_precision_type", "rhs_precision_type", "accumulation_type", "lhs_component_count",
                "rhs_component_count", "num_primitive_operations", "allow_imprecise_accumulation",
            ],
            Self::Channel => &["channel_id", "channel_type"],
            Self::ChannelId => &["channel_id"],
            Self::Convolution => &[
                "input_batch_dimension", "input_feature_dimension", "input_spatial_dimensions",
                "kernel_output_feature_dimension", "kernel_input_feature_dimension", "kernel_spatial_dimensions",
                "output_batch_dimension", "output_feature_dimension", "output_spatial_dimensions",
            ],
            Self::Dot => &[
                "lhs_batching_dimensions", "rhs_batching_dimensions",
                "lhs_contracting_dimensions", "rhs_contracting_dimensions",
            ],
            Self::Gather => &["offset_dims", "collapsed_slice_dims", "start_index_map", "index_vector_dim"],
            Self::Layouts => &["operand_layouts", "result_layouts"],
            Self::Scatter => &[
                "update_window_dims", "inserted_window_dims", "scatter_dims_to_operand_dims", "index_vector_dim",
            ],
        }
    }
}

/// The attributes in StableHLO of an op that has stored these `parts` among its `attributes`.
pub fn translate(
    ctx: &Context,
    parts: impl Iterator<Item = Part>,
    attributes: Dictionary,
) -> Result<Dictionary> {
    let mut op = Translation { ctx, attributes: attributes.into() };
    for part in parts {
        match part {
            Part::Field(name, form, omitted) => op.field(name, form, omitted)?,
            Part::Group(group) => op.group(group)?,
            Part::Addition(_) => {}
            Part::OnlyInV1(name) => _ = op.take(name)?,
        }
    }
    Ok(op.attributes.dictionary())
}

struct Translation<'c> {
    ctx: &'c Context,
    attributes: NamedAttrList,
}

impl Translation<'_> {
    fn field(&mut self, name: &str, form: Form, omitted: Omitted) -> Result<()> {
        let (ctx, stored) = (self.ctx, self.take(name)?);
        if omitted.applies(ctx, stored) {
            return Ok(());
        }
        self.put(name, form.of(ctx, stored).ok_or_else(|| unfit(ctx, name, stored))?)
    }

    fn group(&mut self, group: Group) -> Result<()> {
        let ctx = self.ctx;
        let (name, value) = match group {
            Group::Algorithm => match self.algorithm()? {
                Some(algorithm) => ("algorithm", ctx.intern_attr(algorithm)),
                None => return Ok(()),
            },
            Group::Channel => {
                let (handle, r#type) = (self.integer("channel_id")?, self.integer("channel_type")?);
                ("channel_handle", ctx.intern_attr(ChannelHandle { handle, r#type }))
            }
            Group::ChannelId => match self.integer("channel_id")? {
                0 => return Ok(()),
                handle => ("channel_handle", ctx.intern_attr(ChannelHandle { handle, r#type: 0 })),
            },
            Group::Convolution => ("dimension_numbers", ctx.intern_attr(self.convolution()?)),
            Group::Dot => ("dot_dimension_numbers", ctx.intern_attr(self.dot()?)),
            Group::Gather => ("dimension_numbers", ctx.intern_attr(self.gather()?)),
            Group::Layouts => return self.layouts(),
            Group::Scatter => ("scatter_dimension_numbers", ctx.intern_attr(self.scatter()?)),
        };
        self.put(name, value?)
    }

    /// Without an algorithm, each of its fields is the type `none`.
    fn algorithm(&mut self) -> Result<Option<DotAlgorithm>> {
        let (ctx, names) = (self.ctx, Group::Algorithm.names());
        let none = Some(ctx.type_attr(Type::NONE));
        if names.iter().all(|&name| self.attributes.get(ctx, name) == none) {
            return names.iter().try_for_each(|name| self.take(name).map(drop)).map(|()| None);
        }
        Ok(Some(DotAlgorithm {
            lhs_precision_type: self.take_as(names[0], |it| it.as_type(ctx))?,
            rhs_precision_type: self.take_as(names[1], |it| it.as_type(ctx))?,
            accumulation_type: self.take_as(names[2], |it| it.as_type(ctx))?,
            lhs_component_count: self.integer(names[3])?,
            rhs_component_count: self.integer(names[4])?,
            num_primitive_operations: self.integer(names[5])?,
            allow_imprecise_accumulation: self.take_as(names[6], Attr::as_bool)?,
        }))
    }

    fn convolution(&mut self) -> Result<ConvDimensionNumbers> {
        let mut layout = |index: usize| -> Result<_> {
            let names = &Group::Convolution.names()[3 * index..];
            let (batch, feature) = (self.integer(names[0])?, self.integer(names[1])?);
            Ok(ConvLayout { batch, feature, spatial: self.list(names[2])? })
        };
        Ok(ConvDimensionNumbers { input: layout(0)?, kernel: layout(1)?, output: layout(2)? })
    }

    fn dot(&mut self) -> Result<DotDimensionNumbers> {
        Ok(DotDimensionNumbers {
            lhs_batching_dimensions: self.list("lhs_batching_dimensions")?,
            rhs_batching_dimensions: self.list("rhs_batching_dimensions")?,
            lhs_contracting_dimensions: self.list("lhs_contracting_dimensions")?,
            rhs_contracting_dimensions: self.list("rhs_contracting_dimensions")?,
        })
    }

    fn gather(&mut self) -> Result<GatherDimensionNumbers> {
        Ok(GatherDimensionNumbers {
            offset_dims: self.list("offset_dims")?,
            collapsed_slice_dims: self.list("collapsed_slice_dims")?,
            operand_batching_dims: self.added_list("operand_batching_dims")?,
            start_indices_batching_dims: self.added_list("start_indices_batching_dims")?,
            start_index_map: self.list("start_index_map")?,
            index_vector_dim: self.integer("index_vector_dim")?,
        })
    }

    fn scatter(&mut self) -> Result<ScatterDimensionNumbers> {
        Ok(ScatterDimensionNumbers {
            update_window_dims: self.list("update_window_dims")?,
            inserted_window_dims: self.list("inserted_window_dims")?,
            input_batching_dims: self.added_list("input_batching_dims")?,
            scatter_indices_batching_dims: self.added_list("scatter_indices_batching_dims")?,
            scatter_dims_to_operand_dims: self.list("scatter_dims_to_operand_dims")?,
            index_vector_dim: self.integer("index_vector_dim")?,
        })
    }

    fn layouts(&mut self) -> Result<()> {
        let (ctx, names) = (self.ctx, Group::Layouts.names());
        let is_empty = |&name| self.attributes.get(ctx, name).is_none_or(|it| is_empty(ctx, it));
        if names.iter().all(is_empty) {
            names.iter().try_for_each(|name| self.take(name).map(drop))?;
        }
        Ok(())
    }

    fn take(&mut self, name: &str) -> Result<Attr> {
        let stored = self.attributes.remove(self.ctx, name);
        stored.ok_or_else(|| Error::invalid(format!("lacks its property `{name}`")))
    }

    fn take_as<T>(&mut self, name: &str, read: impl Fn(Attr) -> Option<T>) -> Result<T> {
        let stored = self.take(name)?;
        read(stored).ok_or_else(|| unfit(self.ctx, name, stored))
    }

    fn integer(&mut self, name: &str) -> Result<i64> {
        let ctx = self.ctx;
        self.take_as(name, |it| it.as_i64(ctx))
    }

    fn list(&mut self, name: &str) -> Result<Vec<i64>> {
        let ctx = self.ctx;
        self.take_as(name, |it| items(ctx, it))
    }

    fn added_list(&mut self, name: &str) -> Result<Vec<i64>> {
        if self.attributes.get(self.ctx, name).is_some() { self.list(name) } else { Ok(Vec::new()) }
    }

    fn put(&mut self, name: &str, value: Attr) -> Result<()> {
        self.attributes.set(self.ctx, name, value).map(drop)
    }
}

impl Form {
    fn of(self, ctx: &Context, stored: Attr) -> Option<Attr> {
        match self {
            Self::Same => Some(stored),
            Self::DenseArray => match stored.as_elements(ctx)?.element_type() {
                Type::I1 => ctx.dense_array(Type::I1, &items::<bool>(ctx, stored)?).ok(),
                _ => ctx.dense_array(Type::I64, &items::<i64>(ctx, stored)?).ok(),
            },
            Self::Flag => stored.as_bool().map(|_| Attr::UNIT),
            Self::Symbol => Some(ctx.symbol_ref_attr(stored.as_string(ctx)?, &[])),
            Self::Symbols => {
                let names = stored.as_array(ctx).filter(|it| it.len() as u64 <= LONGEST_LIST)?;
                let symbols = names.iter().map(|&it| Self::Symbol.of(ctx, it));
                ctx.array_attr(&symbols.collect::<Option<Vec<_>>>()?).ok()
            }
        }
    }
}

impl Omitted {
    fn applies(self, ctx: &Context, stored: Attr) -> bool {
        match self {
            Self::Never => false,
            Self::IfEmpty => is_empty(ctx, stored),
            Self::IfAll(number) => sole_number(ctx, stored) == Some(number),
            Self::IfDefaultCases => {
                let cases = stored.as_array(ctx).unwrap_or(std::slice::from_ref(&stored));
                cases.len() as u64 <= LONGEST_LIST
                    && cases.iter().all(|&case| is_default_case(ctx, case))
            }
        }
    }
}

fn is_empty(ctx: &Context, attr: Attr) -> bool {
    attr.as_str(ctx) == Some("")
        || attr.as_array(ctx).is_some_and(<[_]>::is_empty)
        || attr.as_dictionary().is_some_and(Dictionary::is_empty)
        || attr.as_elements(ctx).is_some_and(|it| it.is_empty())
}

fn is_default_case(ctx: &Context, case: Attr) -> bool {
    case.downcast(ctx) == Some(&Precision::Default)
        || case.downcast(ctx) == Some(&ComparisonType::NoType)
        || case
            .downcast::<ResultAccuracy>(ctx)
            .is_some_and(|it| it.mode == ResultAccuracyMode::Default)
}

/// The number in an integer or a boolean, or in a splat of either.
fn sole_number(ctx: &Context, attr: Attr) -> Option<i64> {
    match attr.as_elements(ctx) {
        Some(splat) if splat.element_type() == Type::I1 => {
            splat.splat_value::<bool>().ok()?.map(i64::from)
        }
        Some(splat) => splat.splat_value().ok()?,
        None => attr.as_bool().map(i64::from).or_else(|| attr.as_i64(ctx)),
    }
}

fn items<T: for<'c> FromElement<'c>>(ctx: &Context, tensor: Attr) -> Option<Vec<T>> {
    let elements = tensor.as_elements(ctx)?;
    let is_list = elements.shape().len() == 1 && elements.len() <= LONGEST_LIST;
    Some(elements.values().ok().filter(|_| is_list)?.collect())
}

fn unfit(ctx: &Context, name: &str, stored: Attr) -> Error {
    Error::invalid(format!("cannot have `{}` as its `{name}`", stored.display(ctx).brief()))
}
