//! Wording that several reports share.

use std::fmt;

use super::table::Column::{Number, Text};
use super::table::Table;
use crate::batch::{Conditions, Extras, RuleFigures};

/// A number with its noun.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// What to say if so many things did not fit on the board.
pub fn overflow_warning(count: u64) -> Option<String> {
    let verb = if count == 1 { "was" } else { "were" };
    (count > 0).then(|| format!("the board was full, so {} {verb} not created", counted(count, "thing")))
}

/// The sentence that names the files of some overlays.
pub fn overlay_note(files: &[String]) -> Option<String> {
    (!files.is_empty()).then(|| format!("The card data is changed by {}.", files.join(" and ")))
}

/// The sentence that says which decks' win rates rest on a card that was hardly played, if any do.
pub(super) fn hardly_played_note<'a>(decks: impl IntoIterator<Item = (&'a str, &'a Vec<String>)>) -> Option<String> {
    let shunning = decks.into_iter().filter(|(_, cards)| !cards.is_empty());
    let lists: Vec<_> = shunning.map(|(deck, cards)| format!("{} ({deck})", cards.join(", "))).collect();
    (!lists.is_empty()).then(|| format!("Played less than once in two matches: {}.", lists.join("; ")))
}

/// A number with commas between its thousands.
pub(super) fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

pub(super) fn interval([low, high]: [f64; 2]) -> String {
    format!("{:.1} to {}", 100.0 * low, percent(high))
}

/// A difference of win rates and its interval, in points.
pub(super) fn points(difference: f64, [low, high]: [f64; 2]) -> [String; 2] {
    [format!("{:+.1}", 100.0 * difference), format!("{:+.1} to {:+.1}", 100.0 * low, 100.0 * high)]
}

/// A name, with any evolutions, heroes and unusual tower troop of its deck.
pub(super) fn with_specials(name: &str, Extras { specials, .. }: &Extras) -> String {
    if specials.is_empty() { name.to_owned() } else { format!("{name} with {}", specials.join(", ")) }
}

/// Writes the table of a script's rules. An agent without rules gets none.
pub(super) fn write_rules(f: &mut fmt::Formatter, title: &str, rules: &[RuleFigures], matches: u64) -> fmt::Result {
    if rules.is_empty() { Ok(()) } else { writeln!(f, "{}\n", rules_table(title, rules, matches)) }
}

/// How often each rule acted in so many matches.
pub(super) fn rules_table(title: &str, rules: &[RuleFigures], matches: u64) -> Table {
    let mut table = Table::new([Number("a match"), Number("matches"), Number("line"), Text(title)]);
    for RuleFigures { line, rule, tally } in rules {
        let [times, share] = [tally.times, tally.matches].map(|total| total as f64 / matches.max(1) as f64);
        let [times, share] =
            if tally.times == 0 { ["never".into(), String::new()] } else { [format!("{times:.2}"), percent(share)] };
        table.row([times, share, line.to_string(), rule.clone()]);
    }
    table
}

impl Conditions {
    /// The sentences on what is unusual about them: a starting position, and overlays.
    pub fn notes(&self) -> Vec<String> {
        let start = self
            .start
            .as_ref()
            .map(|start| format!("Each match began from a given position, at tick {}.", start["tick"]));
        start.into_iter().chain(overlay_note(&self.overlays)).collect()
    }
}

impl fmt::Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { game, mode, level, .. } = self;
        let (delay, seats) =
            (counted(self.command_delay.into(), "tick"), if self.swapped_seats { "were" } else { "were not" });
        write!(
            f,
            "The mode is {mode}, the command delay is {delay}, the level is {level} where no deck gives one, and seats {seats} swapped.\n\
             The game version is {game}."
        )?;
        self.notes().iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}
