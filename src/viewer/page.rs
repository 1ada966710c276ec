//! Puts styles, scripts and data into one file.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde_json::json;

use super::ground::Colour;
use super::outlines;
use crate::Side;

const SHELL: &str = include_str!("assets/page.html");
/// The lines of the shell by which a page is known.
const SIGNATURE: &str = "<!doctype html>\n<!-- Written by threecrown. -->";

/// Of compression, from 1 to 9. More than this costs much time and saves little room.
const EFFORT: u32 = 2;

macro_rules! assets {
    ($($file:literal),*) => { &[$(include_str!(concat!("assets/", $file))),*] };
}
pub(crate) use assets;

pub const SHARED: Part = Part {
    styles: assets!["base.css", "arena.css", "scoreboard.css"],
    scripts: assets![
        "dom.js",
        "data.js",
        "tips.js",
        "film.js",
        "shapes.js",
        "captions.js",
        "art-parts.js",
        "art-subjects.js",
        "art.js",
        "ground.js",
        "sprite.js",
        "arena.js",
        "scoreboard.js"
    ],
};
pub const CONTROLS: Part = Part { styles: assets!["timeline.css"], scripts: assets!["transport.js", "timeline.js"] };
const VIEWER: Part = Part { styles: assets!["viewer.css"], scripts: assets!["inspector.js", "events.js", "viewer.js"] };
const FIGURES: Part = Part { styles: assets!["report.css"], scripts: assets!["figures.js"] };

pub const REPLAY: Page = Page(&[SHARED, CONTROLS, VIEWER, Part { styles: &[], scripts: assets!["replay-page.js"] }]);
pub const ADVICE: Page =
    Page(&[SHARED, FIGURES, Part { styles: assets!["advice.css"], scripts: assets!["advice-page.js"] }]);
pub const REVIEW: Page = Page(&[
    SHARED,
    CONTROLS,
    VIEWER,
    FIGURES,
    Part { styles: assets!["review.css"], scripts: assets!["review-page.js"] },
]);
pub const TABLES: Page = Page(&[
    Part { styles: assets!["base.css"], scripts: assets!["dom.js", "data.js"] },
    FIGURES,
    Part { styles: assets!["tables.css"], scripts: assets!["tables-page.js"] },
]);
pub const BATCH: Page =
    Page(&[SHARED, CONTROLS, VIEWER, FIGURES, Part { styles: &[], scripts: assets!["landmarks.js", "batch-page.js"] }]);
pub const TOURNAMENT: Page = Page(&[
    SHARED,
    CONTROLS,
    VIEWER,
    FIGURES,
    Part { styles: &[], scripts: assets!["landmarks.js", "tournament-page.js"] },
]);

pub struct Part {
    pub styles: &'static [&'static str],
    /// Modules, each after those that it imports.
    pub scripts: &'static [&'static str],
}

/// All that a kind of page is made of, but for its data.
pub struct Page(pub &'static [Part]);

impl Page {
    /// The page for this data. Users' text reaches it only inside the data, so none can become markup.
    pub fn fill(&self, data: &impl Serialize) -> String {
        self.fill_allowing("", data)
    }

    /// The same, with further directives for its content security policy, which otherwise lets it load nothing.
    pub fn fill_allowing(&self, directives: &str, data: &impl Serialize) -> String {
        let (blue, red, elixir, shield) =
            (Colour::of(Side::Blue), Colour::of(Side::Red), Colour::ELIXIR, Colour::SHIELD);
        let palette = format!(":root {{ --blue: {blue}; --red: {red}; --elixir: {elixir}; --shield: {shield}; }}\n");
        let styles: String = self.0.iter().flat_map(|part| part.styles).copied().collect();
        // Joined into one module, they see each other's names without imports.
        let script: String = self.0.iter().flat_map(|part| part.scripts).map(|script| after_imports(script)).collect();
        // With every `<` escaped, JSON cannot end the element that holds it.
        let data = to_json(&json!({"page": data, "outlines": outlines::all()})).replace('<', "\\u003c");
        SHELL
            .replacen("/* policy */", directives, 1)
            .replacen("/* styles */", &(palette + &styles), 1)
            .replacen("/* script */", &script, 1)
            .replacen("/* data */", &data, 1)
    }
}

fn after_imports(script: &str) -> &str {
    let last_import = script.rsplit_once("\nimport ").and_then(|(_, rest)| rest.split_once(";\n"));
    last_import.map_or(script, |(_, body)| body)
}

/// An element that shows a page inside another, such as a notebook, and keeps their styles and scripts apart.
pub fn embedded(page: &str) -> String {
    let quoted = page.replace('&', "&amp;").replace('"', "&quot;");
    let style = "width: 100%; height: 720px; border: 0";
    format!(r#"<iframe title="threecrown" sandbox="allow-scripts" style="{style}" srcdoc="{quoted}"></iframe>"#)
}

/// Whether a text begins as the pages of this module do.
pub fn is_page(text: &str) -> bool {
    text.lines().take(2).eq(SIGNATURE.lines())
}

/// JSON, compressed with gzip and written in base 64.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Packed(String);

impl Packed {
    pub fn of(data: &impl Serialize) -> Self {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::new(EFFORT));
        let bytes = encoder.write_all(to_json(data).as_bytes()).and_then(|()| encoder.finish());
        Self(BASE64_STANDARD.encode(bytes.expect("memory takes any write")))
    }
}

fn to_json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("its keys are strings")
}
