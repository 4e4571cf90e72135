//! Interning from several threads at once.

use ir_attrs::{Attr, Context, Dim, NamedAttr, Type};
use proptest::prelude::*;

fn value(ctx: &Context, number: u32) -> Attr {
    let ty = ctx.tensor_type(&[Dim::new(number.into())], Type::F32, None).unwrap();
    let entry = NamedAttr::new(ctx.name(format!("key{number}")), ctx.type_attr(ty));
    ctx.dictionary(&[entry]).unwrap().into()
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 8, ..crate::seeded() })]

    #[test]
    fn equal_values_are_one_handle(
        orders in prop::collection::vec(Just(Vec::from_iter(0..600u32)).prop_shuffle(), 10),
    ) {
        let ctx = &Context::new();
        let made: Vec<Vec<_>> = std::thread::scope(|scope| {
            let run = |order: Vec<u32>| move || order.into_iter().map(|n| (n, value(ctx, n))).collect();
            let threads = Vec::from_iter(orders.into_iter().map(|order| scope.spawn(run(order))));
            threads.into_iter().map(|thread| thread.join().unwrap()).collect()
        });
        for (number, attr) in made.into_iter().flatten() {
            prop_assert_eq!(attr, value(ctx, number));
            prop_assert_eq!(attr.display(ctx).to_string(), format!("{{key{number} = tensor<{number}xf32>}}"));
        }
    }
}
