//! Matrices and cooperative matrices.

use ir_attrs::{
    Context, DialectType, Dim, Entity, Error, Parser, Printer, Result, ShapedType, Type,
};

use super::{check_element, next_case, parse_count};
use crate::enums::{CooperativeMatrixUseKHR, Scope};

/// `!spirv.matrix<3 x vector<4xf32>>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MatrixType {
    /// The type of a column: a vector of 2 to 4 floats.
    pub column: Type,
    /// How many columns there are, from 2 to 4.
    pub columns: u32,
}

impl MatrixType {
    /// How many rows there are: the length of a column.
    pub fn rows(&self, ctx: &Context) -> u32 {
        let length = self.column.as_shaped(ctx).and_then(|column| column.element_count().ok());
        length.and_then(|length| u32::try_from(length).ok()).unwrap_or(0)
    }

    /// The type of the elements.
    pub fn element_type(&self, ctx: &Context) -> Type {
        self.column.element_type_or_self(ctx)
    }
}

impl DialectType for MatrixType {
    const NAME: &'static str = "spirv.matrix";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.delimited("<", ">", |p| Ok(Self { columns: parse_count(p)?, column: p.ty()? }))
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<").integer(self.columns).text(" x ").ty(self.column).text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        visit(self.column.into());
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        let is_column = self.column.as_vector(ctx).is_some_and(|vector| {
            vector.shape().len() == 1 && vector.element_type().as_float().is_some()
        });
        if is_column && [self.columns, self.rows(ctx)].iter().all(|count| (2..=4).contains(count)) {
            return Ok(());
        }
        Err(Error::invalid("a matrix has 2 to 4 columns, each a vector of 2 to 4 floats"))
    }
}

/// `!spirv.coopmatrix<8x16xf16, Subgroup, MatrixA>`: a matrix spread over a group of invocations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CooperativeMatrixType {
    shape: [Dim; 2],
    element: Type,
    scope: Scope,
    usage: CooperativeMatrixUseKHR,
}

impl CooperativeMatrixType {
    /// A matrix of `rows` by `columns` elements.
    pub fn new(
        rows: u32,
        columns: u32,
        element: Type,
        scope: Scope,
        usage: CooperativeMatrixUseKHR,
    ) -> Self {
        Self { shape: [rows, columns].map(|size| Dim::new(size.into())), element, scope, usage }
    }

    /// How many rows there are.
    pub fn rows(&self) -> u32 {
        self.shape[0].to_raw() as u32
    }

    /// How many columns there are.
    pub fn columns(&self) -> u32 {
        self.shape[1].to_raw() as u32
    }

    /// The type of the elements.
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// The invocations that share the matrix.
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// Which operand of a multiplication the matrix is for.
    #[doc(alias = "getUse")]
    pub fn usage(&self) -> CooperativeMatrixUseKHR {
        self.usage
    }
}

impl DialectType for CooperativeMatrixType {
    const NAME: &'static str = "spirv.coopmatrix";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.delimited("<", ">", |p| {
            let (rows, columns) = (parse_count(p)?, parse_count(p)?);
            Ok(Self::new(rows, columns, p.ty()?, next_case(p)?, next_case(p)?))
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<").shape(&self.shape).ty(self.element);
        p.text(", ").text(self.scope.as_str()).text(", ").text(self.usage.as_str()).text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        visit(self.element.into());
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        check_element(ctx, self.element)
    }

    fn shaped(&self) -> Option<ShapedType<'_>> {
        Some(ShapedType::new(Some(&self.shape), self.element))
    }
}
