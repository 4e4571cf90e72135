//! How tensors are divided among the devices of a mesh.

use ir_attrs::{Attr, ChildMap, DialectAttr, Entity, Parser, Printer, Result};

use super::{AxisRef, Mesh};

/// `#sdy.sharding<@mesh, [{"x"}, {?}], replicated={"y"}>`: how one tensor is divided.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "TensorShardingAttr")]
pub struct Sharding {
    /// A [`Mesh`], or the symbol of one.
    pub mesh: Attr,
    /// One for each dimension of the tensor.
    pub dimensions: Vec<DimensionSharding>,
    /// The axes along which it must stay whole.
    pub replicated: Vec<AxisRef>,
    /// The axes along which devices hold terms that are yet to be summed.
    pub unreduced: Vec<AxisRef>,
}

/// `{"x", ?}p1`: how one dimension is divided.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DimensionSharding {
    /// The axes that divide it, from the coarsest on.
    pub axes: Vec<AxisRef>,
    /// Whether a compiler may add no more.
    pub is_closed: bool,
    /// When it is passed on to other tensors, with 0 first.
    pub priority: Option<u64>,
}

/// `#sdy.sharding_per_value<[<..>, <..>]>`: a sharding for each operand or result.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "TensorShardingPerValueAttr")]
pub struct ShardingPerValue(pub Vec<Sharding>);

impl DimensionSharding {
    pub(super) fn parse_bare(p: &mut Parser<'_>) -> Result<Self> {
        let (mut axes, mut is_closed) = (Vec::new(), true);
        p.list("{", "}", |p| {
            if !is_closed {
                return Err(p.error("nothing may follow the `?` of a dimension"));
            }
            is_closed = !p.eat("?");
            if is_closed { AxisRef::parse_bare(p).map(|axis| axes.push(axis)) } else { Ok(()) }
        })?;
        let priority = p.peek_identifier().and_then(|word| word.strip_prefix('p')?.parse().ok());
        if priority.is_some() {
            p.identifier()?;
        }
        Ok(Self { axes, is_closed, priority })
    }

    pub(super) fn print_bare<'p, 'a>(
        p: &'p mut Printer<'a>,
        dimension: &Self,
    ) -> &'p mut Printer<'a> {
        p.text("{").separated(&dimension.axes, AxisRef::print_bare);
        p.text(match (dimension.is_closed, dimension.axes.is_empty()) {
            (true, _) => "}",
            (false, true) => "?}",
            (false, false) => ", ?}",
        });
        match dimension.priority {
            Some(priority) => p.text("p").integer(priority),
            None => p,
        }
    }
}

impl DialectAttr for Sharding {
    const NAME: &'static str = "sdy.sharding";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let mesh = match p.eat_keyword("mesh") {
            true => p.stripped_attr::<Mesh>()?,
            false => p.context().symbol_ref_attr(p.symbol_name()?, &[]),
        };
        p.expect(",")?;
        let (mut dimensions, mut replicated, mut unreduced) = (Vec::new(), Vec::new(), Vec::new());
        p.list("[", "]", |p| DimensionSharding::parse_bare(p).map(|it| dimensions.push(it)))?;
        while p.eat(",") {
            let axes = if replicated.is_empty() && p.eat_keyword("replicated") {
                &mut replicated
            } else if unreduced.is_empty() && p.eat_keyword("unreduced") {
                &mut unreduced
            } else {
                return Err(p.expected("`replicated` or `unreduced`, each once"));
            };
            p.expect("=")?;
            p.delimited("{", "}", |p| {
                p.separated(|p| AxisRef::parse_bare(p).map(|it| axes.push(it)))
            })?;
        }
        p.expect(">").map(|()| Self { mesh, dimensions, replicated, unreduced })
    }

    fn print(&self, p: &mut Printer<'_>) {
        match self.mesh.downcast::<Mesh>(p.context()) {
            Some(mesh) => mesh.print(p.text("<mesh")),
            None => _ = p.text("<").attr(self.mesh),
        }
        p.text(", [").separated(&self.dimensions, DimensionSharding::print_bare).text("]");
        for (label, axes) in
            [(", replicated={", &self.replicated), (", unreduced={", &self.unreduced)]
        {
            if !axes.is_empty() {
                p.text(label).separated(axes, AxisRef::print_bare).text("}");
            }
        }
        p.text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        visit(self.mesh.into());
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        Ok(Self { mesh: map.attr(self.mesh), ..self.clone() })
    }
}

impl ShardingPerValue {
    /// Reads `[<..>, <..>]`.
    pub(super) fn parse_list(p: &mut Parser<'_>) -> Result<Self> {
        let mut shardings = Vec::new();
        p.list("[", "]", |p| Sharding::parse(p).map(|sharding| shardings.push(sharding)))?;
        Ok(Self(shardings))
    }

    pub(super) fn print_list(&self, p: &mut Printer<'_>) {
        p.text("[").separated(&self.0, |p, sharding| {
            sharding.print(p);
            p
        });
        p.text("]");
    }
}

impl DialectAttr for ShardingPerValue {
    const NAME: &'static str = "sdy.sharding_per_value";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.delimited("<", ">", Self::parse_list)
    }

    fn print(&self, p: &mut Printer<'_>) {
        self.print_list(p.text("<"));
        p.text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        self.0.iter().for_each(|sharding| sharding.for_each_child(visit));
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        self.0.iter().map(|sharding| sharding.map_children(map)).collect::<Result<_>>().map(Self)
    }
}
