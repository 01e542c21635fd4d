use std::fmt::Debug;

use borsh::{BorshDeserialize, BorshSerialize};

/// A cost in a row: twice its value, plus 1 while it is an *offer* that has yet to be spread over
/// its tile. A settled cost thus beats an equal offer, and one `min` serves for both.
pub(super) trait Lane:
    Copy + Ord + Debug + Send + Sync + Into<u128> + BorshSerialize + BorshDeserialize
{
    const ZERO: Self;
    /// Out of reach, or too dear for this lane. Even, and no row holds more.
    const FAR: Self;
    /// Above every value in a row.
    const NONE: Self;

    /// The settled form of `cost`, or `FAR`.
    fn settled(cost: u128) -> Self;
    fn cost(self) -> u128;
    fn to_offer(self) -> Self;
    fn to_settled(self) -> Self;
    /// The sum, or something from `FAR` up.
    fn plus(self, other: Self) -> Self;
    /// The settled form less `least`, or `FAR` still.
    fn less(self, least: Self) -> Self;
    /// The plain cost, in a lane.
    fn halved(self) -> Self;
    /// Itself if it is an offer, else `NONE`.
    fn if_offer(self) -> Self;
}

macro_rules! lane {
    ($type:ty, $far:expr, $add:ident) => {
        impl Lane for $type {
            const ZERO: Self = 0;
            const FAR: Self = $far;
            const NONE: Self = Self::MAX;

            #[inline(always)]
            fn settled(cost: u128) -> Self {
                Self::try_from(cost.saturating_mul(2))
                    .map_or(Self::FAR, |value| value.min(Self::FAR))
            }

            #[inline(always)]
            fn cost(self) -> u128 {
                (self / 2).into()
            }

            #[inline(always)]
            fn to_offer(self) -> Self {
                self | 1
            }

            #[inline(always)]
            fn to_settled(self) -> Self {
                self & !1
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.$add(other)
            }

            #[inline(always)]
            fn less(self, least: Self) -> Self {
                if self < Self::FAR { self.to_settled() - least } else { Self::FAR }
            }

            #[inline(always)]
            fn halved(self) -> Self {
                self / 2
            }

            #[inline(always)]
            fn if_offer(self) -> Self {
                self | (self & 1).wrapping_sub(1)
            }
        }
    };
}

// Vectors add with saturation only up to 16 bits. Wider lanes keep their top bit free instead.
lane!(u16, u16::MAX - 1, saturating_add);
lane!(u32, u32::MAX / 2 - 1, wrapping_add);
lane!(u64, u64::MAX / 2 - 1, wrapping_add);
lane!(u128, u128::MAX / 2 - 1, wrapping_add);
