//! How the settings of the learning change from the start of a training to its end.

use threecrown_network::Pace;

/// The learning rate of a new network, before it slows.
const FIRST_RATE: f32 = 6e-3;
/// The rate falls as this power of the network's age, since the gradient gets ever fainter beside its noise.
const SLOWING: f32 = -0.3;
/// The unit of that age, in matches.
const YOUTH: f32 = 12_800.0;
/// The learning rate with which tuning begins.
const TUNING_RATE: f32 = 1e-3;
/// Tuning takes its other settings from this point of the schedule on.
const TUNING_START: f32 = 0.8;
/// The steps over which the learning rate rises from nothing.
const WARM_UP: f32 = 40.0;
const WEIGHT_DECAY: f32 = 0.02;

/// The settings of one round. The weights of the losses are beside an advantage whose standard deviation is 1.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub pace: Pace,
    /// The share of the reward that is the result. The rest is material, which teaches sooner but misjudges some plays.
    pub result_share: f32,
    /// The pull of the choice toward its prior, which keeps it exploring.
    pub choice_entropy: f32,
    /// The pull of the tile toward an even draw.
    pub tile_entropy: f32,
    /// The largest bonus for a card that is shunned.
    pub most_coaxing: f32,
}

impl Schedule {
    /// `progress` runs from 0 to 1. The matches and steps are those so far.
    pub fn at(progress: f32, matches: u64, steps: u64, is_tuning: bool) -> Self {
        let rate = if is_tuning { TUNING_RATE } else { FIRST_RATE * libm::powf(1.0 + matches as f32 / YOUTH, SLOWING) };
        let warmth = ((steps + 1) as f32 / WARM_UP).min(1.0);
        let coolness = (1.5 * (1.0 - progress)).clamp(0.02, 1.0);

        let progress = if is_tuning { TUNING_START + (1.0 - TUNING_START) * progress } else { progress };
        // From one value to another, which it reaches at `end`.
        let ramp = |from: f32, to: f32, end: f32| from + (to - from) * (progress / end).min(1.0);
        Self {
            pace: Pace { rate: rate * warmth * coolness, decay: WEIGHT_DECAY },
            result_share: ramp(0.1, 0.8, 0.6),
            choice_entropy: ramp(0.02, 0.006, 1.0),
            tile_entropy: ramp(0.03, 0.009, 1.0),
            most_coaxing: ramp(0.4, 0.0, 0.9),
        }
    }
}
