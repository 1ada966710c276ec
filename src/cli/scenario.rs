//! A scenario file, as `run`, `explain`, `advise`, `review` and `view` open it.

use std::path::Path;

use anyhow::{anyhow, bail};

use super::{note, text_of, warn_of_overflows};
use crate::formats::{Playback, Scenario, ScenarioError, ScenarioFault, Verdict};
use crate::reports::overlay_note;
use crate::viewer::Heading;
use crate::{CardChoice, Catalog, ChoiceError, Engine, Refusal};

pub struct ScenarioFile {
    pub name: String,
    pub scenario: Scenario,
    pub playback: Playback,
    pub catalog: Catalog,
    pub engine: Engine,
    is_shuffled: bool,
}

impl ScenarioFile {
    /// Reads a file, tells how it was read, and starts what `adjust` makes of it. It takes the `spare` engine if that has
    /// its cards.
    pub fn open(
        path: &Path,
        choice: &CardChoice,
        spare: Option<Engine>,
        adjust: fn(Scenario) -> Scenario,
    ) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let located = |error: ScenarioError| match error.fault {
            ScenarioFault::Cards(ChoiceError::OtherGame { .. }) => anyhow!("{name}: {error}; leave out --game"),
            _ => anyhow!("{name}: {error}"),
        };
        let (scenario, catalog) = Scenario::open(&text_of(path)?, choice).map_err(located)?;
        let scenario = adjust(scenario);
        for remark in &scenario.remarks {
            note(format!("{name}: {remark}"));
        }
        let is_shuffled = scenario.setup.shuffle && scenario.fingerprint.is_none();
        let spare = spare.filter(|engine| engine.tables().is_same_as(catalog.tables()));
        let mut engine = spare.unwrap_or_else(|| catalog.engine());
        let playback = Playback::start(&mut engine, scenario.clone()).map_err(located)?;
        Ok(Self { name, scenario, playback, catalog, engine, is_shuffled })
    }

    /// Tells on standard error of what has not gone as the file has it.
    pub fn note_mishaps(&self) {
        let Self { name, playback, .. } = self;
        for refused in playback.refused() {
            note(format!("{name}: {}", refused.describe(self.catalog.tables())));
        }
        if self.is_shuffled && playback.refused().iter().any(|play| play.refused.refusal == Refusal::NotInHand) {
            note(format!(r#"{name}: the decks were shuffled; "deal": "infer" finds a deal that fits the plays"#));
        }
        if playback.is_over() && playback.commands_left() > 0 {
            let (late, end) = (playback.commands_left(), playback.battle().tick());
            note(format!("{name}: the run ended at tick {end}, before {late} of its plays"));
        }
        warn_of_overflows(name, playback.battle().overflows().into());
    }

    /// Runs to the end, and fails if this is a replay that does not go as recorded.
    pub fn verify(&mut self) -> anyhow::Result<()> {
        self.playback.finish(&mut self.engine, &mut ());
        match self.playback.verdict() {
            Some(Verdict::Diverged(divergence)) => bail!("{}: {divergence}", self.name),
            Some(doubt @ Verdict::OtherCardData) => note(format!("warning: {}: {doubt}", self.name)),
            Some(Verdict::Verified) | None => {}
        }
        Ok(())
    }

    /// The same, and tells of any mishaps on the way, even if it fails.
    pub fn play_through(&mut self) -> anyhow::Result<()> {
        let verified = self.verify();
        self.note_mishaps();
        verified
    }

    /// The heading of its page.
    pub fn heading(&self) -> Heading {
        let remarks = self.scenario.remarks.iter().map(|remark| format!("Note on {remark}."));
        Heading::from(&self.name).notes(overlay_note(&self.catalog.overlays()).into_iter().chain(remarks))
    }
}
