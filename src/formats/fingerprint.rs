//! How a replay says that it must go, and checking that it does.

use super::{Divergence, Ending, Verdict};
use crate::Battle;
use crate::matches::Trail;

/// What a replay records, so that a later run can be checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    /// The digest of the tables that it was played with.
    pub card_data: u64,
    /// The hash of its final state.
    pub hash: u64,
    /// How it ended. A file of version 1 does not tell, and has no checkpoints.
    pub ending: Option<Ending>,
    /// The low half of its hash every two seconds after its first frame.
    pub checkpoints: Vec<u32>,
    /// Where it left the stored match that it was itself taken from, if it did.
    pub diverged: Option<Divergence>,
    /// Whether it has been read with other overlays than it was made with.
    pub other_card_data: bool,
}

impl Fingerprint {
    /// Where a match that has left this trail and come to its end differs from the record.
    pub(super) fn compare(&self, trail: &Trail, end: &Battle) -> Option<Divergence> {
        let (ending, other_card_data) = (Ending::of(end), self.other_card_data);
        let Some(recorded) = self.ending else {
            let unplaced = Divergence { from_second: None, by_tick: ending.ticks, recorded: None, other_card_data };
            return (self.hash != end.hash()).then_some(unplaced);
        };
        let agreed = self.checkpoints.iter().zip(&trail.checkpoints).take_while(|(old, new)| old == new).count();
        let last_agreed = agreed.checked_sub(1).map_or(trail.first_frame, |last| trail.frame_of(last));
        ((self.hash, recorded, &self.checkpoints) != (end.hash(), ending, &trail.checkpoints)).then(|| Divergence {
            from_second: Some(Divergence::second_of(last_agreed)),
            by_tick: trail.frame_of(agreed).min(ending.ticks).min(recorded.ticks),
            recorded: Some(recorded),
            other_card_data,
        })
    }

    pub(super) fn judge(&self, trail: &Trail, end: &Battle) -> Verdict {
        let divergences = self.diverged.into_iter().chain(self.compare(trail, end));
        match divergences.min_by_key(|divergence| divergence.from_second) {
            Some(divergence) => Verdict::Diverged(divergence),
            None if self.other_card_data => Verdict::OtherCardData,
            None => Verdict::Verified,
        }
    }
}
