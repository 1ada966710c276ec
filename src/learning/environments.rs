//! Many battles that step together.

use serde::{Deserialize, Serialize};

use super::bout::consult_policies;
use super::episode::{Episode, Lot, SavedEpisode};
use super::{Action, Autoreset, Buffers, Decks, Info, LearningError, Player, Pool, Settings, Step, ensure, spread};
use crate::Catalog;
use crate::formats::Recording;

/// Many battles that step together, each beginning anew when it ends. The caller has a row of actions, observations
/// and rewards for each side that it plays.
///
/// A battle's episodes follow from its seed, the settings and the actions alone: not from its place among the battles,
/// their number, or the threads.
pub struct Environments {
    catalog: Catalog,
    settings: Settings,
    episodes: Vec<Episode>,
}

/// What a reset does to one battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    /// Nothing.
    No,
    /// It begins the next episode of its seed.
    Next,
    /// It begins the first episode of this seed.
    Seeded(u64),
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
    /// If the number or a setting is out of range.
    pub fn new(catalog: &Catalog, settings: Settings, battles: usize, seed: u64) -> Result<Self, LearningError> {
        let cause = || format!("{battles} battles are not from 1 to {}", Self::MOST_BATTLES);
        ensure((1..=Self::MOST_BATTLES).contains(&battles), "num_envs", cause)?;
        settings.check(catalog)?;
        let lots = (0..battles as u64).map(|place| Lot::first(seed.wrapping_add(place))).collect();
        let begin = |engine: &mut _, lot| Episode::begin(lot, &settings, catalog, engine);
        let episodes =
            spread(lots, catalog.tables(), settings.threads, |_| (), begin)?.into_iter().collect::<Result<_, _>>()?;
        Ok(Self { catalog: catalog.clone(), settings, episodes })
    }

    /// The settings of the episodes that are yet to begin.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Each battle as it stands, hidden state included.
    pub fn battles(&self) -> impl ExactSizeIterator<Item = &Recording> {
        self.episodes.iter().map(|episode| &episode.bout.recording)
    }

    /// How many sides the caller plays, in all the battles.
    pub fn rows(&self) -> usize {
        self.episodes.len() * self.settings.rows_per_battle()
    }

    /// The present [`Action::mask`] of each row, one after another.
    pub fn masks(&self) -> Vec<i8> {
        let mut masks = vec![0; self.rows() * Action::COUNT];
        let seats =
            self.episodes.iter().flat_map(|episode| episode.sides().map(move |side| (episode.bout.battle(), side)));
        for ((battle, side), mask) in seats.zip(masks.chunks_exact_mut(Action::COUNT)) {
            crate::workers::with_engine(self.catalog.tables(), |engine| {
                Action::mark_legal(&engine.view(battle, side), mask)
            });
        }
        masks
    }

    /// Changes the decks and the opponents, from each battle's next episode.
    ///
    /// # Errors
    /// If the game would not allow a deck, or this would begin or end self-play. Nothing is then changed.
    pub fn set_lineup(&mut self, decks: [Decks; 2], opponents: Option<Pool>) -> Result<(), LearningError> {
        let keeps_rows = opponents.is_some() == self.settings.opponents.is_some();
        ensure(keeps_rows, "opponent", || "self-play has none, and all other play needs one".to_owned())?;
        let settings = Settings { decks, opponents, ..self.settings.clone() };
        settings.check(&self.catalog)?;
        self.settings = settings;
        Ok(())
    }

    /// Restarts some battles, and writes the observation of every row.
    ///
    /// # Errors
    /// Unless there is a restart for each battle, and buffers for each row.
    pub fn reset(&mut self, restarts: &[Restart], buffers: Buffers) -> Result<Vec<Info>, LearningError> {
        let battles = self.episodes.len();
        ensure(restarts.len() == battles, "seed", || format!("there are {} for {battles} battles", restarts.len()))?;
        buffers.check(self.settings.layout, self.rows())?;
        let Self { catalog, settings, episodes } = self;
        let work = episodes.iter_mut().zip(restarts).zip(buffers.split(battles)).collect();
        flatten(spread(
            work,
            catalog.tables(),
            settings.threads,
            |_| (),
            |engine, ((episode, restart), buffers)| {
                match *restart {
                    Restart::No => {}
                    Restart::Next => episode.restart(episode.lot.next(), settings, catalog, engine)?,
                    Restart::Seeded(seed) => episode.restart(Lot::first(seed), settings, catalog, engine)?,
                }
                Ok(episode.observe(engine, buffers))
            },
        )?)
    }

    /// Gives each row's action, runs a step, and writes the observation of every row.
    ///
    /// # Errors
    /// Unless there is an action and buffers for each row; if a battle has ended that nothing restarts; or if a policy
    /// fails. No battle has then moved.
    pub fn step(&mut self, actions: &[Action], buffers: Buffers) -> Result<Vec<Step>, LearningError> {
        let rows = self.rows();
        ensure(actions.len() == rows, "actions", || format!("there are {} for {rows} rows", actions.len()))?;
        buffers.check(self.settings.layout, rows)?;
        let Self { catalog, settings, episodes } = self;
        let bouts: Vec<_> = episodes.iter().map(|episode| &episode.bout).collect();
        if settings.autoreset == Autoreset::Disabled
            && let Some(ended) = bouts.iter().position(|bout| bout.is_over())
        {
            return Err(LearningError::Ended(ended));
        }
        let replies = consult_policies(&bouts, settings.layout, catalog.tables())?;
        let (actions, buffers) = (actions.chunks(settings.rows_per_battle()).zip(replies), buffers.split(bouts.len()));
        let work = episodes.iter_mut().zip(actions).zip(buffers).collect();
        let prefetch = |((episode, _), _): &((&mut Episode, _), _)| episode.bout.battle().prefetch();
        flatten(spread(work, catalog.tables(), settings.threads, prefetch, |engine, ((episode, actions), buffers)| {
            episode.step(actions, settings, catalog, engine, buffers)
        })?)
    }

    /// The episodes under way, and the opponent in each, if any.
    pub fn save(&self) -> (SavedEnvironments, Vec<Player>) {
        let episodes = self.episodes.iter().map(|episode| episode.save(&self.catalog));
        (SavedEnvironments(episodes.collect()), self.episodes.iter().filter_map(Episode::opponent).cloned().collect())
    }

    /// Takes up what [`Environments::save`] gave. It plays each episode again so far, without calling any policy.
    ///
    /// # Errors
    /// If there are not as many episodes and opponents as here, or an episode goes otherwise than it did.
    pub fn restore(&mut self, saved: &SavedEnvironments, opponents: &[Player]) -> Result<(), LearningError> {
        let Self { catalog, settings, episodes } = self;
        let wanted = (episodes.len(), if settings.opponents.is_some() { episodes.len() } else { 0 });
        ensure((saved.0.len(), opponents.len()) == wanted, "state", || "it is of other environments".to_owned())?;
        let work = saved.0.iter().enumerate().collect();
        let restore =
            |engine: &mut _, (place, saved)| Episode::restore(saved, opponents.get::<usize>(place), catalog, engine);
        *episodes =
            spread(work, catalog.tables(), settings.threads, |_| (), restore)?.into_iter().collect::<Result<_, _>>()?;
        Ok(())
    }
}

fn flatten<T>(battles: Vec<Result<impl IntoIterator<Item = T>, LearningError>>) -> Result<Vec<T>, LearningError> {
    let mut rows = Vec::with_capacity(battles.len());
    battles.into_iter().try_for_each(|battle| battle.map(|battle| rows.extend(battle)))?;
    Ok(rows)
}
