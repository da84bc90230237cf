//! The balls and the bodies, from back to front.
//!
//! A higher `order` lies over a lower. Within one order, balls lie over bodies, and later things over earlier ones.

use super::{
    balls, bodies,
    camera::Camera,
    marks::Theme,
    moment::Moment,
    picture::{Layer, Picture},
};

/// A thing's order as bits that sort alike, whether it is a ball, its id and its slot.
pub(super) type Rank = [u64; 4];

pub(super) fn rank(order: f64, is_ball: bool, id: u32, slot: usize) -> Rank {
    let bits = (order + 0.0).to_bits();
    [if order < 0.0 { !bits } else { bits | 1 << 63 }, is_ball.into(), id.into(), slot as u64]
}

/// Plain balls go to the picture's own list of them, between its two layers. Only the rest are sorted.
pub(crate) fn draw(moment: Moment, theme: &Theme, camera: &Camera, picture: &mut Picture) {
    let (bodies, mut ranked) = (&moment.world.bodies, Vec::new());
    balls::draw_plain(moment, camera, picture, &mut ranked);
    for slot in 0..bodies.len() {
        let order = bodies.centres.order(slot);
        if order != 0.0 {
            ranked.push(rank(order, false, bodies.centres.id[slot], slot));
        }
    }
    ranked.sort_unstable();
    let draw_all = |ranked: &[Rank], layer, picture: &mut Picture| {
        for &[_, is_ball, _, slot] in ranked {
            let draw = if is_ball == 1 { balls::draw_dressed } else { bodies::draw };
            draw(moment, slot as usize, theme, layer, camera, picture);
        }
    };
    let (behind, before) = ranked.split_at(ranked.partition_point(|thing| *thing < rank(0.0, false, 0, 0)));
    draw_all(behind, Layer::Under, picture);
    // What never moves lies behind the rest.
    for is_scenery in [true, false] {
        for slot in bodies.centres.slots_by_id().filter(|&slot| bodies.centres.order(slot) == 0.0) {
            if is_scenery == (bodies.centres.is_pinned(slot) && !bodies.rigid[slot].is_driven()) {
                bodies::draw(moment, slot, theme, Layer::Under, camera, picture);
            }
        }
    }
    draw_all(before, Layer::Over, picture);
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use crate::{
        kit::{BOX, stage},
        render::{
            marks::{Mark, Shape},
            sprites::Medium,
            swatches::Swatches,
        },
    };

    fn ball(keys: &str) -> String {
        format!(r#"{{"position": [4, 3], "radius": 0.5, {keys}}}"#)
    }

    fn reds(marks: &[Mark]) -> Vec<u8> {
        let mut reds: Vec<u8> = marks.iter().filter(|mark| mark.color[2] == 1).map(|mark| mark.color[0]).collect();
        reds.dedup();
        reds
    }

    #[test]
    fn things_lie_by_their_order_and_hidden_ones_nowhere() {
        let balls =
            [(0x50, "\"order\": 7"), (0x10, "\"order\": -3"), (0x30, "\"order\": -0.5"), (0x60, "\"hidden\": true")];
        let balls = balls.map(|(red, keys)| ball(&format!(r##""color": "#{red:02x}0001", {keys}"##))).join(",");
        let body = |red, order| {
            format!(
                r##"{{"position": [4, 3], "shapes": [{{"segment": [[0, 0], [1, 0]]}}], "mass": 1, "color": "#{red}0001", "order": {order}}}"##
            )
        };
        let bodies = [body(40, 7), body(38, 0), body(20, -1)].join(",");
        let mut stage = stage(&format!(r#"{BOX}, "balls": [{balls}], "bodies": [{bodies}]"#));
        let picture = stage.compose();
        assert_eq!((reds(&picture.under), reds(&picture.over)), (vec![0x10, 0x20, 0x30, 0x38], vec![0x40, 0x50]));
        assert!(picture.balls.is_empty());
    }

    #[test]
    fn an_image_fills_the_box_round_a_body_and_turns_with_it() {
        let body = r#"{"position": [4, 3], "angle": 1.5707963267948966, "shapes": [{"box": [2, 1], "at": [1, 0]}], "image": "a.png"}"#;
        let mut stage = stage(&format!(r#""view": {{"min": [0, 0], "max": [8, 6]}}, "bodies": [{body}]"#));
        let picture = stage.compose();
        let [Mark { shape: Shape::Sprite { corners, .. }, .. }] = picture.under[..] else { panic!("{picture:?}") };
        assert_eq!(corners, [vec2(350.0, 300.0), vec2(350.0, 100.0), vec2(450.0, 300.0)]);
        assert_eq!((picture.sprites[0].medium, picture.sprites[0].size), (Medium::Image, [256, 128]));
    }

    #[test]
    fn words_are_dark_on_a_bright_thing_and_light_on_a_dark_one() {
        let balls = ["gold", "navy"].map(|color| ball(&format!(r#""text": "8", "color": "{color}""#))).join(",");
        let mut stage = stage(&format!(r#"{BOX}, "balls": [{balls}]"#));
        assert_eq!(stage.compose().sprites.iter().map(|sprite| sprite.ink[0] > 127).collect::<Vec<_>>(), [false, true]);
    }

    #[test]
    fn the_page_works_out_a_css_colour_and_one_that_it_cannot_is_told_once() {
        let balls = ["var(--a)", "rgb(no)"].map(|color| ball(&format!(r#""color": "{color}""#))).join(",");
        let mut stage = stage(&format!(
            r#"{BOX}, "balls": [{balls}], "walls": [{{"from": [0, 1], "to": [1, 1], "color": "var(--a)"}}]"#
        ));
        stage.swatches = Swatches::new(Box::new(|text| (text == "var(--a)").then_some([1, 2, 3, 4])));
        let picture = stage.compose();
        assert_eq!([picture.balls[0].color, picture.under.last().unwrap().color], [[1, 2, 3, 4]; 2]);
        assert!(stage.editor.refusal.take().unwrap().to_string().contains("rgb(no)"));
        stage.compose();
        assert_eq!(stage.editor.refusal, None);
    }
}
