//! The ways in which a list may name its pegs.

use hanoi_model::Peg;
use hanoi_rules::Board;
use hanoi_rules::words::plain;

use super::vocabulary::{COUNTING_WORDS, NAMES_OF_THREE};

#[derive(Clone, Debug)]
pub(super) enum Naming {
    /// The pegs are numbers. If `glued`, two digits are two pegs.
    Numbers { glued: bool },
    /// Single letters from `first` on. A word of only the first `pegs` letters is several pegs.
    Letters { first: u8, pegs: u8 },
    /// Names with their pegs, longest first. If `glued`, they are found inside other words too.
    Words { names: Vec<(String, u32)>, glued: bool },
}

impl Naming {
    /// Those to try, the most binding first, and the ones to fall back on if they all find nothing.
    pub(super) fn candidates(board: &Board, has_given_names: bool) -> [Vec<Self>; 2] {
        let pegs = board.pegs();
        let words = |mut names: Vec<(String, u32)>, glued| {
            names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
            Self::Words { names, glued }
        };
        let own = || {
            board
                .peg_names()
                .iter()
                .map(|name| plain(name).into_owned())
                .zip(0..)
                .collect::<Vec<_>>()
        };
        let is_lettered =
            pegs <= 26 && Peg::all(pegs).all(|peg| peg.letters() == board.peg_name(peg));
        let is_numbered = board.peg_names().iter().all(|name| name.parse::<u32>().is_ok());
        let mut usual = Vec::from_iter((!is_lettered && !is_numbered).then(|| words(own(), false)));
        let mut glued =
            Vec::from_iter((has_given_names && !is_numbered).then(|| words(own(), true)));
        usual.extend([b'A', b'a'].map(|first| Self::Letters { first, pegs: pegs.min(26) as u8 }));
        usual.extend(
            COUNTING_WORDS.iter().map(|list| {
                words(list.iter().map(|word| (*word).into()).zip(0..).collect(), false)
            }),
        );
        for family in NAMES_OF_THREE.iter().filter(|_| pegs == 3) {
            usual.push(words(
                family
                    .iter()
                    .zip(0..)
                    .flat_map(|(names, peg)| names.iter().map(move |name| ((*name).into(), peg)))
                    .collect(),
                false,
            ));
        }
        usual.push(Self::Numbers { glued: false });
        glued.push(Self::Numbers { glued: true });
        [usual, glued]
    }

    pub(super) fn is_numeric(&self) -> bool {
        matches!(self, Self::Numbers { .. })
    }

    /// The order that the peg values in a list show, if they have a natural one.
    pub(super) fn order(&self, values: &[u32], board: &Board) -> Option<PegOrder> {
        let (pegs, least, most) = (board.pegs() as u32, *values.first()?, *values.last()?);
        let within = |names: &[u32]| {
            values.iter().all(|value| names.contains(value)).then(|| PegOrder::Listed(names.into()))
        };
        // A list with every peg and then one too many is wrong, not unreadable.
        let runs_from = |first: u32| {
            (least >= first
                && (most < first + pegs
                    || (first..first + pegs).all(|value| values.contains(&value))))
            .then_some(PegOrder::From(first))
        };
        match self {
            Self::Words { .. } => Some(PegOrder::From(0)),
            Self::Numbers { .. } => {
                let own: Option<Vec<u32>> =
                    board.peg_names().iter().map(|name| name.parse().ok()).collect();
                let from_zero = || runs_from(0).filter(|_| !values.contains(&pegs));
                own.and_then(|own| within(&own)).or_else(|| runs_from(1)).or_else(from_zero)
            }
            Self::Letters { .. } => {
                let initials = |names: &[u8; 3]| {
                    within(&names.map(|letter| u32::from(letter - b'A'))).filter(|_| pegs == 3)
                };
                let whole_run = || {
                    runs_from(least)
                        .filter(|_| values.len() as u32 == pegs && most - least + 1 == pegs)
                };
                runs_from(0)
                    .or_else(|| [b"XYZ", b"LMR", b"LCR"].into_iter().find_map(initials))
                    .or_else(whole_run)
            }
        }
    }

    pub(super) fn show(&self, value: u32) -> String {
        match self {
            Self::Letters { first, .. } => char::from(first + value as u8).into(),
            _ => value.to_string(),
        }
    }
}

/// From a field's value to a peg.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum PegOrder {
    From(u32),
    Listed(Vec<u32>),
}

impl PegOrder {
    /// A value that is no peg gives one past any real peg.
    #[inline]
    pub(super) fn peg(&self, value: u32) -> u32 {
        match self {
            Self::From(first) => value.wrapping_sub(*first),
            Self::Listed(values) => {
                values.iter().position(|known| *known == value).map_or(u32::MAX, |peg| peg as u32)
            }
        }
    }
}
