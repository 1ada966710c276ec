//! The whole state by field name and card name, in any format of serde's.

mod bounds;
mod packed;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use threecrown_cardgen::with_names;

use crate::state::StoredBattle;
use crate::{Battle, Engine};

impl Engine {
    /// Writes all of a battle's state.
    ///
    /// # Errors
    /// The serializer's.
    pub fn save<S: Serializer>(&self, battle: &Battle, serializer: S) -> Result<S::Ok, S::Error> {
        self.admit(battle);
        with_names(self.tables(), || StoredBattle::of(battle).serialize(serializer))
    }

    /// Reads what [`Engine::save`] wrote, as a battle of this engine's cards. If those are the cards that it was saved
    /// with, it equals the original.
    ///
    /// # Errors
    /// If a field is missing or unknown, a name is not in this engine's tables, or no battle could be in that state.
    pub fn load<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<Battle, D::Error> {
        let mut battle = with_names(self.tables(), || StoredBattle::deserialize(deserializer))?.unchecked();
        battle.digest = self.tables().digest();
        bounds::check(&battle, self.tables()).map_err(de::Error::custom)?;
        self.check(&battle).map_err(|broken| de::Error::custom(format_args!("it must hold that {}", broken.rule)))?;
        Ok(battle)
    }
}
