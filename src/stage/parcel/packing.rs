//! Writing a parcel a piece at a time, so that a large one holds up no frame.

use std::{borrow::Cow, iter::once, mem::take, rc::Rc};

use base64::{Engine, engine::general_purpose::STANDARD};
use glam::DVec2;
use serde::Serialize;

use super::{outlook::Outlook, sketch::sketch};
use crate::{
    editor::{
        recovery::recovered_start,
        state::Editor,
        work::{Footing, Work},
    },
    model::json,
    render::{camera::Rect, framing::Framing},
    world::{World, memory::OPENING},
};

/// Each takes a few milliseconds. Base64 needs the last two to be multiples of three.
const PARTS_A_PIECE: usize = 2000;
const NUMBERS_A_PIECE: usize = 120_000;
const BYTES_A_PIECE: usize = 8 * NUMBERS_A_PIECE;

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
        let moment = session.continued().unwrap_or_else(|| session.world().clone());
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
    pub fn of_format_1(start: World, moment: World) -> Self {
        let start = recovered_start(start, &moment);
        let (footing, home) = (Footing::of(&start), Framing::new(&moment, DVec2::ONE).home);
        Self::new(Work::new(0, Rc::new(start), footing), moment, home, once("\n".into()))
    }

    fn new(work: Work, moment: World, home: Rect, rest: impl Iterator<Item = String> + 'static) -> Self {
        let footing = once(line(&work.footing));
        // The start may have to be copied before it is amended, which is work enough for one piece.
        let start = once(work).flat_map(|work| once(String::new()).chain(pieces(work.start())));
        let sketch = sketch(&moment, home).to_json();
        Self { sketch, pieces: Box::new(footing.chain(start).chain(pieces(Rc::new(moment))).chain(rest)) }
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

/// The world's save as a line of JSON, with its long lists last.
fn pieces(world: Rc<World>) -> impl Iterator<Item = String> {
    once(world).flat_map(|world| {
        let mut scene = world.scene_without_balls();
        let lists = [
            plain_list("walls", take(&mut scene.walls)),
            plain_list("springs", take(&mut scene.springs)),
            plain_list("rods", take(&mut scene.rods)),
        ];
        let mut head = scene.to_json();
        head.pop();
        let ids: Vec<u32> = world.balls.slots_by_id().map(|slot| world.balls.id[slot]).collect();
        let key = solver_key(Rc::clone(&world));
        let balls = list("balls", ids, move |ids| {
            json::write(&ids.iter().filter_map(|&id| Some(world.shortened(world.ball(id)?))).collect::<Vec<_>>())
        });
        once(head).chain(balls).chain(lists.into_iter().flatten()).chain(key).chain(once("}\n".into()))
    })
}

/// The save's `solver` key, if it has one. Writing the tape and sealing it are a piece's work each.
fn solver_key(world: Rc<World>) -> impl Iterator<Item = String> {
    let written = once(world).filter_map(|world| {
        let world = match world.released() {
            Cow::Borrowed(_) => Rc::clone(&world),
            Cow::Owned(released) => Rc::new(released),
        };
        world.tape().map(|tape| (world, tape))
    });
    written.flat_map(|written| {
        let base64 = once(written).flat_map(|(world, tape)| {
            let bytes = world.sealed(&tape);
            (0..bytes.len())
                .step_by(BYTES_A_PIECE)
                .map(move |first| STANDARD.encode(&bytes[first..bytes.len().min(first + BYTES_A_PIECE)]))
        });
        once(OPENING.into()).chain(base64).chain(once("\"".into()))
    })
}

fn plain_list<T: Serialize + 'static>(key: &'static str, parts: Vec<T>) -> Pieces {
    list(key, parts, json::write)
}

/// `write` gives some of the items as a JSON array.
fn list<T: 'static>(key: &'static str, items: Vec<T>, write: impl Fn(&[T]) -> String + 'static) -> Pieces {
    Box::new((0..items.len()).step_by(PARTS_A_PIECE).map(move |first| {
        let end = items.len().min(first + PARTS_A_PIECE);
        let array = write(&items[first..end]);
        let opening = if first == 0 { format!(",\"{key}\":[") } else { ",".into() };
        opening + &array[1..array.len() - usize::from(end < items.len())]
    }))
}
