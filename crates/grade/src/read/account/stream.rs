//! Plays the rest of a list that is too long to keep, in the way that its beginning was read.

use rustc_hash::FxHashSet;

use super::doubts::FAULT_DELAY;
use super::entry::{Cues, Entry, Gap};
use super::lists::List;
use super::numbering::Numbering;
use super::numbers::NumberRoles;
use crate::read::structure::item::{Cue, FoundMove, Layout};
use crate::read::task::{Failure, Task};
use crate::replay::Replay;

const NEW_LIST: [Cue; 2] = [Cue::Announcement, Cue::Retraction];

pub(super) struct Stream {
    layout: Layout,
    roles: NumberRoles,
    numbering: Numbering,
    routine: Cues,
    wordings: FxHashSet<u64>,
    /// The other layouts that came with the moves so far, such as printed stacks.
    companions: Vec<Layout>,
    /// The line of the last place where the list may end or begin anew, and the moves before it.
    last_break: Option<(u64, u64)>,
    /// Whether a new list was announced there, or moves of some other list came.
    may_be_superseded: Option<u64>,
    /// A line among the kept moves at which another list may begin. Further moves would go with that one.
    other_list: Option<u64>,
    pub(super) cut_after: Option<u64>,
    pub(super) last_line: u64,
    pub(super) lines: u64,
    pub(super) first_unused_line: Option<u64>,
}

impl Stream {
    pub(super) fn new(list: &List, numbering: Numbering, companions: Vec<Layout>) -> Self {
        // The kept moves may be too few to show that a gap among them begins a new list.
        let gaps = || {
            let cues = |entry: &Entry| entry.gap.cues.without(list.family.routine);
            (0..)
                .zip(list.moves.iter())
                .skip(1)
                .map(move |(moves, entry)| (entry.line, moves, cues(entry)))
        };
        let last_gap = gaps().filter(|(_, _, cues)| !cues.is_empty()).last();
        let announced = gaps().find(|(_, _, cues)| cues.has_any(&NEW_LIST));
        let mut kept_lines = list.family.moves.iter().map(|entry| entry.line);
        Self {
            layout: list.layout(),
            roles: list.family.roles,
            numbering,
            routine: list.family.routine,
            wordings: list.moves.iter().map(|entry| entry.context.wording).collect(),
            companions,
            last_break: last_gap.map(|(line, moves, _)| (line, moves)),
            may_be_superseded: None,
            other_list: announced
                .map(|(line, ..)| line)
                .or(kept_lines.find(|line| *line > list.last_line())),
            cut_after: list.cut_after,
            last_line: list.last_line(),
            lines: 0,
            first_unused_line: None,
        }
    }

    /// `gap` is the text since the last move of the list, and is cleared if this move is the next.
    #[inline]
    pub(super) fn take(
        &mut self,
        found: &FoundMove,
        gap: &mut Gap,
        line: u64,
        text: &str,
        replay: &mut Replay,
        task: &Task,
    ) -> Result<(), Failure> {
        let context = found.context;
        let is_mention = (context.has_other_words || context.is_commentary)
            && !self.wordings.contains(&context.wording);
        if found.layout != self.layout || is_mention {
            self.pass_over(found, gap, line);
            return Ok(());
        }
        if !gap.cues.is_empty() {
            self.cross(std::mem::take(gap), line, replay, task)?;
        }
        if self.cut_after.is_none() {
            self.may_be_superseded = self.other_list.or(self.may_be_superseded);
            self.lines += u64::from(line != self.last_line);
            self.last_line = line;
            replay.play(&self.numbering.written(&self.roles.apply(found.parts)), line, text)?;
        }
        Ok(())
    }

    fn pass_over(&mut self, found: &FoundMove, gap: &mut Gap, line: u64) {
        if found.layout == Layout::Positions || self.companions.contains(&found.layout) {
            return;
        }
        let context = found.context;
        let is_plain = !(found.layout.is_loose()
            || context.has_other_words
            || context.is_commentary
            || context.has_prefix);
        self.may_be_superseded = self.may_be_superseded.or(is_plain.then_some(line));
        gap.add(Cue::Prose, line);
    }

    fn cross(&mut self, gap: Gap, line: u64, replay: &Replay, task: &Task) -> Result<(), Failure> {
        if gap.cues.has_any(&[Cue::Prose, Cue::NearMove, Cue::Damaged]) {
            self.first_unused_line.get_or_insert(self.last_line + 1);
        }
        let cues = gap.cues.without(self.routine);
        if cues.has_any(&NEW_LIST) || gap.size.is_some() {
            self.may_be_superseded.get_or_insert(line);
        }
        if replay.fault.is_some() || self.cut_after.is_some() {
            return Ok(());
        }
        if let Some([line, _]) = gap.damaged.filter(|_| cues.has(Cue::Damaged)) {
            return Err(Failure::damaged(line, task));
        }
        if cues.has(Cue::Omission) {
            self.cut_after = Some(self.last_line);
        } else if !cues.is_empty() {
            self.last_break = Some((line, replay.length));
        }
        Ok(())
    }

    /// Refuses a verdict that another list in the text could change. `closing` follows the last move.
    pub(super) fn check(&self, closing: Gap, replay: &Replay, task: &Task) -> Result<(), Failure> {
        if let Some([line, _]) = closing.damaged.filter(|[line, _]| {
            replay.is_solution() && *line <= self.last_line + 1 && !self.routine.has(Cue::Damaged)
        }) {
            return Err(Failure::damaged(line, task));
        }
        let fails_at_break = |(_, moves): &(u64, u64)| {
            replay.fault.is_some() && replay.legal_moves() < moves + FAULT_DELAY as u64
                || replay.first_goal.is_some_and(|goal| goal.number == *moves)
        };
        let reason = "a new list may start at this line, and a text this long must hold only one; give only the list to grade";
        match self
            .may_be_superseded
            .or(self.last_break.filter(fails_at_break).map(|(line, _)| line))
        {
            Some(line) => Err(Failure::at(line, reason)),
            None => Ok(()),
        }
    }
}
