//! Decks given on the command line, and the `decks` command.

use std::io::Write;
use std::path::Path;

use crate::decks::{DeckReading, DeckSource, Forms, deck_items, read_decks};
use crate::files::names_a_file;
use crate::matches::Levels;
use crate::rows::TOP_LEVEL;
use crate::{Catalog, Deck, DeckError};
use anyhow::{Context, anyhow};
use clap::value_parser;
use serde_json::json;

use super::{ExitCode, note_remarks, text_of, write_json};

#[derive(clap::Args)]
pub struct Args {
    /// A deck in any form, or a file of decks, to see how it is read. Without one, the presets are listed
    deck: Option<String>,
    #[command(flatten)]
    options: DeckOptions,
    /// Print JSON, which is also a file of decks for `tournament`
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args, Default)]
pub struct DeckOptions {
    /// The level of every card and tower, in place of any that a deck gives [default: the deck's, its opponent's, or else 11]
    #[arg(long, value_parser = value_parser!(u32).range(1..=i64::from(TOP_LEVEL)))]
    level: Option<u32>,
    /// Play base cards and the Tower Princess where a deck asks for evolutions, heroes or other tower troops
    #[arg(long)]
    pub base_forms: bool,
}

impl DeckOptions {
    pub fn levels(&self) -> Levels {
        Levels::fixed_or_matched(self.level)
    }

    /// Reads the deck that an argument gives, or that the file it names holds.
    pub fn deck(&self, argument: &str, catalog: &Catalog) -> anyhow::Result<DeckReading> {
        let read = |text: &str| DeckReading::parse(text, catalog)?.settle(self.forms());
        let path = Path::new(argument);
        let reading = if names_a_file(path) {
            read(&text_of(path)?).map_err(with_advice).with_context(|| argument.to_owned())
        } else {
            read(argument).map_err(with_advice)
        };
        Ok(self.levelled(reading?))
    }

    /// Reads the text of a file of decks.
    pub fn decks_in(&self, text: &str, catalog: &Catalog) -> anyhow::Result<Vec<DeckReading>> {
        let readings = read_decks(text, self.forms(), catalog).map_err(with_advice)?;
        Ok(readings.into_iter().map(|deck| self.levelled(deck)).collect())
    }

    /// A deck that was read elsewhere, with these options applied.
    pub fn adjusted(&self, reading: &DeckReading, catalog: &Catalog) -> anyhow::Result<DeckReading> {
        let mut adjusted = DeckReading::of_names(deck_items(&reading.deck, catalog), catalog)?.settle(self.forms())?;
        adjusted.remarks = [reading.remarks.clone(), adjusted.remarks].concat();
        Ok(self.levelled(adjusted))
    }

    /// The same for decks that have no levels, such as the presets.
    pub fn adjusted_source(&self, source: DeckSource) -> DeckSource {
        match source {
            DeckSource::Listed(decks) if self.base_forms => {
                DeckSource::Listed(decks.into_iter().map(Deck::without_forms).collect())
            }
            DeckSource::Random if self.base_forms => DeckSource::RandomBase,
            source => source,
        }
    }

    fn forms(&self) -> Forms {
        if self.base_forms { Forms::Base } else { Forms::Exact }
    }

    fn levelled(&self, reading: DeckReading) -> DeckReading {
        if self.level.is_some() { reading.without_levels() } else { reading }
    }
}

fn with_advice(error: DeckError) -> anyhow::Error {
    if error.is_unavailable() { anyhow!("{error}; --base-forms plays the deck without") } else { error.into() }
}

pub fn main(args: &Args, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    anyhow::ensure!(args.options.level.is_none(), "--level does not apply to `decks`, which shows decks as given");
    let readings = match &args.deck {
        Some(file) if Path::new(file).is_file() => {
            let readings = args.options.decks_in(&text_of(Path::new(file))?, catalog).with_context(|| file.clone())?;
            anyhow::ensure!(!readings.is_empty(), "{file} holds no deck");
            readings
        }
        Some(deck) => vec![args.options.deck(deck, catalog)?],
        None => {
            let reading = |(name, deck): (&str, _)| DeckReading { deck, name: Some(name.to_owned()), remarks: vec![] };
            catalog.presets()?.into_iter().chain(catalog.classic_presets()?).map(reading).collect()
        }
    };
    let mut listed = Vec::new();
    for DeckReading { deck, name, remarks } in &readings {
        let (label, cards) =
            (name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default(), deck_items(deck, catalog));
        note_remarks(&remarks.iter().map(|remark| format!("{label}{remark}")).collect::<Vec<_>>());
        if args.json {
            listed.push(json!({"name": name, "cards": cards, "remarks": remarks}));
        } else {
            writeln!(out, "{label}{}", cards.join(", "))?;
        }
    }
    if args.json {
        write_json(out, &listed)?;
    }
    Ok(ExitCode::SUCCESS)
}
