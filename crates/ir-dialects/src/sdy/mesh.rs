//! Meshes of devices, and references to their axes.

use ir_attrs::{Context, DialectAttr, Entity, Error, Name, Parser, Printer, Result};
use rustc_hash::FxHashSet;

/// `#sdy.mesh<["x"=2, "y"=4], device_ids=[..]>`: devices, laid out along named axes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mesh {
    /// The name and size of each axis.
    pub axes: Vec<(Name, i64)>,
    /// The devices, or none if they count from 0 along the axes.
    pub device_ids: Vec<i64>,
}

/// `"x"`, or `"x":(2)4` for a factor of the axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AxisRef {
    /// The axis.
    pub name: Name,
    /// For a factor, the product of those before it, and its size.
    pub sub_axis: Option<(i64, i64)>,
}

/// `#sdy<manual_axes{"x"}>`: the axes along which a region sees only its own device's part.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ManualAxes(pub Vec<Name>);

fn parse_name(p: &mut Parser<'_>) -> Result<Name> {
    Ok(p.context().name(p.string()?))
}

fn print_name<'p, 'a>(p: &'p mut Printer<'a>, name: Name) -> &'p mut Printer<'a> {
    p.string(name.as_bytes(p.context()))
}

pub(super) fn parse_axis(p: &mut Parser<'_>) -> Result<(Name, i64)> {
    let name = parse_name(p)?;
    p.expect("=")?;
    Ok((name, p.integer()?))
}

pub(super) fn print_axis<'p, 'a>(
    p: &'p mut Printer<'a>,
    &(name, size): &(Name, i64),
) -> &'p mut Printer<'a> {
    print_name(p, name).text("=").integer(size)
}

pub(super) fn parse_sub_axis(p: &mut Parser<'_>) -> Result<(i64, i64)> {
    Ok((p.delimited("(", ")", Parser::integer)?, p.integer()?))
}

pub(super) fn print_sub_axis<'p, 'a>(
    p: &'p mut Printer<'a>,
    (before, size): (i64, i64),
) -> &'p mut Printer<'a> {
    p.text("(").integer(before).text(")").integer(size)
}

impl DialectAttr for Mesh {
    const NAME: &'static str = "sdy.mesh";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let (mut axes, mut device_ids) = (Vec::new(), Vec::new());
        p.expect("<")?;
        p.list("[", "]", |p| parse_axis(p).map(|axis| axes.push(axis)))?;
        if p.eat(",") {
            p.expect_keyword("device_ids")?;
            p.expect("=")?;
            p.list("[", "]", |p| p.integer().map(|id| device_ids.push(id)))?;
        }
        let is_implied = device_ids.iter().copied().eq(0..device_ids.len() as i64);
        let mut mesh = Self { axes, device_ids };
        if is_implied && !mesh.axes.is_empty() && mesh.has_id_for_each_device() {
            mesh.device_ids.clear();
        }
        p.expect(">").map(|()| mesh)
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<[").separated(&self.axes, print_axis);
        if !self.device_ids.is_empty() {
            p.text("], device_ids=[").separated(&self.device_ids, |p, &id| p.integer(id));
        }
        p.text("]>");
    }

    fn for_each_child(&self, _: &mut dyn FnMut(Entity)) {}

    fn verify(&self, _: &Context) -> Result<()> {
        let mut names = FxHashSet::default();
        if !self.axes.iter().all(|&(name, size)| size > 0 && names.insert(name)) {
            return Err(Error::invalid("a mesh's axes need distinct names and positive sizes"));
        }
        if !self.device_ids.is_empty() && !self.has_id_for_each_device() {
            return Err(Error::invalid("a mesh needs one id for each of its devices"));
        }
        Ok(())
    }
}

impl Mesh {
    fn has_id_for_each_device(&self) -> bool {
        let count = self.axes.iter().try_fold(1, |count: i64, axis| count.checked_mul(axis.1));
        count == Some(self.device_ids.len() as i64)
    }
}

impl AxisRef {
    pub(super) fn parse_bare(p: &mut Parser<'_>) -> Result<Self> {
        let (name, mut sub_axis) = (parse_name(p)?, None);
        if p.eat(":") {
            sub_axis = Some(parse_sub_axis(p)?);
        }
        Ok(Self { name, sub_axis })
    }

    pub(super) fn print_bare<'p, 'a>(p: &'p mut Printer<'a>, axis: &Self) -> &'p mut Printer<'a> {
        print_name(p, axis.name);
        match axis.sub_axis {
            Some(sizes) => print_sub_axis(p.text(":"), sizes),
            None => p,
        }
    }
}

impl DialectAttr for ManualAxes {
    const NAME: &'static str = "sdy.manual_axes";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mut names = Vec::new();
        p.list("{", "}", |p| parse_name(p).map(|name| names.push(name)))?;
        Ok(Self(names))
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("{").separated(&self.0, |p, &name| print_name(p, name)).text("}");
    }

    fn for_each_child(&self, _: &mut dyn FnMut(Entity)) {}
}
