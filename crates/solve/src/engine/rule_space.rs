use hanoi_model::{Key, Peg, Position, PositionParts, Price, Step};
use hanoi_rules::{Error, Inspecting, Judges, Puzzle, Refereeing, Sight, Toll};
use hanoi_search::Space;

use super::Packing;
use super::packing::{Symbol, Top};
use crate::analysis::Analysis;

const MAX_MEMO_ENTRIES: usize = 1 << 18;
/// Both are above any price.
const FORBIDDEN: u64 = u64::MAX;
const OPEN: u64 = u64::MAX - 1;

/// Any puzzle, by asking its rules. What the near-sighted ones say of a disk landing on another is
/// asked once and kept, and a position is unpacked only for a rule that needs it.
pub(super) struct RuleSpace<'a, const N: usize> {
    puzzle: &'a Puzzle,
    packing: &'a Packing,
    has_far_rules: bool,
    has_offers: bool,
    /// By the symbol that moves, its peg, the symbol landed on and its peg. Empty if too large.
    near_tolls: Vec<Option<Toll>>,
    /// Likewise, where the near rules settle the matter; else `OPEN`.
    final_prices: Vec<u64>,
    /// What each symbol becomes as it lands.
    landed: Vec<Symbol>,
    prefilters: Vec<(Key<N>, Key<N>)>,
    tops: Vec<Top>,
    position: Position,
    unpacked: Key<N>,
    offered: Vec<Step>,
}

impl<'a, const N: usize> RuleSpace<'a, N> {
    pub(super) fn new(puzzle: &'a Puzzle, analysis: &Analysis, packing: &'a Packing) -> Self {
        let (pegs, faces) = (puzzle.board().pegs(), puzzle.board().disks().faces().len().max(1));
        let entries = Some((packing.symbols().len() * pegs).pow(2))
            .filter(|count| *count <= MAX_MEMO_ENTRIES)
            .unwrap_or(0);
        let is_real =
            |disk: &&hanoi_model::Disk| disk.size() > 0 && usize::from(disk.face().0) < faces;
        let landed = |disk| {
            Some(disk).filter(is_real).map_or(0, |disk| packing.symbol(puzzle.turned(*disk)))
        };
        Self {
            puzzle,
            packing,
            has_far_rules: analysis.rules.iter().any(|rule| rule.sight > Sight::Landing),
            has_offers: analysis.rules.iter().any(|rule| rule.offers),
            near_tolls: vec![None; entries],
            final_prices: vec![OPEN; entries],
            landed: packing.symbols().iter().map(landed).collect(),
            prefilters: puzzle.goals().iter().map(|goal| packing.prefilter(goal)).collect(),
            tops: vec![Top::default(); pegs],
            position: puzzle.start().clone(),
            unpacked: packing.pack(puzzle.start()),
            offered: Vec::new(),
        }
    }

    #[inline]
    fn unpack(&mut self, key: Key<N>) {
        if self.unpacked != key {
            self.packing.unpack(key, &mut self.position);
            self.unpacked = key;
        }
    }

    #[inline]
    fn ask(&mut self, key: Key<N>, from: usize, to: usize, judges: Judges) -> Result<Toll, Error> {
        self.unpack(key);
        let disk = self.packing.symbols()[self.tops[from].symbol];
        self.puzzle.single_toll(&self.position, disk, Peg::new(from), Peg::new(to), judges)
    }

    /// The price in millionths, or `FORBIDDEN`. Most moves are settled by one read.
    #[inline(always)]
    fn price(&mut self, key: Key<N>, from: usize, to: usize) -> Result<u64, Error> {
        let (pegs, symbols) = (self.tops.len(), self.landed.len());
        let index =
            ((self.tops[from].symbol * symbols + self.tops[to].symbol) * pegs + from) * pegs + to;
        match self.final_prices.get(index) {
            Some(&price) if price != OPEN => Ok(price),
            _ => self.ask_for_price(key, from, to, index),
        }
    }

    fn ask_for_price(
        &mut self,
        key: Key<N>,
        from: usize,
        to: usize,
        index: usize,
    ) -> Result<u64, Error> {
        let in_millionths = |toll: Toll| toll.price().map_or(FORBIDDEN, Price::millionths);
        if self.near_tolls.get(index) == Some(&None) {
            // A near rule that fails is not held against a move that some other rule forbids.
            self.near_tolls[index] = self.ask(key, from, to, Judges::Near).ok();
            let settled = self.near_tolls[index]
                .filter(|near| *near == Toll::Forbidden || !self.has_far_rules);
            self.final_prices[index] = settled.map_or(OPEN, in_millionths);
        }
        Ok(in_millionths(match self.near_tolls.get(index) {
            Some(Some(Toll::Forbidden)) => Toll::Forbidden,
            Some(&Some(near)) => near.and(self.ask(key, from, to, Judges::Far)?),
            _ => self.ask(key, from, to, Judges::All)?,
        }))
    }

    fn offered_successors(
        &mut self,
        key: Key<N>,
        mut visit: impl FnMut(Step, Key<N>, u64),
    ) -> Result<(), Error> {
        self.unpack(key);
        self.puzzle.offered_steps(&self.position, &mut self.offered);
        for index in 0..self.offered.len() {
            let step = self.offered[index];
            self.unpack(key);
            if let Some(price) = self.puzzle.price(&self.position, step)? {
                self.puzzle.apply(&mut self.position, step);
                self.unpacked = self.packing.pack(&self.position);
                visit(step, self.unpacked, price.millionths());
            }
        }
        Ok(())
    }
}

impl<const N: usize> Space for RuleSpace<'_, N> {
    type State = Key<N>;
    type Step = Step;
    type Fault = Error;

    const UNIT: f64 = 1e-6;

    fn start(&self) -> Key<N> {
        self.packing.pack(self.puzzle.start())
    }

    #[inline]
    fn is_goal(&mut self, key: Key<N>) -> bool {
        self.prefilters.iter().any(|(mask, value)| key.masked(*mask) == *value) && {
            self.unpack(key);
            self.puzzle.is_goal(&self.position)
        }
    }

    #[inline]
    fn successors(
        &mut self,
        key: Key<N>,
        mut visit: impl FnMut(Step, Key<N>, u64),
    ) -> Result<(), Error> {
        self.packing.read_tops(key, &mut self.tops);
        for from in 0..self.tops.len() {
            let symbol = self.tops[from].symbol;
            for to in (0..self.tops.len()).filter(|to| symbol != 0 && *to != from) {
                let price = self.price(key, from, to)?;
                if price == FORBIDDEN {
                    continue;
                }
                let step = Step::single(Peg::new(from), Peg::new(to));
                let mut next = self.packing.moved(key, &self.tops, from, to, self.landed[symbol]);
                if !self.position.notes().is_empty() {
                    self.unpack(key);
                    next = self
                        .packing
                        .with_notes(next, self.puzzle.notes_after(&self.position, step));
                }
                visit(step, next, price);
            }
        }
        if self.has_offers { self.offered_successors(key, visit) } else { Ok(()) }
    }
}
