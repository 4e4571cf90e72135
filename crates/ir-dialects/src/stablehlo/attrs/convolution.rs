//! The roles of a convolution's dimensions: `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`.

use ir_attrs::{DialectAttr, Entity, Parser, Printer, Result};
use smallvec::{SmallVec, smallvec};

/// `#stablehlo.conv<..>`: the roles of the dimensions in a convolution.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ConvDimensionNumbers {
    /// Those of the left operand.
    pub input: ConvLayout,
    /// Those of the right operand.
    pub kernel: ConvLayout,
    /// Those of the result.
    pub output: ConvLayout,
}

/// The roles of the dimensions of one tensor in a convolution.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ConvLayout {
    /// The batch dimension, `b`. For a kernel, that of the output features, `o`.
    pub batch: i64,
    /// The feature dimension, `f`. For a kernel, that of the input features, `i`.
    pub feature: i64,
    /// The spatial dimensions, in the order of the window's.
    pub spatial: Vec<i64>,
}

/// What a layout calls its batch and its feature dimension.
type Letters = [&'static str; 2];
const DATA: Letters = ["b", "f"];
const KERNEL: Letters = ["o", "i"];

/// The fields of the `raw` form: for each layout, its batch, feature and spatial dimensions.
const RAW_FIELDS: [[&str; 3]; 3] = [
    ["input_batch_dimension", "input_feature_dimension", "input_spatial_dimensions"],
    [
        "kernel_output_feature_dimension",
        "kernel_input_feature_dimension",
        "kernel_spatial_dimensions",
    ],
    ["output_batch_dimension", "output_feature_dimension", "output_spatial_dimensions"],
];

/// For each dimension, its role: 0 for the batch, 1 for the features, then the spatial ones.
type Roles = SmallVec<[usize; 8]>;

impl ConvLayout {
    /// `None` unless each dimension from 0 up has exactly one role.
    pub(in crate::stablehlo) fn roles(&self) -> Option<Roles> {
        let dimensions = [self.batch, self.feature].into_iter().chain(self.spatial.iter().copied());
        let mut roles: SmallVec<[Option<usize>; 8]> = smallvec![None; self.spatial.len() + 2];
        for (role, dimension) in dimensions.enumerate() {
            *roles.get_mut(usize::try_from(dimension).ok()?)? = Some(role);
        }
        roles.into_iter().collect()
    }

    fn parse(p: &mut Parser<'_>, letters: Letters) -> Result<Self> {
        let (start, [batch, feature]) = (p.offset(), letters);
        let mut roles = SmallVec::<[(u64, i64); 8]>::new();
        p.list("[", "]", |p| {
            let role = match letters.iter().position(|letter| p.eat_keyword(letter)) {
                Some(letter) => Some(letter as u64),
                None => p.optional_integer::<u32>()?.map(|number| u64::from(number) + 2),
            };
            let missing = || p.expected(&format!("`{batch}`, `{feature}` or a number"));
            roles.push((role.ok_or_else(missing)?, roles.len() as i64));
            Ok(())
        })?;
        roles.sort_unstable();
        if roles.len() < 2 || !roles.iter().map(|it| it.0).eq(0..roles.len() as u64) {
            let need = format!("`{batch}`, `{feature}` and numbers from 0 up, each once");
            return Err(p.error_at(start, format!("a convolution's layout needs {need}")));
        }
        let spatial = roles[2..].iter().map(|it| it.1).collect();
        Ok(Self { batch: roles[0].1, feature: roles[1].1, spatial })
    }
}

impl ConvDimensionNumbers {
    pub(in crate::stablehlo) fn parse_layouts(p: &mut Parser<'_>) -> Result<Self> {
        let input = ConvLayout::parse(p, DATA)?;
        p.expect_keyword("x")?;
        let kernel = ConvLayout::parse(p, KERNEL)?;
        p.expect("->")?;
        Ok(Self { input, kernel, output: ConvLayout::parse(p, DATA)? })
    }

    /// Writes nothing, and gives `None`, if a layout has a gap or names a dimension twice.
    pub(in crate::stablehlo) fn print_layouts(&self, p: &mut Printer<'_>) -> Option<()> {
        let layouts = [
            ("[", self.input.roles()?, DATA),
            ("x[", self.kernel.roles()?, KERNEL),
            ("->[", self.output.roles()?, DATA),
        ];
        for (opening, roles, letters) in layouts {
            p.text(opening).separated(roles, |p, role| match letters.get(role) {
                Some(letter) => p.text(letter),
                None => p.integer(role as u64 - 2),
            });
            p.text("]");
        }
        Some(())
    }

    fn parse_raw(p: &mut Parser<'_>) -> Result<Self> {
        let mut layouts: [ConvLayout; 3] = Default::default();
        let mut fields = Vec::from_iter(RAW_FIELDS.as_flattened().iter().enumerate());
        while !p.is_at(">") {
            let found = fields.iter().position(|(_, name)| p.eat_keyword(name));
            let found = found.ok_or_else(|| p.expected("a field that has not been given"))?;
            let (index, _) = fields.remove(found);
            let layout = &mut layouts[index / 3];
            p.expect("=")?;
            match index % 3 {
                0 => layout.batch = p.integer()?,
                1 => layout.feature = p.integer()?,
                _ => p.list("[", "]", |p| p.integer().map(|it| layout.spatial.push(it)))?,
            }
            if !p.eat(",") {
                break;
            }
        }
        let [input, kernel, output] = layouts;
        Ok(Self { input, kernel, output })
    }

    fn print_raw(&self, p: &mut Printer<'_>) {
        let layouts = [&self.input, &self.kernel, &self.output].into_iter().zip(RAW_FIELDS);
        p.text("raw ").separated(layouts, |p, (layout, [batch, feature, spatial])| {
            p.display(format_args!(
                "{batch} = {}, {feature} = {}, {spatial} = {:?}",
                layout.batch, layout.feature, layout.spatial
            ))
        });
    }
}

impl DialectAttr for ConvDimensionNumbers {
    const NAME: &'static str = "stablehlo.conv";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.delimited("<", ">", |p| match p.eat_keyword("raw") {
            true => Self::parse_raw(p),
            false => Self::parse_layouts(p),
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        if self.print_layouts(p.text("<")).is_none() {
            self.print_raw(p);
        }
        p.text(">");
    }

    fn for_each_child(&self, _: &mut dyn FnMut(Entity)) {}
}
