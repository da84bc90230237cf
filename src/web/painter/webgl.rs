//! Draws each run of like shapes with one instanced call, straight from wasm memory. An instance is a quad, and its
//! fragment shader measures the distance to the shape's outline, which gives smooth edges with no multisampling.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    HtmlCanvasElement, WebGl2RenderingContext as Gl, WebGlContextAttributes, WebGlTexture, WebglLoseContext,
};

use super::{
    Painter, Sheets,
    programs::{Pass, upload},
    sprites::Sprites,
};
use crate::{
    render::{
        marks::{Color, Disc, Mark, Shape},
        picture::Picture,
    },
    web::host::Host,
};

/// The components of each vector of a [`Blob`].
const BLOB: &[i32] = &[4, 4, 2];

/// Any mark but a disc: what lies within `reach` of a convex quad, which may be flat, but no nearer than `hole`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Blob {
    corners: [Vec2; 4],
    reach: f32,
    /// Below zero, the quad shows the bound texture.
    hole: f32,
    color: Color,
}

impl Blob {
    fn of(shape: Shape, color: Color) -> Self {
        let (corners, reach, hole) = match shape {
            Shape::Line { from, to, width } => ([from, to, to, to], width / 2.0, 0.0),
            Shape::Dot { center, radius } | Shape::Disc(Disc { center, radius, .. }) => ([center; 4], radius, 0.0),
            Shape::Ring { center, radius, width } => {
                ([center; 4], radius + width / 2.0, (radius - width / 2.0).max(0.0))
            }
            Shape::Triangle([a, b, c]) => ([a, b, c, c], 0.0, 0.0),
            Shape::Quad { corners, reach } => (corners, reach, 0.0),
            Shape::Sprite { corners: [origin, right, down], .. } => {
                ([origin, right, right + down - origin, down], 0.0, -1.0)
            }
        };
        Self { corners, reach, hole, color }
    }
}

/// What lives and dies with the context.
struct Passes {
    discs: Pass,
    /// What is drawn in place of each disc.
    image: Option<WebGlTexture>,
    marks: Pass,
    /// For marks among which there are sprites. Few pictures have any, so it is built at the first.
    sprites: Option<Pass>,
}

pub(super) struct WebGl {
    gl: Gl,
    /// Built at the first frame of each life of the context.
    passes: Option<Passes>,
    image: Option<HtmlCanvasElement>,
    sprites: Sprites,
    /// The size of the drawing buffer, and its pixels to one of the picture's.
    screen: [f32; 3],
    /// What waits to be drawn: discs, or else blobs, whose sprites all show one texture.
    discs: Vec<Disc>,
    blobs: Vec<Blob>,
    texture: Option<JsValue>,
}

impl WebGl {
    pub fn new(canvas: &HtmlCanvasElement, image: Option<HtmlCanvasElement>, host: Option<Host>) -> Option<Self> {
        let attributes = WebGlContextAttributes::new();
        attributes.set_antialias(false);
        attributes.set_depth(false);
        let gl = canvas.get_context_with_context_options("webgl2", &attributes).ok()??.unchecked_into();
        let (discs, blobs) = (Vec::new(), Vec::new());
        Some(Self {
            gl,
            passes: None,
            image,
            sprites: Sprites::new(host),
            screen: [0.0; 3],
            discs,
            blobs,
            texture: None,
        })
    }

    fn build(&self) -> Option<Passes> {
        let image = self.image.as_ref().and_then(|image| upload(&self.gl, image, true));
        let source = [if image.is_some() { "#define IMAGE\n" } else { "" }, include_str!("disc.glsl")].concat();
        let (discs, marks) =
            (Pass::new(&self.gl, &source, &[4])?, Pass::new(&self.gl, include_str!("mark.glsl"), BLOB)?);
        Some(Passes { discs, image, marks, sprites: None })
    }

    fn draw_marks(&mut self, marks: &[Mark], picture: &Picture) {
        let mut sprite = None;
        for &Mark { shape, color } in marks {
            if let Shape::Disc(disc) = shape {
                self.flush_blobs();
                self.discs.push(disc);
                continue;
            }
            self.flush_discs();
            if let Shape::Sprite { index, .. } = shape
                && (sprite.replace(index) != Some(index) || self.texture.is_none())
            {
                let prepare = |canvas| upload(&self.gl, &canvas, true).map_or(JsValue::UNDEFINED, Into::into);
                let Some(texture) = self.sprites.get(&picture.sprites[index as usize], &prepare) else {
                    sprite = None;
                    continue;
                };
                if self.texture.is_some() {
                    self.flush_blobs();
                }
                self.texture = Some(texture);
            }
            self.blobs.push(Blob::of(shape, color));
        }
        self.flush_blobs();
        self.flush_discs();
    }

    fn draw_discs(&self, discs: &[Disc]) {
        if let Some(passes) = self.passes.as_ref().filter(|_| !discs.is_empty()) {
            self.gl.bind_texture(Gl::TEXTURE_2D, passes.image.as_ref());
            passes.discs.draw(&self.gl, bytemuck::cast_slice(discs), discs.len(), self.screen);
        }
    }

    fn flush_discs(&mut self) {
        self.draw_discs(&self.discs);
        self.discs.clear();
    }

    fn flush_blobs(&mut self) {
        let Self { gl, passes: Some(passes), blobs, .. } = self else { return };
        let pass = match self.texture.take() {
            None => Some(&passes.marks),
            Some(texture) => {
                gl.bind_texture(Gl::TEXTURE_2D, Some(texture.unchecked_ref()));
                let source = || ["#define SPRITES\n", include_str!("mark.glsl")].concat();
                passes.sprites = passes.sprites.take().or_else(|| Pass::new(gl, &source(), BLOB));
                passes.sprites.as_ref()
            }
        };
        if let Some(pass) = pass {
            pass.draw(gl, bytemuck::cast_slice(blobs), blobs.len(), self.screen);
        }
        blobs.clear();
    }

    fn lay(&mut self, sheet: &Option<HtmlCanvasElement>) {
        let Some(texture) = sheet.as_ref().and_then(|sheet| upload(&self.gl, sheet, false)) else { return };
        let size = Vec2::new(self.screen[0], self.screen[1]) / self.screen[2];
        let corners = [Vec2::ZERO, size.with_y(0.0), size.with_x(0.0)];
        self.blobs.push(Blob::of(Shape::Sprite { corners, index: 0 }, [u8::MAX; 4]));
        self.texture = Some(texture.clone().into());
        self.flush_blobs();
        self.gl.delete_texture(Some(&texture));
    }
}

/// A texture's memory goes back now, and not when it is collected.
fn discard(gl: &Gl, texture: &JsValue) {
    gl.delete_texture(texture.is_truthy().then(|| texture.unchecked_ref()));
}

impl Painter for WebGl {
    fn paint(&mut self, picture: &Picture, [under, dust, over]: &Sheets, density: f64) {
        self.passes = self.passes.take().or_else(|| self.build());
        if self.passes.is_none() {
            return;
        }
        let gl = &self.gl;
        let (width, height) = (gl.drawing_buffer_width(), gl.drawing_buffer_height());
        // The browser gives a smaller buffer than the canvas asks for when that is beyond the GPU.
        let asked = gl.canvas().map_or(1, |canvas| canvas.unchecked_into::<HtmlCanvasElement>().width());
        self.screen = [width as f32, height as f32, (density * f64::from(width) / f64::from(asked)) as f32];
        gl.viewport(0, 0, width, height);
        gl.enable(Gl::BLEND);
        gl.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA);
        let [red, green, blue, opacity] = picture.background.map(|channel| f32::from(channel) / 255.0);
        gl.clear_color(red * opacity, green * opacity, blue * opacity, opacity);
        gl.clear(Gl::COLOR_BUFFER_BIT);

        self.lay(under);
        self.draw_marks(&picture.under, picture);
        self.lay(dust);
        self.draw_discs(&picture.balls);
        self.draw_marks(&picture.over, picture);
        self.lay(over);
        self.sprites.sweep(&|texture| discard(&self.gl, texture));
    }

    fn forget_sprites(&mut self) {
        self.sprites.drop_undrawn(&|texture| discard(&self.gl, texture));
    }

    fn forget(&mut self) {
        self.passes = None;
        self.forget_sprites();
    }
}

impl Drop for WebGl {
    /// A page gets few contexts, so this one goes back now and not when it is collected.
    fn drop(&mut self) {
        if let Ok(Some(extension)) = self.gl.get_extension("WEBGL_lose_context") {
            extension.unchecked_into::<WebglLoseContext>().lose_context();
        }
    }
}
