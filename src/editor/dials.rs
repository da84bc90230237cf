//! The World panel: a few everyday dials over the scene's settings, with ranges that suit its units.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::state::Editor;
use crate::{
    Edit,
    render::camera::Rect,
    scene::{Attraction, Bounds, Collisions, EdgeMode, Edges},
};

/// The most gravity, over the scene's own.
const GRAVITY_RANGE: f64 = 3.0;
/// The most air drag, per real second.
const AIR_RANGE: f64 = 5.0;
/// In about this many real seconds, the attraction that the switch adds gathers the balls.
const GATHERING_TIME: f64 = 1.5;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Dials {
    gravity: f64,
    most_gravity: f64,
    bounce: f64,
    friction: f64,
    air: f64,
    most_air: f64,
    /// None when the edges differ.
    edges: Option<EdgeMode>,
    collisions: Collisions,
    attraction: bool,
}

/// A dial and its new value.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Turn {
    Gravity(f64),
    Bounce(f64),
    Friction(f64),
    Air(f64),
    Edges(EdgeMode),
    Collisions(Collisions),
    Attraction(bool),
}

impl Dials {
    pub fn of(editor: &Editor) -> Self {
        let (world, start, second) =
            (editor.session.world(), &editor.session.work().footing.first_settings, editor.second());
        let settings = &world.settings;
        let edges = settings.bounds.map_or(Edges::all(EdgeMode::Open), |bounds| bounds.edges);
        // With none of its own, a scene is offered gravity that crosses the view in a second or so.
        let crossing = editor.framing.home.size().max_element() / (second * second);
        let usual_gravity = if start.gravity == DVec2::ZERO { crossing } else { start.gravity.length() };
        Self {
            gravity: settings.gravity.length(),
            most_gravity: GRAVITY_RANGE * usual_gravity,
            bounce: editor.session.stuff().restitution,
            friction: editor.session.stuff().friction,
            air: settings.drag.linear,
            most_air: (AIR_RANGE / second).max(start.drag.linear),
            edges: (edges == Edges::all(edges.left)).then_some(edges.left),
            collisions: settings.collisions,
            attraction: settings.attraction.is_some(),
        }
    }
}

impl Turn {
    pub fn apply(self, editor: &mut Editor) {
        let mut settings = editor.session.world().settings.clone();
        match self {
            Self::Bounce(restitution) => {
                editor.edit(Edit::Material { restitution: Some(restitution), friction: None });
                return;
            }
            Self::Friction(friction) => {
                editor.edit(Edit::Material { restitution: None, friction: Some(friction) });
                return;
            }
            Self::Gravity(strength) => {
                let first = editor.session.work().footing.first_settings.gravity.normalize_or(DVec2::NEG_Y);
                settings.gravity = settings.gravity.normalize_or(first) * strength;
            }
            Self::Air(linear) => settings.drag.linear = linear,
            Self::Edges(mode) => settings.bounds = Some(Bounds { edges: Edges::all(mode), ..bounds(editor) }),
            Self::Collisions(collisions) => settings.collisions = collisions,
            Self::Attraction(on) => settings.attraction = on.then(|| attraction(editor)),
        }
        editor.edit(Edit::Settings(settings));
    }
}

/// The world's box, or else one around what is on the screen.
fn bounds(editor: &Editor) -> Bounds {
    let Rect { min, max } = editor.camera().seen();
    let on_screen = Bounds { min, max, edges: Edges::default(), restitution: None, friction: None };
    editor.session.world().settings.bounds.unwrap_or(on_screen)
}

/// The scene's own attraction, or else one strong enough to see: a mass M of radius R falls together in √(R³/GM).
fn attraction(editor: &Editor) -> Attraction {
    let (radius, time) = (editor.framing.home.size().length() / 2.0, GATHERING_TIME * editor.second());
    let mass: f64 = editor.session.world().balls.mass.iter().sum();
    // An empty world is taken to hold the few balls that the user will add.
    let mass = if mass > 0.0 { mass } else { editor.new_ball(DVec2::ZERO, radius / 10.0).mass.unwrap_or(1.0) };
    let visible = Attraction { g: radius * radius * radius / (mass * time * time), softening: radius / 50.0 };
    editor.session.work().footing.first_settings.attraction.unwrap_or(visible)
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::kit::{BOX, stage};

    #[test]
    fn gravity_keeps_its_direction_through_zero() {
        let mut stage = stage(r#""gravity": [3, -4]"#);
        Turn::Gravity(0.0).apply(&mut stage.editor);
        Turn::Gravity(10.0).apply(&mut stage.editor);
        assert!(stage.editor.session.world().settings.gravity.abs_diff_eq(dvec2(6.0, -8.0), 1e-12));
        assert_eq!(Dials::of(&stage.editor).most_gravity, 15.0);
    }

    #[test]
    fn edges_switched_on_in_an_open_world_lie_around_the_screen() {
        let mut stage = stage(r#""view": {"min": [0, 0], "max": [8, 6]}"#);
        assert_eq!(Dials::of(&stage.editor).edges, Some(EdgeMode::Open));
        Turn::Edges(EdgeMode::Wrap).apply(&mut stage.editor);
        let bounds = stage.editor.session.world().settings.bounds.unwrap();
        assert_eq!((bounds.min, bounds.max, bounds.edges), (DVec2::ZERO, dvec2(8.0, 6.0), Edges::all(EdgeMode::Wrap)));
    }

    #[test]
    fn attraction_comes_back_as_the_scene_had_it() {
        let mut stage = stage(r#""attraction": {"G": 7}"#);
        Turn::Attraction(false).apply(&mut stage.editor);
        assert!(!Dials::of(&stage.editor).attraction);
        Turn::Attraction(true).apply(&mut stage.editor);
        assert_eq!(stage.editor.session.world().settings.attraction.unwrap().g, 7.0);
    }

    #[test]
    fn bounce_holds_for_old_balls_and_new() {
        let mut stage = stage(&format!(r#"{BOX}, "balls": [{{"position": [1, 1], "radius": 0.5}}]"#));
        Turn::Bounce(0.2).apply(&mut stage.editor);
        assert_eq!(stage.editor.session.world().ball(0).unwrap().restitution, 0.2);
        assert_eq!(stage.editor.new_ball(DVec2::ZERO, 1.0).restitution, 0.2);
    }
}
