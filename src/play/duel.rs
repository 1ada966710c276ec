//! A match between the player at the page and an agent.
//!
//! The match runs ahead of the frame that the page shows, so that the page's clock waits neither for a message nor for the
//! agent. A command is put back in at the frame that the player saw. The agent loses nothing by that, since nobody sees an
//! enemy's command until its delay is over.

use anyhow::{Context, ensure};
use serde_json::{Map, Value, json};

use super::aim::Aim;
use super::record::Record;
use crate::agents::Player;
use crate::cards::form_name;
use crate::formats::{OnDivergence, Playback, Scenario};
use crate::matches::{Bookmark, Match, MatchSettings, PolicySettings, Seat, TimedCommand, later};
use crate::viewer::Film;
use crate::{Battle, Catalog, Command, Engine, Side, Ticks};

/// How far the match runs ahead of the page.
const LEAD: u32 = MatchSettings::GAME_DELAY - 1;
/// How many frames before the page's it is sent again, since splashes and deaths fade over them.
const AFTERGLOW: Ticks = Ticks(20);

pub struct Duel {
    catalog: Catalog,
    engine: Engine,
    side: Side,
    opponent: Player,
    policy_settings: PolicySettings,
    game: Match,
    /// A frame that the page has passed, before its commands. Films are shot from here.
    settled: Box<Battle>,
}

impl Duel {
    /// Takes a scenario with decks over at a tick, or else at its end. The remarks tell what did not go as written.
    pub fn take_over(
        scenario: Scenario,
        catalog: Catalog,
        tick: Option<u32>,
        side: Side,
        (opponent, policy_settings): (Player, PolicySettings),
    ) -> anyhow::Result<(Self, Vec<String>)> {
        let mut engine = catalog.engine();
        let (game, mut remarks): (Match, _) =
            Playback::take_over(&mut engine, scenario.clone(), tick, OnDivergence::Remark)?;
        let (now, settled) = (game.battle().tick(), Box::new(*game.battle()));
        remarks.extend(opponent.check_cards(engine.view(&settled, !side).deck().into_iter().flatten(), &catalog)?);
        let mut duel = Self { catalog, engine, side, opponent, policy_settings, game, settled };
        duel.rewind(scenario.commands, now)?;
        duel.settle_at_origin()?;
        Ok((duel, remarks))
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The furthest frame that the page may show.
    pub fn now(&self) -> u32 {
        self.game.battle().tick().0 as u32
    }

    /// Gives a command as if at the frame that the page shows, and gives the frame that it should show next.
    pub fn command(&mut self, shown: u32, command: Command) -> anyhow::Result<u32> {
        // The rules judge the commands of one frame each without the others, so each has a frame of its own.
        let own = self.game.commands().iter().filter(|timed| timed.side == self.side);
        let tick = own.map(|timed| timed.tick + 1).fold(shown, u32::max);
        let (battle, now) = (self.battle_at(tick)?, self.game.battle().tick());
        let view = self.engine.view(&battle, self.side);
        let (command, lands) = (view.move_stray(command), battle.tick() + view.command_delay());
        view.check(command)?;
        let commands = [self.game.commands(), &[TimedCommand::new(battle.tick(), self.side, command)]].concat();
        if now > lands {
            self.rewind(commands, battle.tick())?;
            self.game.advance(&mut self.engine, 1, &mut ())?;
        } else {
            let mut game = self.replayed(commands, now)?;
            game.seat(!self.side, self.game.seat(!self.side, Seat::Caller));
            self.game = game;
        }
        Ok((tick + 1).min(self.now()))
    }

    /// Goes back to the frame of the player's last command, without that. Gives the frame.
    pub fn take_back(&mut self, shown: u32) -> anyhow::Result<u32> {
        let mut commands = self.game.commands().to_vec();
        let last = commands.iter().rposition(|timed| timed.side == self.side && timed.tick <= shown);
        let TimedCommand { tick, .. } = commands.remove(last.context("there is no play to take back")?);
        self.rewind(commands, later(Ticks::ZERO, tick))?;
        self.settle_at_origin()?;
        Ok(tick)
    }

    /// Runs ahead of the frame that the page shows, and gives all that it needs to go on from there.
    pub fn scene(&mut self, shown: u32) -> anyhow::Result<Value> {
        let (battle, now) = (self.battle_at(shown)?, self.now());
        self.game.advance(&mut self.engine, (shown + LEAD).saturating_sub(now), &mut ())?;

        let mut playback = self.playback();
        playback.run_to(&mut self.engine, (battle.tick() - AFTERGLOW).0.max(0) as u32, &mut ());
        *self.settled = *playback.battle();
        let film = Film::seen_by(self.side, &mut playback, &mut self.engine);

        let (view, catalog) = (self.engine.view(&battle, self.side), &self.catalog);
        let aim = |card| Some((catalog.name(card).to_owned(), json!(Aim::of(card, &view)?)));
        let waiting = view.waiting_commands().map(|waiting| {
            let at = if let Command::Play { at, .. } = waiting.command { Some(at.tiles()) } else { None };
            json!({"card": catalog.name(waiting.command.card()), "at": at, "lands": (battle.tick() + waiting.ticks_left).0})
        });
        let seen = |card| json!({"name": catalog.name(card), "form": form_name(view.enemy_form(card))});
        let replay = Scenario::replay_of(&self.game, catalog.tables()).context("the match has no replay")?;
        Ok(json!({
            "tick": shown,
            "film": film,
            "aims": view.hand().into_iter().flatten().filter_map(aim).collect::<Map<_, _>>(),
            "waiting": waiting.collect::<Vec<_>>(),
            "enemy_cards": view.enemy_cards().map(seen).collect::<Vec<_>>(),
            "delay": view.command_delay().0,
            "can_take_back": self.game.commands().iter().any(|timed| timed.side == self.side),
            "record": Record::of(&replay, catalog),
        }))
    }

    /// From the settled frame to the present one.
    fn playback(&self) -> Playback {
        Playback::resume(&self.settled, self.game.commands(), self.now())
    }

    /// A frame between those, with its commands handed over.
    fn battle_at(&mut self, tick: u32) -> anyhow::Result<Battle> {
        let mut playback = self.playback();
        ensure!(playback.run_to(&mut self.engine, tick, &mut ()), "the match is not at tick {tick}");
        playback.hand_over(&self.engine);
        Ok(*playback.battle())
    }

    fn settle_at_origin(&mut self) -> anyhow::Result<()> {
        *self.settled = self.game.origin().context("the match has no start")?.battle(&mut self.engine)?;
        Ok(())
    }

    /// The match with other commands, played from its start up to a frame.
    fn replayed(&mut self, commands: Vec<TimedCommand>, frame: Ticks) -> anyhow::Result<Match> {
        let plays = Scenario::plays_of(&self.game).context("the match has no start")?;
        let scenario = Scenario { ticks: Some(frame.0 as u32), commands, ..plays };
        let (mut game, _) = Playback::take_over(&mut self.engine, scenario, None, OnDivergence::Remark)?;
        game.set_divergence(self.game.divergence());
        Ok(game)
    }

    /// The same with a new agent, which has yet to take its turn at that frame.
    fn rewind(&mut self, mut commands: Vec<TimedCommand>, frame: Ticks) -> anyhow::Result<()> {
        commands.retain(|timed| timed.tick < frame.0 as u32 || timed.side == self.side);
        self.game = self.replayed(commands, frame)?;
        let seat = self.opponent.seat(self.game.battle().hash(), &self.catalog, self.policy_settings);
        // Only a script needs to be shown the past, and a search would be slow to.
        if self.opponent.script().is_some() {
            self.game.reseat(&mut self.engine, !self.side, seat, Bookmark::default())?;
        } else {
            self.game.seat(!self.side, seat);
        }
        Ok(())
    }
}
