//! Where the camera looks: at the whole scene, where the user has put it, or at one ball or body.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::{
    camera::{Camera, Rect},
    forms,
    moment::Moment,
};
use crate::{
    model::{EdgeMode, Thing},
    world::World,
};

/// How far the user may zoom, against the fitted view.
const ZOOMS: RangeInclusive<f64> = 1e-4..=1e7;
/// The view's size over that of a box, and over that of loose things, which need room to move.
const BOX_ROOM: f64 = 1.06;
const LOOSE_ROOM: f64 = 1.5;
/// The least size of the view of a lone ball, in radii; and of an empty world, in units.
const LEAST_SPAN: f64 = 12.0;

/// Where the user has put the camera, against the fitted view, so that it suits a screen of any size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "sandbox", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Viewpoint {
    zoom: f64,
    offset: DVec2,
    /// The id of the ball kept in the middle.
    following: Option<u32>,
    #[cfg_attr(feature = "sandbox", serde(default, rename = "followingBody"))]
    following_body: Option<u32>,
}

pub(crate) struct Framing {
    pub camera: Camera,
    /// What the fitted view shows.
    pub home: Rect,
    /// Whether `home` is a box that follows the window. Its floor then lies along the bottom of the screen.
    grounded: bool,
    /// The shape of the window, of which a panel may leave the screen only a part.
    room: DVec2,
    /// What of such a box must stay in view. The rest may go behind the panel, so that all of the screen is in the box.
    focus: Option<Rect>,
    pub following: Option<Thing>,
}

impl Framing {
    pub fn new(world: &World, size: DVec2) -> Self {
        let camera = Camera { center: DVec2::ZERO, scale: 1.0, size };
        let mut framing =
            Self { camera, home: camera.seen(), grounded: false, room: size, focus: None, following: None };
        framing.fit(world);
        framing
    }

    /// Follows what the scene asks to have followed.
    pub fn follow_as_written(&mut self, world: &World) {
        let view = world.about().view;
        self.following = followed(view.follow, view.follow_body);
    }

    /// The id of the ball that is followed, and that of the body.
    pub fn followed_ids(&self) -> [Option<u32>; 2] {
        match self.following {
            Some(Thing::Ball(id)) => [Some(id), None],
            Some(Thing::Body(id)) => [None, Some(id)],
            None => [None; 2],
        }
    }

    /// Shows the whole scene.
    pub fn fit(&mut self, world: &World) {
        (self.home, self.grounded) = (home(world), world.about().view.bounds_follow_window);
        self.focus = Some(self.home);
        (self.camera, self.following) = (self.fitted(), None);
    }

    #[cfg(feature = "sandbox")]
    pub fn viewpoint(&self) -> Viewpoint {
        let viewpoint = self.displacement();
        // The camera goes where the ball does.
        Viewpoint { offset: if self.following.is_some() { DVec2::ZERO } else { viewpoint.offset }, ..viewpoint }
    }

    fn displacement(&self) -> Viewpoint {
        let offset = self.camera.center - self.fitted().center;
        let [following, following_body] = self.followed_ids();
        Viewpoint { zoom: self.zoom_level(), offset, following, following_body }
    }

    pub fn look_from(&mut self, Viewpoint { zoom, offset, following, following_body }: Viewpoint) {
        let fitted = self.fitted();
        self.camera = Camera { center: fitted.center + offset, scale: zoom * fitted.scale, ..fitted };
        self.following = followed(following, following_body);
    }

    /// Keeps the user's pan and zoom, so that a fitted view stays fitted.
    pub fn resize(&mut self, size: DVec2, room: DVec2) {
        let viewpoint = self.displacement();
        (self.camera.size, self.room) = (size, room);
        self.look_from(viewpoint);
    }

    /// Takes up another box that follows the window, and likewise keeps the user's pan and zoom.
    pub fn set_box(&mut self, home: Rect, focus: Option<Rect>) {
        let viewpoint = self.displacement();
        (self.home, self.focus, self.grounded) = (home, focus, true);
        self.look_from(viewpoint);
    }

    /// Takes up a box that has grown over the screen, and leaves the camera where it is.
    pub fn grow_box(&mut self, home: Rect) {
        (self.home, self.focus) = (home, Some(self.camera.seen()));
    }

    pub fn pan(&mut self, pixels: DVec2) {
        self.following = None;
        self.camera.pan(pixels);
    }

    pub fn zoom(&mut self, factor: f64, pixel: DVec2) {
        let level = self.zoom_level();
        self.camera.zoom((level * factor).clamp(*ZOOMS.start(), *ZOOMS.end()) / level, pixel);
    }

    /// Moves to what is followed, or stops following a thing that is gone.
    pub fn track(&mut self, moment: Moment) {
        match self.following.and_then(|thing| moment.center(thing)) {
            Some(center) => self.camera.center = center,
            None => self.following = None,
        }
    }

    fn zoom_level(&self) -> f64 {
        self.camera.scale / self.fitted().scale
    }

    fn fitted(&self) -> Camera {
        let (home, size) = (self.home, self.camera.size);
        if !self.grounded {
            return Camera::fitting(home, size);
        }
        // A box from before the window was turned has another shape, and is shown whole.
        let filled = home.grown_to_shape(self.room);
        let focus = self.focus.map_or(Rect::around(filled.min, DVec2::ZERO), |focus| focus.within(home));
        let scale = (size / filled.size()).max_element().min(size.x / focus.size().x);
        let half = size / 2.0 / scale;
        let center = filled.min + half;
        Camera { center: center.with_x(center.x.max(focus.max.x - half.x)), scale, size }
    }
}

fn followed(ball: Option<u32>, body: Option<u32>) -> Option<Thing> {
    ball.map(Thing::Ball).or(body.map(Thing::Body))
}

/// What the scene asks to have shown, or else all of it.
fn home(world: &World) -> Rect {
    let view = world.about().view;
    let widened = |rect: Rect, room: f64| Rect::around(rect.center(), rect.size() * room);
    match (world.settings.bounds, view.min.zip(view.max)) {
        (Some(bounds), _) if view.bounds_follow_window => Rect { min: bounds.min, max: bounds.max },
        (_, Some((min, max))) => Rect { min, max },
        (Some(bounds), None) => {
            let inside = Rect { min: bounds.min, max: bounds.max };
            let strays = contents(world).filter(|_| bounds.edges.any(EdgeMode::Open));
            widened(strays.map_or(inside, |strays| inside.union(strays)), BOX_ROOM)
        }
        (None, None) => match contents(world) {
            Some(contents) => widened(with_room_to_move(contents, world), LOOSE_ROOM),
            None => Rect::around(DVec2::ZERO, DVec2::splat(LEAST_SPAN)),
        },
    }
}

fn contents(world: &World) -> Option<Rect> {
    let balls = world.balls.position.iter().zip(&world.balls.radius);
    let balls = balls.map(|(&center, &radius)| Rect::around(center, DVec2::splat(2.0 * radius)));
    let walls = world.walls.iter().map(|wall| Rect::between(wall.from, wall.to));
    let things = balls.chain(walls).chain(machinery(world)).reduce(Rect::union);
    let regions = world.regions.iter().filter_map(|region| region.corners()).map(|[min, max]| Rect { min, max });
    // An ocean must not make a speck of its boat.
    let near =
        things.map(|things| Rect::around(things.center(), DVec2::splat(LEAST_SPAN * things.size().max_element())));
    let regions = regions.map(|region| near.map_or(region, |near| region.within(near)));
    things.into_iter().chain(regions).reduce(Rect::union).filter(|rect| rect.size() != DVec2::ZERO)
}

/// The box round the bodies and the joints.
pub(crate) fn machinery(world: &World) -> Option<Rect> {
    let (centres, mut all) = (&world.bodies.centres, None::<Rect>);
    let mut hold = |rect: Rect| all = Some(all.map_or(rect, |all| all.union(rect)));
    for (slot, rigid) in world.bodies.rigid.iter().enumerate() {
        let (extent, center) = (forms::extent(&rigid.form, rigid.centre, centres.angle[slot]), centres.position[slot]);
        hold(Rect { min: center + extent.min, max: center + extent.max });
    }
    for joined in &world.joints.list {
        let ends = world.joint_ends(joined.id()).unwrap_or_default();
        ends.iter().chain(&joined.joint.over).for_each(|&point| hold(Rect::between(point, point)));
    }
    all
}

/// Bodies that attract go round their centre of mass; and no ball should fill the screen.
fn with_room_to_move(contents: Rect, world: &World) -> Rect {
    let balls = &world.balls;
    // A body is often long, and needs less room for its radius than a ball.
    let bodies = world.bodies.centres.radius.iter().map(|radius| radius / 3.0);
    let Some(smallest) = balls.radius.iter().copied().chain(bodies).reduce(f64::min) else { return contents };
    let mut room = contents.union(Rect::around(contents.center(), DVec2::splat(LEAST_SPAN * smallest)));
    if world.settings.attraction.is_some() {
        let all = || [balls, &world.bodies.centres].into_iter().flat_map(|list| list.position.iter().zip(&list.mass));
        let moment: DVec2 = all().map(|(&position, &mass)| position * mass).sum();
        let center = moment / all().map(|(_, mass)| mass).sum::<f64>().max(f64::MIN_POSITIVE);
        let reach = all().map(|(position, _)| position.distance(center)).fold(0.0, f64::max);
        room = room.union(Rect::around(center, DVec2::splat(2.0 * reach)));
    }
    room
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::kit::{BOX, SCREEN, world};

    #[test]
    fn a_whole_orbit_fits_the_view() {
        let world = world(
            r#""attraction": {"G": 1}, "balls": [
            {"position": [0, 0], "radius": 5, "mass": 1e6}, {"position": [120, 90], "radius": 1, "mass": 1}]"#,
        );
        let camera = Framing::new(&world, SCREEN).camera;
        for point in [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y] {
            let pixel = camera.project(150.0 * point);
            assert!(pixel.cmpgt(DVec2::ZERO).all() && pixel.cmplt(SCREEN).all(), "{pixel}");
        }
    }

    #[test]
    fn a_fitted_view_stays_fitted_and_a_zoomed_one_zoomed() {
        let mut framing = Framing::new(&world(BOX), SCREEN);
        framing.resize(dvec2(400.0, 600.0), SCREEN);
        assert_eq!(framing.camera.scale, 50.0);
        framing.zoom(2.0, DVec2::ZERO);
        framing.resize(SCREEN, SCREEN);
        assert_eq!(framing.camera.scale, 200.0);
    }

    #[test]
    fn every_scene_gets_a_finite_view() {
        let point_wall = r#""walls": [{"from": [1, 1], "to": [1, 1]}]"#;
        for keys in [r#""balls": []"#, r#""walls": [{"from": [0, 0], "to": [1, 0]}]"#, point_wall] {
            let scale = Framing::new(&world(keys), SCREEN).camera.scale;
            assert!(scale.is_finite() && scale > 0.0, "{keys}");
        }
    }
}
