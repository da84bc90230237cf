//! The painter for a browser with no WebGL2, or with no context to spare.

use std::f64::consts::TAU;

use glam::Vec2;
use wasm_bindgen::JsCast;
use web_sys::{CanvasGradient, CanvasRenderingContext2d, HtmlCanvasElement};

use super::{Painter, Sheets, sprites::Sprites};
use crate::{
    render::{
        marks::{Color, Disc, Mark, Shape},
        picture::Picture,
        sprites::Sprite,
    },
    web::host::Host,
};

/// Below this radius in device pixels a square looks like a disc, and is far quicker to fill.
const SPECK_RADIUS: f64 = 1.5;

pub(super) struct Canvas2d {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    image: Option<HtmlCanvasElement>,
    sprites: Sprites,
    /// The colour that the context fills with, if known. Setting it is the slowest part of a small ball.
    fill: Option<Color>,
}

impl Painter for Canvas2d {
    fn paint(&mut self, picture: &Picture, [under, dust, over]: &Sheets, density: f64) {
        let (width, height) = (f64::from(self.canvas.width()), f64::from(self.canvas.height()));
        self.fill = None;
        self.place(1.0, 0.0, 0.0);
        self.context.clear_rect(0.0, 0.0, width, height);
        self.fill_with(picture.background);
        self.context.fill_rect(0.0, 0.0, width, height);
        self.lay(under);

        self.place(density, 0.0, 0.0);
        self.context.set_line_cap("round");
        self.context.set_line_join("round");
        // An image is shrunk many times over. web-sys has no setter for this.
        js_sys::Reflect::set(&self.context, &"imageSmoothingQuality".into(), &"medium".into()).ok();
        let shade = self.shade();
        picture.under.iter().for_each(|mark| self.mark(mark, picture, density, &shade));
        self.lay(dust);
        picture.balls.iter().for_each(|disc| self.disc(disc, density, &shade));
        picture.over.iter().for_each(|mark| self.mark(mark, picture, density, &shade));
        self.lay(over);
        self.sprites.sweep(&|_| {});
    }

    fn forget_sprites(&mut self) {
        self.sprites.drop_undrawn(&|_| {});
    }
}

// The context throws only at a negative radius or a malformed colour, and a picture holds neither.
impl Canvas2d {
    pub fn new(canvas: &HtmlCanvasElement, image: Option<HtmlCanvasElement>, host: Option<Host>) -> Option<Self> {
        Some(Self {
            canvas: canvas.clone(),
            context: canvas.get_context("2d").ok()??.unchecked_into(),
            image,
            sprites: Sprites::new(host),
            fill: None,
        })
    }

    fn lay(&self, sheet: &Option<HtmlCanvasElement>) {
        if let Some(sheet) = sheet {
            let (width, height) = (f64::from(self.canvas.width()), f64::from(self.canvas.height()));
            self.context.save();
            self.place(1.0, 0.0, 0.0);
            self.context.draw_image_with_html_canvas_element_and_dw_and_dh(sheet, 0.0, 0.0, width, height).ok();
            self.context.restore();
        }
    }

    fn sprite(&mut self, sprite: &Sprite, corners: [Vec2; 3], opacity: u8) {
        let Some(canvas) = self.sprites.get(sprite, &Into::into) else { return };
        let [origin, right, down] = corners.map(|corner| corner.as_dvec2());
        let (right, down) = (right - origin, down - origin);
        self.context.save();
        self.context.set_global_alpha(f64::from(opacity) / 255.0);
        self.context.transform(right.x, right.y, down.x, down.y, origin.x, origin.y).ok();
        self.context.draw_image_with_html_canvas_element_and_dw_and_dh(canvas.unchecked_ref(), 0.0, 0.0, 1.0, 1.0).ok();
        self.context.restore();
    }

    fn disc(&mut self, disc: &Disc, density: f64, shade: &CanvasGradient) {
        let radius = f64::from(disc.radius).max(f64::from(Disc::LEAST_RADIUS) / density);
        let center = disc.center.as_dvec2();
        if let Some(image) = &self.image {
            self.context.save();
            self.context.set_global_alpha(f64::from(disc.color[3]) / 255.0);
            self.place(radius * density, center.x * density, center.y * density);
            self.context.rotate(-f64::from(disc.turn) * TAU).ok();
            self.context.draw_image_with_html_canvas_element_and_dw_and_dh(image, -1.0, -1.0, 2.0, 2.0).ok();
            return self.context.restore();
        }
        self.fill_with(disc.color);
        if radius * density < SPECK_RADIUS {
            let side = radius * (TAU / 2.0).sqrt();
            return self.context.fill_rect(center.x - side / 2.0, center.y - side / 2.0, side, side);
        }
        self.circle(disc.center, radius as f32);
        self.context.fill();
        if disc.radius < Disc::DETAILED_RADIUS {
            return;
        }

        self.context.save();
        self.context.set_global_alpha(f64::from(disc.color[3]) / 255.0);
        self.place(radius * density, center.x * density, center.y * density);
        self.context.set_fill_style_canvas_gradient(shade);
        self.context.fill();
        let (sine, cosine) = libm::sincos(f64::from(disc.turn) * TAU);
        self.circle(Vec2::new(cosine as f32, -sine as f32) * Disc::DOT_OFFSET, Disc::DOT_RADIUS);
        self.context.set_fill_style_str(&css([0, 0, 0, (Disc::DOT_SHADE * 255.0) as u8]));
        self.context.fill();
        self.context.restore();
    }

    /// The light from above, for a ball of unit radius at the origin.
    fn shade(&self) -> CanvasGradient {
        let gradient = self.context.create_linear_gradient(0.0, -1.0, 0.0, 1.0);
        let most = (Disc::SHADE * 255.0) as u8;
        for (stop, gray, opacity) in [(0.0, 255, most), (0.5, 255, 0), (0.5, 0, 0), (1.0, 0, most)] {
            gradient.add_color_stop(stop, &css([gray, gray, gray, opacity])).ok();
        }
        gradient
    }

    fn mark(&mut self, &Mark { shape, color }: &Mark, picture: &Picture, density: f64, shade: &CanvasGradient) {
        let stroke = match shape {
            Shape::Disc(disc) => return self.disc(&disc, density, shade),
            Shape::Sprite { corners, index } => {
                return self.sprite(&picture.sprites[index as usize], corners, color[3]);
            }
            Shape::Line { from, to, width } => {
                self.path(&[from, to]);
                Some(width)
            }
            Shape::Ring { center, radius, width } => {
                self.circle(center, radius);
                Some(width)
            }
            Shape::Dot { center, radius } => {
                self.circle(center, radius);
                None
            }
            Shape::Triangle(corners) => {
                self.path(&corners);
                None
            }
            Shape::Quad { corners, reach } => {
                self.path(&corners);
                if reach > 0.0 {
                    self.context.close_path();
                    self.fill_with(color);
                    self.context.fill();
                }
                (reach > 0.0).then_some(2.0 * reach)
            }
        };
        if let Some(width) = stroke {
            self.context.set_line_width(width.into());
            self.context.set_stroke_style_str(&css(color));
            self.context.stroke();
        } else {
            self.fill_with(color);
            self.context.fill();
        }
    }

    fn path(&self, points: &[Vec2]) {
        self.context.begin_path();
        points.iter().for_each(|point| self.context.line_to(point.x.into(), point.y.into()));
    }

    fn circle(&self, center: Vec2, radius: f32) {
        self.context.begin_path();
        self.context.arc(center.x.into(), center.y.into(), radius.into(), 0.0, TAU).ok();
    }

    fn place(&self, scale: f64, x: f64, y: f64) {
        self.context.set_transform(scale, 0.0, 0.0, scale, x, y).ok();
    }

    fn fill_with(&mut self, color: Color) {
        if self.fill.replace(color) != Some(color) {
            self.context.set_fill_style_str(&css(color));
        }
    }
}

fn css(color: Color) -> String {
    format!("#{:08x}", u32::from_be_bytes(color))
}
