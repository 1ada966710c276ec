//! Writing a match as a replay: a scenario that says how it must end.

use serde_json::{Map, Value, json};

use super::play::play_to_json;
use super::position::without_blanks;
use super::{Fingerprint, Scenario, position_to_json};
use crate::decks::deck_items;
use crate::matches::{Agent, Match, Origin};
use crate::{Catalog, Position, Setup, Side, Tables};

pub(super) const VERSION: u32 = 1;

impl Scenario {
    /// The replay of a match up to its present frame, unless the match began as a fork.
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
    /// assert_eq!(again.verdict(cards.tables()), Some(Verdict::Verified));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay_of<A: Agent>(game: &Match<A>, tables: &Tables) -> Option<Self> {
        let Origin::Setup(setup, position) = game.origin()? else { return None };
        Some(Self::of_past(game, *setup, position.clone(), tables))
    }

    pub(super) fn of_past<A: Agent>(game: &Match<A>, setup: Setup, position: Position, tables: &Tables) -> Self {
        Self {
            setup,
            position,
            ticks: (!game.is_over()).then(|| game.battle().tick().0 as u32),
            commands: game.commands().to_vec(),
            fingerprint: Some(Fingerprint { card_data: tables.digest(), hash: game.battle().hash() }),
            remarks: Vec::new(),
        }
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
        let hex = |number: u64| format!("{number:016x}");
        let deck = |side| setup.decks.map(|decks| decks[side]);
        let tower_level =
            |side| setup.tower_levels[side].filter(|_| deck(side).is_none_or(|deck| deck.tower_level().is_none()));
        let tower_troop =
            |side| setup.tower_troops[side].filter(|_| deck(side).is_none_or(|deck| deck.tower_troop().is_none()));
        without_blanks(json!({
            "version": VERSION,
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
        }))
    }
}

fn by_side<T: Into<Value>>(value: impl Fn(Side) -> Option<T>) -> Map<String, Value> {
    Side::BOTH.into_iter().filter_map(|side| Some((side.name().to_owned(), value(side)?.into()))).collect()
}
