//! Keeps the JSON Schemas true to the Rust types; the build makes TypeScript types of them.
//! `UPDATE=1 cargo test --lib schema` rewrites them.

#![allow(dead_code, reason = "the types here are described, and never made")]

use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::Value;

use crate::{
    model::{About, BodyState, Saved, Settings},
    world::{Contact, Energy, Event, Hit, Impact, Totals, Warning},
};

/// An optional number is left out, never `null`. Rust's names for number types mean nothing to an editor.
fn tidy(schema: &mut Schema) {
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        let only = types[0].clone();
        schema.insert("type".into(), only);
    }
    schema.remove("format");
}

fn assert_current(file: &str, schema: Schema) {
    let (path, schema) = (format!("{}/{file}", env!("CARGO_MANIFEST_DIR")), schema.to_value());
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, format!("{schema:#}\n")).unwrap();
    }
    let kept: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    assert!(kept == schema, "{file} is stale: run `UPDATE=1 cargo test --lib schema`");
}

#[test]
fn the_published_schema_is_current() {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(tidy));
    let mut generator = settings.into_generator();
    // The TypeScript types come from this file, so it also defines what else the JavaScript `World` takes and gives.
    generator.subschema_for::<Settings>();
    generator.subschema_for::<About>();
    generator.subschema_for::<Totals>();
    generator.subschema_for::<Energy>();
    generator.subschema_for::<Impact>();
    generator.subschema_for::<crate::frozen::Impact>();
    generator.subschema_for::<BodyState>();
    generator.subschema_for::<Warning>();
    generator.subschema_for::<Contact>();
    generator.subschema_for::<Event>();
    generator.subschema_for::<Hit>();
    assert_current("www/scene.schema.json", generator.into_root_schema_for::<Saved>());
}

/// A part that the lab can measure.
#[derive(JsonSchema)]
pub(crate) struct Thing {
    kind: ThingKind,
    id: u32,
}

#[derive(JsonSchema)]
#[schemars(rename_all = "lowercase")]
pub(crate) enum ThingKind {
    Ball,
    Body,
}

#[cfg(feature = "sandbox")]
#[test]
fn the_schema_of_what_the_page_is_told_is_current() {
    use crate::{
        editor::{inspector::Selection, world_settings::WorldSettings},
        lab::{impacts::Entry, orbit::Orbit, overlays::Lettering, peaks::Peak, progress::Progress, speeds::Speeds},
        stage::status::Status,
    };

    /// What `Runner` tells the sandbox's panels.
    #[derive(JsonSchema)]
    struct Results(Status, WorldSettings, Selection, Progress<'static>, Entry, Orbit, Peak, Speeds, Lettering);

    let generator = SchemaSettings::draft07().for_serialize().into_generator();
    assert_current("www/src/results.schema.json", generator.into_root_schema_for::<Results>());
}
