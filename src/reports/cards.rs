//! Card sheets.

use serde_json::Value;

use super::table::Column::{Number, Text};
use super::table::Table;
use crate::cards::CardSheet;

/// A table with a row for each card.
pub fn card_list(sheets: &[CardSheet]) -> String {
    let mut table = Table::new([
        Text("card"),
        Number("elixir"),
        Text("kind"),
        Text("rarity"),
        Number("hp"),
        Number("damage"),
        Text("forms"),
    ]);
    for sheet @ CardSheet { name, elixir, kind, rarity, forms, .. } in sheets {
        let [hp, damage] = sheet.headline().map(|figure| figure.map(|hp| hp.to_string()).unwrap_or_default());
        table.row([(*name).to_owned(), elixir.to_string(), kind.clone(), rarity.clone(), hp, damage, forms.join(", ")]);
    }
    table.to_string()
}

/// A sheet's keys and values, a line each, with what it holds indented. A list's key is repeated.
pub fn card_outline(sheet: &Value) -> String {
    let mut lines = Vec::new();
    add_lines(&mut lines, sheet, 0);
    lines.join("\n")
}

fn add_lines(lines: &mut Vec<String>, object: &Value, indent: usize) {
    for (key, value) in object.as_object().into_iter().flatten() {
        let (key, items) = match value {
            Value::Array(items) => (key.strip_suffix('s').unwrap_or(key), items.as_slice()),
            _ => (key.as_str(), std::slice::from_ref(value)),
        };
        let label = format!("{:indent$}{}", "", key.replace('_', " "));
        for item in items {
            match item {
                Value::Object(_) => {
                    lines.push(label.clone());
                    add_lines(lines, item, indent + 2);
                }
                Value::String(text) => lines.push(format!("{label:28}{text}")),
                _ => lines.push(format!("{label:28}{item}")),
            }
        }
    }
}
