//! Which entities get a row when there are more of them than rows.

use std::cmp::Reverse;

use super::columns::ENTITY_ID;
use crate::Point;

/// Entities of one kind can stand for one another. Kinds take their turns in this order, so the enemy's come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    /// Whether they are the shots of units, which matter least.
    pub is_minor: bool,
    pub is_own: bool,
    pub ids: [i16; ENTITY_ID.len()],
}

/// An entity that wants a row.
pub(super) struct Claim {
    pub kind: Kind,
    pub position: Point,
}

/// Shares out the rows. For each claim, returns how many entities its row stands for, or 0 if it has no row.
pub(super) fn share(claims: &[Claim], rows: usize) -> Vec<usize> {
    let mut by_kind: Vec<usize> = (0..claims.len()).collect();
    by_kind.sort_by_key(|&index| claims[index].kind);
    let groups: Vec<_> = by_kind.chunk_by(|&one, &other| claims[one].kind == claims[other].kind).collect();

    // Round robin: each kind takes one row a round. After the first, minor kinds wait until the rest have all theirs.
    let mut turns = Vec::with_capacity(claims.len());
    for (group, members) in groups.iter().enumerate() {
        let is_minor = claims[members[0]].kind.is_minor;
        turns.extend((0..members.len()).map(|round| (is_minor && round > 0, round, group)));
    }
    turns.sort_unstable();
    let mut quotas = vec![0; groups.len()];
    turns.iter().take(rows).for_each(|&(.., group)| quotas[group] += 1);

    let mut counts = vec![0; claims.len()];
    for (members, quota) in groups.into_iter().zip(quotas) {
        keep_spread_out(claims, members, quota, &mut counts);
    }
    counts
}

/// Keeps `quota` of one kind's members, and counts each of the others with the nearest one that is kept.
///
/// This is farthest-point sampling, from the oldest. Keeping only the oldest would lose a swarm in the other lane.
fn keep_spread_out(claims: &[Claim], members: &[usize], quota: usize, counts: &mut [usize]) {
    struct Rowless {
        index: usize,
        nearest_kept: Option<usize>,
        distance_squared: i32,
    }
    let mut rowless: Vec<_> =
        members.iter().map(|&index| Rowless { index, nearest_kept: None, distance_squared: i32::MAX }).collect();
    for _ in 0..quota {
        let farthest = (0..rowless.len()).min_by_key(|&place| Reverse(rowless[place].distance_squared));
        let kept = rowless.remove(farthest.expect("a kind has no more turns than members")).index;
        counts[kept] = 1;
        for other in &mut rowless {
            let distance_squared = (claims[other.index].position - claims[kept].position).length_squared();
            if distance_squared < other.distance_squared {
                (other.nearest_kept, other.distance_squared) = (Some(kept), distance_squared);
            }
        }
    }
    rowless.iter().filter_map(|other| other.nearest_kept).for_each(|kept| counts[kept] += 1);
}
