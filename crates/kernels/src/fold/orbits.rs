//! The symmetries that spare most of the work on a table.
//!
//! A relabelling of the pegs that leaves the moves unchanged maps each row of a table to another. So
//! one row of each orbit is searched for, and one pair of each orbit is thinned. That needs the kept
//! ports and the goals to be closed under the relabellings, so a table has a column for each image of
//! a goal too.

use std::ops::Range;

use hanoi_model::Target;
use hanoi_search::StopReason;

use super::ports::PortIndex;
use super::row::LINE;
use crate::symmetry::Relabelling;
use crate::task::Task;

/// A larger group would take longer to apply than it saves.
const MAX_RELABELLINGS: usize = 24;

#[derive(Clone, Debug)]
pub(super) struct Symmetry {
    /// The identity comes first.
    relabellings: Vec<Relabelling>,
    /// It reverses paths, so it serves thinning but gives no row.
    mirror: Option<Relabelling>,
    /// The task's goals, and then their other images.
    pub(super) goals: Vec<Target>,
}

impl Symmetry {
    pub(super) fn only(task: Task, mirror: Option<Relabelling>) -> Self {
        Self { relabellings: vec![Relabelling::IDENTITY], mirror, goals: task.goals.to_vec() }
    }

    /// The images of the goals must fit in the padding of a row, so that its width stays the same.
    pub(super) fn of(task: Task, mirror: Option<Relabelling>) -> Self {
        let relabellings = Relabelling::of_table(task.table);
        if relabellings.len() > MAX_RELABELLINGS {
            return Self::only(task, mirror);
        }
        let mut goals = task.goals.to_vec();
        for image in
            task.goals.iter().flat_map(|goal| relabellings.iter().map(|each| each.target(goal)))
        {
            if goals.len() <= LINE && !goals.contains(&image) {
                goals.push(image);
            }
        }
        if goals.len() > LINE {
            Self::only(task, mirror)
        } else {
            Self { relabellings, mirror, goals }
        }
    }

    pub(super) fn order(&self) -> usize {
        self.relabellings.len()
    }

    pub(super) fn orbits(&self, ports: &PortIndex) -> Result<Orbits, StopReason> {
        let of_columns = |relabelling: &Relabelling| {
            let mut images = ports.images(*relabelling)?;
            images.truncate(ports.first_end());
            let place = |image: Target| self.goals.iter().position(|goal| *goal == image);
            let goals = self.goals.iter().filter_map(|goal| place(relabelling.target(goal)));
            images.extend(goals.map(|index| ports.first_end() + index));
            Ok(images)
        };
        Ok(Orbits {
            images: self.relabellings.iter().map(of_columns).collect::<Result<_, StopReason>>()?,
            mirrored: self.mirror.map(|mirror| ports.images(mirror)).transpose()?,
        })
    }
}

/// A symmetry as it acts on the ports of one table.
#[derive(Debug)]
pub(super) struct Orbits {
    /// For each relabelling, the image of each column.
    images: Vec<Vec<usize>>,
    mirrored: Option<Vec<usize>>,
}

impl Orbits {
    /// The images of all columns under the relabelling that takes `port` to its least image.
    pub(super) fn towards_least(&self, port: usize) -> &[usize] {
        self.images.iter().min_by_key(|images| images[port]).expect("there is the identity")
    }

    /// Every image of a port, itself among them.
    pub(super) fn orbit(&self, port: usize) -> impl Iterator<Item = usize> {
        let images = self.images.iter().map(move |images| images[port]);
        images.flat_map(|image| {
            [image].into_iter().chain(self.mirrored.as_ref().map(|mirrored| mirrored[image]))
        })
    }

    /// The image of each port under a symmetry that reverses paths, and keeps the ports `own` among themselves.
    pub(super) fn reversal(&self, own: &Range<usize>) -> Option<Vec<usize>> {
        let mirrored = self.mirrored.as_ref()?;
        let back = self.images.iter().find(|images| own.contains(&images[mirrored[own.start]]))?;
        let (_, ports) = mirrored.split_last()?;
        Some(ports.iter().map(|image| back[*image]).collect())
    }

    /// Whether no relabelling that keeps the ports `own` among themselves takes `port` to a lesser one.
    pub(super) fn is_least_beside(&self, port: usize, own: &Range<usize>) -> bool {
        self.images.iter().all(|images| !own.contains(&images[own.start]) || images[port] >= port)
    }
}
