//! JSON Schemas for editors. They know keys and ranges; the compiler's other checks are beyond them.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::transform_subschemas;
use serde_json::{Map, Value, json};

use super::document::Document;
use super::inheritance::{LIKE, MORE_REACTIONS};

/// The kinds of record that can be like another.
const HEIRS: [&str; 5] = ["Unit", "Projectile", "Area", "Status", "Mode"];

/// The JSON Schema of a data file. It leaves a record that is `like` another to the compiler.
pub fn data_schema() -> String {
    let mut schema = whole_records();
    let sections = schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten();
    for record in sections.filter_map(|(_, section)| section.get_mut("additionalProperties")) {
        if HEIRS.iter().any(|kind| record["$ref"] == format!("#/definitions/{kind}")) {
            *record = json!({"if": {"required": [LIKE]}, "else": record});
        }
    }
    format!("{:#}", schema.as_value())
}

/// The JSON Schema of an overlay, in which any key may be left out, or be `null` to remove it.
pub fn overlay_schema() -> String {
    let mut schema = whole_records();
    transform_subschemas(&mut loosen, &mut schema);
    schema.insert("title".to_owned(), "threecrown card overlay".into());
    format!("{:#}", schema.as_value())
}

/// In draft 7, which the most editors know.
fn whole_records() -> Schema {
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<Document>();
    for kind in HEIRS {
        let Some(keys) = schema.pointer_mut(&format!("/definitions/{kind}/properties")) else { continue };
        keys[LIKE] = json!({"description": "The record that this one is a merge patch of.", "type": "string"});
        if let Some(mut more) = keys.get("reactions").cloned() {
            more["description"] = "Reactions that follow those of the record that it is `like`.".into();
            keys[MORE_REACTIONS] = more;
        }
    }
    schema
}

fn loosen(schema: &mut Schema) {
    if let Some(Value::Array(variants)) = schema.remove("oneOf") {
        schema.insert("anyOf".to_owned(), pooled(variants));
    }
    transform_subschemas(&mut loosen, schema);
    schema.remove("required");
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.values_mut().for_each(allow_null);
        // A path into a list is left to the compiler.
        schema.insert("patternProperties".to_owned(), json!({r"\[": true}));
    }
    if let Some(record @ Value::Object(_)) = schema.get_mut("additionalProperties") {
        allow_null(record);
    }
}

/// Makes one object of the variants that are objects, since a patch changes variant by naming two: one as `null`.
fn pooled(variants: Vec<Value>) -> Value {
    let (mut others, mut properties) = (Vec::new(), Map::new());
    for variant in variants {
        let Some(keyed) = variant["properties"].as_object() else {
            others.push(variant);
            continue;
        };
        for (key, mut value) in keyed.clone() {
            if let Some(description) = variant.get("description") {
                value["description"] = description.clone();
            }
            properties.insert(key, value);
        }
    }
    if !properties.is_empty() {
        others.push(json!({"type": "object", "properties": properties, "additionalProperties": false}));
    }
    others.into()
}

fn allow_null(schema: &mut Value) {
    let nothing = json!({"type": "null"});
    let holds = |list: &Value, item: &Value| list.as_array().is_some_and(|list| list.contains(item));
    if let Some(kind) = schema["type"].as_str() {
        schema["type"] = json!([kind, "null"]);
    } else if !holds(&schema["type"], &nothing["type"]) && !holds(&schema["anyOf"], &nothing) {
        let description = schema.as_object_mut().and_then(|keywords| keywords.shift_remove("description"));
        *schema = json!({"anyOf": [schema, nothing]});
        if let Some(description) = description {
            schema["description"] = description;
        }
    }
}
