//! The simulator's behaviour through its public interfaces, a module for each mechanic or command.
//!
//! Expected figures are the game's, at level 11 unless a test says otherwise. Only `pinned` holds any that came from
//! this simulator. It is all one program, since linking many is slow.

mod matches;
mod scene;

mod arena;
mod attack;
mod avoidance;
mod batch;
mod capacity;
mod clashes;
#[cfg(feature = "cli")]
mod cli;
mod command_delay;
mod contact;
mod crowns;
mod delayed_actions;
mod elixir;
mod fork;
mod formations;
mod hand;
mod hash;
mod jump;
mod king;
mod knockback;
mod levels;
mod lifetime;
mod observer;
mod pinned;
mod placement;
mod projectiles;
mod random_agent;
mod refusals;
mod routes;
mod setup;
mod spells;
mod splash;
mod steps;
mod stun;
mod targeting;
mod tiebreak;
mod trace;
mod tuning;
