//! Matrices and cooperative matrices.

use ir_attrs::{Context, Dim, Error, Param, ParamKind, ParamValue, Result, ShapedType, Type};

use super::{COUNT, check_element, parse_count};
use crate::enums::{CooperativeMatrixUseKHR, Scope};

ir_attrs::define_type! {
    /// `!spirv.matrix<3 x vector<4xf32>>`.
    #[derive(Copy)]
    pub struct MatrixType as "spirv.matrix" = "`<` $columns $column `>`" {
        /// The type of a column: a vector of 2 to 4 floats.
        pub column: Type,
        /// How many columns there are, from 2 to 4.
        pub columns: u32 as COUNT,
    }
    impl {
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

ir_attrs::define_type! {
    /// `!spirv.coopmatrix<8x16xf16, Subgroup, MatrixA>`: a matrix spread over a group of invocations.
    #[derive(Copy)]
    pub struct CooperativeMatrixType as "spirv.coopmatrix" =
        "`<` $shape `` $element `,` $scope `,` $usage `>`"
    {
        shape: Shape,
        element: Type,
        scope: Scope,
        usage: CooperativeMatrixUseKHR,
    }
    impl {
        fn verify(&self, ctx: &Context) -> Result<()> {
            check_element(ctx, self.element)
        }

        fn shaped(&self) -> Option<ShapedType<'_>> {
            Some(ShapedType::new(Some(&self.shape.0), self.element))
        }
    }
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
        Self { shape: Shape::new(rows, columns), element, scope, usage }
    }

    /// How many rows there are.
    pub fn rows(&self) -> u32 {
        self.shape.0[0].to_raw() as u32
    }

    /// How many columns there are.
    pub fn columns(&self) -> u32 {
        self.shape.0[1].to_raw() as u32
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

/// Rows and columns, written `8x16x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Shape([Dim; 2]);

impl Shape {
    fn new(rows: u32, columns: u32) -> Self {
        Self([rows, columns].map(|size| Dim::new(size.into())))
    }
}

impl ParamValue for Shape {
    fn kind() -> ParamKind {
        ParamKind::Custom {
            parse: |p| Ok(Self::new(parse_count(p)?, parse_count(p)?).to_param()),
            print: |p, param| {
                Self::from_param(p.context(), param).inspect(|shape| _ = p.shape(&shape.0));
            },
        }
    }

    fn to_param(&self) -> Param {
        Param::List(self.0.map(|size| size.to_raw().to_param()).into())
    }

    fn from_param(_: &Context, param: &Param) -> Option<Self> {
        let [rows, columns] = param.as_list()? else { return None };
        Some(Self::new(rows.as_integer()?, columns.as_integer()?))
    }
}
