//! Keeps www/scene.schema.json true to the types. `UPDATE=1 cargo test --lib schema` rewrites it.

use schemars::{Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::Value;

use crate::{
    model::{About, BodyState, Saved, Settings},
    world::{Energy, Impact, Totals, Warning},
};

/// An optional number is left out, never `null`. Rust's names for number types mean nothing to an editor.
fn tidy(schema: &mut Schema) {
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        let only = types[0].clone();
        schema.insert("type".into(), only);
    }
    schema.remove("format");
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
    let schema = generator.into_root_schema_for::<Saved>().to_value();

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/www/scene.schema.json");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, format!("{schema:#}\n")).unwrap();
    }
    let published: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    assert!(published == schema, "www/scene.schema.json is stale: run `UPDATE=1 cargo test --lib schema`");
}
