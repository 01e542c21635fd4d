//! Reads which ports the tables keep. That gives the size of every table, so one past the limit is
//! refused before any is built.

use super::task::Task;
use crate::error::{Checked, ensure};
use crate::format::{MAX_FOLDED_PORTS, Reader};

const MAX_ROUNDS: usize = 99;

/// For each port of a table, whether one round of thinning keeps it.
pub(super) type Round = Vec<bool>;

/// The rounds for each number of small disks, from one up.
pub(super) fn read(task: &Task, small_disks: usize, body: &mut Reader) -> Checked<Vec<Vec<Round>>> {
    let pairs = task.pairs();
    let mut counts = vec![1; pairs.len()];
    let of_disk = |disk: usize| {
        for (count, pair) in counts.iter_mut().zip(&pairs) {
            *count *= task.pegs_in_port(disk, *pair).count();
        }
        ensure!(
            counts.iter().sum::<usize>() <= MAX_FOLDED_PORTS,
            "a table in it has more than {MAX_FOLDED_PORTS} ports, the limit"
        );
        let rounds = body.below(MAX_ROUNDS + 1, "a number of rounds")?;
        (0..rounds).map(|_| read_round(&mut counts, body)).collect()
    };
    (0..small_disks).map(of_disk).collect()
}

/// `counts` are the ports of each pair, and become those that are kept.
fn read_round(counts: &mut [usize], body: &mut Reader) -> Checked<Round> {
    let mut round = Round::new();
    for count in counts {
        let mut is_kept = vec![false; *count];
        for _ in 0..body.below(*count + 1, "a number of ports")? {
            is_kept[body.below(*count, "a port")?] = true;
        }
        *count = is_kept.iter().filter(|is_kept| **is_kept).count();
        round.extend(is_kept);
    }
    Ok(round)
}
