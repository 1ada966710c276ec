use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;

use super::scenario::ScenarioFile;
use super::task::TaskOptions;
use super::{ExitCode, text_of, warn_of_overflows};
use crate::advice::Adviser;
use crate::files::names_a_file;
use crate::formats::{Playback, Scenario, read_side};
use crate::reports::overflow_warning;
use crate::search::{Belief, Hint};
use crate::viewer::advice_page;
use crate::{CardChoice, Side};

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("Seeds the guesses at what that side cannot see")))]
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
    #[command(flatten)]
    task: TaskOptions,
}

pub fn main(args: &Args, choice: &CardChoice, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let adjust = if args.tick.is_some() { |scenario| scenario } else { Scenario::stopping_at_its_position };
    let mut file = ScenarioFile::open(&args.file, choice, None, adjust)?;
    file.play_through()?;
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

    let (page, view) = (args.task.output.page()?, engine.view(&battle, args.side));
    let deck = args.enemy_deck.as_deref().map(deck_hint).transpose()?;
    let hand = args.enemy_hand.as_deref().map(|cards| Hint { name: "--enemy-hand", cards: cards.into() });
    let belief = Belief::informed(&view, Some(file.scenario), deck, hand, &file.catalog)?;
    let adviser = Adviser::new(&file.catalog).seed(args.task.seed).belief(belief);
    let (advice, maps) = args.task.threads.counting("rollouts", |pool| {
        let advice = adviser.advise(&view, pool);
        let maps = page.as_ref().map(|_| adviser.heat_maps(&view, &advice, pool));
        (advice, maps)
    })?;
    warn_of_overflows("in the rollouts", advice.overflows);
    if let Some((page, maps)) = page.zip(maps) {
        let warning = overflow_warning(advice.overflows).map(|warning| format!("In the rollouts, {warning}."));
        page.write(&advice_page(heading.notes(warning), engine, &battle, &advice, &maps))?;
    }
    args.task.output.print(&advice, &advice, out)?;
    Ok(ExitCode::SUCCESS)
}

fn deck_hint(given: &str) -> anyhow::Result<Hint> {
    let text = if names_a_file(given.as_ref()) { text_of(given.as_ref())? } else { given.to_owned() };
    Ok(Hint { name: "--enemy-deck", cards: text.into() })
}
