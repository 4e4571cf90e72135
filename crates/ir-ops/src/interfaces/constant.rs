//! Values that a constant op of any dialect defines.

use ir_attrs::Attr;

use crate::def::Traits;
use crate::{Module, Value};

impl Module<'_> {
    /// The attribute that `value` always equals, if a [constant](Traits::CONSTANT_LIKE) defines it.
    #[doc(alias = "m_Constant")]
    pub fn constant_value(&self, value: Value) -> Option<Attr> {
        let op = self.defining_op(value).filter(|op| op.has_trait(Traits::CONSTANT_LIKE))?;
        op.info()?.first_attr(op)
    }
}
