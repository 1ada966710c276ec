//! The scripts that come with threecrown.

/// A script that comes with threecrown, and that its name stands for wherever an agent is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shipped {
    /// Its name.
    pub name: &'static str,
    /// Its text.
    pub text: &'static str,
}

macro_rules! shipped {
    ($($name:literal),*) => {
        [$(Shipped { name: $name, text: include_str!(concat!("../../scripts/", $name, ".crown")) }),*]
    };
}

impl Shipped {
    /// All of them.
    pub const ALL: [Self; 6] = shipped!("hog-cycle", "log-bait", "golem", "lavaloon", "x-bow", "graveyard");

    /// The one with this name. Letter case, spaces and hyphens do not matter.
    pub fn named(name: &str) -> Option<Self> {
        let wanted = crate::cards::plain(name);
        Self::ALL.into_iter().find(|script| crate::cards::plain(script.name) == wanted)
    }

    /// Whether a name that may also be a preset's stands for a script. It must then be spelt exactly as the script's is.
    pub(crate) fn is_meant_by(name: &str, catalog: &crate::Catalog) -> bool {
        Self::named(name).is_some_and(|script| script.name == name.trim() || catalog.deck(name).is_err())
    }

    /// Their names, between commas.
    pub fn names() -> String {
        Self::ALL.map(|script| script.name).join(", ")
    }

    /// What its first line says of it.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches(['#', ' '])
    }
}
