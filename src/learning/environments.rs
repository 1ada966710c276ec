//! Many battles that step together.

use serde::{Deserialize, Serialize};

use super::episode::{Context, Episode, SavedEpisode};
use super::error::ensure_count;
use super::seeds::EpisodeSeed;
use super::{Action, Autoreset, Buffers, Info, LearningError, Opponents, Settings, Step};
use crate::agents::Player;
use crate::decks::DeckSource;
use crate::matches::{Match, consult_policies};
use crate::workers::{WorkerPool, with_engine};
use crate::{Battle, Catalog, Engine};

/// The fewest battles that are worth waking a thread for.
const BATTLES_A_TASK: usize = 8;
/// A battle's memory and then some, for its log and its agent.
const BYTES_A_BATTLE: usize = size_of::<Battle>() * 5 / 4;

/// Many battles that step together, each beginning anew when it ends. The caller has a row of actions, observations
/// and rewards for each side that it plays.
///
/// A battle's episodes follow from its seed, the settings and the actions alone: not from its place among the battles,
/// their number, or the threads.
pub struct Environments {
    context: Context,
    episodes: Vec<Episode>,
}

/// What a reset does to one battle.
pub enum Restart {
    /// Nothing.
    No,
    /// It begins an episode.
    Begin {
        /// With a seed, the first episode of that seed. Otherwise the next of its own.
        seed: Option<u64>,
        /// A match to play on from, in place of a new one. It keeps its own decks and rules.
        from: Option<Box<Match>>,
    },
}

/// The episodes of some [`Environments`], for serde.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedEnvironments(Vec<SavedEpisode>);

impl Environments {
    /// The most battles, which take some 40 GB.
    pub const MOST_BATTLES: usize = 1_000_000;

    /// So many battles at their first frames. Their seeds count up from this one.
    ///
    /// # Errors
    /// If the number or a setting is out of range, or the system refuses the memory.
    pub fn new(catalog: &Catalog, settings: Settings, battles: usize, seed: u64) -> Result<Self, LearningError> {
        if !(1..=Self::MOST_BATTLES).contains(&battles) {
            return Err(LearningError::Battles(battles));
        }
        // A failure among many small allocations would end the program, so one large one asks first.
        let mut trial = Vec::<u8>::new();
        trial
            .try_reserve_exact(battles.saturating_mul(BYTES_A_BATTLE))
            .map_err(|_| LearningError::OutOfMemory(battles))?;
        drop(std::hint::black_box(trial));

        settings.check(catalog)?;
        let context = Context { catalog: catalog.clone(), settings, presets: DeckSource::presets(catalog)? };
        let seeds = (0..battles as u64).map(|place| EpisodeSeed::first(seed.wrapping_add(place))).collect();
        let episodes =
            for_each(&context, seeds, |_| (), |engine, seed| Ok([Episode::begin(seed, None, &context, engine)?]))?;
        Ok(Self { context, episodes })
    }

    /// The settings of the episodes that are yet to begin.
    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    /// Each match as it stands, hidden state included.
    pub fn matches(&self) -> impl ExactSizeIterator<Item = &Match> {
        self.episodes.iter().map(|episode| &episode.game)
    }

    /// How many sides the caller plays, in all the battles.
    pub fn rows(&self) -> usize {
        self.episodes.len() * self.settings().rows_per_battle()
    }

    /// The present [`Action::mask`] of each row, one after another.
    pub fn masks(&self) -> Vec<i8> {
        let mut masks = vec![0; self.rows() * Action::COUNT];
        let seats =
            self.episodes.iter().flat_map(|episode| episode.sides().map(move |side| (episode.game.battle(), side)));
        with_engine(self.context.catalog.tables(), |engine| {
            for ((battle, side), mask) in seats.zip(masks.chunks_exact_mut(Action::COUNT)) {
                Action::mark_legal(&engine.view(battle, side), mask);
            }
        });
        masks
    }

    /// Changes the decks and the opponents, from each battle's next episode.
    ///
    /// # Errors
    /// If the game would not allow a deck, or this would begin or end self-play. Nothing is then changed.
    pub fn set_lineup(
        &mut self,
        deck: DeckSource,
        opponent_deck: Option<DeckSource>,
        opponents: Option<Opponents>,
    ) -> Result<(), LearningError> {
        if opponents.is_some() != self.settings().opponents.is_some() {
            return Err(LearningError::SelfPlayChanged);
        }
        let settings = Settings { deck, opponent_deck, opponents, ..self.settings().clone() };
        settings.check(&self.context.catalog)?;
        self.context.settings = settings;
        Ok(())
    }

    /// Seeds the episodes after those under way. The seeds count up from this one.
    pub fn reseed(&mut self, seed: u64) {
        for (place, episode) in (0..).zip(&mut self.episodes) {
            episode.next_seed = EpisodeSeed::first(seed.wrapping_add(place));
        }
    }

    /// Restarts some battles, and writes the observation of every row.
    ///
    /// # Errors
    /// Unless there is a restart for each battle and a buffer for each row, and each match to play on from can be.
    pub fn reset(&mut self, restarts: Vec<Restart>, buffers: Buffers) -> Result<Vec<Info>, LearningError> {
        ensure_count("seed", restarts.len(), self.episodes.len())?;
        buffers.check(self.settings().policy.layout, self.rows())?;
        let Self { context, episodes } = self;
        for restart in &restarts {
            if let Restart::Begin { from: Some(game), .. } = restart {
                with_engine(context.catalog.tables(), |engine| Episode::check_start(game, context, engine))?;
            }
        }
        let buffers = buffers.split(episodes.len());
        let work = episodes.iter_mut().zip(restarts).zip(buffers).collect();
        for_each(
            context,
            work,
            |_| (),
            |engine, ((episode, restart), buffers)| {
                if let Restart::Begin { seed, from } = restart {
                    let seed = seed.map_or(episode.next_seed, EpisodeSeed::first);
                    episode.restart(seed, from.map(|game| *game), context, engine)?;
                }
                Ok(episode.observe(engine, buffers))
            },
        )
    }

    /// Gives each row's action, runs a step, and writes the observation of every row.
    ///
    /// # Errors
    /// Unless there is an action and a buffer for each row; if a battle has ended that nothing restarts; or if a policy
    /// fails. No battle has then moved.
    pub fn step(&mut self, actions: &[Action], buffers: Buffers) -> Result<Vec<Step>, LearningError> {
        ensure_count("actions", actions.len(), self.rows())?;
        buffers.check(self.settings().policy.layout, self.rows())?;
        let Self { context, episodes } = self;
        let settings = &context.settings;
        if settings.autoreset == Autoreset::Disabled
            && let Some(ended) = episodes.iter().position(|episode| episode.has_ended(settings))
        {
            return Err(LearningError::Ended(ended));
        }
        let faces_a_policy =
            |episode: &&mut Episode| episode.opponent().is_some_and(Player::is_policy) && !episode.has_ended(settings);
        let mut games: Vec<_> = episodes.iter_mut().filter(faces_a_policy).map(|episode| &mut episode.game).collect();
        if !games.is_empty() {
            with_engine(context.catalog.tables(), |engine| consult_policies(engine, &mut games))?;
        }

        let (actions, buffers) = (actions.chunks(settings.rows_per_battle()), buffers.split(episodes.len()));
        let work = episodes.iter_mut().zip(actions).zip(buffers).collect();
        let prefetch = |((episode, _), _): &((&mut Episode, _), _)| episode.game.battle().prefetch();
        for_each(context, work, prefetch, |engine, ((episode, actions), buffers)| {
            episode.step(actions, context, engine, buffers)
        })
    }

    /// The episodes under way, and the opponent in each, if any.
    pub fn save(&self) -> (SavedEnvironments, Vec<Player>) {
        let catalog = &self.context.catalog;
        let saved = with_engine(catalog.tables(), |engine| {
            self.episodes.iter().map(|episode| episode.save(catalog, engine)).collect()
        });
        (SavedEnvironments(saved), self.episodes.iter().filter_map(Episode::opponent).cloned().collect())
    }

    /// Takes up what [`Environments::save`] gave. It plays each episode again so far, without calling any policy.
    /// One that goes otherwise than it did has a [divergence](Match::divergence).
    ///
    /// # Errors
    /// If there are not as many episodes and opponents as here.
    pub fn restore(
        &mut self,
        SavedEnvironments(saved): &SavedEnvironments,
        opponents: &[Player],
    ) -> Result<(), LearningError> {
        let Self { context, episodes } = self;
        ensure_count("the saved episodes", saved.len(), episodes.len())?;
        ensure_count(
            "the saved opponents",
            opponents.len(),
            if context.settings.opponents.is_some() { saved.len() } else { 0 },
        )?;
        *episodes = for_each(
            context,
            saved.iter().enumerate().collect(),
            |_| (),
            |engine, (place, saved)| Ok([Episode::restore(saved, opponents.get::<usize>(place), context, engine)?]),
        )?;
        Ok(())
    }
}

/// Does the same work on each battle, and joins the results in order. Each is shown to `prefetch` a turn early.
fn for_each<Item: Send, Done: Send, Rows: IntoIterator<Item = Done>>(
    context: &Context,
    items: Vec<Item>,
    prefetch: impl Fn(&Item) + Sync,
    work: impl Fn(&mut Engine, Item) -> Result<Rows, LearningError> + Sync,
) -> Result<Vec<Done>, LearningError> {
    let in_turn = |items: Vec<Item>| {
        with_engine(context.catalog.tables(), |engine| {
            let (mut done, mut items) = (Vec::with_capacity(items.len()), items.into_iter());
            while let Some(item) = items.next() {
                items.as_slice().first().inspect(|next| prefetch(next));
                done.extend(work(engine, item)?);
            }
            Ok(done)
        })
    };
    if context.settings.threads == 1 || items.len() < 2 * BATTLES_A_TASK {
        return in_turn(items);
    }
    let mut items = items.into_iter();
    let tasks = std::iter::repeat_with(|| items.by_ref().take(BATTLES_A_TASK).collect::<Vec<_>>());
    let done =
        WorkerPool::new(context.settings.threads)?.map(tasks.take_while(|task| !task.is_empty()).collect(), in_turn);
    Ok(done.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}
