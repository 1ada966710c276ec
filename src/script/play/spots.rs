//! Where a card is played.

use super::turn::{Attempt, Threat, Turn};
use crate::script::program::{Goal, GroupId, Spot, Whose};
use crate::tactics::{Aim, Piece, Place};
use crate::{CardId, Command};

impl<'a> Turn<'a> {
    /// The place of an attempt's play, before it is moved to a legal tile.
    pub fn place(&self, attempt: &Attempt<'a>) -> Option<Place> {
        let form = self.form(attempt)?;
        match attempt.play?.spot {
            Spot::Place(_, site) => Some(self.site(site, self.lane_or_weak(attempt.lane))),
            Spot::By(group, tiles) => self.by(group, tiles, attempt),
            Spot::Facing if self.parts.almanac[form].blast.is_none() => self.facing(form, attempt.threat?),
            Spot::Facing | Spot::Best => Some(self.aim(attempt)?.at),
        }
    }

    /// Whether an attempt's spell would reach one of the enemy's Princess Towers, or else its King.
    pub fn hits_tower(&self, is_king: bool, attempt: &Attempt<'a>) -> Option<bool> {
        let blast = self.parts.almanac[self.form(attempt)?].blast.as_ref()?;
        let played = || match self.board.play(attempt.card?.0, self.place(attempt)?)? {
            Command::Play { at, .. } => Some(Place::of(at, self.view.side())),
            Command::Press { .. } => None,
        };
        let (at, (king, princesses)) = (attempt.at.or_else(played)?, self.board.enemy_towers.split_at_checked(1)?);
        Some(
            if is_king { king } else { princesses }
                .iter()
                .any(|tower| blast.touches(at, tower.at, tower.profile.radius)),
        )
    }

    /// What an attempt's card would put down.
    fn form(&self, attempt: &Attempt) -> Option<CardId> {
        Some(self.view.quote(attempt.card?.0)?.form)
    }

    /// Ahead is the way that the units' side attacks.
    fn by(&self, group: GroupId, tiles: f32, attempt: &Attempt) -> Option<Place> {
        let group = self.group(group);
        let forward = if group.whose == Whose::Mine { 1.0 } else { -1.0 };
        let places = self.members(group, attempt).map(|piece| piece.at);
        let foremost = places.reduce(|best, at| if at.y * forward > best.y * forward { at } else { best })?;
        Some(foremost.ahead(tiles * forward))
    }

    fn facing(&self, form: CardId, threat: Threat) -> Option<Place> {
        let (at, towers) = (threat.deepest.at, self.board.towers.iter().map(|tower| tower.at));
        let tower = towers.min_by(|a, b| a.distance_squared(at).total_cmp(&b.distance_squared(at)))?;
        Some(at.toward(tower, self.parts.almanac.leader(form)?.reach))
    }

    /// The best place for an attempt's spell, if it would hit anything.
    pub fn aim(&self, attempt: &Attempt<'a>) -> Option<Aim> {
        *attempt.aim.get_or_init(|| self.aim_for(attempt.play?.goal, attempt))
    }

    /// A cheap upper bound on the value of any aim of an attempt's spell.
    pub fn ceiling(&self, goal: Goal, attempt: &Attempt) -> f32 {
        let (almanac, enemies) = (&self.parts.almanac, &self.board.enemies);
        match goal {
            _ if enemies.is_empty() => 0.0,
            Goal::Value => enemies.iter().map(|enemy| almanac.share(self.view.tables(), enemy)).sum(),
            Goal::Harm => self.form(attempt).map_or(0.0, |spell| self.board.most_harm(spell)),
        }
    }

    /// An answer is aimed at the units that its rule answers, and any other play at all the enemy's.
    pub fn aim_for(&self, goal: Goal, attempt: &Attempt<'a>) -> Option<Aim> {
        if self.board.enemies.is_empty() {
            return None;
        }
        let threats = attempt.threat.map(|threat| self.group(threat.group));
        let counts = |enemy: &Piece<'a>| threats.is_none_or(|group| self.belongs(enemy, group, attempt));
        let aim = match goal {
            Goal::Value => self.board.best_cover(self.form(attempt)?, counts),
            Goal::Harm => self.board.best_aim(self.form(attempt)?, counts),
        };
        aim.filter(|aim| aim.value > 0.0)
    }
}
