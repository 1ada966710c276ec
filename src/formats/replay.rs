//! Writing a match as a replay: a scenario that names its cards, and says how it must go.

use serde_json::{Map, Value, json};

use super::play::play_to_json;
use super::position::without_blanks;
use super::{Ending, Fingerprint, Playback, Scenario, position_to_json};
use crate::cards::StoredOverlay;
use crate::decks::deck_items;
use crate::matches::{Agent, Match, Origin};
use crate::workers::with_engine;
use crate::{Catalog, Position, Setup, Side, Tables};

/// Its replays have a digest and a final hash, and nothing else of their cards or their course.
pub(super) const FIRST_VERSION: u32 = 1;
pub(super) const VERSION: u32 = 2;

impl Scenario {
    /// The replay of a match up to its present frame, unless the match began as a fork. It plays the match again
    /// for its checkpoints, unless the match has [kept them](Match::with_checkpoints).
    ///
    /// ```
    /// use threecrown::formats::{Playback, Scenario, Verdict};
    /// use threecrown::matches::Match;
    /// use threecrown::{Catalog, Command, Position, Setup, Side, Tile};
    ///
    /// let cards = Catalog::built_in();
    /// let mut engine = cards.engine();
    /// let mut game: Match = Match::start(&mut engine, Setup::sandbox(), Position::default())?;
    /// game.advance(&mut engine, 100, &mut ())?;
    /// game.submit(&engine, Side::Blue, Command::Play { card: cards.card("Knight")?, at: Tile::new(3, 8).centre() })?;
    /// game.advance(&mut engine, 100, &mut ())?;
    ///
    /// let text = Scenario::replay_of(&game, cards.tables()).unwrap().to_json(&cards);
    /// let mut again = Playback::start(&mut engine, Scenario::parse(&text, &cards)?)?;
    /// again.finish(&mut engine, &mut ());
    /// assert_eq!(again.verdict(), Some(Verdict::Verified));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay_of<A: Agent>(game: &Match<A>, tables: &Tables) -> Option<Self> {
        Some(Self::plays_of(game)?.sealed(game, tables))
    }

    /// The same, but that it does not say how it must go.
    pub(crate) fn plays_of<A: Agent>(game: &Match<A>) -> Option<Self> {
        let Origin::Setup(setup, position) = game.origin()? else { return None };
        Some(Self::of_past(game, *setup, position.clone()))
    }

    pub(super) fn of_past<A: Agent>(game: &Match<A>, setup: Setup, position: Position) -> Self {
        let ticks = (!game.is_over()).then(|| game.battle().tick().0 as u32);
        Self { ticks, commands: game.commands().to_vec(), ..Self::at_start(setup, position) }
    }

    /// Adds the fingerprint of the match whose past it is. Hashing as a match goes would slow every batch.
    pub(super) fn sealed<A: Agent>(self, game: &Match<A>, tables: &Tables) -> Self {
        let trail = game.trail().cloned().or_else(|| {
            with_engine(tables, |engine| {
                let mut again = Playback::from_origin(engine, game.origin()?.clone(), self.clone()).ok()?;
                again.finish(engine, &mut ());
                again.game.trail().cloned()
            })
        });
        let fingerprint = Fingerprint {
            card_data: tables.digest(),
            hash: game.battle().hash(),
            ending: Some(Ending::of(game.battle())),
            checkpoints: trail.map(|trail| trail.checkpoints).unwrap_or_default(),
            diverged: game.divergence(),
            other_card_data: false,
        };
        Self { fingerprint: Some(fingerprint), ..self }
    }

    /// The text of its file, with a key or a play to a line.
    pub fn to_json(&self, catalog: &Catalog) -> String {
        let keys = self.keys(catalog);
        let keys = keys.as_object().into_iter().flatten().map(|(key, value)| format!("\n  {key:?}: {value},"));
        let plays: Vec<_> = self.commands.iter().map(|play| format!("\n    {}", play_to_json(play, catalog))).collect();
        format!("{{{}\n  \"plays\": [{}\n  ]\n}}\n", keys.collect::<String>(), plays.join(","))
    }

    /// The same as a value, to go inside another file.
    pub fn to_value(&self, catalog: &Catalog) -> Value {
        let mut keys = self.keys(catalog);
        keys["plays"] = self.commands.iter().map(|play| play_to_json(play, catalog)).collect();
        keys
    }

    /// All but the plays.
    fn keys(&self, catalog: &Catalog) -> Value {
        let Self { setup, position, ticks, fingerprint, .. } = self;
        let (fingerprint, hex) = (fingerprint.as_ref(), |number: u64| format!("{number:016x}"));
        let checkpoints =
            |end: &Fingerprint| end.checkpoints.iter().map(|hash| format!("{hash:08x}")).collect::<Vec<_>>();
        let deck = |side| setup.decks.map(|decks| decks[side]);
        let tower_level =
            |side| setup.tower_levels[side].filter(|_| deck(side).is_none_or(|deck| deck.tower_level().is_none()));
        let tower_troop =
            |side| setup.tower_troops[side].filter(|_| deck(side).is_none_or(|deck| deck.tower_troop().is_none()));
        let mut keys = without_blanks(json!({
            "version": if fingerprint.is_some_and(|end| end.ending.is_none()) { FIRST_VERSION } else { VERSION },
            "game": catalog.game().name(),
            "card_data": fingerprint.map(|end| hex(end.card_data)),
            "hash": fingerprint.map(|end| hex(end.hash)),
            "seed": setup.seed,
            "level": setup.level,
            "mode": catalog.mode_name(setup.mode),
            "command_delay": setup.command_delay,
            "shuffle": (!setup.shuffle).then_some(false),
            "decks": by_side(|side| deck(side).map(|deck| deck_items(&deck, catalog))),
            "tower_levels": by_side(tower_level),
            "tower_troops": by_side(|side| tower_troop(side).map(|troop| catalog.unit_name(troop))),
            "start": (*position != Position::default()).then(|| position_to_json(position, catalog)),
            "ticks": ticks,
        }));
        // A `null` means something in these, so they keep their blanks.
        let overlays = StoredOverlay::all_of(catalog.tables());
        let whole = [
            ("overlays", (!overlays.is_empty()).then(|| json!(overlays))),
            ("result", fingerprint.and_then(|end| end.ending).map(|ending| json!(ending))),
            ("diverged", fingerprint.and_then(|end| end.diverged).map(|divergence| json!(divergence))),
            (
                "checkpoints",
                fingerprint.filter(|end| end.ending.is_some()).map(|end| checkpoints(end).join(" ").into()),
            ),
        ];
        for (key, value) in whole.into_iter().filter_map(|(key, value)| Some((key, value?))) {
            keys[key] = value;
        }
        keys
    }
}

fn by_side<T: Into<Value>>(value: impl Fn(Side) -> Option<T>) -> Map<String, Value> {
    Side::BOTH.into_iter().filter_map(|side| Some((side.name().to_owned(), value(side)?.into()))).collect()
}
