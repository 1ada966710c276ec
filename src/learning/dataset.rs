//! What players saw, did and earned, for imitation and offline learning.

use std::ops::Range;

use super::{Action, Buffers, Layout, LearningError, Rewards};
use crate::batch::{Batch, BatchError, Job, Legs, plays_of};
use crate::formats::{Playback, Scenario};
use crate::matches::{Match, Runner};
use crate::workers::{WorkerPool, with_engine};
use crate::{BySide, Command, Engine, Side, Tables, observation};

/// Some matches of a batch, as rows of what their players saw, did and earned. One player's match is a run of rows.
///
/// Each command has a row, seen on its own tick, so that every action is legal in its observation. A step without one
/// has a row for a wait. That is seen as far into its step as the player's nearest command is into its own, so the clock
/// does not tell waits from plays.
///
/// The matches are kept as replays, so the number of rows is known before any memory is claimed for them.
pub struct Dataset<'a> {
    tables: &'a Tables,
    layout: Layout,
    matches: Vec<Played>,
    overflows: u64,
}

/// What goes with each observation of a [`Dataset`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Labels {
    /// The [number](Action::number) of what the player did.
    pub actions: Vec<i64>,
    /// What it earned from then until its next row.
    pub rewards: Vec<f32>,
    /// Whether this is its last row of the match.
    pub terminated: Vec<bool>,
    /// The match's number.
    pub matches: Vec<u64>,
    /// The player's place in the batch.
    pub contenders: Vec<u16>,
    /// The tick of the observation.
    pub ticks: Vec<i16>,
    /// In its last row of the match, how many of the player's actions the rules refused, if it is a policy. Otherwise 0.
    pub refused_actions: Vec<u32>,
}

struct Played {
    number: u64,
    replay: Scenario,
    players: Vec<Trajectory>,
}

/// The rows of one player in one match.
struct Trajectory {
    contender: usize,
    side: Side,
    refused_actions: u32,
    /// Each row's tick, and its command unless it is a wait.
    moments: Vec<(u32, Option<Command>)>,
}

impl<'a> Dataset<'a> {
    /// Plays these matches, and keeps the rows of the first and of the second contender, where `recorded` says so. Each
    /// match counts on the pool's progress. If that cancels them, the dataset has the first so many.
    ///
    /// # Errors
    /// If a match cannot be set up, or a policy fails.
    pub fn play(
        batch: &'a Batch,
        numbers: Range<u64>,
        recorded: [bool; 2],
        pool: &WorkerPool,
    ) -> Result<Self, BatchError> {
        batch.check()?;
        let (tables, policy) = (batch.plan().catalog.tables(), batch.plan().policy_settings);
        let mut dataset = Self { tables, layout: policy.layout, matches: Vec::new(), overflows: 0 };
        let series = Legs {
            job: batch,
            keep: |game: &Match| (plays_of(game), BySide::from_fn(|side| game.masked_actions(side))),
        };
        Runner::new(&series, pool, numbers).for_each(|number, (result, (replay, refused))| {
            let (sides, ticks) = (batch.pairing(number, 0).sides(), replay.position.tick..result.tally.ticks as u32);
            let trajectory = |contender: usize| {
                let moments = moments(&replay, sides[contender], ticks.clone(), policy.ticks_per_step.get());
                Trajectory { contender, side: sides[contender], refused_actions: refused[sides[contender]], moments }
            };
            let players = (0..2).filter(|&contender| recorded[contender]).map(trajectory).collect();
            dataset.matches.push(Played { number, replay, players });
            dataset.overflows += result.tally.overflows;
        })?;
        Ok(dataset)
    }

    /// How many things were not created in its matches, because the board was full.
    pub fn overflows(&self) -> u64 {
        self.overflows
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.matches.iter().map(Played::rows).sum()
    }

    /// Writes the observation of every row, and returns what goes with them. Each match counts on the pool's progress.
    /// If that cancels them, the rows mean nothing.
    ///
    /// # Errors
    /// Unless there is a buffer for each row.
    pub fn write(&self, rewards: Rewards, mut buffers: Buffers, pool: &WorkerPool) -> Result<Labels, LearningError> {
        buffers.check(self.layout, self.rows())?;
        let work = self.matches.iter().map(|played| (played, buffers.split_off(self.layout, played.rows()))).collect();
        let written = pool.map(work, |(played, buffers)| {
            if pool.is_cancelled() {
                return Ok(Vec::new());
            }
            with_engine(self.tables, |engine| played.write(engine, rewards, buffers)).inspect(|_| pool.advance())
        });

        let mut labels = Labels::default();
        for (played, rows) in self.matches.iter().zip(written) {
            for (player, rows) in played.players.iter().zip(rows?) {
                labels.actions.extend(rows.iter().map(|(action, _)| action.number() as i64));
                labels.rewards.extend(rows.iter().map(|&(_, reward)| reward as f32));
                labels.terminated.extend((1..=rows.len()).map(|count| count == rows.len()));
                labels
                    .refused_actions
                    .extend((1..=rows.len()).map(|count| player.refused_actions * u32::from(count == rows.len())));
                labels.matches.extend(rows.iter().map(|_| played.number));
                labels.contenders.extend(rows.iter().map(|_| player.contender as u16));
                labels.ticks.extend(player.moments.iter().map(|&(tick, _)| tick as i16));
            }
        }
        Ok(labels)
    }
}

impl Played {
    fn rows(&self) -> usize {
        self.players.iter().map(|player| player.moments.len()).sum()
    }

    /// Plays the match again, and stops at every row. Returns each player's actions and rewards.
    fn write(
        &self,
        engine: &mut Engine,
        rewards: Rewards,
        buffers: Buffers,
    ) -> Result<Vec<Vec<(Action, f64)>>, LearningError> {
        let mut playback = Playback::start(engine, self.replay.clone())?;
        let full_hp = BySide::from_fn(|side| playback.battle().tower_hp(side));
        let players = self.players.iter().enumerate();
        let moments = players.flat_map(|(place, player)| player.moments.iter().map(move |&moment| (moment, place)));
        let mut stops: Vec<_> = moments.zip(buffers.split(self.rows())).collect();
        stops.sort_by_key(|&(((tick, _), _), _)| tick);

        // A row holds all that was earned before it, until the next row turns that into its own reward.
        let earned =
            |engine: &Engine, playback: &Playback, side| rewards.earned(&engine.view(playback.battle(), side), full_hp);
        let at_first = BySide::from_fn(|side| earned(engine, &playback, side));
        let mut rows: Vec<Vec<(Action, f64)>> = vec![Vec::new(); self.players.len()];
        for (((tick, command), place), buffers) in stops {
            playback.run_to(engine, tick, &mut ());
            let side = self.players[place].side;
            let (view, now) = (engine.view(playback.battle(), side), earned(engine, &playback, side));
            observation::write(&view, buffers);
            let before = rows[place].last_mut().map_or(at_first[side], |(_, reward)| {
                *reward = now - *reward;
                now
            });
            rows[place].push((command.and_then(|command| Action::of(command, &view)).unwrap_or_default(), before));
        }
        playback.finish(engine, &mut ());
        for (player, (_, reward)) in self.players.iter().zip(rows.iter_mut().filter_map(|rows| rows.last_mut())) {
            *reward = earned(engine, &playback, player.side) - *reward;
        }
        Ok(rows)
    }
}

/// The rows of one side in a match that ran for these ticks. There is always at least one.
fn moments(replay: &Scenario, side: Side, ticks: Range<u32>, step: u32) -> Vec<(u32, Option<Command>)> {
    let commands: Vec<_> = replay.commands.iter().filter(|timed| timed.side == side).collect();
    let mut moments = Vec::new();
    for first in ticks.clone().step_by(step as usize) {
        let [earlier, so_far] =
            [first, first.saturating_add(step)].map(|end| commands.partition_point(|timed| timed.tick < end));
        moments.extend(commands[earlier..so_far].iter().map(|timed| (timed.tick, Some(timed.command))));
        if earlier == so_far {
            let neighbours = commands[earlier.saturating_sub(1)..].iter().take(2);
            let nearest = neighbours.min_by_key(|timed| timed.tick.abs_diff(first));
            let tick = first + nearest.map_or(0, |timed| (timed.tick - ticks.start) % step);
            moments.extend(ticks.contains(&tick).then_some((tick, None)));
        }
    }
    moments
}
