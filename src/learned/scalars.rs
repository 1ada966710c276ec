//! The figures of a scene as a whole: the elixir, the clock and the towers.

use threecrown_network::SCALARS;

use super::groups::Group;
use super::sight::Sight;
use super::{Filler, flag};
use crate::Deck;
use crate::tactics::{Piece, seconds};

/// About the level 1 hit points of a Princess Tower.
const TOWER_HP: f32 = 1200.0;

/// 1 at zero, and falling to 0 at `span`.
fn nearness(value: f32, span: f32) -> f32 {
    (1.0 - value / span).clamp(0.0, 1.0)
}

impl Sight<'_> {
    pub fn scalars(&self) -> [f32; SCALARS] {
        let (board, view, rules) = (self.board, &self.board.view, self.board.view.rules());
        let mut scalars = [0.0; SCALARS];
        let mut filler = Filler(&mut scalars);
        filler.put([1.0, seconds(view.command_delay()).min(2.0) - 1.05]);

        for elixir in [board.elixir(), board.enemy_elixir()].map(|elixir| elixir.min(12.0)) {
            filler.put([(elixir - 5.0) / 3.0, nearness(elixir, 4.0), nearness(10.0 - elixir, 2.0)]);
        }
        let worth = |pieces: &[Piece]| pieces.iter().map(|piece| piece.worth).sum::<f32>().min(30.0);
        let (own_worth, enemy_worth) = (worth(&board.friends), worth(&board.enemies));
        let unseen = Deck::SIZE.saturating_sub(view.enemy_cards().count()) as f32 / Deck::SIZE as f32;
        filler
            .put([(board.elixir() + own_worth - board.enemy_elixir() - enemy_worth).clamp(-18.0, 18.0) / 6.0, unseen]);
        filler.put([own_worth / 10.0, enemy_worth / 10.0, flag(view.waiting().next().is_some())]);

        let is_overtime = view.tick() >= rules.regular_time;
        let left =
            seconds(if is_overtime { rules.full_time } else { rules.regular_time } - view.tick()).clamp(0.0, 300.0);
        let rate = view.tables().elixir_rate(rules, view.tick()).min(4.0);
        filler.put([
            rate - 1.0,
            flag(is_overtime),
            left / 180.0,
            nearness(left, 60.0),
            nearness(left, 20.0),
            nearness(left, 6.0),
        ]);

        let lead = f32::from(view.crowns(view.side())) - f32::from(view.crowns(!view.side()));
        let weakest =
            |towers: &[Piece]| towers.iter().map(|tower| tower.hp).fold(f32::from(i16::MAX), f32::min) / board.growth;
        let hp_lead = (weakest(&board.towers) - weakest(&board.enemy_towers)) * flag(lead == 0.0);
        let close_lead = (hp_lead / 60.0).clamp(-1.0, 1.0);
        filler.put([flag(lead > 0.0), flag(lead < 0.0), lead.clamp(-1.0, 1.0) * nearness(left, 60.0)]);
        filler.put([(hp_lead / 400.0).clamp(-2.0, 2.0), close_lead * flag(is_overtime) * nearness(left, 40.0)]);

        let sides = [false, true].map(|is_enemy| self.towers(is_enemy));
        for towers in sides {
            for tower in towers {
                let hp = tower.map(|tower| (tower.hp / board.growth / TOWER_HP).min(3.0));
                filler
                    .put(hp.map_or([0.0, 0.0, 0.0, 1.0], |hp| [hp - 1.0, nearness(hp, 0.4), nearness(hp, 0.13), 0.0]));
            }
            let king = towers[0].map(|king| king.first);
            let is_awake = king.and_then(|king| king.unit).is_some_and(|king| !king.is_asleep());
            filler.put([
                flag(is_awake),
                king.map_or(0.0, |king| self.level_edge(board.growth_of(king, crate::rows::Scale::Card))),
            ]);
        }
        for tower in sides.into_iter().flatten() {
            let danger =
                |tower: &Group| [(tower.peril / board.growth / 100.0).sqrt(), 5.0 * tower.peril / tower.hp.max(1.0)];
            filler.put(tower.map_or([0.0; 2], danger).map(|figure| figure.min(2.0)));
        }
        scalars
    }

    /// One side's King, and its Princess Towers from the network's left.
    fn towers(&self, is_enemy: bool) -> [Option<&Group<'_>>; 3] {
        let princess = |lane| self.groups.towers(is_enemy).skip(1).find(|tower| tower.first.at.lane() == lane);
        [self.groups.towers(is_enemy).next(), princess(self.lane), princess(!self.lane)]
    }
}
