//! A snapshot: the whole state of a battle, as JSON.

use serde_path_to_error::{Deserializer, Track};

use super::first_snapshots;
use crate::files::stored::{Format, StoredError};
use crate::{Battle, Engine};

const FORMAT: Format = Format { name: "threecrown snapshot", version: 2 };

/// What to do with a snapshot that was made with other card data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OtherCardData {
    /// Refuse it, since it would not play on as the original did.
    Refuse,
    /// Find its cards and units by name, and play on with the figures now in use.
    Adopt,
}

/// The text of a snapshot of the battle.
///
/// ```
/// use threecrown::formats::{OtherCardData, read_snapshot, write_snapshot};
/// use threecrown::{Engine, Setup};
///
/// let mut engine = Engine::new();
/// let mut battle = engine.start(&Setup::sandbox())?;
/// engine.advance(&mut battle, 100);
///
/// let text = write_snapshot(&battle, &engine);
/// assert_eq!(read_snapshot(&text, &engine, OtherCardData::Refuse)?, battle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// If the battle was started with other tables than the engine's.
pub fn write_snapshot(battle: &Battle, engine: &Engine) -> String {
    let state = engine.save(battle, serde_json::value::Serializer).expect("a battle's ids are all of its tables");
    FORMAT.write(state, engine.tables())
}

/// The battle that a snapshot holds.
///
/// # Errors
/// If the text is no snapshot, is damaged or of a later version, or holds a state that no battle could be in.
pub fn read_snapshot(text: &str, engine: &Engine, other_card_data: OtherCardData) -> Result<Battle, StoredError> {
    let mut opened = FORMAT.open(text, engine.tables())?;
    if !opened.has_same_card_data && other_card_data == OtherCardData::Refuse {
        return Err(StoredError::OtherCardData);
    }
    if opened.version == 1 {
        first_snapshots::update(&mut opened.content, engine.tables());
    }
    let mut track = Track::new();
    engine.load(Deserializer::new(&opened.content, &mut track)).map_err(|cause| {
        StoredError::Invalid(match track.path() {
            path if path.iter().len() == 0 => cause.to_string(),
            path => format!("{path}: {cause}"),
        })
    })
}
