//! The JSON Schemas of the types that are not read as serde would derive them.

use std::{borrow::Cow, marker::PhantomData};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::{
    Color, Paint, Range,
    keys::{OptionalVector, Vector, Vectors},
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
describe!(Color, "PlainColor", { "description": "#rrggbb", "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" });
describe!(Paint, "Color", { "description": "Any CSS colour.", "type": "string" });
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

impl JsonSchema for Vectors {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Vectors".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Vec::<Vector>::json_schema(generator)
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
