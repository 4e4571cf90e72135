//! Powers of five and ten, worked out at compile time.

use num_bigint::BigUint;

/// Low enough to scale the largest `f64` down and to read the smallest.
const MIN: i32 = -350;
/// The smallest `f64` is `5^1074 / 10^1074`.
const MAX: i32 = 1074;
const COUNT: usize = (MAX - MIN + 1) as usize;

static FIVES: [u128; COUNT] = {
    let mut table = [0; COUNT];
    // 64 guard bits keep the error of a thousand truncations below one unit of an entry.
    let (mut high, mut low) = (1u128 << 127, 0u64);
    let mut power = 0;
    while power <= MAX {
        table[(power - MIN) as usize] = high;
        let bottom = low as u128 * 5;
        let middle = (high as u64) as u128 * 5 + (bottom >> 64);
        let top = (high >> 64) * 5 + (middle >> 64);
        let excess = 64 - top.leading_zeros();
        high = top << (64 - excess) | ((middle as u64) >> excess) as u128;
        low = (middle as u64) << (64 - excess) | (bottom as u64) >> excess;
        power += 1;
    }
    (high, low, power) = (1 << 127, 0, 0);
    while power >= MIN {
        table[(power - MIN) as usize] = high;
        let bottom = (((high % 5) << 64 | low as u128) / 5) as u64;
        let shift = (high / 5).leading_zeros();
        high = (high / 5) << shift | (bottom >> (64 - shift)) as u128;
        low = bottom << shift;
        power -= 1;
    }
    table
};

pub(crate) static TENS: [u64; 20] = {
    let mut table = [1; 20];
    let mut power = 1;
    while power < table.len() {
        table[power] = table[power - 1] * 10;
        power += 1;
    }
    table
};

/// The top 128 bits of `5^power`, less than two units too low, and the power of two of the top bit.
#[inline(always)]
pub(super) fn five(power: i32) -> Option<(u128, i32)> {
    const LOG2_OF_FIVE: i64 = 9_972_605_231;
    let bits = *FIVES.get(power.wrapping_sub(MIN) as usize)?;
    Some((bits, ((i64::from(power) * LOG2_OF_FIVE) >> 32) as i32))
}

pub(super) fn exact_five(power: u32) -> BigUint {
    BigUint::from(5u8).pow(power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_is_just_below_its_power() {
        for power in MIN..=MAX {
            let (bits, top) = five(power).unwrap();
            let exact = if power < 0 {
                (BigUint::from(1u8) << (127 - top)) / exact_five(power.unsigned_abs())
            } else {
                (exact_five(power.unsigned_abs()) << 127) >> top
            };
            assert_eq!(bits.leading_zeros(), 0, "5^{power}");
            assert!(exact - bits <= BigUint::from(1u8), "5^{power}");
        }
        assert_eq!((five(MIN - 1), five(MAX + 1)), (None, None));
    }
}
