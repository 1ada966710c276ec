//! Advice on a position, and the review of a match.

use std::fmt;

use super::Document;
use super::sentences::{counted, percent};
use super::table::Column::{Number, Text};
use super::table::Table;
use crate::Ticks;
use crate::advice::{Advice, Candidate, Mistake, Review};

/// The seconds between the moments of a review that a terminal shows.
const CURVE_STRIDE: i16 = 20;

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { tick, side, game, mode, seconds, legal, tried, ranking, .. } = self;
        let has_chances = ranking.iter().all(|candidate| candidate.chance.is_some());
        let figures = ["wins", "gain", "dealt", "taken", "trade"].into_iter().skip((!has_chances).into());
        let mut table = Table::new([Text("")].into_iter().chain(figures.map(Number)));
        for candidate @ Candidate { chance, gain, tower_damage_dealt, tower_damage_taken, elixir_trade, .. } in ranking
        {
            let (dealt, taken) = (tower_damage_dealt.to_string(), tower_damage_taken.to_string());
            let figures = [format!("{gain:+.1}"), dealt, taken, format!("{elixir_trade:+.1}")];
            table.row([candidate.to_string()].into_iter().chain(chance.map(percent)).chain(figures));
        }
        let title =
            format!("{side} at tick {tick}, {mode} mode: {tried} of {legal} legal commands tried, {seconds} s ahead");
        let notes = [
            has_chances.then(|| "Wins is the chance of winning, if `learned` plays on for both sides.".into()),
            Some("Gain is over waiting, in elixir. Dealt and taken are tower hit points. Trade is in elixir.".into()),
            Some(format!("The game version is {game}.")),
        ];
        Document::new("advise", title).section("", table).notes(notes.into_iter().flatten()).fmt(f)
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { game, mode, winner, plays, chances, mistakes, .. } = self;
        let mut curve = Table::new(["time", "blue", "red"].map(Number).into_iter().chain([Text("")]));
        for (place, moment) in chances.iter().enumerate() {
            if place == 0 || place == chances.len() - 1 || Ticks(moment.tick).seconds() % f64::from(CURVE_STRIDE) == 0.0
            {
                let bar = format!("{:.<20}", "#".repeat((20.0 * moment.blue).round() as usize));
                curve.row([clock(moment.tick), percent(moment.blue), percent(moment.red), bar]);
            }
        }
        let columns = [
            Number("time"),
            Number("tick"),
            Text("side"),
            Number("cost"),
            Text("played"),
            Number("wins"),
            Text("better"),
            Number("wins"),
        ];
        let mut table = Table::new(columns);
        for Mistake { tick, side, played, chance, better, then, better_chance, cost, .. } in mistakes {
            let when = [clock(*tick), tick.to_string(), side.to_string(), format!("{:.1}", 100.0 * cost)];
            let ways = [played.to_string(), percent(*chance), better.followed_by(then), percent(*better_chance)];
            table.row(when.into_iter().chain(ways));
        }
        let result = match winner.as_deref() {
            None => "the match is not over".to_owned(),
            Some("draw") => "a draw".to_owned(),
            Some(side) => format!("{side} wins"),
        };
        let notes = [
            if mistakes.is_empty() {
                "No play is clearly worse than another that was found."
            } else {
                "Cost is in points of the chance of winning."
            }
            .into(),
            "A play is judged by what its player had seen, with `learned` playing on for both sides.".into(),
            format!("The game version is {game}."),
        ];
        let title = format!("{}, {mode} mode: {result}", counted(*plays as u64, "play"));
        let document = Document::new("review", title).section("Chance of winning", curve);
        document.section("The plays that cost most", table).notes(notes).fmt(f)
    }
}

/// The time since the match began.
fn clock(tick: i16) -> String {
    let seconds = Ticks(tick).seconds() as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
