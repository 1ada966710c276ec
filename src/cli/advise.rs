use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::scenario::ScenarioFile;
use super::task::{Output, Threads};
use super::{ExitCode, text_of, warn_of_overflows};
use crate::advice::Adviser;
use crate::files::names_a_file;
use crate::formats::{Playback, Scenario, read_side};
use crate::reports::overflow_warning;
use crate::search::Belief;
use crate::viewer::advice_page;
use crate::{CardChoice, Catalog, Side};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file or a replay. One with a "start" needs no "ticks"
    file: PathBuf,
    /// Whom to advise: blue or red
    #[arg(long, value_parser = read_side)]
    side: Side,
    /// The moment to advise on [default: the last frame]
    #[arg(long)]
    tick: Option<u32>,
    /// The enemy's deck, or some of its cards [default: what a scenario gives; in a replay, what has been played]
    #[arg(long, value_name = "DECK")]
    enemy_deck: Option<String>,
    /// Cards that the enemy holds
    #[arg(long, value_name = "CARDS")]
    enemy_hand: Option<String>,
    /// Seeds the guesses at what that side cannot see
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

pub fn main(args: &Args, choice: &CardChoice, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let adjust = if args.tick.is_some() { |scenario| scenario } else { Scenario::stopping_at_its_position };
    let mut file = ScenarioFile::open(&args.file, choice, None, adjust)?;
    let verified = file.verify();
    file.note_mishaps();
    verified?;
    let (name, heading) = (&file.name, file.heading());
    let (mut battle, engine) = (*file.playback.battle(), &mut file.engine);
    if let Some(tick) = args.tick {
        let (first, last) = (file.scenario.position.tick, battle.tick());
        let mut playback = Playback::start(engine, file.scenario.clone())?;
        ensure!(playback.run_to(engine, tick, &mut ()), "--tick {tick}: {name} runs from tick {first} to {last}");
        battle = *playback.battle();
    }
    ensure!(
        battle.outcome().is_none(),
        "{name}: the match is over at tick {}; give --tick, or set \"ticks\", for the moment to advise on",
        battle.tick()
    );

    let (page, view) = (args.output.page()?, engine.view(&battle, args.side));
    let belief = args.belief(&Scenario { ticks: Some(battle.tick().0 as u32), ..file.scenario }, &file.catalog)?;
    belief.check(&view)?;
    let adviser = Adviser::new(&file.catalog).seed(args.seed).belief(belief);
    let (advice, maps) = args.threads.counting("rollouts", |pool| {
        let advice = adviser.advise(&view, pool);
        let maps = page.as_ref().map(|_| adviser.heat_maps(&view, &advice, pool));
        (advice, maps)
    })?;
    warn_of_overflows("in the rollouts", advice.overflows);
    if let Some((page, maps)) = page.zip(maps) {
        let warning = overflow_warning(advice.overflows).map(|warning| format!("In the rollouts, {warning}."));
        page.write(&advice_page(heading.notes(warning), engine, &battle, &advice, &maps))?;
    }
    args.output.print(&advice, &advice, out)?;
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn belief(&self, scenario: &Scenario, catalog: &Catalog) -> anyhow::Result<Belief> {
        let mut belief = Belief::of_scenario(scenario, self.side, catalog);
        if let Some(cards) = &self.enemy_deck {
            let text = if names_a_file(cards.as_ref()) { text_of(cards.as_ref())? } else { cards.clone() };
            belief = belief.with_cards(&text.into(), catalog).context("--enemy-deck")?;
        }
        match &self.enemy_hand {
            Some(cards) => belief.with_hand(&cards.as_str().into(), catalog).context("--enemy-hand"),
            None => Ok(belief),
        }
    }
}
