//! Allowing for the command delay: the board as it will be when a command given now lands.

use super::{Almanac, Blast, Board, Piece, Place, TICKS_A_SECOND, seconds};
use crate::{CardId, Command, Ticks, View};

/// The most seconds that an agent waits for a spell to hit, once it has landed.
const LONGEST_FLIGHT: f32 = 2.0;

/// One of the player's spells that is on its way.
///
/// A [`Board`] allows for a spell while it waits. An agent keeps its last cast, so as to allow for the flight too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cast {
    /// The card or form.
    spell: CardId,
    aim: Place,
    /// The tick in which the command runs.
    lands: Ticks,
}

impl Cast {
    /// The cast that a command given now makes, if it is a harmful spell that has to wait.
    pub fn of(view: &View, almanac: &Almanac, command: Command) -> Option<Self> {
        let delay = Some(view.command_delay()).filter(|&delay| delay > Ticks::ZERO)?;
        let (spell, aim) = form_and_place(view, command).filter(|&(form, _)| almanac[form].blast.is_some())?;
        Some(Self { spell, aim, lands: view.tick() + delay })
    }
}

impl Blast {
    /// The whole ticks from its landing until it is expected to hurt at a place.
    pub(crate) fn ticks_to(&self, place: Place) -> Ticks {
        Ticks((self.time_to(place).min(LONGEST_FLIGHT) * TICKS_A_SECOND) as i16)
    }
}

/// The player's hand, less the cards whose plays are waiting.
pub(crate) fn free_hand(view: &View) -> [Option<CardId>; 4] {
    let mut hand = view.hand();
    for card in waiting_cards(view) {
        hand = hand.map(|slot| slot.filter(|&held| held != card));
    }
    hand
}

/// The cards whose plays are waiting.
pub(crate) fn waiting_cards<'a>(view: &View<'a>) -> impl Iterator<Item = CardId> + use<'a> {
    view.waiting().filter(|command| matches!(command, Command::Play { .. })).map(Command::card)
}

/// Whether a command has already been given for the player in this frame. An agent then gives no other.
pub(crate) fn has_just_acted(view: &View) -> bool {
    view.waiting_commands().any(|waiting| waiting.ticks_left == view.command_delay())
}

/// What a play puts down, and where.
fn form_and_place(view: &View, command: Command) -> Option<(CardId, Place)> {
    let Command::Play { card, at } = command else { return None };
    Some((view.quote(card)?.form, Place::of(at, view.side())))
}

impl<const N: usize> Board<'_, N> {
    /// Walks the troops on by the command delay, and carries out the player's waiting plays.
    #[inline(never)]
    pub(super) fn allow_for_delay(&mut self) {
        let (view, almanac, tables) = (self.view, self.almanac, self.view.tables());
        let delay = seconds(view.command_delay());
        for friend in &mut self.friends {
            friend.advance(delay, &self.enemy_towers, almanac);
            self.friend_features |= friend.features;
        }
        for enemy in &mut self.enemies {
            enemy.advance(delay, &self.towers, almanac);
            self.enemy_features |= enemy.features;
        }
        for waiting in view.waiting_commands() {
            let Some((form, at)) = form_and_place(&view, waiting.command) else { continue };
            let growth = self.card_growth(form);
            for member in &tables[tables[form].members] {
                let piece = Piece::expected(tables.base(form), member.unit, almanac, at, growth, view.side());
                self.friend_features |= piece.features;
                let _overlooked = self.friends.try_push(piece);
            }
            self.strike(form, at, waiting.ticks_left);
        }
    }

    /// Allows for a spell that has landed, and has yet to hit.
    pub(crate) fn allow_for(&mut self, Cast { spell, aim, lands }: Cast) {
        let now = self.view.tick();
        if lands < now && self.almanac[spell].blast.is_some_and(|blast| now <= lands + blast.ticks_to(aim)) {
            self.strike(spell, aim, lands - now);
        }
    }

    /// Wounds the enemies that a spell will hit, and takes away those that it will destroy.
    fn strike(&mut self, spell: CardId, aim: Place, lands_in: Ticks) {
        let (Some(blast), growth) = (self.almanac[spell].blast, self.card_growth(spell)) else { return };
        // The pieces already stand where they will be after the whole delay.
        let head_start = seconds(self.view.command_delay() - lands_in);
        let is_covered = |piece: &&mut Piece| {
            blast.covers(aim, piece.after(blast.time_to(piece.at) - head_start), piece.profile.radius)
        };
        let most = blast.most_victims.map_or(usize::MAX, usize::from);
        for enemy in self.enemies.iter_mut().filter(is_covered).take(most) {
            enemy.wound(blast.damage_to(enemy.profile.traits) * growth);
        }
        for tower in self.enemy_towers.iter_mut().filter(is_covered) {
            tower.wound(blast.tower_damage * growth);
        }
        self.enemies.retain(|enemy| enemy.hp > 0.0);
        // The King stays, since every lane must lead to a tower.
        let king = self.enemy_towers.first().map(|king| king.at);
        self.enemy_towers.retain(|tower| tower.hp > 0.0 || Some(tower.at) == king);
    }
}
