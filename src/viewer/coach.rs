//! The pages of `advise` and `review`, and those that are all tables.

use serde_json::json;

use super::page::{ADVICE, REVIEW, TABLES};
use super::{Film, Heading};
use crate::advice::{Advice, Adviser, HeatMap, Mistake, Review};
use crate::formats::{Playback, Scenario, ScenarioError};
use crate::reports::Document;
use crate::{Battle, Engine};

/// The ticks before a mistake from which it is shown.
const RUN_UP: u32 = 40;

/// A page with the advice on a position, and each heat map drawn over that position.
pub fn advice_page(
    heading: impl Into<Heading>,
    engine: &Engine,
    battle: &Battle,
    advice: &Advice,
    maps: &[HeatMap],
) -> String {
    let ideas: Vec<_> = advice.ranking.iter().map(ToString::to_string).collect();
    let film = Film::still(engine, battle);
    ADVICE.fill(&json!({"heading": heading.into(), "film": film, "advice": advice, "ideas": ideas, "maps": maps}))
}

/// A page with a match, the chances on its timeline, and each mistake to watch both ways.
///
/// # Errors
/// If the scenario cannot be played, or the review is of another.
pub fn review_page(
    heading: impl Into<Heading>,
    engine: &mut Engine,
    scenario: &Scenario,
    adviser: &Adviser,
    review: &Review,
) -> Result<String, ScenarioError> {
    let film = Film::of_scenario(scenario.clone(), engine)?;
    let both_ways = |mistake: &Mistake| {
        let corrected = adviser.corrected(scenario, mistake, engine)?;
        let mut playback = Playback::start(engine, corrected)?;
        playback.run_to(engine, (mistake.tick as u32).saturating_sub(RUN_UP), &mut ());
        let (played, better) = (mistake.played.to_string(), mistake.better.followed_by(&mistake.then));
        Ok(json!({"played": played, "better": better, "film": Film::of(&mut playback, engine)}))
    };
    let ways = review.mistakes.iter().map(both_ways).collect::<Result<Vec<_>, ScenarioError>>()?;
    Ok(REVIEW.fill(&json!({"heading": heading.into(), "film": film, "review": review, "ways": ways, "run_up": RUN_UP})))
}

/// A page with a document's tables.
pub fn tables_page(document: &Document) -> String {
    TABLES.fill(document)
}
