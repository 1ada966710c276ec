//! The best ideas of a position.

use serde::Serialize;

use super::sweep::are_near;
use super::{Adviser, Step, thousandths};
use crate::learned::{Arm, Judge, Line, Lookahead, Mind, Sequel, finishing_lines, rank};
use crate::search::{Evaluation, hundredths};
use crate::workers::WorkerPool;
use crate::{Command, Dice, Mt, Ticks, View};

/// The player rests this long after a line, so that a play which leaves the real work to the next one gets no credit for it.
const PAUSE: Ticks = Ticks(60);
const HORIZON: u32 = 440;
/// Plays of a card that are no further apart than this are one idea.
const IDEA_REACH: Mt = Mt(2900);
/// How many cards, and how many places for each, go on from the sweep.
const SWEPT: (usize, usize) = (8, 3);
/// The rollouts of each arm in the three rounds: single commands, those and pairs, and the ideas that are shown.
const SAMPLES: [usize; 3] = [16, 48, 192];
/// How many of the best go on from each round, besides waiting and each card's best.
const LEADERS: [usize; 2] = [10, 5];
/// With more units than this, the rounds take fewer samples.
const CROWD: usize = 18;

/// The best ideas of a position, ranked with waiting.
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
    /// The ticks that each command waits.
    pub command_delay: i16,
    /// How far the rollouts looked ahead.
    pub seconds: f64,
    /// How many commands were legal.
    pub legal: usize,
    /// How many of those were rolled out. It is all of them, except in a sandbox or on a crowded board.
    pub tried: usize,
    /// The things that were not created because the board was full, in the rollouts that the ranking rests on.
    pub overflows: u64,
    /// Waiting, and ideas that differ from each other, the best first.
    pub ranking: Vec<Candidate>,
}

/// What is expected to come of one idea. It displays in words.
#[derive(Clone, Debug, PartialEq, Serialize, derive_more::Display)]
#[display("{}", first.followed_by(then))]
pub struct Candidate {
    /// What to do now.
    #[serde(flatten)]
    pub first: Step,
    /// What to do after that, each as soon as it can be done.
    pub then: Vec<Step>,
    /// The chance of winning, with a draw as half a win. A sandbox has none.
    pub chance: Option<f64>,
    /// How much better it is than waiting, in elixir.
    pub gain: f64,
    /// The hit points that the enemy's towers lose.
    pub tower_damage_dealt: f64,
    /// The hit points that the player's towers lose.
    pub tower_damage_taken: f64,
    /// The change in the player's lead in elixir, in hand and on the board.
    pub elixir_trade: f64,
}

impl Adviser {
    /// Ranks the ideas of a position by the chance of winning or, in a sandbox, by their gain.
    ///
    /// Each rollout counts on the pool's progress. If that cancels them, the advice means nothing.
    pub fn advise(&self, view: &View, pool: &WorkerPool) -> Advice {
        let (legal, mut dice): (Vec<_>, _) = (view.legal_commands().collect(), Dice::new(self.seed));
        let swept = self.sweep(view, &legal, dice.split(), pool);
        let sequel = if view.is_sandbox() { Sequel::Defended } else { Sequel::Played(PAUSE) };
        let mut round = |arms: &mut Vec<Arm>, samples: usize| {
            // Little is left to chance in a sandbox.
            let samples = if view.is_sandbox() { 2 } else { (samples * CROWD).div_ceil(view.unit_count().max(CROWD)) };
            Lookahead { horizon: HORIZON, ..self.lookahead(sequel, pool) }.pull(view, arms, samples, &mut dice);
            rank(arms);
        };

        let mut arms = self.single_commands(view, &swept);
        round(&mut arms, SAMPLES[0]);
        let mut lines: Vec<_> = leaders(arms, LEADERS[0]).into_iter().map(|arm| arm.line).collect();
        if !view.is_sandbox() {
            lines.extend(pairs(&lines, view).into_iter().chain(finishing_lines(view, self.evaluator.almanac())));
        }
        let mut arms: Vec<_> = lines.into_iter().map(Arm::of).collect();
        round(&mut arms, SAMPLES[1]);
        let mut arms = leaders(distinct(arms, |one, other| is_same_idea(&one.line, &other.line)), LEADERS[1]);
        round(&mut arms, SAMPLES[2]);

        let (start, waiting) = (self.evaluator.evaluate(view), arms.iter().find(|arm| arm.line.is_empty()));
        let candidate = |(arm, chance)| Candidate::of(arm, chance, view, &start, waiting.map_or(0.0, Arm::score));
        let mut ranking: Vec<_> = arms.iter().zip(Judge::CAUTIOUS.chances(&arms)).map(candidate).collect();
        ranking.sort_by(|a, b| b.chance.unwrap_or(0.0).total_cmp(&a.chance.unwrap_or(0.0)));
        Advice {
            tick: view.tick().0,
            side: view.side().to_string(),
            game: view.tables().game(),
            mode: view.tables()[view.rules().name].to_owned(),
            command_delay: view.command_delay().0,
            seconds: Ticks(HORIZON as i16).seconds(),
            legal: legal.len(),
            tried: swept.len(),
            overflows: arms.iter().flat_map(|arm| &arm.ends).map(|end| u64::from(end.overflows)).sum(),
            ranking,
        }
    }

    /// Waiting, the network's ideas for every card, and the best of the sweep.
    fn single_commands(&self, view: &View, swept: &[Command]) -> Vec<Arm> {
        let mut cards: Vec<Vec<Command>> = Vec::new();
        for &command in swept {
            match cards.iter_mut().find(|places| is_same_move(places[0], command)) {
                Some(places) if places.iter().any(|&other| are_near(other, command, Mt(1500))) => {}
                Some(places) => places.extend((places.len() < SWEPT.1).then_some(command)),
                None => cards.push(vec![command]),
            }
        }
        let ideas = Mind::with(|mind| mind.ideas(self.policy.brain(), view, 0.0));
        let commands = ideas.iter().map(|idea| idea.command).chain(cards.into_iter().take(SWEPT.0).flatten().map(Some));
        distinct(commands.map(Arm::of).collect(), |one, other| one.line == other.line)
    }
}

/// The first of each set of like items.
fn distinct<T>(items: Vec<T>, are_alike: impl Fn(&T, &T) -> bool) -> Vec<T> {
    items.into_iter().fold(Vec::new(), |mut kept, item| {
        if !kept.iter().any(|other| are_alike(other, &item)) {
            kept.push(item);
        }
        kept
    })
}

fn is_same_move(one: Command, other: Command) -> bool {
    one.card() == other.card() && std::mem::discriminant(&one) == std::mem::discriminant(&other)
}

/// Whether they begin alike, or do the same things in another order.
fn is_same_idea(one: &Line, other: &Line) -> bool {
    let is_in_other = |&command: &Command| other.iter().any(|&like| are_near(command, like, IDEA_REACH));
    one.first().zip(other.first()).is_some_and(|(&one, &other)| are_near(one, other, IDEA_REACH))
        || (one.len() == other.len() && one.iter().all(is_in_other))
}

/// The first so many of some ranked arms, with waiting and with the best that begins with each card or button.
fn leaders(ranked: Vec<Arm>, count: usize) -> Vec<Arm> {
    ranked.into_iter().fold(Vec::new(), |mut kept: Vec<Arm>, arm| {
        let begins_alike =
            |other: &Arm| other.line.first().zip(arm.line.first()).is_some_and(|(&a, &b)| is_same_move(a, b));
        if kept.len() < count || !kept.iter().any(begins_alike) {
            kept.push(arm);
        }
        kept
    })
}

/// Each card's best command followed by each other's, where the elixir is there for both or nearly so.
fn pairs(ranked: &[Line], view: &View) -> Vec<Line> {
    let bests = distinct(ranked.iter().flatten().copied().collect(), |&one, &other| is_same_move(one, other));
    let cost = |command: Command| view.quote(command.card()).map_or(0.0, |quote| f64::from(quote.elixir));
    let all = bests.iter().flat_map(|&first| bests.iter().map(move |&second| [first, second]));
    let is_soon =
        |[first, second]: &[Command; 2]| cost(*first) + cost(*second) <= view.spendable_elixir().as_f64() + 1.0;
    all.filter(|pair| pair[0] != pair[1] && is_soon(pair)).map(Line::from_iter).collect()
}

impl Candidate {
    fn of(arm: &Arm, chance: f64, view: &View, start: &Evaluation, waiting: f64) -> Self {
        let (first, then) = Step::of_line(&arm.line, view);
        let lost =
            |owner: usize| arm.mean(|end| (start.tower_hp[owner] - end.evaluation.tower_hp[owner]).into()).round();
        Self {
            first,
            then,
            chance: (!view.is_sandbox()).then(|| thousandths(chance)),
            gain: hundredths(arm.score() - waiting),
            tower_damage_dealt: lost(1),
            tower_damage_taken: lost(0),
            elixir_trade: hundredths(arm.mean(|end| end.evaluation.elixir_lead() - start.elixir_lead())),
        }
    }
}
