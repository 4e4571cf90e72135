//! The order of a value's uses, where it is not from the last to the first.

use ir_attrs::Result;

use crate::format::{Cursor, damaged};

pub(crate) struct UseOrder {
    offset: usize,
    /// The position of the value among its op's results or its block's arguments.
    pub position: usize,
    numbers: Vec<u32>,
    /// The numbers are pairs of a place and the use that goes there. Other uses stay.
    are_pairs: bool,
}

impl UseOrder {
    /// Reads the orders of some of `count` values.
    pub fn read_all(cursor: &mut Cursor<'_>, count: usize) -> Result<Vec<Self>> {
        let listed = if count > 1 { cursor.count()? } else { 1 };
        let read_one = |_| {
            let offset = cursor.offset();
            let position = if count == 1 { 0 } else { cursor.index(count, "value")? };
            let (len, are_pairs) = cursor.flagged_count()?;
            let numbers = (0..len).map(|_| Ok(cursor.index(u32::MAX as usize, "use")? as u32));
            Ok(Self { offset, position, numbers: numbers.collect::<Result<_>>()?, are_pairs })
        };
        let orders: Vec<Self> = (0..listed).map(read_one).collect::<Result<_>>()?;
        let mut positions = Vec::from_iter(orders.iter().map(|order| order.position));
        positions.sort_unstable();
        if positions.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(cursor.damaged("the uses of a value have two orders"));
        }
        Ok(orders)
    }

    /// The place of each of `uses` uses, from the last to the first.
    pub fn into_places(self, uses: usize) -> Result<Vec<u32>> {
        let fault = || damaged(self.offset, format_args!("this is no order of {uses} uses"));
        let mut places = self.numbers;
        if self.are_pairs {
            let pairs = std::mem::replace(&mut places, (0..uses as u32).collect());
            let (pairs, []) = pairs.as_chunks() else { return Err(fault()) };
            for &[place, which] in pairs {
                *places.get_mut(which as usize).ok_or_else(fault)? = place;
            }
        }
        let mut is_taken = vec![false; uses];
        let mut takes = |place: u32| {
            is_taken.get_mut(place as usize).is_some_and(|it| !std::mem::replace(it, true))
        };
        if places.len() != uses || !places.iter().all(|&place| takes(place)) {
            return Err(fault());
        }
        Ok(places)
    }
}
