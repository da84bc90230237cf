//! The World panel: the scene's everyday settings, with ranges that suit its units.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{state::Editor, surface::Coefficient};
use crate::{
    model::{Attraction, Bounds, Collisions, EdgeMode, Edges},
    render::camera::Rect,
    world::Edit,
};

/// The most gravity, over the scene's own.
const GRAVITY_RANGE: f64 = 3.0;
/// The most air drag, per real second.
const AIR_RANGE: f64 = 5.0;
/// In about this many real seconds, the attraction that the switch adds gathers the balls.
const GATHERING_TIME: f64 = 1.5;
/// To heap up a pile against its weight and its friction, it must be this many times as strong as gravity at the edge of
/// the view, and softened over this share of the way there: sharp pulls between neighbours only glue them together.
const OVER_GRAVITY: f64 = 10.0;
const HEAPING_SOFTENING: f64 = 1.0 / 3.0;

/// What a slider shows.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Reading {
    /// None where the balls differ.
    value: Option<f64>,
    most: f64,
    /// Whether there is a value of the scene's own to go back to.
    is_changed: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct WorldSettings {
    gravity: Reading,
    bounce: Reading,
    friction: Reading,
    air: Reading,
    /// None when the edges differ.
    edges: Option<EdgeMode>,
    collisions: Collisions,
    attraction: bool,
    /// Whether charges push each other. None in a world that has no charges.
    coulomb: Option<bool>,
}

/// A setting and its new value.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum SettingChange {
    Gravity(f64),
    Bounce(f64),
    Friction(f64),
    Air(f64),
    Edges(EdgeMode),
    Collisions(Collisions),
    Attraction(bool),
    Coulomb(bool),
    /// Back to the scene's own.
    Restore(Slider),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Slider {
    Gravity,
    Bounce,
    Friction,
    Air,
}

impl WorldSettings {
    pub fn of(editor: &Editor) -> Self {
        let (world, start, second) =
            (editor.session.world(), &editor.session.work().footing.first_settings, editor.second());
        let settings = &world.settings;
        let edges = settings.bounds.map_or(Edges::all(EdgeMode::Open), |bounds| bounds.edges);
        // With none of its own, a scene is offered gravity that crosses the view in a second or so.
        let crossing = editor.framing.home.size().max_element() / (second * second);
        let usual_gravity = if start.gravity == DVec2::ZERO { crossing } else { start.gravity.length() };
        let setting =
            |value: f64, most: f64, is_changed| Reading { value: Some(value), most: most.max(value), is_changed };
        let [bounce, friction] = Coefficient::BOTH.map(|coefficient| {
            let footing = &editor.session.work().footing;
            let (value, usual) = (coefficient.common(&world, footing.stuff), coefficient.of(footing.stuff));
            let first = footing.first_values[coefficient as usize].as_ref();
            let is_changed = first.is_some_and(|first| (first.common, first.usual) != (value, usual));
            Reading { value, most: value.unwrap_or(0.0).max(1.0), is_changed }
        });
        Self {
            gravity: setting(
                settings.gravity.length(),
                GRAVITY_RANGE * usual_gravity,
                settings.gravity != start.gravity,
            ),
            bounce,
            friction,
            air: setting(
                settings.drag.linear,
                (AIR_RANGE / second).max(start.drag.linear),
                settings.drag.linear != start.drag.linear,
            ),
            edges: (edges == Edges::all(edges.left)).then_some(edges.left),
            collisions: settings.collisions,
            attraction: settings.attraction.is_some(),
            coulomb: world.has_charges().then_some(settings.coulomb.is_some()),
        }
    }
}

impl SettingChange {
    pub fn apply(self, editor: &mut Editor) {
        let mut settings = editor.session.world().settings.clone();
        let first = editor.session.work().footing.first_settings.clone();
        match self {
            Self::Bounce(value) => return set(editor, Coefficient::Restitution, value),
            Self::Friction(value) => return set(editor, Coefficient::Friction, value),
            Self::Restore(Slider::Bounce) => return restore(editor, Coefficient::Restitution),
            Self::Restore(Slider::Friction) => return restore(editor, Coefficient::Friction),
            Self::Restore(Slider::Gravity) => settings.gravity = first.gravity,
            Self::Restore(Slider::Air) => settings.drag.linear = first.drag.linear,
            Self::Gravity(strength) => {
                let down = [settings.gravity, first.gravity].into_iter().find(|&gravity| gravity != DVec2::ZERO);
                // Dividing, unlike `normalize`, leaves an upright gravity exactly as strong as was typed.
                settings.gravity = down.map_or(DVec2::NEG_Y, |down| down / down.length()) * strength;
            }
            Self::Air(linear) => settings.drag.linear = linear,
            Self::Edges(mode) => settings.bounds = Some(Bounds { edges: Edges::all(mode), ..bounds(editor) }),
            Self::Collisions(collisions) => settings.collisions = collisions,
            Self::Attraction(on) => settings.attraction = on.then(|| attraction(editor)),
            Self::Coulomb(on) => settings.coulomb = on.then(|| editor.usual_coulomb()),
        }
        editor.edit(Edit::Settings(settings));
    }
}

fn set(editor: &mut Editor, coefficient: Coefficient, value: f64) {
    editor.edit(coefficient.edit(value));
}

fn restore(editor: &mut Editor, coefficient: Coefficient) {
    let Some(first) = editor.session.work().footing.first_values[coefficient as usize].clone() else { return };
    set(editor, coefficient, first.usual);
    let edits = first.exceptions(coefficient, &editor.session.world());
    for edit in edits {
        editor.place(edit);
    }
}

/// The world's box, or else one around what is on the screen.
fn bounds(editor: &Editor) -> Bounds {
    let Rect { min, max } = editor.camera().seen();
    let on_screen = Bounds::new(min, max);
    editor.session.world().settings.bounds.unwrap_or(on_screen)
}

/// The scene's own attraction, or else one strong enough to see: a mass M of radius R falls together in √(R³/GM).
fn attraction(editor: &Editor) -> Attraction {
    let (radius, time) = (editor.framing.home.size().length() / 2.0, GATHERING_TIME * editor.second());
    let mass: f64 = editor.session.world().balls.mass.iter().sum();
    // An empty world is taken to hold the few balls that the user will add.
    let mass = if mass > 0.0 { mass } else { editor.new_ball(DVec2::ZERO, radius / 10.0).mass.unwrap_or(1.0) };
    let (gathering, heaping) =
        (radius / (time * time), OVER_GRAVITY * editor.session.world().settings.gravity.length());
    let (pull, softening) = if heaping > gathering { (heaping, HEAPING_SOFTENING) } else { (gathering, 0.02) };
    let visible = Attraction { g: pull * radius * radius / mass, softening: softening * radius };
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
        SettingChange::Gravity(0.0).apply(&mut stage.editor);
        SettingChange::Gravity(10.0).apply(&mut stage.editor);
        assert!(stage.editor.session.world().settings.gravity.abs_diff_eq(dvec2(6.0, -8.0), 1e-12));
        assert_eq!(WorldSettings::of(&stage.editor).gravity.most, 15.0);
    }

    #[test]
    fn edges_switched_on_in_an_open_world_lie_around_the_screen() {
        let mut stage = stage(r#""view": {"min": [0, 0], "max": [8, 6]}"#);
        assert_eq!(WorldSettings::of(&stage.editor).edges, Some(EdgeMode::Open));
        SettingChange::Edges(EdgeMode::Wrap).apply(&mut stage.editor);
        let bounds = stage.editor.session.world().settings.bounds.unwrap();
        assert_eq!((bounds.min, bounds.max, bounds.edges), (DVec2::ZERO, dvec2(8.0, 6.0), Edges::all(EdgeMode::Wrap)));
    }

    #[test]
    fn attraction_comes_back_as_the_scene_had_it() {
        let mut stage = stage(r#""attraction": {"G": 7}"#);
        SettingChange::Attraction(false).apply(&mut stage.editor);
        assert!(!WorldSettings::of(&stage.editor).attraction);
        SettingChange::Attraction(true).apply(&mut stage.editor);
        assert_eq!(stage.editor.session.world().settings.attraction.unwrap().g, 7.0);
    }

    #[test]
    fn bounce_is_read_from_the_balls_and_goes_back_to_each_ones_own() {
        let ball = |x, keys| format!(r#"{{"position": [{x}, 1], "radius": 0.2, {keys}}}"#);
        let balls = [
            ball(1, r#""restitution": 0.4"#),
            ball(2, r#""restitution": 0.9"#),
            ball(3, r#""pinned": true, "friction": 1"#),
        ];
        let emitter = r#"{"position": [4, 4], "rate": 1, "ball": {"radius": 0.1, "restitution": 0.1}}"#;
        let mut stage =
            stage(&format!(r#"{BOX}, "gravity": [0, -9.81], "balls": [{}], "emitters": [{emitter}]"#, balls.join(",")));
        let before = crate::kit::saved(&stage);
        let shown = WorldSettings::of(&stage.editor);
        assert_eq!((shown.bounce.value, shown.bounce.is_changed, shown.friction.value), (None, false, Some(0.3)));
        [SettingChange::Bounce(0.5), SettingChange::Gravity(1.7)]
            .into_iter()
            .for_each(|change| change.apply(&mut stage.editor));
        let shown = WorldSettings::of(&stage.editor);
        assert_eq!(
            (shown.bounce, shown.gravity.value),
            (Reading { value: Some(0.5), most: 1.0, is_changed: true }, Some(1.7))
        );
        [Slider::Bounce, Slider::Gravity]
            .into_iter()
            .for_each(|slider| SettingChange::Restore(slider).apply(&mut stage.editor));
        assert_eq!([crate::kit::saved(&stage), stage.editor.session.start().save()], [before.clone(), before]);
    }

    #[test]
    fn attraction_heaps_up_the_opening_pile() {
        let mut stage = stage(BOX);
        stage.load(
            crate::world::World::new(
                crate::model::Scene::parse(include_str!("../../www/scenes/ball-pit.json")).unwrap(),
            )
            .unwrap(),
        );
        let height = |stage: &mut crate::stage::state::Stage| {
            crate::kit::steps(stage, 180);
            stage.editor.session.world().balls.position.iter().map(|position| position.y).sum::<f64>()
        };
        let settled = height(&mut stage);
        SettingChange::Attraction(true).apply(&mut stage.editor);
        let heaped = height(&mut stage);
        assert!(heaped > 1.25 * settled, "{heaped} against {settled}");
    }

    #[test]
    fn bounce_holds_for_old_balls_and_new() {
        let mut stage = stage(&format!(r#"{BOX}, "balls": [{{"position": [1, 1], "radius": 0.5}}]"#));
        SettingChange::Bounce(0.2).apply(&mut stage.editor);
        assert_eq!(stage.editor.session.world().ball(0).unwrap().restitution, 0.2);
        assert_eq!(stage.editor.new_ball(DVec2::ZERO, 1.0).restitution, 0.2);
    }
}
