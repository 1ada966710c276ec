//! The names of an observation's columns, in order. `docs/observations.md` says what each means.

/// The first rows of the entities: the player's King, left and right towers, and then the enemy's.
pub const TOWERS: usize = 6;
/// The columns of `entities`.
pub const ENTITY: [&str; 16] = [
    "side",
    "x",
    "y",
    "aim_x",
    "aim_y",
    "level",
    "copy",
    "age",
    "health",
    "hp",
    "shield",
    "flying",
    "inactive",
    "attacking",
    "stunned",
    "hidden",
];
/// The columns of `entity_ids`.
pub const ENTITY_ID: [&str; 4] = ["sort", "card", "form", "unit"];
/// The columns of `entity_states`.
pub const ENTITY_STATE: [&str; 6] = ["rage", "slow", "charge", "facing_x", "facing_y", "count"];
/// The columns of `waiting`.
pub const WAITING: [&str; 6] = ["card", "press", "x", "y", "ticks_left", "cost"];
/// The columns of `hand`.
pub const HAND_CARD: [&str; 6] = ["card", "form", "cost", "level", "cycles_left", "puts_down"];
/// The columns of `deck`.
pub const DECK_CARD: [&str; 4] = ["card", "form", "level", "cycles_left"];
/// The columns of `enemy_cards`.
pub const ENEMY_CARD: [&str; 3] = ["card", "form", "queue"];
/// The columns of `buttons`.
pub const BUTTON: [&str; 3] = ["card", "cost", "on_board"];
/// The entries of `scalars`.
pub const SCALARS: [&str; 10] = [
    "time",
    "regular_time_left",
    "overtime",
    "elixir",
    "enemy_elixir",
    "elixir_rate",
    "crowns",
    "enemy_crowns",
    "waiting",
    "left_out",
];
/// The planes.
pub const PLANES: [&str; 10] = [
    "ground",
    "air",
    "buildings",
    "count",
    "effects",
    "enemy_ground",
    "enemy_air",
    "enemy_buildings",
    "enemy_count",
    "enemy_effects",
];
