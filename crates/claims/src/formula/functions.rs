//! The operators and the named functions.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint};
use num_traits::Signed;

use crate::Number;
use crate::number::Inexact;

/// The most factors in a factorial or a binomial coefficient.
const MAX_FACTORS: u32 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Builtin {
    Same,
    Negative,
    Plus,
    Minus,
    Times,
    Over,
    Mod,
    Power,
    Factorial,
    Floor,
    Ceil,
    Round,
    Abs,
    Sqrt,
    Min,
    Max,
    Sum,
    Binomial,
    FrameStewart,
}

const NAMES: [(&str, Builtin); 15] = [
    ("floor", Builtin::Floor),
    ("ceil", Builtin::Ceil),
    ("ceiling", Builtin::Ceil),
    ("round", Builtin::Round),
    ("abs", Builtin::Abs),
    ("sqrt", Builtin::Sqrt),
    ("mod", Builtin::Mod),
    ("pow", Builtin::Power),
    ("frac", Builtin::Over),
    ("min", Builtin::Min),
    ("max", Builtin::Max),
    ("sum", Builtin::Sum),
    ("binomial", Builtin::Binomial),
    ("binom", Builtin::Binomial),
    ("frame_stewart", Builtin::FrameStewart),
];

impl Builtin {
    pub(super) fn named(name: &str) -> Option<Self> {
        NAMES
            .into_iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, builtin)| builtin)
    }

    pub(super) fn names<'a>() -> impl Iterator<Item = &'a str> {
        NAMES.into_iter().map(|(name, _)| name)
    }

    pub(super) fn takes_range(self) -> bool {
        matches!(self, Self::Min | Self::Max | Self::Sum)
    }

    /// `None` is any number from one up.
    pub(super) fn arity(self) -> Option<usize> {
        match self {
            Self::Min | Self::Max | Self::Sum => None,
            Self::Same
            | Self::Negative
            | Self::Factorial
            | Self::Floor
            | Self::Ceil
            | Self::Round
            | Self::Abs
            | Self::Sqrt => Some(1),
            _ => Some(2),
        }
    }

    /// Applied to one argument. `min`, `max` and `sum` of one thing are that thing.
    pub(super) fn of(self, x: Number) -> Result<Number, Inexact> {
        match self {
            Self::Negative => Ok(x.negated()),
            Self::Floor => Ok(x.floor()),
            Self::Ceil => Ok(x.negated().floor().negated()),
            Self::Round => Ok(x.plus(&Number::fraction(1, 2)?)?.floor()),
            Self::Abs => Self::Max.of_two(x.negated(), x),
            Self::Sqrt => x.sqrt(),
            Self::Factorial => {
                Ok((1..=factors(&x)?).map(BigUint::from).product::<BigUint>().into())
            }
            _ => Ok(x),
        }
    }

    pub(super) fn of_two(self, x: Number, y: Number) -> Result<Number, Inexact> {
        match self {
            Self::Minus => x.minus(&y),
            Self::Times => x.times(&y),
            Self::Over => x.over(&y),
            Self::Mod => x.modulo(&y),
            Self::Power => x.power(&y),
            Self::Min => Ok(if y.compare(&x)? == Ordering::Less { y } else { x }),
            Self::Max => Ok(if y.compare(&x)? == Ordering::Greater { y } else { x }),
            Self::Binomial => binomial(x.whole()?, y.whole()?),
            Self::FrameStewart => match (x.small()?, y.small::<u32>()?) {
                (disks @ ..=1, 2) => Ok(Number::from(disks)),
                (_, ..=2) => Err(Inexact::TooFewPegs),
                (disks @ ..=hanoi_model::MAX_DISKS, pegs) => {
                    Ok(hanoi_solve::frame_stewart_moves(disks, pegs as usize).into())
                }
                _ => Err(Inexact::TooLarge),
            },
            _ => x.plus(&y),
        }
    }
}

fn factors(count: &Number) -> Result<u32, Inexact> {
    Some(count.small()?).filter(|count| *count <= MAX_FACTORS).ok_or(Inexact::TooLarge)
}

fn binomial(above: &BigInt, below: &BigInt) -> Result<Number, Inexact> {
    if above.is_negative() {
        return Err(Inexact::NotNatural);
    }
    if below.is_negative() || below > above {
        return Ok(0.into());
    }
    let count = factors(&below.clone().min(above - below).into())?;
    if above.bits() * u64::from(count) > 1 << 19 {
        return Err(Inexact::TooLarge);
    }
    Ok((0..count)
        .fold(BigInt::from(1), |product, index| product * (above - index) / (index + 1))
        .into())
}
