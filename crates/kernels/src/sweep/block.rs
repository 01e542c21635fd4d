//! A block: the up to 256 tiles that share one placement of the largest disks.

use hanoi_model::Peg;
use hanoi_search::{Budget, Lease, StopReason};

use super::tile::{Bitmap, MAX_SMALL_DISKS, Masks};
use crate::geometry::{Moves, Pattern, pack, peg_of};
use crate::instructions::{BitMover, Kernel, set_bits};
use crate::symmetry::Relabelling;
use crate::{InstructionSet, Task, Tuning};

const MAX_MIDDLE_DISKS: usize = 4;
const TILES: usize = 1 << (2 * MAX_MIDDLE_DISKS);

/// What every block needs to know. Small disks choose a bit, middle ones a tile, large ones a block.
#[derive(Debug)]
pub(super) struct Plan {
    small: usize,
    middle: usize,
    large: usize,
    masks: Masks,
    /// By tile and pair, the same in every block.
    exits: Vec<[Exit; 6]>,
    large_moves: Moves,
    relabellings: Vec<Relabelling>,
    goals: Vec<GoalParts>,
    instructions: InstructionSet,
}

/// Where a tile's ports of one pair lead.
#[derive(Clone, Copy, Debug)]
enum Exit {
    Barred,
    Tile(u8),
    /// No middle disk is on the pair, so it is for a large disk to move.
    Outside,
}

#[derive(Debug)]
struct GoalParts {
    small: Bitmap,
    middle: Pattern,
    large: Pattern,
}

impl Plan {
    pub(super) fn new(task: Task, tuning: Tuning) -> Self {
        let disks = task.start.len();
        let small = tuning.small_disks.unwrap_or(MAX_SMALL_DISKS).min(MAX_SMALL_DISKS).min(disks);
        let middle = small.min(MAX_MIDDLE_DISKS).min(disks - small);
        let (middles, larges) = (small..small + middle, small + middle..disks);
        let middle_moves = Moves::new(task.table, middles.clone());
        let exits = |tile| {
            middle_moves.crossings(tile).map(|crossing| match crossing {
                Some(crossing) if middle_moves.price(crossing).is_some() => {
                    Exit::Tile(crossing.applied_to(tile) as u8)
                }
                Some(_) => Exit::Barred,
                None => Exit::Outside,
            })
        };
        let parts = |goal| GoalParts {
            small: Bitmap::of_pattern(Pattern::new(goal, 0..small), small),
            middle: Pattern::new(goal, middles.clone()),
            large: Pattern::new(goal, larges.clone()),
        };
        Self {
            small,
            middle,
            large: larges.len(),
            masks: Masks::new(&Moves::new(task.table, 0..small), small),
            exits: (0..1 << (2 * middle)).map(exits).collect(),
            goals: task.goals.iter().map(parts).collect(),
            large_moves: Moves::new(task.table, larges),
            relabellings: Relabelling::all_keeping(task),
            instructions: tuning.instructions,
        }
    }

    pub(super) fn unpack(&self, address: Address) -> Vec<Peg> {
        let parts = [
            (address.bit, self.small),
            (address.tile.into(), self.middle),
            (address.block, self.large),
        ];
        parts
            .into_iter()
            .flat_map(|(part, disks)| (0..disks).map(move |disk| Peg::new(peg_of(part, disk))))
            .collect()
    }

    /// Only the least block of each orbit is kept, so mail goes to it under every relabelling
    /// that leads there.
    fn post(&self, block: u64, pair: usize, mail: &[Letter]) -> Parcel {
        let images = self
            .relabellings
            .iter()
            .map(|relabelling| (relabelling, relabelling.placement(block, self.large)));
        let least = images.clone().map(|(_, image)| image).min().unwrap_or(block);
        let mut parcel = Parcel { block: least, mail: Vec::new() };
        for (relabelling, _) in images.filter(|(_, image)| *image == least) {
            let (pair, reverses) = relabelling.pair(pair);
            parcel.mail.extend(mail.iter().map(|letter| Letter {
                tile: relabelling.placement(letter.tile.into(), self.middle) as u8,
                pair: pair as u8,
                ports: if reverses {
                    letter.ports.reverse_bits() >> (64 - (1 << self.small))
                } else {
                    letter.ports
                },
            }));
        }
        parcel
    }
}

/// One position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Address {
    block: u64,
    tile: u8,
    bit: u64,
}

/// Ports of one tile that the next layer reaches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Letter {
    ports: u64,
    tile: u8,
    pair: u8,
}

#[derive(Debug)]
pub(super) struct Parcel {
    pub(super) block: u64,
    pub(super) mail: Vec<Letter>,
}

/// What one layer brought in one block.
#[derive(Debug)]
pub(super) struct Advance {
    /// New positions, those of the blocks that this one stands for included.
    pub(super) found: u64,
    pub(super) goal: Option<Address>,
    pub(super) parcels: Vec<Parcel>,
}

#[derive(Debug)]
pub(super) struct Block {
    id: u64,
    /// How many blocks its orbit has.
    copies: u64,
    /// The positions seen so far. A tile is held only from its first position until it is full.
    tiles: [Option<Box<Bitmap>>; TILES],
    unseen: [u16; TILES],
    /// The tiles that grew in the last layer.
    awake: [u64; TILES / 64],
    held: usize,
    full: usize,
    mail: Vec<Letter>,
    start: Option<Address>,
    lease: Lease,
}

impl Block {
    /// An aligned allocation costs about this much more than its size.
    const TILE_BYTES: usize = size_of::<Bitmap>() + 96;

    pub(super) fn new(id: u64, plan: &Plan, budget: &Budget) -> Result<Box<Self>, StopReason> {
        let mut lease = budget.lease();
        lease.grow(size_of::<Self>())?;
        let fixing = plan
            .relabellings
            .iter()
            .filter(|relabelling| relabelling.placement(id, plan.large) == id)
            .count();
        Ok(Box::new(Self {
            id,
            copies: (plan.relabellings.len() / fixing) as u64,
            tiles: [const { None }; TILES],
            unseen: [1 << (2 * plan.small); TILES],
            awake: [0; TILES / 64],
            held: 0,
            full: 0,
            mail: Vec::new(),
            start: None,
            lease,
        }))
    }

    /// The block whose first step finds the start.
    pub(super) fn holding_start(
        plan: &Plan,
        start: &[Peg],
        budget: &Budget,
    ) -> Result<Box<Self>, StopReason> {
        let (small, rest) = start.split_at(plan.small);
        let (middle, large) = rest.split_at(plan.middle);
        let address = Address { block: pack(large), tile: pack(middle) as u8, bit: pack(small) };
        let mut block = Self::new(address.block, plan, budget)?;
        block.start = Some(address);
        block.wake(address.tile.into());
        Ok(block)
    }

    pub(super) fn id(&self) -> u64 {
        self.id
    }

    pub(super) fn is_due(&self) -> bool {
        !self.mail.is_empty() || self.awake != [0; TILES / 64]
    }

    pub(super) fn is_full(&self, plan: &Plan) -> bool {
        self.full == plan.exits.len()
    }

    pub(super) fn deliver(&mut self, mail: &[Letter]) {
        self.mail.extend_from_slice(mail);
    }

    pub(super) fn step(&mut self, plan: &Plan, budget: &Budget) -> Result<Advance, StopReason> {
        budget.check_time()?;
        let advance = plan.instructions.run(Layer { block: self, plan });
        if self.mail.capacity() > 4 * self.mail.len() {
            self.mail.shrink_to(2 * self.mail.len());
        }
        self.lease.resize(
            size_of::<Self>()
                + self.held * Self::TILE_BYTES
                + self.mail.capacity() * size_of::<Letter>(),
        )?;
        Ok(advance)
    }

    #[inline(always)]
    fn wake(&mut self, tile: usize) {
        self.awake[tile / 64] |= 1 << (tile % 64);
    }

    /// Leaves the tile's new positions in `fresh`, and counts them. Moving on from all that was
    /// seen finds the same as moving on from the last layer, and needs no second bitmap.
    #[inline(always)]
    fn grow(
        &mut self,
        tile: usize,
        arrivals: &[u64; 6],
        fresh: &mut Bitmap,
        plan: &Plan,
        mover: impl BitMover,
    ) -> u32 {
        let seen = self.tiles[tile].get_or_insert_with(|| {
            self.held += 1;
            Box::new(Bitmap::EMPTY)
        });
        plan.masks.neighbours(seen, fresh);
        for (pair, ports) in arrivals.iter().enumerate() {
            if *ports != 0 {
                plan.masks.add_ports(fresh, pair, *ports, mover);
            }
        }
        if let Some(start) = self.start.take() {
            fresh.set(start.bit);
        }
        let count = fresh.sift(seen);
        self.unseen[tile] -= count as u16;
        if self.unseen[tile] == 0 {
            self.tiles[tile] = None;
            self.held -= 1;
            self.full += 1;
        } else if count > 0 {
            self.wake(tile);
        }
        count
    }
}

/// One layer of one block.
struct Layer<'a> {
    block: &'a mut Block,
    plan: &'a Plan,
}

impl Kernel for Layer<'_> {
    type Output = Advance;

    #[inline(always)]
    fn run(self, mover: impl BitMover) -> Advance {
        let Self { block, plan } = self;
        let mut arrivals = [[0; 6]; TILES];
        let mut due = std::mem::take(&mut block.awake);
        for Letter { ports, tile, pair } in block.mail.drain(..) {
            arrivals[usize::from(tile)][usize::from(pair)] |= ports;
            due[usize::from(tile) / 64] |= 1 << (tile % 64);
        }
        let goals: Vec<&GoalParts> =
            plan.goals.iter().filter(|goal| goal.large.accepts(block.id)).collect();
        let crossings = plan.large_moves.crossings(block.id);
        let crossings = crossings.map(|crossing| {
            crossing.filter(|crossing| plan.large_moves.price(*crossing).is_some())
        });
        let mut leaving: [Vec<Letter>; 6] = Default::default();
        let (mut found, mut goal, mut fresh) = (0, None, Bitmap::EMPTY);

        for (group, due) in due.into_iter().enumerate() {
            for tile in set_bits(due).map(|place| 64 * group + place) {
                if block.unseen[tile] == 0 {
                    continue;
                }
                let count = block.grow(tile, &arrivals[tile], &mut fresh, plan, mover);
                if count == 0 {
                    continue;
                }
                found += u64::from(count);
                if goal.is_none() && !goals.is_empty() {
                    let met = goals.iter().filter(|goal| goal.middle.accepts(tile as u64));
                    let bit = met.filter_map(|goal| fresh.first_shared(&goal.small)).min();
                    goal = bit.map(|bit| Address { block: block.id, tile: tile as u8, bit });
                }
                for pair in 0..6 {
                    let (mail, tile_there) = match plan.exits[tile][pair] {
                        Exit::Tile(next) if block.unseen[usize::from(next)] > 0 => {
                            (&mut block.mail, next)
                        }
                        Exit::Outside if crossings[pair].is_some() => {
                            (&mut leaving[pair], tile as u8)
                        }
                        _ => continue,
                    };
                    // What has just come across this pair need not go back.
                    let ports = plan.masks.read_ports(&fresh, pair, mover) & !arrivals[tile][pair];
                    if ports != 0 {
                        mail.push(Letter { ports, tile: tile_there, pair: pair as u8 });
                    }
                }
            }
        }
        let parcel = |pair: usize| {
            let crossing = crossings[pair].filter(|_| !leaving[pair].is_empty())?;
            Some(plan.post(crossing.applied_to(block.id), pair, &leaving[pair]))
        };
        Advance { found: found * block.copies, goal, parcels: (0..6).filter_map(parcel).collect() }
    }
}
