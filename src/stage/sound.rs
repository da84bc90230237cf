//! Which impacts are heard, when, and as what note. Sizes and speeds count as they look, so any units sound alike.

use crate::{
    balls::Balls,
    math::{clamp, greater, lesser},
    model::Thing,
    render::camera::Camera,
    world::{Impact, Side, Struck, World},
};

/// Of each step's impacts. More would only cost time: a few hundred already hold some that are among the loudest.
const CANDIDATES: usize = 256;
/// Of each frame's notes. The ear cannot tell more apart.
const VOICES: usize = 3;
/// In pixels a second. A thing of the usual mass that hits a wall at this speed is half as loud as can be.
const BRISK: f64 = 600.0;
const FAINTEST: f64 = 0.01;
/// In hertz, for a perfectly elastic thing with a radius of one pixel.
const TINY_PITCH: f64 = 4000.0;
/// In hertz: A, at both ends of the range.
const RANGE: [f64; 2] = [110.0, 3520.0];
/// The pentatonic scale, of which any notes sound well together.
const SCALE: [f64; 5] = [1.0, 9.0 / 8.0, 5.0 / 4.0, 3.0 / 2.0, 5.0 / 3.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Note {
    /// In the real seconds of the frames' clock: when the impact is shown.
    pub time: f64,
    /// In hertz.
    pub pitch: f64,
    /// From 0 to 1.
    pub gain: f64,
    /// How many seconds it takes to die away.
    pub ring: f64,
    /// From −1 at the left of the picture to 1 at its right.
    pub pan: f64,
}

/// When a step is shown, in real seconds.
#[derive(Clone, Copy)]
pub(super) struct Showing {
    pub end: f64,
    pub length: f64,
    /// Its length at the scene's own speed. Slow motion makes nothing quieter.
    pub usual_length: f64,
}

#[derive(Default)]
pub(crate) struct Ear {
    pub is_open: bool,
    /// The loudest first.
    notes: Vec<Note>,
}

impl Ear {
    /// To be called before each step, as the world may be another by then.
    pub(super) fn attune(&self, world: &mut World) {
        world.hear_impacts(if self.is_open { CANDIDATES } else { 0 });
    }

    /// Keeps the loudest impacts of the step that `world` has just taken.
    pub(super) fn listen(&mut self, world: &World, camera: &Camera, showing: Showing) {
        let (impacts, dt) = (world.heard_impacts(), world.settings.dt);
        if impacts.is_empty() {
            return;
        }
        let brisk = BRISK * showing.usual_length / (camera.scale * dt);
        let usual_mass = usual_mass([&world.balls, &world.bodies.centres]);
        for impact in impacts {
            let Some((radius, restitution, mass)) = ringer(world, impact) else { continue };
            // The root of its energy, over that of a brisk one.
            let strength = (mass / usual_mass).sqrt() * impact.speed / brisk;
            let gain = strength / (1.0 + strength);
            let place = self.notes.partition_point(|note| note.gain >= gain);
            if gain >= FAINTEST && place < VOICES {
                let time = showing.end - showing.length * (world.time() - impact.time) / dt;
                let pitch = in_tune(TINY_PITCH * (0.4 + 0.6 * restitution) / (radius * camera.scale).sqrt());
                let pan = clamp(2.0 * camera.project(impact.point).x / camera.size.x - 1.0, -1.0, 1.0);
                self.notes.truncate(VOICES - 1);
                self.notes.insert(place, Note { time, pitch, gain, ring: 0.04 + 0.2 * restitution * restitution, pan });
            }
        }
    }

    /// The notes since the last call.
    pub fn take(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }
}

/// The mean, over a sample of the things that can be pushed.
fn usual_mass(lists: [&Balls; 2]) -> f64 {
    let (mut sum, mut count) = (0.0, 0.0);
    for list in lists {
        let sample = (0..list.len()).step_by(1 + list.len() / CANDIDATES);
        for slot in sample.filter(|&slot| list.inverse_mass[slot] > 0.0) {
            (sum, count) = (sum + 1.0 / list.inverse_mass[slot], count + 1.0);
        }
    }
    sum / count
}

/// The radius of the larger side that can be pushed, the restitution between the things, and their reduced mass.
fn ringer(world: &World, impact: &Impact) -> Option<(f64, f64, f64)> {
    let (ball, body) = (|side: Side| Thing::Ball(side.id), |side: Side| Thing::Body(side.id));
    let struck = match impact.struck {
        Struck::Ball(side) => Some(ball(side)),
        Struck::Body(side) => Some(body(side)),
        Struck::Wall(_) | Struck::Edge(_) => None,
    };
    let (mut radius, mut restitution, mut inverse_mass) = (0.0, 1.0, 0.0);
    for thing in [impact.ball.map(ball), impact.body.map(body), struck] {
        let Some((list, slot)) = thing.and_then(|thing| world.find(thing)) else { continue };
        restitution = lesser(restitution, list.material[slot].restitution);
        if list.inverse_mass[slot] > 0.0 {
            (radius, inverse_mass) = (greater(radius, list.radius[slot]), inverse_mass + list.inverse_mass[slot]);
        }
    }
    (inverse_mass > 0.0).then(|| (radius, restitution, 1.0 / inverse_mass))
}

/// The note of the scale at or below `pitch`.
fn in_tune(pitch: f64) -> f64 {
    let (pitch, mut root) = (clamp(pitch, RANGE[0], RANGE[1]), RANGE[0]);
    while 2.0 * root <= pitch {
        root *= 2.0;
    }
    SCALE.iter().map(|ratio| root * ratio).rfind(|&note| note <= pitch).unwrap_or(root)
}

#[cfg(test)]
mod tests {
    use super::{Note, VOICES};
    use crate::kit::{frame, stage};

    /// What each frame of the first second plays, at 100 pixels to a unit.
    fn frames(hertz: u32, keys: &str) -> Vec<Vec<Note>> {
        let mut stage = stage(&format!(r#""bounds": {{"min": [0, 0], "max": [8, 6]}}, {keys}"#));
        stage.ear.is_open = true;
        stage.set_playing(true);
        let notes = |index| {
            frame(&mut stage, f64::from(index) / f64::from(hertz), &|| 0.0);
            stage.ear.take()
        };
        (0..hertz).map(notes).collect()
    }

    /// That of a ball which is 1.01 from the right edge, beside another that lies still.
    fn note(hertz: u32, [radius, speed, mass, restitution]: [f64; 4]) -> Note {
        let keys =
            format!(r#""radius": {radius}, "velocity": [{speed}, 0], "mass": {mass}, "restitution": {restitution}"#);
        let still = r#"{"position": [1, 1], "radius": 0.1, "mass": 1}"#;
        let notes = frames(hertz, &format!(r#""balls": [{{"position": [{}, 3], {keys}}}, {still}]"#, 6.99 - radius));
        let [note] = notes.concat()[..] else { panic!("{notes:?}") };
        note
    }

    #[test]
    fn an_impact_sounds_at_its_true_time_at_any_frame_rate() {
        for hertz in [24, 60, 144] {
            let Note { time, pan, .. } = note(hertz, [0.2, 3.0, 1.0, 1.0]);
            assert!((time - 1.01 / 3.0).abs() < 1e-9 && pan > 0.9, "{time} and {pan} at {hertz} Hz");
        }
    }

    #[test]
    fn it_is_louder_with_its_energy_and_lower_for_a_larger_or_duller_thing() {
        let usual = note(60, [0.2, 3.0, 1.0, 1.0]);
        assert!(note(60, [0.2, 6.0, 1.0, 1.0]).gain > usual.gain && note(60, [0.2, 3.0, 4.0, 1.0]).gain > usual.gain);
        assert_eq!(note(60, [0.8, 3.0, 1.0, 1.0]).pitch, usual.pitch / 2.0);
        let dull = note(60, [0.2, 3.0, 1.0, 0.2]);
        assert!(dull.pitch < usual.pitch && dull.ring < usual.ring);
    }

    #[test]
    fn a_crowd_makes_few_notes_and_crates_are_heard_too() {
        let scatter = r#""scatter": {"min": [0, 0], "max": [8, 6], "count": 3000}"#;
        let gas = frames(
            50,
            &format!(r#""fills": [{{{scatter}, "ball": {{"radius": 0.04, "speed": 5, "restitution": 1}}}}]"#),
        );
        assert!(gas[1..].iter().all(|notes| notes.len() == VOICES));
        let crates = r#""bodies": [{"position": [4, 1], "velocity": [0, -3], "shapes": [{"box": [1, 1]}]}]"#;
        assert!(!frames(60, crates).concat().is_empty());
    }
}
