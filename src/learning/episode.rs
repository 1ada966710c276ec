//! One match of an environment.

use std::sync::Arc;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::seeds::{EpisodeSeed, Purpose};
use super::{Action, Autoreset, Buffers, Info, LearningError, Observations, Opponents, Settings, Step};
use crate::agents::Player;
use crate::decks::DeckSource;
use crate::formats::History;
use crate::matches::{Bookmark, Match, Seat, later};
use crate::{BySide, Catalog, Dice, Engine, Refusal, Side, Ticks, observation};

/// What all the episodes of some environments share.
pub struct Context {
    pub catalog: Catalog,
    pub settings: Settings,
    pub presets: DeckSource,
}

pub struct Episode {
    pub game: Match,
    /// The seed of the episode after this one.
    pub next_seed: EpisodeSeed,
    seed: EpisodeSeed,
    /// The caller's side, or in self-play Blue.
    side: Side,
    opponent: Option<(Player, Arc<str>)>,
    outset: Outset,
}

/// Where an episode began in its match.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Outset {
    tick: i16,
    /// When the opponent took its seat.
    bookmark: Bookmark,
    /// The hit points of Blue's towers and of Red's.
    tower_hp: [i32; 2],
}

/// An episode in stored form.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedEpisode {
    #[serde(alias = "lot")]
    seed: EpisodeSeed,
    next_seed: Option<EpisodeSeed>,
    is_red: bool,
    /// Without one, it began with its match.
    outset: Option<Outset>,
    #[serde(default)]
    opponent_refused_actions: u32,
    #[serde(flatten)]
    history: History,
}

type Rows<T> = ArrayVec<T, 2>;

impl Outset {
    fn of(game: &mut Match, opponents_side: Side) -> Self {
        let tower_hp = Side::BOTH.map(|side| game.battle().tower_hp(side));
        Self { tick: game.battle().tick().0, bookmark: game.bookmark(opponents_side), tower_hp }
    }
}

impl Episode {
    /// An episode in a new match, or from where another stands.
    pub fn begin(
        seed: EpisodeSeed,
        from: Option<Match>,
        context: &Context,
        engine: &mut Engine,
    ) -> Result<Self, LearningError> {
        let (Context { catalog, settings, presets }, dice) = (context, |purpose| Dice::new(seed.for_purpose(purpose)));
        let opponent = settings.opponents.as_ref().map(|opponents| opponents.draw(&mut dice(Purpose::Opponent)));
        let draws_side = opponent.is_some() && from.is_none() && settings.matches.is_symmetric();
        let side = settings
            .side
            .unwrap_or_else(|| Side::BOTH[if draws_side { dice(Purpose::Side).below(2) as usize } else { 0 }]);
        let mut game = if let Some(game) = from {
            game
        } else {
            let sources = [&settings.deck, &*settings.decks_of(opponent, presets)];
            let decks =
                DeckSource::draw_pair(sources, catalog.tables(), [Purpose::Deck, Purpose::OpponentDeck].map(dice));
            let decks = decks.map_err(|cause| LearningError::Draw { setting: "deck", cause })?;
            let decks = BySide::from_fn(|seat| decks[usize::from(seat != side)]);
            let setup = settings.matches.setup(decks, seed.for_purpose(Purpose::Battle), catalog.tables())?;
            Match::start(engine, setup, settings.matches.start.clone())?
        };
        game.seat(side, Seat::Caller);
        game.seat(!side, opponents_seat(opponent, seed, context));
        let outset = Outset::of(&mut game, !side);
        Ok(Self { game, next_seed: seed.next(), seed, side, opponent: opponent.map(named), outset })
    }

    /// Checks that an episode could begin from a match.
    pub fn check_start(game: &Match, context: &Context, engine: &Engine) -> Result<(), LearningError> {
        if !game.battle().is_of(engine.tables()) {
            return Err(LearningError::OtherCardData);
        }
        if game.is_over() {
            return Err(LearningError::BattleOver);
        }
        let opponents_side = !context.settings.side.unwrap_or(Side::Blue);
        let deck = engine.view(game.battle(), opponents_side).deck();
        let mut opponents = context.settings.opponents.iter().flat_map(Opponents::players);
        opponents
            .try_for_each(|player| player.check_cards(deck.into_iter().flatten(), &context.catalog).map(drop))
            .map_err(LearningError::UnfitBattle)
    }

    /// Begins another episode in this one's memory.
    pub fn restart(
        &mut self,
        seed: EpisodeSeed,
        from: Option<Match>,
        context: &Context,
        engine: &mut Engine,
    ) -> Result<(), LearningError> {
        let Self { game, next_seed, seed, side, opponent, outset } = Self::begin(seed, from, context, engine)?;
        self.game.replace(game);
        (self.next_seed, self.seed, self.side, self.opponent, self.outset) = (next_seed, seed, side, opponent, outset);
        Ok(())
    }

    pub fn opponent(&self) -> Option<&Player> {
        self.opponent.as_ref().map(|(player, _)| player)
    }

    /// The caller's sides.
    pub fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        [self.side, !self.side].into_iter().take(if self.opponent.is_some() { 1 } else { 2 })
    }

    /// Whether its match is over, or it has had its most steps.
    pub fn has_ended(&self, settings: &Settings) -> bool {
        let longest =
            settings.max_episode_steps.map(|steps| steps.saturating_mul(settings.policy.ticks_per_step).get());
        self.game.is_over()
            || longest.is_some_and(|ticks| self.game.battle().tick() >= later(Ticks(self.outset.tick), ticks))
    }

    pub fn observe(&self, engine: &Engine, buffers: Buffers) -> Rows<Info> {
        let write = |(side, buffers)| {
            observation::write(&engine.view(self.game.battle(), side), buffers);
            self.info(side, None)
        };
        self.sides().zip(buffers.split(self.sides().count())).map(write).collect()
    }

    /// There is an action for each of the caller's sides. A policy in the other seat has already given its own.
    pub fn step(
        &mut self,
        actions: &[Action],
        context: &Context,
        engine: &mut Engine,
        buffers: Buffers,
    ) -> Result<Rows<Step>, LearningError> {
        let settings = &context.settings;
        let had_ended = self.has_ended(settings);
        let (reward, mut refusals) = if had_ended { Default::default() } else { self.play(actions, settings, engine) };
        let ends = !had_ended && self.has_ended(settings);
        let (terminated, mut lasts) = (ends && self.game.is_over(), Rows::new());
        if ends && settings.autoreset == Autoreset::SameStep {
            let seen = |side| Observations::of(&engine.view(self.game.battle(), side), settings.policy.layout);
            lasts.extend(self.sides().map(|side| Box::new((seen(side), self.info(side, refusals[side].take())))));
        }
        if had_ended || !lasts.is_empty() {
            self.restart(self.next_seed, None, context, engine)?;
        }
        let mut lasts = lasts.into_iter();
        let step = |(info, reward): (Info, f32)| Step {
            reward,
            terminated,
            truncated: ends && !terminated,
            info: Info { refusal: refusals[info.side], ..info },
            last: lasts.next(),
        };
        Ok(self.observe(engine, buffers).into_iter().zip([reward, 0.0 - reward]).map(step).collect())
    }

    /// Returns the reward, and why each side's action, or an earlier one that was waiting, was refused.
    fn play(&mut self, actions: &[Action], settings: &Settings, engine: &mut Engine) -> (f32, BySide<Option<Refusal>>) {
        let (before, known, mut refusals) =
            (self.earned(settings, engine), self.game.refused().len(), BySide::<Option<_>>::default());
        for (side, &action) in self.sides().zip(actions) {
            refusals[side] = self.game.act(engine, side, action).err();
        }
        self.game.run_to(engine, later(self.game.battle().tick(), settings.policy.ticks_per_step.get()), &mut ());
        for late in &self.game.refused()[known..] {
            refusals[late.refused.side].get_or_insert(late.refused.refusal);
        }
        ((self.earned(settings, engine) - before) as f32, refusals)
    }

    fn earned(&self, settings: &Settings, engine: &Engine) -> f64 {
        settings.rewards.earned(&engine.view(self.game.battle(), self.side), BySide(self.outset.tower_hp))
    }

    fn info(&self, side: Side, refusal: Option<Refusal>) -> Info {
        let battle = self.game.battle();
        Info {
            side,
            tick: battle.tick(),
            crowns: [side, !side].map(|side| battle.crowns(side)),
            outcome: battle.outcome(),
            refusal,
            opponent: self.opponent.as_ref().map(|(_, name)| Arc::clone(name)),
            opponent_refused_actions: self.game.masked_actions(!side),
            overflows: battle.overflows(),
        }
    }

    pub fn save(&self, catalog: &Catalog, engine: &Engine) -> SavedEpisode {
        SavedEpisode {
            seed: self.seed,
            next_seed: Some(self.next_seed),
            is_red: self.side == Side::Red,
            outset: Some(self.outset),
            opponent_refused_actions: self.game.masked_actions(!self.side),
            history: History::of(&self.game, engine, catalog).expect("a bookmark gives a match an origin"),
        }
    }

    pub fn restore(
        saved: &SavedEpisode,
        opponent: Option<&Player>,
        context: &Context,
        engine: &mut Engine,
    ) -> Result<Self, LearningError> {
        let (seed, side) = (saved.seed, Side::BOTH[usize::from(saved.is_red)]);
        let mut game: Match = saved.history.play(engine, &context.catalog)?;
        let outset = match (saved.outset, game.origin()) {
            (Some(outset), _) => outset,
            (None, origin) => {
                Outset::of(&mut origin.map_or(Ok(*game.battle()), |origin| origin.battle(engine))?.into(), !side)
            }
        };
        game.reseat(engine, !side, opponents_seat(opponent, seed, context), outset.bookmark)?;
        game.set_masked_actions(!side, saved.opponent_refused_actions);
        Ok(Self {
            game,
            next_seed: saved.next_seed.unwrap_or(seed.next()),
            seed,
            side,
            opponent: opponent.map(named),
            outset,
        })
    }
}

fn opponents_seat(opponent: Option<&Player>, seed: EpisodeSeed, context: &Context) -> Seat {
    let seat =
        |player: &Player| player.seat(seed.for_purpose(Purpose::Agent), &context.catalog, context.settings.policy);
    opponent.map_or(Seat::Caller, seat)
}

fn named(player: &Player) -> (Player, Arc<str>) {
    (player.clone(), player.to_string().into())
}
