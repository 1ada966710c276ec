//! The best play of a position.

mod heat;

pub use heat::{HeatMap, heat_maps};

use std::sync::Arc;

use serde::Serialize;

use crate::agents::Heuristic;
use crate::cards::with_form;
use crate::explain::as_text;
use crate::search::{Estimate, Evaluator, Rollouts, hundredths};
use crate::tactics::Place;
use crate::workers::WorkerPool;
use crate::{CardId, Command, Form, Mt, Ticks, View};

/// The length of a rollout.
const HORIZON: Ticks = Ticks(280);
/// The shortest first look at a play, in which any spell lands.
const SHORT_HORIZON: usize = 120;
/// The ticks of all first looks together, times the pairs of units that make each tick slow.
const EFFORT: usize = 105_000_000;
/// With more pairs of units than this, the later rounds take fewer samples.
const CROWD: usize = 28 * 28;
/// After one rollout of every play, each round keeps so many cards, so many places for each, and rolls each out so
/// many times.
const ROUNDS: [(usize, usize, u32); 2] = [(8, 8, 4), (6, 3, 16)];

/// The best commands of a position, ranked with waiting.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Advice {
    /// The position's tick.
    pub tick: i16,
    /// Whom it is for.
    pub side: String,
    /// The game version.
    pub game: &'static str,
    /// The mode's name.
    pub mode: String,
    /// How far the rollouts looked ahead.
    pub seconds: f64,
    /// How many commands were legal.
    pub legal: usize,
    /// How many of those were rolled out. It is all of them, except in a sandbox or on a crowded board.
    pub tried: usize,
    /// The things that were not created because the board was full, in the rollouts that the ranking rests on.
    pub overflows: u64,
    /// Waiting, and the best places for the best cards, the best first.
    pub ranking: Vec<Candidate>,
}

/// What is expected to come of one command.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Candidate {
    /// The command, or `None` for waiting.
    #[serde(skip)]
    pub command: Option<Command>,
    /// `"play"`, `"press"` or `"wait"`.
    pub action: &'static str,
    /// The card's name.
    pub card: Option<String>,
    /// The form that the play puts down, or whose button is pressed.
    #[serde(serialize_with = "as_text")]
    pub form: Form,
    /// Where it is played, in tiles.
    pub x: Option<f64>,
    /// Where it is played, in tiles.
    pub y: Option<f64>,
    /// How much better it is than waiting, in elixir.
    pub gain: f64,
    /// The hit points that the enemy's towers lose.
    pub tower_damage_dealt: f64,
    /// The hit points that the player's towers lose.
    pub tower_damage_taken: f64,
    /// The change in the player's lead in elixir, in hand and on the board.
    pub elixir_trade: f64,
}

/// Tries the legal commands of a position, and ranks the best against waiting.
///
/// In each rollout the player gives the one command and no other, while the heuristic defends for the enemy with
/// redrawn cards. A sandbox charges nothing, but the ranking counts each card's cost all the same.
///
/// Each rollout counts on the pool's progress. If that cancels them, the advice means nothing.
pub fn advise(view: &View, evaluator: &Evaluator, seed: u64, pool: &WorkerPool) -> Advice {
    let trial = Trial { view, evaluator, seed, pool };
    let legal: Vec<_> = view.legal_commands().collect();
    let (horizon, ticks) = (HORIZON.0 as usize, EFFORT / trial.pairs());
    let (mut tried, first_look) = match ticks / legal.len().max(1) {
        each @ SHORT_HORIZON.. => (legal.clone(), each.min(horizon)),
        _ => (thinned(&legal, ticks / horizon, trial.heuristic(seed).suggestions(view)), horizon),
    };
    // Of equally good places the most central ranks first, as it is the most forgiving.
    tried.sort_by_key(|&command| distance_from_the_middle(view, command));
    let look_at =
        |commands: &[Command]| trial.rank(&commands.iter().copied().map(Some).collect::<Vec<_>>(), first_look, 1);
    let mut ranked = look_at(&tried);
    // A spread can just miss the best tile.
    let best = leaders(ranked.iter().filter_map(|(command, _)| *command), 4, 2);
    let mut missed = legal.clone();
    missed.retain(|command| best.iter().any(|leader| are_neighbours(*leader, *command)) && !tried.contains(command));
    ranked.extend(look_at(&missed));
    ranked.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
    for (cards, places, samples) in ROUNDS {
        let leaders = leaders(ranked.iter().filter_map(|(command, _)| *command), cards, places);
        ranked =
            trial.rank(&[None].into_iter().chain(leaders.into_iter().map(Some)).collect::<Vec<_>>(), horizon, samples);
    }

    let waiting = ranked.iter().find(|(command, _)| command.is_none()).map_or(0.0, |(_, estimate)| estimate.score);
    Advice {
        tick: view.tick().0,
        side: view.side().to_string(),
        game: view.tables().game(),
        mode: view.tables()[view.rules().name].to_owned(),
        seconds: HORIZON.seconds(),
        legal: legal.len(),
        tried: tried.len() + missed.len(),
        overflows: ranked.iter().map(|(_, estimate)| estimate.overflows).sum(),
        ranking: ranked.iter().map(|(command, estimate)| Candidate::of(view, *command, estimate, waiting)).collect(),
    }
}

/// How advice tries commands on one position.
struct Trial<'a> {
    pub view: &'a View<'a>,
    pub evaluator: &'a Evaluator,
    pub seed: u64,
    pub pool: &'a WorkerPool<'a>,
}

impl Trial<'_> {
    /// The candidates that the rules accept, the best first. A crowded board gets fewer samples.
    pub fn rank(&self, candidates: &[Option<Command>], ticks: usize, samples: u32) -> Vec<(Option<Command>, Estimate)> {
        let view = self.view;
        let agent = |side, seed| {
            let heuristic = self.heuristic(seed);
            if side == view.side() { heuristic.resting_until(Ticks::NEVER) } else { heuristic.only_defending() }
        };
        let affordable = samples as usize * CROWD / self.pairs().max(CROWD);
        let rollouts = Rollouts::new(self.evaluator).ticks(ticks as u32).samples(affordable as u32).on(self.pool);
        let estimates = rollouts.seed(self.seed.wrapping_add(samples.into())).run(view, candidates, agent);
        let charged = |(&command, estimate): (_, Result<_, _>)| Some((command, charge(view, command, estimate.ok()?)));
        let mut ranked: Vec<_> = candidates.iter().zip(estimates).filter_map(charged).collect();
        ranked.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
        ranked
    }

    fn heuristic(&self, seed: u64) -> Heuristic {
        Heuristic::with_almanac(seed, Arc::clone(self.evaluator.almanac()))
    }

    fn pairs(&self) -> usize {
        self.view.unit_count().pow(2).max(1)
    }
}

/// The likely commands, and an even spread of the legal ones.
fn thinned(legal: &[Command], most: usize, likely: Vec<Command>) -> Vec<Command> {
    let mut tried = likely;
    // A stride that shares no factor with the 18 columns visits them all.
    let least = legal.len().div_ceil(most.saturating_sub(tried.len()).max(1)).max(1);
    let stride = (least..least + 6).find(|stride| stride % 2 != 0 && stride % 3 != 0).unwrap_or(least);
    tried.extend(legal.iter().step_by(stride));
    tried.sort_unstable();
    tried.dedup();
    tried
}

fn are_neighbours(one: Command, other: Command) -> bool {
    let (Command::Play { at: here, .. }, Command::Play { at: there, .. }) = (one, other) else { return false };
    one.card() == other.card() && here.within(there, Mt(1500))
}

fn distance_from_the_middle(view: &View, command: Command) -> i32 {
    let Command::Play { at, .. } = command else { return 0 };
    (at - Place::PULL.tap(view.side())).length_squared()
}

/// The first few commands of each of the first few cards.
fn leaders(ranked: impl Iterator<Item = Command>, cards: usize, places: usize) -> Vec<Command> {
    let mut groups: Vec<(CardId, Vec<Command>)> = Vec::new();
    for command in ranked {
        match groups.iter_mut().find(|(card, _)| *card == command.card()) {
            Some((_, group)) => group.push(command),
            None => groups.push((command.card(), vec![command])),
        }
    }
    groups.into_iter().take(cards).flat_map(|(_, group)| group.into_iter().take(places)).collect()
}

fn charge(view: &View, command: Option<Command>, estimate: Estimate) -> Estimate {
    let unpaid = match command.filter(|_| view.is_sandbox()) {
        Some(Command::Play { card, .. }) => view.quote(card).map(|quote| quote.elixir),
        Some(Command::Press { card }) => view.tables().button(card).map(|button| button.elixir),
        None => None,
    };
    let unpaid = unpaid.map_or(0.0, f64::from);
    Estimate { score: estimate.score - unpaid, elixir_trade: estimate.elixir_trade - unpaid, ..estimate }
}

fn form_of(view: &View, command: Command) -> Form {
    let tables = view.tables();
    let variant = match command {
        Command::Play { card, .. } => view.quote(card).map(|quote| quote.form),
        Command::Press { card } => tables.variants(card).find(|&variant| tables[variant].button_holder.get().is_some()),
    };
    variant.map_or(Form::Base, |variant| tables[variant].form)
}

impl Candidate {
    fn of(view: &View, command: Option<Command>, estimate: &Estimate, waiting: f64) -> Self {
        let (action, at) = match command {
            Some(Command::Play { at, .. }) => ("play", Some(at.tiles())),
            Some(Command::Press { .. }) => ("press", None),
            None => ("wait", None),
        };
        let (tables, (x, y)) = (view.tables(), at.unzip());
        Self {
            command,
            action,
            card: command.map(|command| tables[tables[command.card()].name].to_owned()),
            form: command.map_or(Form::Base, |command| form_of(view, command)),
            x,
            y,
            gain: hundredths(estimate.score - waiting),
            tower_damage_dealt: estimate.tower_damage_dealt.round(),
            tower_damage_taken: estimate.tower_damage_taken.round(),
            elixir_trade: hundredths(estimate.elixir_trade),
        }
    }

    /// The command in words.
    pub fn describe(&self) -> String {
        match (self.card.as_ref().map(|card| with_form(card, self.form)), self.x.zip(self.y)) {
            (Some(card), Some((x, y))) => format!("{card} at {x}, {y}"),
            (Some(card), None) => format!("press {card}"),
            (None, _) => "wait".to_owned(),
        }
    }
}
