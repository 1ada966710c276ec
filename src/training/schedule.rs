//! How the settings of the learning change from the start of a training to its end.

use threecrown_network::Pace;

/// The learning rate of a new network, before it slows.
const FIRST_RATE: f32 = 6e-3;
/// The rate falls as this power of the network's age, since the gradient gets ever fainter beside its noise.
const SLOWING: f32 = -0.4;
/// The pull toward exploring falls as this power of it.
const NARROWING: f32 = -0.2;
/// The unit of that age, in matches.
const YOUTH: f32 = 12_800.0;
/// The learning rate with which tuning begins.
const TUNING_RATE: f32 = 1e-3;
/// The age by which the other settings have settled, in matches. A network that is tuned starts at it.
const MATURITY: f32 = 400_000.0;
/// The share of a training, at its end, in which the learning slows to a stop. Until then, its length makes no difference.
const COOLING: f32 = 0.4;
/// The steps over which the learning rate rises from nothing.
const WARM_UP: f32 = 40.0;
const WEIGHT_DECAY: f32 = 0.02;
/// The samples of a step until maturity. Then the steps grow, up to four times, since each has a cost of its own.
const FIRST_SAMPLES: f32 = 8192.0;

/// The settings of one round. The weights of the losses are beside an advantage whose standard deviation is 1.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub pace: Pace,
    /// The fewest that a step learns from, unless its round has fewer. Each sample is used once.
    pub samples_a_step: usize,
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
        let age = matches as f32 + if is_tuning { MATURITY } else { 0.0 };
        let aged = |power: f32| libm::powf(1.0 + age / YOUTH, power);
        let growth = (age / MATURITY).sqrt().clamp(1.0, 4.0);
        let rate = growth.sqrt() * if is_tuning { TUNING_RATE } else { FIRST_RATE * aged(SLOWING) };
        let warmth = ((steps + 1) as f32 / WARM_UP).min(1.0);
        let cooling = (1.0 - (1.0 - progress) / COOLING).max(0.0);
        let (maturity, exploring) = ((age / MATURITY).min(1.0), aged(NARROWING) * (1.0 - cooling / 2.0));
        // A setting's value for a new network, for a mature one, and at the end.
        let ramp = |[new, mature, last]: [f32; 3]| {
            let warm = new + (mature - new) * maturity;
            warm + (last - warm) * cooling
        };
        Self {
            pace: Pace { rate: rate * warmth * (1.0 - cooling).max(0.02), decay: WEIGHT_DECAY },
            samples_a_step: (FIRST_SAMPLES * growth) as usize,
            result_share: ramp([0.1, 0.8, 0.9]),
            choice_entropy: 0.02 * exploring,
            tile_entropy: 0.03 * exploring,
            most_coaxing: ramp([0.4, 0.2, -0.05]).max(0.0),
        }
    }
}
