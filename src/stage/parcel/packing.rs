//! Writing a parcel a piece at a time, so that a large one holds up no frame.

use std::{iter::once, mem::take, rc::Rc};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::Serialize;

use super::{outlook::Outlook, sketch::sketch};
use crate::{
    Scene, World,
    editor::{
        recovery::recovered_start,
        state::Editor,
        work::{Footing, Work},
    },
    render::{camera::Rect, framing::Framing},
    scene::json,
};

/// Either takes a few milliseconds. Base64 needs the second to be a multiple of three.
const PARTS_A_PIECE: usize = 4000;
const NUMBERS_A_PIECE: usize = 120_000;

type Pieces = Box<dyn Iterator<Item = String>>;

/// A copy of what is to be stored, which later steps and edits leave alone.
pub(crate) struct Packing {
    /// A scene that is quick to draw, and looks like the moment.
    pub sketch: String,
    pieces: Pieces,
}

impl Packing {
    /// The moment of a rewound run is the one that would play on, with all that was built since.
    pub fn of(editor: &mut Editor) -> Self {
        editor.session.refresh_lab();
        let (session, framing) = (&editor.session, &editor.framing);
        let (continued, shown) = (session.continued(), session.world());
        let moment = continued.as_ref().unwrap_or(&shown);
        let (lab, samples) = session.lab.archive(moment.time()).unzip();
        let outlook = Outlook {
            playing: editor.playing,
            speed: editor.speed,
            improvised: session.is_improvised(),
            chosen: editor.chosen,
            home: framing.home,
            viewpoint: framing.viewpoint(),
            trails: editor.trails.clone(),
            lab,
        };
        let samples = samples.unwrap_or_default();
        let samples = (0..samples.len()).step_by(NUMBERS_A_PIECE).map(move |first| {
            STANDARD.encode(bytemuck::cast_slice(&samples[first..samples.len().min(first + NUMBERS_A_PIECE)]))
        });
        Self::new(session.work().clone(), moment, framing.home, once(line(&outlook)).chain(samples))
    }

    /// Of a work that was stored in format 1.
    pub fn of_format_1(start: World, moment: &World) -> Self {
        let start = recovered_start(start, moment);
        let (footing, home) = (Footing::of(&start), Framing::new(moment, glam::DVec2::ONE).home);
        Self::new(Work::new(0, Rc::new(start), footing), moment, home, once("\n".into()))
    }

    fn new(work: Work, moment: &World, home: Rect, rest: impl Iterator<Item = String> + 'static) -> Self {
        let footing = once(line(&work.footing));
        // Each of these takes a pass over the world, so each has a piece to itself.
        let start = once(work).flat_map(|work| {
            let start = work.start();
            once(String::new()).chain(once(start).flat_map(|start| pieces(start.scene())))
        });
        let pieces = Box::new(footing.chain(start).chain(pieces(moment.scene())).chain(rest));
        Self { sketch: sketch(moment, home).to_json(), pieces }
    }
}

impl Iterator for Packing {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.pieces.next()
    }
}

fn line(value: &impl Serialize) -> String {
    json::write(value) + "\n"
}

/// The scene as a line of JSON, with its long lists last.
fn pieces(mut scene: Scene) -> impl Iterator<Item = String> {
    let lists = [
        list("balls", take(&mut scene.balls)),
        list("walls", take(&mut scene.walls)),
        list("springs", take(&mut scene.springs)),
        list("rods", take(&mut scene.rods)),
    ];
    let mut head = scene.to_json();
    head.pop();
    once(head).chain(lists.into_iter().flatten()).chain(once("}\n".into()))
}

fn list<T: Serialize + 'static>(key: &'static str, parts: Vec<T>) -> Pieces {
    Box::new((0..parts.len()).step_by(PARTS_A_PIECE).map(move |first| {
        let end = parts.len().min(first + PARTS_A_PIECE);
        let array = json::write(&parts[first..end]);
        let opening = if first == 0 { format!(",\"{key}\":[") } else { ",".into() };
        opening + &array[1..array.len() - usize::from(end < parts.len())]
    }))
}
