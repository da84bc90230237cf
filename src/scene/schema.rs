//! The JSON Schema of the format, generated from its types. `UPDATE=1 cargo test --lib schema` rewrites the file.

use std::{borrow::Cow, marker::PhantomData};

use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, json_schema};
use serde_json::Value;

use super::{
    About, Color, Range, Scene, Settings,
    shapes::{OptionalVector, Vector},
};

macro_rules! describe {
    ($kind:ty, $name:literal, $schema:tt) => {
        impl JsonSchema for $kind {
            fn schema_name() -> Cow<'static, str> {
                $name.into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

describe!(Vector, "Vector", {
    "description": "[x, y]", "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2
});
describe!(Color, "Color", { "description": "#rrggbb", "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" });
describe!(Range, "Range", {
    "description": "One number, or [low, high].",
    "anyOf": [{ "type": "number" }, { "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 }]
});

/// Shares the name, and so the definition, of `Vector`.
impl JsonSchema for OptionalVector {
    fn schema_name() -> Cow<'static, str> {
        Vector::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Vector::json_schema(generator)
    }
}

/// Either of two types.
pub(super) struct OneOr<A, B>(PhantomData<(A, B)>);

impl<A: JsonSchema, B: JsonSchema> JsonSchema for OneOr<A, B> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{}Or{}", A::schema_name(), B::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [generator.subschema_for::<A>(), generator.subschema_for::<B>()] })
    }
}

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
    let settings = SchemaSettings::draft07().with_transform(schemars::transform::RecursiveTransform(tidy));
    let mut generator = settings.into_generator();
    // What `setSettings` and `setAbout` take.
    generator.subschema_for::<Settings>();
    generator.subschema_for::<About>();
    let schema = generator.into_root_schema_for::<Scene>().to_value();

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/www/scene.schema.json");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, format!("{schema:#}\n")).unwrap();
    }
    let published: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    assert!(published == schema, "www/scene.schema.json is stale: run `UPDATE=1 cargo test --lib schema`");
}
