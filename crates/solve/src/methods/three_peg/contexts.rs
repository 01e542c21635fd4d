//! What the small disks can tell of the larger ones, and what the rules can remember.
//!
//! Two large disks are alike on a peg if every smaller disk is judged the same as it lands on them.
//! That is found by asking the rules, so a script or a plug-in needs no code here.

use hanoi_model::{Disk, Note, Peg, Price, Step, position, resized};
use hanoi_rules::{DiskKind, Puzzle};
use hanoi_search::Budget;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::methods::obstacle::Obstacle;

const MAX_NOTE_COMBINATIONS: usize = 64;

/// One note for each rule that remembers.
pub(super) type Notes = Vec<Note>;

/// What one peg offers the disks up to some size, and how that looks to the smaller ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct PegClasses {
    /// For each class of larger disks, the number of one kind in it. The first is the bare peg.
    pub(super) kinds: Vec<u32>,
    /// For each class, its class for the smaller disks.
    pub(super) inner: Vec<u32>,
    /// The same for each disk of this size, at the depth 0.
    pub(super) own: Vec<(Disk, u32)>,
}

/// Sorts the larger disks into classes, size after size.
#[derive(Debug)]
pub(super) struct Contexts<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget,
    /// The largest disk of each kind that can be landed on. The first stands for a bare peg.
    pub(super) supports: Vec<Option<Disk>>,
    kind_numbers: FxHashMap<DiskKind, u32>,
    /// For each peg, the class of each kind that is still larger than the sizes added.
    classes: [Vec<u32>; 3],
    movers_seen: FxHashSet<DiskKind>,
    /// Every combination of notes that some move leads to. The first is that of the start.
    pub(super) notes: Vec<Notes>,
}

impl<'a> Contexts<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, budget: &'a Budget) -> Result<Self, Obstacle> {
        let mut contexts = Self {
            puzzle,
            budget,
            supports: vec![None],
            kind_numbers: FxHashMap::default(),
            classes: Default::default(),
            movers_seen: FxHashSet::default(),
            notes: vec![position::notes(puzzle.start()).to_vec()],
        };
        if puzzle.sees_onto() {
            for disk in every_face(puzzle, puzzle.board().disks().all()).rev() {
                let kind = contexts.kind(disk);
                contexts.kind_numbers.entry(kind).or_insert_with(|| {
                    contexts.supports.push(Some(disk));
                    contexts.supports.len() as u32 - 1
                });
            }
        }
        contexts.classes = [(); 3].map(|()| vec![0; contexts.supports.len()]);
        if !contexts.notes[0].is_empty() {
            contexts.find_notes()?;
        }
        Ok(contexts)
    }

    fn kind(&self, disk: Disk) -> DiskKind {
        self.puzzle.landing_kind(disk).unwrap_or((disk, Vec::new()))
    }

    /// The price of a landing and the notes after it, if it is legal.
    fn ask(
        &self,
        disk: Disk,
        step: Step,
        onto: Option<Disk>,
        notes: &Notes,
    ) -> Result<Option<(Price, Notes)>, Obstacle> {
        self.budget.check_time()?;
        let mut position = position::before_landing(3, disk, step, onto);
        position::notes_mut(&mut position).clone_from(notes);
        let price = self.puzzle.price(&position, step)?;
        Ok(price.map(|price| (price, self.puzzle.notes_after(&position, step).collect())))
    }

    fn find_notes(&mut self) -> Result<(), Obstacle> {
        let puzzle = self.puzzle;
        let mut seen = FxHashSet::default();
        let disks = every_face(puzzle, puzzle.board().disks().all());
        let movers: Vec<Disk> =
            disks.filter(|disk| seen.insert(puzzle.moving_kind(*disk))).collect();
        let least_gap = u32::from(puzzle.board().disks().has_distinct_sizes());
        let mut done = 0;
        while let Some(notes) = self.notes.get(done).cloned() {
            for (&disk, (from, to)) in
                movers.iter().flat_map(|disk| Peg::routes(3).map(move |route| (disk, route)))
            {
                for &onto in self
                    .supports
                    .iter()
                    .filter(|onto| onto.is_none_or(|onto| onto.size() >= disk.size() + least_gap))
                {
                    let after = self.ask(disk, Step::single(from, to), onto, &notes)?;
                    if let Some((_, after)) = after.filter(|(_, after)| !self.notes.contains(after))
                    {
                        self.notes.push(after);
                    }
                }
                if self.notes.len() > MAX_NOTE_COMBINATIONS {
                    return Err(Obstacle::TooLarge(
                        "its rules can remember too many different things",
                    ));
                }
            }
            done += 1;
        }
        Ok(())
    }

    /// Refines the classes by what the disks of the next size can tell. Sizes must come in order.
    pub(super) fn add_size(&mut self, size: u32) -> Result<[PegClasses; 3], Obstacle> {
        let puzzle = self.puzzle;
        if self.supports.len() == 1 {
            return Ok(Default::default());
        }
        let disks: Vec<Disk> = every_face(puzzle, puzzle.disks_of_size(size)).collect();
        let mut new_movers = disks.clone();
        new_movers.retain(|disk| self.movers_seen.insert(puzzle.moving_kind(*disk)));
        // The kinds are in falling order of their largest disks.
        let larger =
            self.supports.partition_point(|onto| onto.is_none_or(|onto| onto.size() > size));
        let mut pegs: [PegClasses; 3] = Default::default();
        for (to, peg) in Peg::all(3).zip(&mut pegs) {
            let old = std::mem::take(&mut self.classes[to.index()]);
            let class_of = |disk: &Disk| {
                (resized(*disk, 0), old[self.kind_numbers[&self.kind(*disk)] as usize])
            };
            peg.own = disks.iter().map(class_of).collect();
            let mut numbers = FxHashMap::default();
            for (kind, &onto) in self.supports[..larger].iter().enumerate() {
                let mut answers = Vec::new();
                for (&disk, notes) in new_movers
                    .iter()
                    .flat_map(|disk| self.notes.iter().map(move |notes| (disk, notes)))
                {
                    for from in Peg::all(3).filter(|from| *from != to) {
                        answers.push(self.ask(disk, Step::single(from, to), onto, notes)?);
                    }
                }
                let class = *numbers.entry((old[kind], answers)).or_insert_with(|| {
                    peg.kinds.push(kind as u32);
                    peg.inner.push(old[kind]);
                    peg.kinds.len() as u32 - 1
                });
                self.classes[to.index()].push(class);
            }
        }
        Ok(pegs)
    }
}

impl PegClasses {
    /// The default stands for a peg on which nothing can be told.
    pub(super) fn count(&self) -> usize {
        self.kinds.len().max(1)
    }

    /// The class that the smaller disks see, where the peg has this class and `top` of this size on it.
    pub(super) fn seen_from_above(&self, class: usize, top: Option<&Disk>) -> usize {
        let own = top.and_then(|top| self.own.iter().find(|(disk, _)| disk == top));
        own.map(|(_, class)| class).or(self.inner.get(class)).map_or(0, |class| *class as usize)
    }
}

/// Each different disk among `disks`, with each face up.
fn every_face<'a>(puzzle: &'a Puzzle, disks: &'a [Disk]) -> impl DoubleEndedIterator<Item = Disk> {
    disks.chunk_by(Disk::eq).flat_map(|copies| puzzle.with_each_face(copies[0]).collect::<Vec<_>>())
}
