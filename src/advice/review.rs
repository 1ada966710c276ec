//! How a match went, and the plays that cost most.

use serde::Serialize;

use super::sweep::are_near;
use super::{Adviser, Step, thousandths};
use crate::formats::{OnDivergence, Playback, Scenario, ScenarioError};
use crate::learned::{Agenda, Arm, Follower, Judge, Line, Lookahead, Mind, Sequel, finishing_lines, rank};
use crate::matches::{Match, Seat, TimedCommand};
use crate::search::Z;
use crate::workers::{WorkerPool, with_engine};
use crate::{Battle, Command, Dice, Engine, Mt, Side, Tables, Ticks, View};

/// The ticks between the points of the curve.
const STRIDE: u32 = 20;
/// Every play is set beside so many other ideas, each on so many forks.
const FIRST_LOOK: (usize, usize) = (4, 16);
/// So many of the worst are then set beside more ideas, over so many rollouts each.
const SECOND_LOOK: (usize, usize, usize) = (16, 12, 400);
/// So many of those are measured against their best idea, on so many new forks.
const LAST_LOOK: (usize, usize) = (8, 250);
const MOST_MISTAKES: usize = 5;
/// A command that follows another within so many ticks may be of one plan with it.
const COMBINATION: u32 = 40;
/// How long a better play is played on, in ticks.
const SEQUEL: u32 = 500;
/// No match between people has as many, and each takes a twentieth of a second.
const MOST_COMMANDS: usize = 2000;

/// The course of a match, and its worst plays.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Review {
    /// The game version.
    pub game: &'static str,
    /// The mode's name.
    pub mode: String,
    /// The ticks that each command waited.
    pub command_delay: i16,
    /// `"blue"`, `"red"` or `"draw"`, if the match is over.
    pub winner: Option<String>,
    /// How many commands were judged.
    pub plays: usize,
    /// The things that were not created because the board was full, in the rollouts that the mistakes rest on.
    pub overflows: u64,
    /// The chances at each second, and at the end.
    pub chances: Vec<Moment>,
    /// The plays that cost most, the worst first.
    pub mistakes: Vec<Mistake>,
}

/// Each side's chance of winning at a tick, with a draw as half a win.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Moment {
    pub tick: i16,
    pub blue: f64,
    pub red: f64,
}

/// A command, and one that would have been better.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mistake {
    /// When it was given.
    pub tick: i16,
    /// Who gave it.
    #[serde(serialize_with = "crate::explain::as_text")]
    pub side: Side,
    /// The command.
    pub played: Step,
    /// That side's chance of winning after it.
    pub chance: f64,
    /// The better one.
    pub better: Step,
    /// What follows that.
    pub then: Vec<Step>,
    /// The chance of winning after those.
    pub better_chance: f64,
    /// The difference.
    pub cost: f64,
    /// Its 95% interval, for the luck of the rollouts.
    pub cost_interval: [f64; 2],
}

/// Why a match cannot be reviewed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum ReviewError {
    #[error("a sandbox has no hands, and so no better plays; give the scenario \"decks\", or \"deal\": \"infer\"")]
    Sandbox,
    #[error("a review takes at most {MOST_COMMANDS} plays, and this match has {0}")]
    TooManyPlays(usize),
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
}

/// A command of the match, on trial.
struct Case {
    battle: Box<Battle>,
    side: Side,
    dice: Dice,
    /// The command alone, and with one that soon followed it.
    played: Vec<Arm>,
    others: Vec<Arm>,
}

impl Adviser {
    /// Reviews a scenario or a replay: the plays of one side, or of both. Each is judged by what its player had seen.
    ///
    /// Each rollout counts on the pool's progress. If that cancels them, the review means nothing.
    ///
    /// # Errors
    /// If it cannot be played, or is a sandbox.
    pub fn review(
        &self,
        scenario: &Scenario,
        only: Option<Side>,
        tables: &Tables,
        pool: &WorkerPool,
    ) -> Result<Review, ReviewError> {
        let (mut cases, chances, end) = with_engine(tables, |engine| self.replay(scenario, engine))?;
        cases.retain(|case| only.is_none_or(|side| case.side == side));
        let (plays, lookahead) =
            (cases.len(), Lookahead { judge: Judge::FORESEEING, ..self.lookahead(Sequel::Played(Ticks::ZERO), pool) });
        let worst = |cases: Vec<Case>, count: usize, look: &dyn Fn(&mut Case, &View)| {
            let looked = cases.into_iter().map(|mut case| {
                let (battle, side) = (*case.battle, case.side);
                with_engine(tables, |engine| look(&mut case, &engine.view(&battle, side)));
                case
            });
            let mut cases: Vec<_> = looked.filter(|case| !case.others.is_empty()).collect();
            cases.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
            cases.truncate(count);
            cases
        };
        let cases = worst(cases, SECOND_LOOK.0, &|case, view| {
            case.others = self.other_ideas(view, case.played[0].line[0], FIRST_LOOK.0);
            case.measure(&lookahead, view, FIRST_LOOK.1);
        });
        let cases = worst(cases, LAST_LOOK.0, &|case, view| {
            case.others = self.other_ideas(view, case.played[0].line[0], SECOND_LOOK.1);
            lookahead.race(view, &mut case.others, 1, SECOND_LOOK.2, &mut case.dice);
            case.measure(&lookahead, view, SECOND_LOOK.2 / 8);
        });
        let cases = worst(cases, LAST_LOOK.0, &|case, view| case.measure(&lookahead, view, LAST_LOOK.1));

        with_engine(tables, |engine| {
            let mut mistakes: Vec<_> = cases.iter().map(|case| case.verdict(engine)).collect();
            mistakes.retain(|mistake| mistake.cost_interval[0] > 0.0);
            mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
            mistakes.truncate(MOST_MISTAKES);
            let (view, arms) =
                (engine.view(&end, Side::Blue), cases.iter().flat_map(|case| case.played.iter().chain(&case.others)));
            Ok(Review {
                game: tables.game(),
                mode: tables[view.rules().name].to_owned(),
                command_delay: view.command_delay().0,
                winner: end.outcome().map(|outcome| outcome.to_string()),
                plays,
                overflows: arms.flat_map(|arm| &arm.ends).map(|end| u64::from(end.overflows)).sum(),
                chances,
                mistakes,
            })
        })
    }

    /// The match as it goes with the better play in a mistake's place, after which `learned` plays on for both sides.
    ///
    /// # Errors
    /// If the mistake is not of this scenario.
    pub fn corrected(
        &self,
        scenario: &Scenario,
        mistake: &Mistake,
        engine: &mut Engine,
    ) -> Result<Scenario, ScenarioError> {
        let (tick, plain) = (Ticks(mistake.tick), Scenario { fingerprint: None, ..scenario.clone() });
        let (mut game, _): (Match, _) = Playback::take_over(engine, plain, Some(tick.0 as u32), OnDivergence::Remark)?;
        let better: Line = [&mistake.better].into_iter().chain(&mistake.then).filter_map(|step| step.command).collect();
        for (seed, side) in [self.seed, !self.seed].into_iter().zip(Side::BOTH) {
            let line = if side == mistake.side { better.clone() } else { Line::new() };
            let follower = Follower::new(Agenda::new(line, tick), Ticks::ZERO, Some(self.policy.reseeded(seed)), tick);
            game.seat(side, Seat::Agent(Box::new(follower)));
        }
        game.run_to(engine, Ticks(tick.0.saturating_add(SEQUEL as i16)), &mut ());
        Ok(Scenario::plays_of(&game).unwrap_or_else(|| scenario.clone()))
    }

    /// Each command with the battle that it was given in, the curve, and the last frame.
    fn replay(
        &self,
        scenario: &Scenario,
        engine: &mut Engine,
    ) -> Result<(Vec<Case>, Vec<Moment>, Battle), ReviewError> {
        if scenario.setup.decks.is_none() {
            return Err(ReviewError::Sandbox);
        }
        let (game, _): (Match, _) = Playback::take_over(engine, scenario.clone(), None, OnDivergence::Remark)?;
        let (commands, mut dice) = (game.commands(), Dice::new(self.seed));
        if commands.len() > MOST_COMMANDS {
            return Err(ReviewError::TooManyPlays(commands.len()));
        }
        let (mut playback, mut cases, mut chances) =
            (Playback::start(engine, scenario.clone())?, Vec::new(), Vec::new());
        loop {
            let (mut battle, now) = (*playback.battle(), playback.battle().tick().0 as u32);
            if now % STRIDE == 0 || chances.is_empty() || playback.is_over() {
                let blue = thousandths(self.policy.brain().value_of_both(engine, &battle, Side::Blue).chance.into());
                chances.push(Moment { tick: now as i16, blue, red: thousandths(1.0 - blue) });
            }
            if playback.is_over() {
                return Ok((cases, chances, battle));
            }
            for (place, &TimedCommand { side, command, .. }) in
                commands.iter().enumerate().filter(|(_, timed)| timed.tick == now)
            {
                let next =
                    commands[place + 1..].iter().find(|later| later.side == side && later.tick <= now + COMBINATION);
                let lines = [Some(Arm::of([command])), next.map(|next| Arm::of([command, next.command]))];
                let played = lines.into_iter().flatten().collect();
                cases.push(Case { battle: Box::new(battle), side, dice: dice.split(), played, others: Vec::new() });
                let _was_accepted = engine.submit(&mut battle, side, command);
            }
            playback.run_to(engine, now + 1, &mut ());
        }
    }

    /// Waiting, any spells that would fell a tower, and the network's likeliest ideas.
    fn other_ideas(&self, view: &View, played: Command, count: usize) -> Vec<Arm> {
        let ideas = Mind::with(|mind| mind.ideas(self.policy.brain(), view, 0.0));
        let is_other = |command: &Option<Command>| command.is_none_or(|command| !are_near(command, played, Mt(500)));
        let likeliest = ideas.iter().map(|idea| idea.command).filter(is_other).take(count).map(Arm::of);
        likeliest.chain(finishing_lines(view, self.evaluator.almanac()).into_iter().map(Arm::of)).collect()
    }
}

impl Case {
    /// Rolls out what was played and the other ideas on the same new forks, and forgets their earlier rollouts.
    fn measure(&mut self, lookahead: &Lookahead, view: &View, samples: usize) {
        let lines = self.played.iter().chain(&self.others).map(|arm| Arm::of(arm.line.clone()));
        let mut arms: Vec<_> = lines.collect();
        lookahead.pull(view, &mut arms, samples, &mut self.dice);
        self.others = arms.split_off(self.played.len());
        self.played = arms;
        rank(&mut self.played);
        rank(&mut self.others);
    }

    fn loss(&self) -> f64 {
        self.others[0].score() - self.played[0].score()
    }

    fn verdict(&self, engine: &Engine) -> Mistake {
        let (view, played, best) = (engine.view(&self.battle, self.side), &self.played[0], &self.others[0]);
        let (cost, count) = (best.chance() - played.chance(), played.ends.len().max(2) as f64);
        let gaps = best.ends.iter().zip(&played.ends).map(|(a, b)| f64::from(a.value.chance - b.value.chance));
        let error = (gaps.map(|gap| (gap - cost).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt();
        let (better, then) = Step::of_line(&best.line, &view);
        Mistake {
            tick: view.tick().0,
            side: self.side,
            played: Step::of(Some(played.line[0]), &view),
            chance: thousandths(played.chance()),
            better,
            then,
            better_chance: thousandths(best.chance()),
            cost: thousandths(cost),
            cost_interval: [cost - Z * error, cost + Z * error].map(thousandths),
        }
    }
}
