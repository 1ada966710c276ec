//! The decks and scripts that take part in a batch.

use std::path::Path;

use anyhow::{Context, ensure};

use super::agents::read_agent;
use super::decks::DeckOptions;
use super::text_of;
use crate::Catalog;
use crate::agents::{AgentKind, is_script_file};
use crate::batch::Contender;
use crate::decks::{DeckReading, MOST_DECKS, unused_name};
use crate::files::with_line_feeds;
use crate::script::Shipped;

/// Gathers named contenders, and the remarks on their decks.
pub struct Entrants<'a> {
    options: &'a DeckOptions,
    catalog: &'a Catalog,
    agents: Vec<AgentKind>,
    pub named: Vec<(String, Contender)>,
    pub remarks: Vec<String>,
}

impl<'a> Entrants<'a> {
    pub fn new(options: &'a DeckOptions, catalog: &'a Catalog) -> Self {
        Self { options, catalog, agents: Vec::new(), named: Vec::new(), remarks: Vec::new() }
    }

    /// The deck of an agent that is a script, named after it.
    pub fn deck_of(&self, agent: &AgentKind) -> anyhow::Result<Option<DeckReading>> {
        let Some(script) = agent.script() else { return Ok(None) };
        let reading = self.options.adjusted(script.deck(), self.catalog)?;
        Ok(Some(DeckReading { name: Some(script.name().to_owned()), ..reading }))
    }

    /// Enters a deck with its agent. Remarks on it begin with the label, or else with its name.
    pub fn enter(&mut self, label: Option<&str>, reading: DeckReading, agent: &AgentKind) -> anyhow::Result<()> {
        let name = reading.name.unwrap_or_else(|| format!("{} deck", self.catalog.name(reading.deck.cards()[0])));
        let label = label.unwrap_or(&name);
        ensure!(self.named.len() < MOST_DECKS, "{label}: at most {MOST_DECKS} decks can take part");
        let misfit = agent.check_deck(&reading.deck, self.catalog).with_context(|| label.to_owned())?;
        self.remarks.extend(reading.remarks.iter().chain(&misfit).map(|remark| format!("{label}: {remark}")));
        let name = unused_name(&name, |name| self.named.iter().all(|(taken, _)| taken != name));
        self.agents.push(agent.clone());
        self.named.push((name, Contender::built_in(reading.deck, agent.clone())));
        Ok(())
    }

    /// Enters a script with its own deck, or each deck of a file with `agent`. A line of that file may name a script.
    pub fn enter_file(&mut self, file: &Path, agent: &AgentKind) -> anyhow::Result<()> {
        let name = file.to_string_lossy();
        if is_script_file(&name) || (Shipped::named(&name).is_some() && !file.is_file()) {
            return self.enter_script(&name);
        }
        let text = with_line_feeds(&text_of(file)?);
        let names_a_script = |line: &&str| is_script_file(line) && !line.trim_start().starts_with('#');
        // Blank lines keep the others' numbers.
        let decks: Vec<_> = text.lines().map(|line| if names_a_script(&line) { "" } else { line }).collect();
        let readings = self.options.decks_in(&decks.join("\n"), self.catalog).with_context(|| name.to_string())?;
        ensure!(!readings.is_empty() || text.lines().any(|line| names_a_script(&line)), "{name} holds no deck");
        for reading in readings {
            self.enter(None, reading, agent)?;
        }
        let mut scripts = text.lines().filter(names_a_script).map(|line| file.with_file_name("").join(line.trim()));
        scripts.try_for_each(|script| self.enter_script(&script.to_string_lossy()).with_context(|| name.to_string()))
    }

    /// Enters each preset deck with `agent`.
    pub fn enter_presets(&mut self, agent: &AgentKind) -> anyhow::Result<()> {
        super::decks::presets(self.catalog)?.into_iter().try_for_each(|reading| self.enter(None, reading, agent))
    }

    /// Refuses an `--agent` that was given, and has no deck to play.
    pub fn refuse_idle(&self, agent: &AgentKind) -> anyhow::Result<()> {
        let is_used = *agent == AgentKind::default() || self.agents.contains(agent);
        ensure!(is_used, "--agent {agent} has no deck to play: a script plays its own");
        Ok(())
    }

    fn enter_script(&mut self, argument: &str) -> anyhow::Result<()> {
        let script = read_agent(argument, self.catalog)?;
        self.deck_of(&script)?.into_iter().try_for_each(|reading| self.enter(None, reading, &script))
    }
}
