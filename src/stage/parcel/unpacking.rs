//! Reading a parcel.

use base64::{Engine, engine::general_purpose::STANDARD};

use super::outlook::Outlook;
use crate::{
    model::{SceneError, json},
    stage::state::Stage,
    world::World,
};

impl Stage {
    /// Takes up a stored work where it was left. One that cannot be read changes nothing.
    pub fn unpack(&mut self, parcel: &str) -> Result<(), SceneError> {
        let mut lines = parcel.lines();
        let [footing, start, moment, outlook, samples] = [(); 5].map(|()| lines.next().unwrap_or_default());
        let (start, moment, footing) = (World::load(start)?, World::load(moment)?, json::read(footing)?);
        let outlook: Option<Outlook> = json::read(outlook).ok();

        self.let_go();
        let editor = &mut self.editor;
        editor.session.reopen(start, footing, moment, outlook.as_ref().is_none_or(|outlook| outlook.improvised));
        editor.begin_scene();
        let Some(Outlook { playing, speed, chosen, home, viewpoint, trails, lab, .. }) = outlook else { return Ok(()) };
        if !editor.session.world().about().view.bounds_follow_window {
            editor.framing.home = home;
        }
        editor.framing.look_from(viewpoint);
        (editor.playing, editor.speed, editor.chosen, editor.trails) = (playing, speed, chosen, trails);
        if let Some((index, samples)) = lab.zip(STANDARD.decode(samples).ok()) {
            let numbers: Vec<f64> = samples.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes)).collect();
            let world = editor.session.share();
            editor.session.lab.restore(index, &numbers, &mut world.borrow_mut());
        }
        Ok(())
    }
}
