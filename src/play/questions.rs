//! The questions that take long. Most answers are the pages that the commands of the same names write.

use anyhow::{Context, ensure};
use serde_json::{Value, json};

use super::Host;
use super::line::Workshop;
use super::sandbox::battle_at;
use crate::advice::Adviser;
use crate::agents::AgentKind;
use crate::batch::{Batch, BatchError, Contender, Plan, Report, Run};
use crate::decks::DeckReading;
use crate::formats::Scenario;
use crate::improve::{Improver, Options};
use crate::search::{Defence, counters_to_push};
use crate::viewer::{batch_page, review_page, tables_page};
use crate::{Catalog, Setup, Side};

/// Hours of one core. The command line takes more, and can be stopped and resumed.
const MOST_MATCHES: u32 = 1_000_000;
const HINTS: usize = 3;

/// Answers with a host's cards.
#[derive(Clone, Copy)]
pub struct Questions<'a> {
    pub host: &'a Host,
    pub workshop: Workshop<'a>,
}

impl Questions<'_> {
    pub fn hint(self, (scenario, catalog): &(Scenario, Catalog), tick: u32, side: Side) -> anyhow::Result<Value> {
        let mut engine = catalog.engine();
        let battle = battle_at(scenario, tick, &mut engine)?;
        ensure!(battle.outcome().is_none(), "the match is over");
        let advice =
            self.workshop.metered(None, |pool| Adviser::new(catalog).advise(&engine.view(&battle, side), pool));
        let best = advice.ranking.iter().take(HINTS);
        Ok(best.map(|idea| json!({"text": idea.to_string(), "step": idea.first, "chance": idea.chance})).collect())
    }

    pub fn review(self, (scenario, catalog): &(Scenario, Catalog), side: Option<Side>) -> anyhow::Result<Value> {
        let adviser = Adviser::new(catalog);
        let review = self.workshop.metered(None, |pool| adviser.review(scenario, side, catalog.tables(), pool))?;
        Ok(review_page("Your match", &mut catalog.engine(), scenario, &adviser, &review)?.into())
    }

    pub fn matchup(self, blue: &str, red: &str, matches: u32) -> anyhow::Result<Value> {
        let (decks, matches) = ([self.deck("your deck", blue)?, self.deck("the other deck", red)?], bounded(matches)?);
        let batch = Batch::new(&self.host.catalog, contender(&decks[0]), contender(&decks[1]));
        let mut run = Run::new(&batch, matches);
        self.workshop.metered(Some(matches), |pool| run.play(pool, |_| Ok::<_, BatchError>(())))?;
        ensure!(run.faults().count == 0, "{} of the matches ended in a panic", run.faults().count);
        let report = Report::of(&batch, run.totals());
        let names = [(&decks[0], "Your deck"), (&decks[1], "The other deck")]
            .map(|(deck, usual)| deck.name.as_deref().unwrap_or(usual));
        Ok(batch_page(&batch, &report, names, &report.conditions.notes(), self.workshop.pool)?.into())
    }

    pub fn improve(self, deck: &str, against: Option<&str>, keep: String, matches: u32) -> anyhow::Result<Value> {
        let (catalog, deck) = (&self.host.catalog, self.deck("your deck", deck)?.deck);
        let field = match against.map(|text| self.deck("the other deck", text)).transpose()? {
            Some(other) => vec![(other.name.clone().unwrap_or_else(|| "the other deck".into()), contender(&other))],
            None => catalog
                .presets()?
                .into_iter()
                .map(|(name, deck)| (name.into(), Contender::built_in(deck, AgentKind::default())))
                .collect(),
        };
        let keep = catalog.cards(&[keep]).context("the cards to keep")?;
        let options = Options { matches: bounded(matches)?, keep, ..Options::default() };
        let improver = Improver::new(Plan::new(catalog), deck, AgentKind::default().into(), field, options)?;
        Ok(tables_page(&self.workshop.metered(Some(improver.planned()), |pool| improver.run(pool))?.document()).into())
    }

    pub fn counters(self, push: String, deck: Option<&str>) -> anyhow::Result<Value> {
        let catalog = &self.host.catalog;
        let (push, deck) =
            (catalog.levelled_variants(&[push])?, deck.map(|text| self.deck("your deck", text)).transpose()?);
        let defence =
            Defence { level: Setup::STANDARD_LEVEL, tower_troop: None, deck: deck.map(|reading| reading.deck) };
        Ok(tables_page(
            &self.workshop.metered(None, |pool| counters_to_push(catalog, &push, &defence, pool))?.document(),
        )
        .into())
    }

    fn deck(self, place: &'static str, text: &str) -> anyhow::Result<DeckReading> {
        self.host.read_deck(text).context(place)
    }
}

fn contender(reading: &DeckReading) -> Contender {
    Contender::built_in(reading.deck, AgentKind::default())
}

fn bounded(matches: u32) -> anyhow::Result<u64> {
    ensure!((1..=MOST_MATCHES).contains(&matches), "the page plays from 1 to {MOST_MATCHES} matches, not {matches}");
    Ok(matches.into())
}
