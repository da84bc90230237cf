//! How tables and graphs show a ball or a body.

use serde::{Deserialize, Serialize};

use super::subject::{self, Subject};
use crate::{
    model::Color,
    part::{Kind, PartId},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Face {
    #[serde(default = "subject::ball")]
    #[cfg_attr(test, schemars(with = "crate::schema::ThingKind"))]
    kind: Kind,
    id: u32,
    pub name: Option<Box<str>>,
    pub color: Color,
}

impl Face {
    pub fn of(subject: Subject) -> Self {
        let (Subject { list, slot, .. }, PartId { kind, id }) = (subject, subject.id());
        let name = list.rare[slot].as_ref().and_then(|rare| rare.name.clone());
        Self { kind, id, name, color: list.look[slot].color }
    }

    pub fn id(&self) -> PartId {
        self.kind.with(self.id)
    }
}
