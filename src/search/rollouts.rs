//! Trying many commands from one position.

use std::num::NonZeroUsize;

use super::{Evaluation, Evaluator};
use crate::matches::{Agent, Begun, Match, PolicyError, PolicySettings, Runner, Seat, Series, later};
use crate::workers::WorkerPool;
use crate::{Battle, BySide, Command, Deck, Dice, Engine, RedrawError, Refusal, Side, Tables, View};

/// How to try commands: each is given on several redrawn forks of a position, which agents then play on.
///
/// Every command meets the same forks, so differences between commands are not down to the draw. The results follow
/// from the seed, on any number of threads.
///
/// ```
/// use threecrown::agents::Idle;
/// use threecrown::search::{Evaluator, Rollouts};
/// use threecrown::{Catalog, Command, Setup, Side, Tile};
///
/// let cards = Catalog::built_in();
/// let mut engine = cards.engine();
/// let mut battle = engine.start(&Setup::sandbox())?;
/// engine.advance(&mut battle, 100);
///
/// let fireball = Command::Play { card: cards.card("Fireball")?, at: Tile::new(3, 25).centre() };
/// let evaluator = Evaluator::new(cards.tables());
/// let view = engine.view(&battle, Side::Blue);
/// let estimates = Rollouts::new(&evaluator).samples(2).run(&view, &[None, Some(fireball)], |_side, _seed| Idle);
/// assert!(estimates[1].clone()?.tower_damage_dealt > estimates[0].clone()?.tower_damage_dealt);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rollouts<'a> {
    evaluator: &'a Evaluator,
    ticks: u32,
    samples: u32,
    seed: u64,
    pool: Option<&'a WorkerPool<'a>>,
    enemy_deck: Option<Deck>,
    keeps_ends: bool,
    batch_size: NonZeroUsize,
}

/// What came of a command, on average, between the position and the ends of its rollouts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Estimate {
    /// The change in the [`Evaluation::score`].
    pub score: f64,
    /// The hit points that the enemy's towers lost.
    pub tower_damage_dealt: f64,
    /// The hit points that the player's towers lost.
    pub tower_damage_taken: f64,
    /// The change in the [`Evaluation::elixir_lead`].
    pub elixir_trade: f64,
    /// The change in the score in each rollout.
    pub scores: Vec<f64>,
    /// The things that were not created because the board was full, in all its rollouts.
    pub overflows: u64,
    /// The last frame of each rollout, with [`Rollouts::keep_ends`].
    pub ends: Vec<Battle>,
}

impl<'a> Rollouts<'a> {
    /// Eight rollouts of ten seconds for each command, from seed 0, on all cores.
    pub fn new(evaluator: &'a Evaluator) -> Self {
        let batch_size = PolicySettings::default().batch_size;
        Self { evaluator, ticks: 200, samples: 8, seed: 0, pool: None, enemy_deck: None, keeps_ends: false, batch_size }
    }

    /// Sets how long a rollout runs, unless the match ends first.
    pub fn ticks(self, ticks: u32) -> Self {
        Self { ticks, ..self }
    }

    /// Sets the number of rollouts for each command. There is always at least one.
    pub fn samples(self, samples: u32) -> Self {
        Self { samples: samples.max(1), ..self }
    }

    /// Seeds the forks and the agents.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Works on these threads, and counts each rollout on their progress. If that cancels them, the estimates mean
    /// nothing.
    pub fn on(self, pool: &'a WorkerPool<'a>) -> Self {
        Self { pool: Some(pool), ..self }
    }

    /// Keeps the work on the calling thread.
    pub fn on_this_thread(self) -> Self {
        static THIS_THREAD: WorkerPool = WorkerPool::this_thread();
        self.on(&THIS_THREAD)
    }

    /// Draws the enemy's unseen cards from this deck, and not from all the game's.
    ///
    /// # Errors
    /// If the view shows that the enemy has another deck.
    pub fn enemy_deck(self, deck: Deck, view: &View) -> Result<Self, RedrawError> {
        view.redraw_with_deck(&deck, &mut Dice::new(0))?;
        Ok(Self { enemy_deck: Some(deck), ..self })
    }

    /// Keeps the last frame of every rollout, in [`Estimate::ends`].
    pub fn keep_ends(self) -> Self {
        Self { keeps_ends: true, ..self }
    }

    /// Sets the most rollouts that a policy answers for in one call.
    pub fn batch_size(self, batch_size: NonZeroUsize) -> Self {
        Self { batch_size, ..self }
    }

    /// Estimates each candidate, `None` being to wait, or tells why the rules refuse it. `agent` makes each side's
    /// agent for a rollout from a seed. They take over in the tick after the candidate's.
    ///
    /// # Panics
    /// If [`Rollouts::enemy_deck`] was given for another view, and does not fit this one.
    pub fn run<A: Agent + Send>(
        &self,
        view: &View,
        candidates: &[Option<Command>],
        agent: impl Fn(Side, u64) -> A + Sync,
    ) -> Vec<Result<Estimate, Refusal>> {
        self.estimate(view, candidates, None, |side, seed| Seat::Agent(agent(side, seed))).expect("only a policy fails")
    }

    /// The same with any [`Seat`]s, such as those of a [`Player`](crate::agents::Player).
    ///
    /// # Errors
    /// If a policy fails.
    pub fn run_seated<A: Agent + Send>(
        &self,
        view: &View,
        candidates: &[Option<Command>],
        seat: impl Fn(Side, u64) -> Seat<A> + Sync,
    ) -> Result<Vec<Result<Estimate, Refusal>>, PolicyError> {
        let has_policy = Side::BOTH.into_iter().any(|side| matches!(seat(side, 0), Seat::Policy(_)));
        self.estimate(view, candidates, has_policy.then_some(self.batch_size), seat)
    }

    fn estimate<A: Agent + Send>(
        &self,
        view: &View,
        candidates: &[Option<Command>],
        batch_size: Option<NonZeroUsize>,
        seat: impl Fn(Side, u64) -> Seat<A> + Sync,
    ) -> Result<Vec<Result<Estimate, Refusal>>, PolicyError> {
        let judge = |candidate: &Option<Command>| candidate.map_or(Ok(()), |command| view.check(command));
        let mut estimates: Vec<_> = candidates.iter().map(|one| judge(one).map(|()| Estimate::default())).collect();
        let legal =
            candidates.iter().zip(&mut estimates).filter_map(|(&one, estimate)| Some((one, estimate.as_mut().ok()?)));
        let (commands, mut legal): (Vec<_>, Vec<_>) = legal.unzip();

        let forks = Forks { rollouts: self, view, commands, dice: self.dice_of_each_sample(view), batch_size, seat };
        let (start, samples) = (self.evaluator.evaluate(view), u64::from(self.samples));
        let pool = self.pool.cloned().unwrap_or_default();
        Runner::new(&forks, &pool, 0..legal.len() as u64 * samples)
            .for_each(|number, end| legal[(number / samples) as usize].add(&start, end, self.samples))?;
        Ok(estimates)
    }

    /// One stream of draws makes all the samples, and this notes where each begins.
    fn dice_of_each_sample(&self, view: &View) -> Vec<Dice> {
        let next = |&(mut dice): &Dice| {
            self.draw(view, &mut dice);
            Some(dice)
        };
        std::iter::successors(Some(Dice::new(self.seed)), next).take(self.samples as usize).collect()
    }

    /// A redrawn fork, and the seeds of its agents.
    fn draw(&self, view: &View, dice: &mut Dice) -> (Battle, BySide<u64>) {
        let fork = match &self.enemy_deck {
            Some(deck) => view.redraw_with_deck(deck, dice).expect("the deck was checked against the view"),
            None => view.redraw(dice),
        };
        (fork, BySide::from_fn(|_| dice.below(u32::MAX).into()))
    }
}

/// Each sample of the first command, then each of the second, and so on.
struct Forks<'a, F> {
    rollouts: &'a Rollouts<'a>,
    view: &'a View<'a>,
    commands: Vec<Option<Command>>,
    dice: Vec<Dice>,
    batch_size: Option<NonZeroUsize>,
    seat: F,
}

struct End {
    evaluation: Evaluation,
    overflows: u32,
    battle: Option<Box<Battle>>,
}

impl<A: Agent + Send, F: Fn(Side, u64) -> Seat<A> + Sync> Series for Forks<'_, F> {
    type Agent = A;
    type Observer = ();
    type Output = End;
    type Error = PolicyError;

    fn tables(&self) -> &Tables {
        self.view.tables()
    }

    fn batch_size(&self) -> Option<NonZeroUsize> {
        self.batch_size
    }

    fn begin(&self, engine: &mut Engine, number: u64) -> Result<Begun<Self>, PolicyError> {
        let (command, sample) = (number as usize / self.dice.len(), number as usize % self.dice.len());
        let (fork, seeds) = self.rollouts.draw(self.view, &mut self.dice[sample].clone());
        let (mut game, until) = (Match::from(fork), later(self.view.tick(), self.rollouts.ticks));
        let _is_legal = self.commands[command].map(|command| game.submit(engine, self.view.side(), command));
        game.advance(engine, self.rollouts.ticks.min(1), &mut ())?;
        for side in Side::BOTH {
            game.seat(side, (self.seat)(side, seeds[side]));
        }
        Ok(Begun { game, observer: (), until })
    }

    fn finish(&self, engine: &mut Engine, _: u64, Begun { game, .. }: Begun<Self>) -> End {
        End {
            evaluation: self.rollouts.evaluator.evaluate(&engine.view(game.battle(), self.view.side())),
            overflows: game.battle().overflows() - self.view.overflows(),
            battle: self.rollouts.keeps_ends.then(|| Box::new(*game.battle())),
        }
    }
}

impl Estimate {
    fn add(&mut self, start: &Evaluation, End { evaluation: end, overflows, battle }: End, samples: u32) {
        let samples = f64::from(samples);
        self.scores.push(end.score - start.score);
        self.score += (end.score - start.score) / samples;
        self.tower_damage_taken += f64::from(start.tower_hp[0] - end.tower_hp[0]) / samples;
        self.tower_damage_dealt += f64::from(start.tower_hp[1] - end.tower_hp[1]) / samples;
        self.elixir_trade += (end.elixir_lead() - start.elixir_lead()) / samples;
        self.overflows += u64::from(overflows);
        self.ends.extend(battle.map(|battle| *battle));
    }
}
