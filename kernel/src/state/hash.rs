//! The hash of a battle: a stated projection of its state, so that stored hashes survive a change of layout.

use threecrown_cardgen::{CardId, Point};
use xxhash_rust::xxh64::Xxh64;

use super::{Actor, Battle, Player};

impl Battle {
    /// XXH64 of the clock, the players, the generator, and each unit's and shot's identity, position and hit points
    /// or damage, in creation order. It is the same on every platform.
    pub fn hash(&self) -> u64 {
        let mut hasher = Hasher(Xxh64::new(0));
        hasher.add([self.now.0, self.outcome.into()]);
        hasher.add([self.dice.state as i64, self.dice.increment as i64]);
        self.players.0.iter().for_each(|player| hasher.add_player(player));

        let units = &self.units;
        hasher.add([units.alive().len() as i64, self.shots.len() as i64]);
        for slot in units.alive() {
            hasher.add_thing(units.actor(slot), units.position(slot), units.life[slot].hp.0);
        }
        for shot in self.shots.iter() {
            hasher.add_thing(shot.actor, shot.position.point(), shot.damage.0);
        }
        hasher.0.digest()
    }
}

struct Hasher(Xxh64);

impl Hasher {
    fn add(&mut self, numbers: impl IntoIterator<Item = impl Into<i64>>) {
        numbers.into_iter().for_each(|number| self.0.update(&number.into().to_le_bytes()));
    }

    fn add_player(&mut self, player: &Player) {
        let game_id =
            |card: &CardId| player.deck.iter().position(|own| own == card).map_or(0, |at| player.game_ids[at]);
        self.add([player.elixir, player.crowns.into()]);
        self.add(player.hand.iter().chain(&player.queue).map(game_id));
    }

    fn add_thing(&mut self, actor: Actor, position: Point, amount: i16) {
        self.add([actor.id.0, actor.side() as u32]);
        self.add([position.x, position.y, amount.into()]);
    }
}
