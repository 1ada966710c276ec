//! The decks and scripts that take part in a batch.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::agents::read_agent;
use super::decks::DeckOptions;
use super::text_of;
use crate::Catalog;
use crate::agents::{AgentKind, is_script_file};
use crate::batch::{Contender, SavedRun};
use crate::decks::{DeckReading, DeckSource, MOST_DECKS, unused_name};
use crate::files::{names_a_file, with_line_feeds};
use crate::script::Shipped;

/// One entrant's decks, as they were read.
#[derive(Clone)]
pub struct Decks {
    pub source: DeckSource,
    name: Option<String>,
    pub remarks: Vec<String>,
}

impl From<DeckReading> for Decks {
    fn from(DeckReading { deck, name, remarks }: DeckReading) -> Self {
        Self { source: deck.into(), name, remarks }
    }
}

/// Gathers named contenders, the remarks on their decks, and the files that they come from.
pub struct Entrants<'a> {
    options: &'a DeckOptions,
    catalog: &'a Catalog,
    agents: Vec<AgentKind>,
    pub named: Vec<(String, Contender)>,
    pub remarks: Vec<String>,
    pub files: Vec<PathBuf>,
}

impl<'a> Entrants<'a> {
    pub fn new(options: &'a DeckOptions, catalog: &'a Catalog) -> Self {
        Self { options, catalog, agents: Vec::new(), named: Vec::new(), remarks: Vec::new(), files: Vec::new() }
    }

    /// The deck that an argument gives, or the decks to draw from: a word, or a file of several.
    pub fn read(&mut self, argument: &str) -> anyhow::Result<Decks> {
        if let Some(source) = DeckSource::named(argument, self.catalog)? {
            let source = self.options.adjusted_source(source);
            return Ok(Decks { name: source.items(self.catalog).pop(), source, remarks: Vec::new() });
        }
        self.files.push(argument.into());
        let several = || {
            self.options
                .decks_in(&text_of(Path::new(argument)).ok()?, self.catalog)
                .ok()
                .filter(|decks| decks.len() > 1)
        };
        self.options.deck(argument, self.catalog).map(Decks::from).or_else(|error| {
            let readings = several().ok_or(error)?;
            let source = DeckSource::Listed(readings.iter().map(|reading| reading.deck).collect());
            Ok(Decks {
                source,
                name: Some(argument.into()),
                remarks: readings.into_iter().flat_map(|reading| reading.remarks).collect(),
            })
        })
    }

    /// The deck of an agent that is a script, named after it.
    pub fn deck_of(&self, agent: &AgentKind) -> anyhow::Result<Option<Decks>> {
        let Some(script) = agent.script() else { return Ok(None) };
        let reading = self.options.adjusted(script.deck(), self.catalog)?;
        Ok(Some(DeckReading { name: Some(script.name().to_owned()), ..reading }.into()))
    }

    /// Enters decks with their agent. Remarks on them begin with the label, or else with their name.
    pub fn enter(
        &mut self,
        label: Option<&str>,
        Decks { source, name, remarks }: Decks,
        agent: &AgentKind,
    ) -> anyhow::Result<()> {
        let first_card = source.fixed().map(|deck| format!("{} deck", self.catalog.name(deck.cards()[0])));
        let name = name.or(first_card).unwrap_or_default();
        let label = label.unwrap_or(&name);
        ensure!(self.named.len() < MOST_DECKS, "{label}: at most {MOST_DECKS} decks can take part");
        let contender = Contender::of(source, agent.clone().into());
        let misfits =
            contender.player().check_decks(contender.decks(), self.catalog).with_context(|| label.to_owned())?;
        self.remarks.extend(remarks.iter().chain(&misfits).map(|remark| format!("{label}: {remark}")));
        self.files.extend(agent.digest().map(|_| agent.to_string().into()));
        let name = unused_name(&name, |name| self.named.iter().all(|(taken, _)| taken != name));
        self.agents.push(agent.clone());
        self.named.push((name, contender));
        Ok(())
    }

    /// Enters a script with its own deck, or each deck of a file with `agent`. A line of that file may name a script.
    /// The word `presets` enters each of those, and another word for drawn decks enters one deck that is drawn.
    pub fn enter_file(&mut self, file: &Path, agent: &AgentKind) -> anyhow::Result<()> {
        let name = file.to_string_lossy();
        if is_script_file(&name) || (Shipped::named(&name).is_some() && !file.is_file()) {
            return self.enter_script(&name);
        }
        match DeckSource::named(&name, self.catalog)?.filter(|_| !file.is_file()) {
            Some(DeckSource::Listed(_)) => return self.enter_presets(agent, None),
            Some(_) => return self.read(&name).and_then(|decks| self.enter(None, decks, agent)),
            None => {}
        }
        self.files.push(file.into());
        let text = with_line_feeds(&text_of(file)?);
        let names_a_script = |line: &&str| is_script_file(line) && !line.trim_start().starts_with('#');
        // Blank lines keep the others' numbers.
        let decks: Vec<_> = text.lines().map(|line| if names_a_script(&line) { "" } else { line }).collect();
        let readings = self.options.decks_in(&decks.join("\n"), self.catalog).with_context(|| name.to_string())?;
        ensure!(!readings.is_empty() || text.lines().any(|line| names_a_script(&line)), "{name} holds no deck");
        for reading in readings {
            self.enter(None, reading.into(), agent)?;
        }
        let mut scripts = text.lines().filter(names_a_script).map(|line| file.with_file_name("").join(line.trim()));
        scripts.try_for_each(|script| self.enter_script(&script.to_string_lossy()).with_context(|| name.to_string()))
    }

    /// Enters a deck, or whatever [`Entrants::enter_file`] takes.
    pub fn enter_any(&mut self, argument: &str, agent: &AgentKind) -> anyhow::Result<()> {
        let is_word =
            Shipped::is_meant_by(argument, self.catalog) || DeckSource::named(argument, self.catalog)?.is_some();
        if is_word || is_script_file(argument) || names_a_file(argument.as_ref()) {
            return self.enter_file(argument.as_ref(), agent);
        }
        self.read(argument).and_then(|decks| self.enter(None, decks, agent))
    }

    /// Enters each preset deck with `agent`. A saved run goes on with the list that it was begun with.
    pub fn enter_presets(&mut self, agent: &AgentKind, saved: Option<&SavedRun>) -> anyhow::Result<()> {
        let classic = self.catalog.classic_presets()?;
        let was_classic = saved.and_then(SavedRun::field_size) == Some(classic.len());
        for (name, deck) in if was_classic { classic } else { self.catalog.presets()? } {
            let source = self.options.adjusted_source(deck.into());
            self.enter(None, Decks { source, name: Some(name.into()), remarks: Vec::new() }, agent)?;
        }
        Ok(())
    }

    /// Refuses an `--agent` that was given, and has no deck to play.
    pub fn refuse_idle(&self, given: Option<&AgentKind>) -> anyhow::Result<()> {
        let idle = given.filter(|agent| !self.agents.contains(agent));
        idle.map_or(Ok(()), |agent| bail!("--agent {agent} has no deck to play: a script plays its own"))
    }

    fn enter_script(&mut self, argument: &str) -> anyhow::Result<()> {
        let script = read_agent(argument, self.catalog)?;
        self.deck_of(&script)?.into_iter().try_for_each(|decks| self.enter(None, decks, &script))
    }
}
