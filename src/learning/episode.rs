//! One match of an environment.

use std::sync::Arc;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use serde_json::json;
use xxhash_rust::xxh64::xxh64;

use super::bout::Bout;
use super::{Action, Autoreset, Buffers, LearningError, Observations, Player, Settings, observation};
use crate::agents::Deadline;
use crate::decks::deck_items;
use crate::formats::{Recording, Scenario};
use crate::{BySide, Catalog, Dice, Engine, Outcome, Refusal, Side, Ticks};

/// What the caller is told of one of its sides, besides the observation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Info {
    /// The side.
    pub side: Side,
    /// The ticks that have run.
    pub tick: Ticks,
    /// Its crowns, and the enemy's.
    pub crowns: [u8; 2],
    /// How the match ended, once it has.
    pub outcome: Option<Outcome>,
    /// Why the rules refused its action, which then was a wait.
    pub refusal: Option<Refusal>,
    /// The opponent's name, unless the caller has both sides.
    pub opponent: Option<Arc<str>>,
    /// See [`Battle::overflows`](crate::Battle::overflows).
    pub overflows: u32,
}

/// What came of one row's action.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// What it earned.
    pub reward: f32,
    /// Whether the match ended in this step.
    pub terminated: bool,
    /// It goes with the observation that the step wrote.
    pub info: Info,
    /// How the match ended, if the next has begun in this same step.
    pub last: Option<Box<(Observations, Info)>>,
}

/// All that an episode follows from, besides the settings.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lot {
    seed: u64,
    /// The episodes since that seed was given.
    number: u64,
}

impl Lot {
    pub fn first(seed: u64) -> Self {
        Self { seed, number: 0 }
    }

    pub fn next(self) -> Self {
        Self { number: self.number.wrapping_add(1), ..self }
    }

    /// Each choice has a seed of its own, so that changing one setting leaves the others' draws as they were.
    fn seed_for(self, purpose: Purpose) -> u64 {
        xxh64([self.number, purpose as u64].map(u64::to_le_bytes).as_flattened(), self.seed)
    }
}

#[derive(Clone, Copy)]
enum Purpose {
    Battle,
    Side,
    Deck,
    OpponentDeck,
    Opponent,
    Agent,
}

pub struct Episode {
    pub lot: Lot,
    pub bout: Bout,
    /// The caller's side, or in self-play Blue.
    side: Side,
    opponent: Option<(Player, Arc<str>)>,
}

/// An episode as a replay. Agents have no stored form, so they come to their state by playing it again.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedEpisode {
    lot: Lot,
    is_red: bool,
    replay: String,
}

type Rows<T> = ArrayVec<T, 2>;

impl Episode {
    pub fn begin(lot: Lot, settings: &Settings, catalog: &Catalog, engine: &mut Engine) -> Result<Self, LearningError> {
        let dice = |purpose| Dice::new(lot.seed_for(purpose));
        let opponent = settings.opponents.as_ref().map(|pool| pool.draw(&mut dice(Purpose::Opponent)));
        let drawn_side =
            if opponent.is_some() { Side::BOTH[dice(Purpose::Side).below(2) as usize] } else { Side::Blue };
        let side = settings.side.unwrap_or(drawn_side);
        let deck = |seat: Side| {
            let (place, purpose) = if seat == side { (0, Purpose::Deck) } else { (1, Purpose::OpponentDeck) };
            let deck =
                settings.decks[place].draw(opponent.filter(|_| seat != side), catalog.tables(), &mut dice(purpose));
            deck.map(|deck| deck_items(&if settings.level.is_some() { deck.without_levels() } else { deck }, catalog))
        };
        let scenario = json!({
            "seed": lot.seed_for(Purpose::Battle),
            "level": settings.level,
            "mode": catalog.mode_name(settings.mode),
            "command_delay": settings.command_delay,
            "decks": {"blue": deck(Side::Blue)?, "red": deck(Side::Red)?},
        });
        Ok(Self::of(Recording::begin(&scenario.to_string(), catalog, engine)?, lot, side, opponent, catalog))
    }

    /// Begins another episode in this one's memory. Allocators reuse freed battles badly, since they are aligned.
    pub fn restart(
        &mut self,
        lot: Lot,
        settings: &Settings,
        catalog: &Catalog,
        engine: &mut Engine,
    ) -> Result<(), LearningError> {
        let mut next = Self::begin(lot, settings, catalog, engine)?;
        self.bout.recording.fork_from(&next.bout.recording);
        std::mem::swap(&mut self.bout.recording, &mut next.bout.recording);
        *self = next;
        Ok(())
    }

    fn of(recording: Recording, lot: Lot, side: Side, opponent: Option<&Player>, catalog: &Catalog) -> Self {
        let players = BySide::from_fn(|seat| opponent.filter(|_| seat != side));
        let bout = Bout::new(recording, players, BySide([lot.seed_for(Purpose::Agent); 2]), catalog);
        Self { lot, bout, side, opponent: opponent.map(|player| (player.clone(), player.to_string().into())) }
    }

    pub fn opponent(&self) -> Option<&Player> {
        self.opponent.as_ref().map(|(player, _)| player)
    }

    /// The caller's sides.
    pub fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        [self.side, !self.side].into_iter().take(if self.opponent.is_some() { 1 } else { 2 })
    }

    fn info(&self, side: Side, refusal: Option<Refusal>) -> Info {
        let battle = self.bout.battle();
        Info {
            side,
            tick: battle.tick(),
            crowns: [side, !side].map(|side| battle.crowns(side)),
            outcome: battle.outcome(),
            refusal,
            opponent: self.opponent.as_ref().map(|(_, name)| Arc::clone(name)),
            overflows: battle.overflows(),
        }
    }

    pub fn observe(&self, engine: &Engine, buffers: Buffers) -> Rows<Info> {
        let write = |(side, buffers)| {
            observation::write(&engine.view(self.bout.battle(), side), buffers);
            self.info(side, None)
        };
        self.sides().zip(buffers.split(self.sides().count())).map(write).collect()
    }

    /// `actions` holds that of a policy, and `own` one for each of the caller's sides.
    pub fn step(
        &mut self,
        (own, mut actions): (&[Action], BySide<Action>),
        settings: &Settings,
        catalog: &Catalog,
        engine: &mut Engine,
        buffers: Buffers,
    ) -> Result<Rows<Step>, LearningError> {
        let (mut reward, mut refusals, mut lasts) = (0.0, BySide::default(), Rows::new());
        let was_over = self.bout.is_over();
        if !was_over {
            self.sides().zip(own).for_each(|(side, &action)| actions[side] = action);
            let before = self.bout.earned(engine, self.side, settings.rewards);
            refusals = self.bout.step(engine, actions, settings.ticks_per_step, &mut (), |_, _| ());
            reward = (self.bout.earned(engine, self.side, settings.rewards) - before) as f32;
        }
        let terminated = !was_over && self.bout.is_over();
        if terminated && settings.autoreset == Autoreset::SameStep {
            let seen = |side| Observations::of(&engine.view(self.bout.battle(), side), settings.layout);
            lasts.extend(self.sides().map(|side| Box::new((seen(side), self.info(side, refusals[side].take())))));
        }
        if was_over || !lasts.is_empty() {
            self.restart(self.lot.next(), settings, catalog, engine)?;
            refusals = BySide::default();
        }
        let mut lasts = lasts.into_iter();
        let step = |(info, reward): (Info, f32)| Step {
            reward,
            terminated,
            info: Info { refusal: refusals[info.side], ..info },
            last: lasts.next(),
        };
        Ok(self.observe(engine, buffers).into_iter().zip([reward, 0.0 - reward]).map(step).collect())
    }

    pub fn save(&self, catalog: &Catalog) -> SavedEpisode {
        let replay = self.bout.recording.replay(catalog).expect("an episode begins from a scenario");
        SavedEpisode { lot: self.lot, is_red: self.side == Side::Red, replay }
    }

    pub fn restore(
        SavedEpisode { lot, is_red, replay }: &SavedEpisode,
        opponent: Option<&Player>,
        catalog: &Catalog,
        engine: &mut Engine,
    ) -> Result<Self, LearningError> {
        let Scenario { commands, ticks, seal, .. } = Scenario::parse(replay, catalog)?;
        let recording = Recording::begin(replay, catalog, engine)?;
        let mut episode = Self::of(recording, *lot, Side::BOTH[usize::from(*is_red)], opponent, catalog);
        let (bout, mut commands) = (&mut episode.bout, commands.into_iter().peekable());
        for tick in 0..ticks.unwrap_or(u32::MAX) {
            if bout.is_over() {
                break;
            }
            let next = |side| commands.next_if(|next| (next.tick, next.side) == (tick, side)).map(|next| next.command);
            let end = Deadline::after(bout.battle(), 1);
            bout.turn(engine, BySide::from_fn(next), end, &mut BySide::default(), &mut (), &mut |_, _| ());
        }
        let is_same = seal.is_some_and(|seal| seal.fits(catalog.tables()) && seal.hash == bout.battle().hash());
        if is_same { Ok(episode) } else { Err(LearningError::Diverged) }
    }
}
