//! A snapshot: the whole state of a battle, as JSON.

use serde_path_to_error::{Deserializer, Track};

use super::first_snapshots;
use super::stored::{Format, StoredError};
use crate::{Battle, CardChoice, Catalog, Engine};

const FORMAT: Format = Format { name: "threecrown snapshot", version: 2 };

/// What to do with a snapshot that was made at another game version, or with other overlays.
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

/// The battle that a snapshot holds, and the cards that it was made with. One of release 0.1.0 does not hold its
/// overlays, so `choice` must give them.
///
/// # Errors
/// As for [`read_snapshot`]; or if `choice` asks for other cards.
pub fn open_snapshot(text: &str, choice: &CardChoice) -> Result<(Battle, Catalog), StoredError> {
    let catalog = choice.catalog_for(&FORMAT.open(text)?.recipe)?;
    Ok((read_snapshot(text, &catalog.engine(), OtherCardData::Refuse)?, catalog))
}

/// The battle that a snapshot holds, for this engine.
///
/// # Errors
/// If the text is no snapshot, is damaged or of a later version, or holds a state that no battle could be in.
pub fn read_snapshot(text: &str, engine: &Engine, other_card_data: OtherCardData) -> Result<Battle, StoredError> {
    let mut opened = FORMAT.open(text)?;
    if other_card_data == OtherCardData::Refuse && !opened.recipe.fits(engine.tables()) {
        opened.recipe.check(engine.tables())?;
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
