use super::{Clock, Distance, Figure};

/// The step of a unit that a machine moves.
type Stride = Figure<50, 1000>;

records! {
    /// A state machine. It sets off its unit's `ability` reactions when it acts.
    pub enum Machine {
        /// Winds up, and dashes unharmed at its target. It acts when that is in reach.
        Dash { least_gap_mt: Distance, within_mt: Distance, wind_up_ms: Clock, speed_mt: Stride },
        /// Winds up, and leaps to where its target stood. It acts after `flight_ms`.
        Leap {
            least_gap_mt: Distance,
            within_mt: Distance,
            wind_up_ms: Clock,
            speed_mt: Stride,
            flight_ms: Clock,
            landing_ms: Clock,
        },
        /// Winds up and acts. A shot of its that runs `reel` drags a troop to it, or it to a building.
        Hook { beyond_mt: Distance, within_mt: Distance, wind_up_ms: Clock, drag_speed_mt: Stride, own_speed_mt: Stride },
        /// Picks an enemy between two gaps, loads, aims, acts and rests, beside the ordinary attack.
        Sidearm { least_gap_mt: Distance, most_gap_mt: Distance, load_ms: Clock, aim_ms: Clock, rest_ms: Clock },
        /// After `start_machine`, dashes unharmed from one ground enemy to the next, and acts on each.
        Chain { within_mt: Distance, speed_mt: Stride, blows: Figure<1, 100>, sprint_pct: Figure<100, 1000> },
        /// Once deployed, charges unharmed straight forward. It acts on every tick, until `linger_ms` after it stops.
        Rush { distance_mt: Distance, speed_mt: Stride, linger_ms: Clock },
        /// Stays under ground while no enemy is in sight. It sinks after `idle_ms`, and can be hurt for `sinking_ms` more.
        Hide { idle_ms: Clock, sinking_ms: Clock },
    }
}
