//! Draws each layer with one instanced call, straight from wasm memory. An instance is a quad, and its fragment shader
//! measures the distance to the shape's outline, which gives smooth edges with no multisampling.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use wasm_bindgen::JsCast;
use web_sys::{
    HtmlCanvasElement, WebGl2RenderingContext as Gl, WebGlBuffer, WebGlContextAttributes, WebGlProgram,
    WebGlUniformLocation, WebGlVertexArrayObject, WebglLoseContext,
};

use super::Painter;
use crate::render::{
    marks::{Color, Disc, Mark, Shape},
    picture::Picture,
};

/// Any mark: what lies within `reach` of a convex quad, which may be flat, but no nearer than `hole`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Blob {
    corners: [Vec2; 4],
    reach: f32,
    hole: f32,
    color: Color,
}

impl From<&Mark> for Blob {
    fn from(&Mark { shape, color }: &Mark) -> Self {
        let (corners, reach, hole) = match shape {
            Shape::Line { from, to, width } => ([from, to, to, to], width / 2.0, 0.0),
            Shape::Dot { center, radius } => ([center; 4], radius, 0.0),
            Shape::Ring { center, radius, width } => ([center; 4], radius + width / 2.0, radius - width / 2.0),
            Shape::Triangle([a, b, c]) => ([a, b, c, c], 0.0, 0.0),
            Shape::Quad { corners, reach } => (corners, reach, 0.0),
        };
        Self { corners, reach, hole, color }
    }
}

pub(super) struct WebGl {
    gl: Gl,
    /// For discs and for marks. Built at the first frame of each life of the context.
    passes: Option<(Pass, Pass)>,
    blobs: Vec<Blob>,
    image: Option<HtmlCanvasElement>,
}

impl WebGl {
    pub fn new(canvas: &HtmlCanvasElement, image: Option<HtmlCanvasElement>) -> Option<Self> {
        let attributes = WebGlContextAttributes::new();
        attributes.set_antialias(false);
        attributes.set_depth(false);
        let gl = canvas.get_context_with_context_options("webgl2", &attributes).ok()??.unchecked_into();
        Some(Self { gl, passes: None, blobs: Vec::new(), image })
    }
}

impl Painter for WebGl {
    fn paint(&mut self, picture: &Picture, density: f64) {
        let Self { gl, passes, blobs, image } = self;
        if passes.is_none() {
            let imaged = image.as_ref().and_then(|image| upload(gl, image)).map_or("", |()| "#define IMAGE\n");
            let discs = Pass::new(gl, &[imaged, include_str!("disc.glsl")].concat(), &[4]);
            *passes = discs.zip(Pass::new(gl, include_str!("mark.glsl"), &[4, 4, 2]));
        }
        let Some((discs, marks)) = passes else { return };

        let (width, height) = (gl.drawing_buffer_width(), gl.drawing_buffer_height());
        // The browser gives a smaller buffer than the canvas asks for when that is beyond the GPU.
        let asked = gl.canvas().map_or(1, |canvas| canvas.unchecked_into::<HtmlCanvasElement>().width());
        let screen = [width as f32, height as f32, (density * f64::from(width) / f64::from(asked)) as f32];
        gl.viewport(0, 0, width, height);
        gl.enable(Gl::BLEND);
        gl.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA);
        let [red, green, blue, opacity] = picture.background.map(|channel| f32::from(channel) / 255.0);
        gl.clear_color(red * opacity, green * opacity, blue * opacity, opacity);
        gl.clear(Gl::COLOR_BUFFER_BIT);

        let mut draw_marks = |layer: &[Mark]| {
            blobs.clear();
            blobs.extend(layer.iter().map(Blob::from));
            marks.draw(gl, bytemuck::cast_slice(blobs), blobs.len(), screen);
        };
        draw_marks(&picture.under);
        discs.draw(gl, bytemuck::cast_slice(&picture.balls), picture.balls.len(), screen);
        draw_marks(&picture.over);
    }

    fn forget(&mut self) {
        self.passes = None;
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

/// A program, and the buffer of instances that it reads.
struct Pass {
    program: WebGlProgram,
    screen: WebGlUniformLocation,
    layout: WebGlVertexArrayObject,
    instances: WebGlBuffer,
}

impl Pass {
    /// An instance is vectors of `floats` components each, then a colour. There is no pass while the context is lost.
    fn new(gl: &Gl, source: &str, floats: &[i32]) -> Option<Self> {
        let program = link(gl, source)?;
        let screen = gl.get_uniform_location(&program, "screen")?;
        gl.use_program(Some(&program));
        let dot = [Disc::DOT_OFFSET, Disc::DOT_RADIUS, Disc::DOT_SHADE];
        let look = [Disc::LEAST_RADIUS, Disc::DETAILED_RADIUS, Disc::SHADE];
        for (name, [x, y, z]) in [("spot", dot), ("look", look)] {
            gl.uniform3f(gl.get_uniform_location(&program, name).as_ref(), x, y, z);
        }

        let (layout, instances) = (gl.create_vertex_array()?, gl.create_buffer()?);
        gl.bind_vertex_array(Some(&layout));
        gl.bind_buffer(Gl::ARRAY_BUFFER, Some(&instances));
        let stride = 4 * (floats.iter().sum::<i32>() + 1);
        let attributes = floats.iter().map(|&size| (size, Gl::FLOAT, 4 * size)).chain([(4, Gl::UNSIGNED_BYTE, 4)]);
        let mut offset = 0;
        for (index, (size, kind, bytes)) in (0..).zip(attributes) {
            gl.enable_vertex_attrib_array(index);
            gl.vertex_attrib_pointer_with_i32(index, size, kind, kind == Gl::UNSIGNED_BYTE, stride, offset);
            gl.vertex_attrib_divisor(index, 1);
            offset += bytes;
        }
        Some(Self { program, screen, layout, instances })
    }

    fn draw(&self, gl: &Gl, instances: &[u8], count: usize, [width, height, density]: [f32; 3]) {
        if count == 0 {
            return;
        }
        gl.use_program(Some(&self.program));
        gl.uniform3f(Some(&self.screen), width, height, density);
        gl.bind_vertex_array(Some(&self.layout));
        gl.bind_buffer(Gl::ARRAY_BUFFER, Some(&self.instances));
        gl.buffer_data_with_u8_array(Gl::ARRAY_BUFFER, instances, Gl::STREAM_DRAW);
        gl.draw_arrays_instanced(Gl::TRIANGLE_STRIP, 0, 4, count as i32);
    }
}

/// Makes `image` the context's one texture.
fn upload(gl: &Gl, image: &HtmlCanvasElement) -> Option<()> {
    let (flat, rgba) = (Gl::TEXTURE_2D, Gl::RGBA);
    gl.bind_texture(flat, Some(&gl.create_texture()?));
    gl.pixel_storei(Gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, 1);
    gl.tex_image_2d_with_u32_and_u32_and_html_canvas_element(flat, 0, rgba as i32, rgba, Gl::UNSIGNED_BYTE, image)
        .ok()?;
    gl.generate_mipmap(flat);
    gl.tex_parameteri(flat, Gl::TEXTURE_MIN_FILTER, Gl::LINEAR_MIPMAP_LINEAR as i32);
    for axis in [Gl::TEXTURE_WRAP_S, Gl::TEXTURE_WRAP_T] {
        gl.tex_parameteri(flat, axis, Gl::CLAMP_TO_EDGE as i32);
    }
    Some(())
}

/// Builds a program from `source`, which holds both stages.
fn link(gl: &Gl, source: &str) -> Option<WebGlProgram> {
    let program = gl.create_program()?;
    let stages =
        [(Gl::VERTEX_SHADER, "#define VERTEX\n#define SHARED out\n"), (Gl::FRAGMENT_SHADER, "#define SHARED in\n")];
    for (stage, macros) in stages {
        let shader = gl.create_shader(stage)?;
        gl.shader_source(&shader, &["#version 300 es\n", macros, include_str!("common.glsl"), source].concat());
        gl.compile_shader(&shader);
        gl.attach_shader(&program, &shader);
    }
    gl.link_program(&program);
    let linked = gl.get_program_parameter(&program, Gl::LINK_STATUS).is_truthy();
    assert!(linked || gl.is_context_lost(), "{}", gl.get_program_info_log(&program).unwrap_or_default());
    linked.then_some(program)
}
