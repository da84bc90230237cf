//! Drag on spin: the scene's, and the air resistance of single things. The method is that of linear [drag](super::drag).

use super::{Span, drag::fitted_share, is_constrained};
use crate::{balls::Balls, bodies::Bodies, model::Settings};

/// Before the drift, as a substep `opens`, and again after it.
pub(crate) fn slow(balls: &mut Balls, bodies: &mut Bodies, settings: &Settings, span: Span, opens: bool) {
    let Span { duration, .. } = span;
    for (centres, rigids) in [(balls, &[][..]), (&mut bodies.centres, &bodies.rigid[..])] {
        if settings.drag.spin == 0.0 && !centres.has_quirks {
            continue;
        }
        for slot in centres.active() {
            let air = centres.extras(slot).air.spin;
            if settings.drag.spin + air == 0.0 || centres.is_pinned(slot) {
                continue;
            }
            let (moment, torque) = match rigids.get(slot) {
                Some(rigid) => (rigid.moment, rigid.net_torque),
                None => (centres.moment(slot), centres.torque(slot)),
            };
            // Each is what a whole substep would do.
            let decay = (settings.drag.spin + air / moment) * duration;
            let gain = if is_constrained(centres, slot) { 0.0 } else { torque / moment * duration };
            let (share, spin) = (fitted_share(decay), centres.spin[slot]);
            centres.spin[slot] = if opens {
                (spin + gain * share) / (1.0 + decay * share) - 0.5 * gain
            } else {
                (spin - 0.5 * gain) * (1.0 - decay * (1.0 - share)) + gain * (1.0 - share)
            };
        }
    }
}
