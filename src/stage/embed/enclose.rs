//! The option `walls`.

use glam::DVec2;

use crate::{
    model::{Bounds, SceneError, Settings},
    render::{camera::Rect, framing::Framing},
    world::{Edit, World},
};

/// Makes the bounds follow the room. A world with none gets solid ones, round what it would show.
pub(crate) fn enclose(world: &mut World) -> Result<(), SceneError> {
    let Rect { min, max } = Framing::new(world, DVec2::ONE).home;
    let solid = Bounds::new(min, max);
    world
        .apply(Edit::Settings(Settings { bounds: world.settings.bounds.or(Some(solid)), ..world.settings.clone() }))?;
    let mut about = world.about().clone();
    about.view.bounds_follow_window = true;
    world.apply(Edit::About(about)).map(drop)
}
