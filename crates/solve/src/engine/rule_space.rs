use hanoi_model::{Key, Peg, Position, Step};
use hanoi_rules::{Error, Judges, Puzzle, Sight, Toll};
use hanoi_search::Space;

use super::Packing;
use super::packing::{Symbol, Top};
use crate::analysis::Analysis;

const MAX_MEMO_ENTRIES: usize = 1 << 18;

/// Any puzzle, by asking its rules. What the near-sighted ones say of a disk landing on another is
/// asked once and kept, and a position is unpacked only for a rule that needs it.
pub(super) struct RuleSpace<'a, const N: usize> {
    puzzle: &'a Puzzle,
    packing: &'a Packing,
    has_far_rules: bool,
    has_offers: bool,
    /// By the symbol that moves, its peg, the symbol landed on and its peg. Empty if too large.
    memo: Vec<Option<Toll>>,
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
        let entries = (packing.symbols().len() * pegs).pow(2);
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
            memo: vec![None; if entries <= MAX_MEMO_ENTRIES { entries } else { 0 }],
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

    #[inline]
    fn toll(&mut self, key: Key<N>, from: usize, to: usize) -> Result<Toll, Error> {
        let (pegs, symbols) = (self.tops.len(), self.landed.len());
        let index =
            ((self.tops[from].symbol * symbols + self.tops[to].symbol) * pegs + from) * pegs + to;
        match self.memo.get(index) {
            Some(&Some(near)) if near == Toll::Forbidden || !self.has_far_rules => Ok(near),
            Some(&Some(near)) => Ok(near.and(self.ask(key, from, to, Judges::Far)?)),
            _ => self.learn(key, from, to, index),
        }
    }

    /// A near rule that fails is not held against a move that some other rule forbids.
    #[cold]
    fn learn(&mut self, key: Key<N>, from: usize, to: usize, index: usize) -> Result<Toll, Error> {
        if index < self.memo.len() {
            self.memo[index] = self.ask(key, from, to, Judges::Near).ok();
        }
        self.ask(key, from, to, Judges::All)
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
                let Some(price) = self.toll(key, from, to)?.price() else { continue };
                let step = Step::single(Peg::new(from), Peg::new(to));
                let mut next = self.packing.moved(key, &self.tops, from, to, self.landed[symbol]);
                if !self.position.notes().is_empty() {
                    self.unpack(key);
                    next = self
                        .packing
                        .with_notes(next, self.puzzle.notes_after(&self.position, step));
                }
                visit(step, next, price.millionths());
            }
        }
        if self.has_offers { self.offered_successors(key, visit) } else { Ok(()) }
    }
}
