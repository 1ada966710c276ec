//! A scenario file, as `run`, `explain`, `advise` and `view` open it.

use std::path::Path;

use anyhow::{anyhow, ensure};

use super::{note, text_of, warn_of_overflows};
use crate::formats::{Playback, Scenario, ScenarioError, Verdict};
use crate::reports::overlay_note;
use crate::viewer::Heading;
use crate::{Catalog, Engine};

pub struct ScenarioFile<'a> {
    pub name: String,
    pub playback: Playback,
    remarks: Vec<String>,
    catalog: &'a Catalog,
}

impl<'a> ScenarioFile<'a> {
    /// Reads a file, tells how it was read, and starts what `adjust` makes of it.
    pub fn open(
        path: &Path,
        catalog: &'a Catalog,
        engine: &mut Engine,
        adjust: fn(Scenario) -> Scenario,
    ) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let located = |error: ScenarioError| anyhow!("{name}: {error}");
        let scenario = adjust(Scenario::parse(&text_of(path)?, catalog).map_err(located)?);
        let remarks = scenario.remarks.clone();
        for remark in &remarks {
            note(format!("{name}: {remark}"));
        }
        if scenario.fingerprint.is_some_and(|end| !end.fits(catalog.tables())) {
            note(format!("warning: {name}: {}", Verdict::OtherCardData));
        }
        let playback = Playback::start(engine, scenario).map_err(located)?;
        Ok(Self { name, playback, remarks, catalog })
    }

    /// Tells on standard error of what has not gone as the file has it.
    pub fn note_mishaps(&self) {
        let Self { name, playback, .. } = self;
        for refused in playback.refused() {
            note(format!("{name}: {}", refused.describe(self.catalog)));
        }
        if playback.is_over() && playback.commands_left() > 0 {
            let (late, end) = (playback.commands_left(), playback.battle().tick());
            note(format!("{name}: the run ended at tick {end}, before {late} of its plays"));
        }
        warn_of_overflows(name, playback.battle().overflows().into());
    }

    /// Runs to the end, and fails if this is a replay that does not end as recorded.
    pub fn verify(&mut self, engine: &mut Engine) -> anyhow::Result<()> {
        self.playback.finish(engine, &mut ());
        let verdict = self.playback.verdict(self.catalog.tables());
        ensure!(verdict != Some(Verdict::Diverged), "{}: {}", self.name, Verdict::Diverged);
        Ok(())
    }

    /// The heading of its page.
    pub fn heading(&self) -> Heading {
        let remarks = self.remarks.iter().map(|remark| format!("Note on {remark}."));
        Heading::from(&self.name).notes(overlay_note(self.catalog.overlays()).into_iter().chain(remarks))
    }
}
