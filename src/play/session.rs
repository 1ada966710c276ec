//! One page's conversation.

use std::sync::Arc;

use anyhow::{Context, ensure};
use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use super::aim::Aim;
use super::conversion::{with_decks, without_decks};
use super::duel::Duel;
use super::line::Workshop;
use super::questions::Questions;
use super::record::Record;
use super::request::{Named, Opponent, Request};
use super::{Host, LARGEST_REQUEST, Line, sandbox};
use crate::files::decode_text;
use crate::formats::{OnDivergence, Playback, Scenario, read_card};
use crate::matches::{Match, MatchSettings};
use crate::workers::{WorkerPool, with_engine};
use crate::{BySide, Position, Side};

/// Answers a page's requests, in turn. All that it keeps is the match that is being played, and the page can always set
/// that up again.
pub struct Session {
    host: Arc<Host>,
    duel: Option<Duel>,
}

impl Session {
    /// One with no match.
    pub fn new(host: Arc<Host>) -> Self {
        Self { host, duel: None }
    }

    /// The JSON `{"done": ANSWER}`, or `{"error": TEXT}`. Meanwhile, long work sends `{"progress": ...}` down the line.
    pub fn answer(&mut self, request: &str, pool: &WorkerPool, line: &dyn Line) -> String {
        match self.dispatch(request, Workshop { pool, line }) {
            Ok(answer) => json!({"done": answer}),
            Err(error) => json!({"error": format!("{error:#}")}),
        }
        .to_string()
    }

    fn dispatch(&mut self, request: &str, workshop: Workshop) -> anyhow::Result<Value> {
        ensure!(request.len() <= LARGEST_REQUEST, "the request is larger than {} MiB", LARGEST_REQUEST >> 20);
        let host = &*Arc::clone(&self.host);
        let (open, questions) = (|record: Record| record.open(&host.choice), Questions { host, workshop });
        match serde_json::from_str(request).context("the request is malformed")? {
            Request::Deck { text } => Ok(host.describe(&host.read_deck(&text)?)),
            Request::Opponent { opponent } => {
                Ok(json!(host.player(&opponent, &host.catalog)?.script().map(|script| host.describe(script.deck()))))
            }
            Request::Deal { blue, red, mode, seed } => self.deal([&blue, &red], &mode, seed),
            Request::Rematch { record, seed } => {
                let (Scenario { setup, position, .. }, catalog) = open(record)?;
                Ok(json!(Record::of(&Scenario::at_start(setup.seed(seed.into()).shuffle(true), position), &catalog)))
            }
            Request::Open { file: None } => {
                Ok(json!({"record": Record::of(&sandbox::empty(), &host.catalog), "remarks": []}))
            }
            Request::Open { file: Some(file) } => {
                let (scenario, catalog) = Scenario::open(&decode_text(&BASE64_STANDARD.decode(file)?), &host.choice)?;
                with_engine(catalog.tables(), |engine| Playback::start(engine, scenario.clone()))?;
                Ok(json!({"record": Record::of(&scenario, &catalog), "remarks": scenario.remarks}))
            }
            Request::Replay { record } => {
                let (scenario, catalog) = open(record)?;
                let (game, _): (Match, _) =
                    Playback::take_over(&mut catalog.engine(), scenario, None, OnDivergence::Remark)?;
                Ok(Scenario::replay_of(&game, catalog.tables())
                    .context("the match has no replay")?
                    .to_json(&catalog)
                    .into())
            }

            Request::Sit { record, tick, side: Named(side), opponent } => self.sit(&record, tick, side, &opponent),
            Request::Advance { tick } => self.duel()?.scene(tick),
            Request::Command { tick, order } => {
                let duel = self.duel()?;
                duel.command(tick, order.read(duel.catalog())?.0).and_then(|tick| duel.scene(tick))
            }
            Request::TakeBack { tick } => {
                let duel = self.duel()?;
                duel.take_back(tick).and_then(|tick| duel.scene(tick))
            }

            Request::Sandbox { record, edit } => {
                let (scenario, catalog) = open(record)?;
                with_engine(catalog.tables(), |engine| {
                    let edited =
                        edit.into_iter().try_fold(scenario, |scenario, edit| edit.apply(scenario, &catalog, engine))?;
                    sandbox::outcome(&edited, &catalog, engine)
                })
            }
            Request::Aim { record, tick, side: Named(side), card } => {
                let (scenario, catalog) = open(record)?;
                let (card, _) = read_card(&card, None, |_| None, &catalog)?;
                with_engine(catalog.tables(), |engine| {
                    let battle = sandbox::battle_at(&without_decks(scenario, engine)?, tick, engine)?;
                    Ok(json!(Aim::of(card, &engine.view(&battle, side))))
                })
            }

            Request::Hint { record, tick, side: Named(side) } => questions.hint(&open(record)?, tick, side),
            Request::Review { record, side } => questions.review(&open(record)?, side.map(|Named(side)| side)),
            Request::Matchup { blue, red, matches } => questions.matchup(&blue, &red, matches),
            Request::Improve { deck, against, keep, matches } => {
                questions.improve(&deck, against.as_deref(), keep, matches)
            }
            Request::Counters { push, deck } => questions.counters(push, deck.as_deref()),
        }
    }

    fn duel(&mut self) -> anyhow::Result<&mut Duel> {
        self.duel.as_mut().context("no match is being played")
    }

    fn deal(&self, [blue, red]: [&str; 2], mode: &str, seed: u32) -> anyhow::Result<Value> {
        let (host, catalog) = (&self.host, &self.host.catalog);
        let decks =
            [host.read_deck(blue).context("your deck")?.deck, host.read_deck(red).context("the other deck")?.deck];
        let settings = MatchSettings { mode: catalog.mode(mode)?, ..MatchSettings::default() };
        let setup = settings.setup(BySide(decks), seed.into(), catalog.tables())?;
        Ok(json!(Record::of(&Scenario::at_start(setup, Position::default()), catalog)))
    }

    fn sit(&mut self, record: &Record, tick: Option<u32>, side: Side, opponent: &Opponent) -> anyhow::Result<Value> {
        let (mut scenario, catalog) = record.open(&self.host.choice)?;
        let opponent = (self.host.player(opponent, &catalog)?, self.host.policy_settings);
        if scenario.setup.decks.is_none() {
            scenario = with_decks(scenario, tick, &catalog)?;
        }
        let (duel, remarks) = Duel::take_over(scenario, catalog, tick, side, opponent)?;
        let duel = self.duel.insert(duel);
        let mut scene = duel.scene(duel.now())?;
        scene["remarks"] = remarks.into();
        Ok(scene)
    }
}
