use super::{Clock, Distance, Duration, Figure, Percent, figure};

/// The step of a unit that a machine moves.
type Stride = Figure<50, 1000>;

records! {
    /// A state machine. It sets off its unit's `ability` reactions when it acts.
    pub enum Machine {
        /// Winds up, and dashes unharmed at its target. It acts when that is in reach.
        Dash {
            least_gap_mt: Distance,
            within_mt: Distance,
            wind_up_ms: Clock,
            speed_mt: Stride,
            /// How long it is still unharmed, counted from the dash's last tick.
            #[serde(default = "figure::<50, 10_000, 100>")]
            immune_ms: Figure<50, 10_000>,
        },
        /// Winds up, and leaps to where its target stood. It acts after `flight_ms`.
        Leap {
            least_gap_mt: Distance,
            within_mt: Distance,
            wind_up_ms: Clock,
            speed_mt: Stride,
            flight_ms: Figure<50, 10_000>,
            landing_ms: Clock,
        },
        /// Winds up and acts. A shot of its that runs `reel` drags a troop to it, or it to a building.
        /// A troop that walks faster than 60 is dragged faster, in proportion.
        Hook { beyond_mt: Distance, within_mt: Distance, wind_up_ms: Clock, drag_speed_mt: Stride, own_speed_mt: Stride },
        /// Loads once. Then it marks where an enemy between two gaps stands, aims, acts and rests, beside the ordinary
        /// attack. A launch with the course `onward` flies to the mark.
        Sidearm { least_gap_mt: Distance, most_gap_mt: Distance, load_ms: Clock, aim_ms: Clock, rest_ms: Clock },
        /// After `start_machine`, dashes unharmed from one ground enemy to the next, and acts on each. A crown
        /// tower is the last.
        Chain { within_mt: Distance, speed_mt: Stride, blows: Figure<1, 100>, sprint_pct: Figure<100, 1000> },
        /// Once deployed, charges unharmed straight forward. It acts on every tick, until `linger_ms` after it stops.
        Rush { distance_mt: Distance, speed_mt: Stride, linger_ms: Clock },
        /// Sinks while it does not fight, and is hidden once it is all the way down. It acts as it starts to rise from
        /// more than half way down.
        Hide { sinking_ms: Figure<50, 10_000>, rising_ms: Figure<50, 10_000> },
        /// With nobody in range, has its unit aim at the nearest enemy past `least_mt` that is within `lane_mt` to
        /// the side, and keep it within `kept_lane_mt`. Crown towers are left out.
        Snipe { least_mt: Distance, lane_mt: Distance, kept_lane_mt: Distance, shots: Figure<1, 100> },
        /// Has its unit aim at a target between two gaps, and then let go of it. The rest passes at its hit speed.
        Hurl {
            least_gap_mt: Distance,
            most_gap_mt: Distance,
            /// From this gap on, its unit heads for the nearest place to throw from, and not for the target itself.
            #[serde(default)]
            nears_within_mt: Distance,
            rest_ms: Clock,
        },
        /// Marks the enemy troop with the fewest full hit points, for as long as that lasts. After `start_machine` it
        /// flies there unharmed, walking as it goes, and acts on landing. Its unit's button needs a mark, and is ready
        /// `ready_ms` after its creation.
        Swoop {
            speed_mt: Figure<50, 2000>,
            acceleration_mt: Stride,
            ready_ms: Clock,
            /// It flies back to where it took off this long after it lands, or once that troop is dead.
            stay_ms: Option<Clock>,
            /// A status that it carries on the way back.
            back_under: Option<String>,
        },
        /// After `start_machine`, sprints until a ground enemy is near, acts, and then runs from one to the next.
        Whirl { within_mt: Distance, sprint_pct: Percent, whirl_pct: Percent, whirl_ms: Clock, rest_ms: Clock },
        /// Spends a charge on each attack, and regains one for each `recharge_ms` without attacking. The attack runs at
        /// `last_pct` for the last, and then at `depleted_pct` until it has two.
        Magazine { charges: Figure<1, 100>, recharge_ms: Clock, last_pct: Figure<10, 100>, depleted_pct: Figure<10, 100> },
        /// Fills a bar that its side's units of this kind share, faster for each that is not attacking. Then one of them
        /// acts on the friendly troop with the most hit points.
        Cook {
            start_ms: Duration,
            bar: Figure<1, 30_000>,
            gain: Figure<0, 1000>,
            idle_gain: Figure<0, 1000>,
            pick_ms: Clock,
            throw_ms: Clock,
            least_health_pct: Figure<0, 100>,
            /// A status whose carriers it picks last.
            shuns: String,
        },
    }
}
