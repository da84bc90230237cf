//! The programs and textures of a WebGL context.

use web_sys::{
    HtmlCanvasElement, WebGl2RenderingContext as Gl, WebGlBuffer, WebGlProgram, WebGlTexture, WebGlUniformLocation,
    WebGlVertexArrayObject,
};

use crate::render::marks::Disc;

/// A program, and the buffer of instances that it reads.
pub(super) struct Pass {
    program: WebGlProgram,
    screen: WebGlUniformLocation,
    layout: WebGlVertexArrayObject,
    instances: WebGlBuffer,
}

impl Pass {
    /// An instance is vectors of `floats` components each, then a colour. There is no pass while the context is lost.
    pub fn new(gl: &Gl, source: &str, floats: &[i32]) -> Option<Self> {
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

    pub fn draw(&self, gl: &Gl, instances: &[u8], count: usize, [width, height, density]: [f32; 3]) {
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

/// A new texture of `image`, which is left bound. With `shrinks`, it can be drawn at any smaller size.
pub(super) fn upload(gl: &Gl, image: &HtmlCanvasElement, shrinks: bool) -> Option<WebGlTexture> {
    let (flat, rgba, texture) = (Gl::TEXTURE_2D, Gl::RGBA, gl.create_texture()?);
    gl.bind_texture(flat, Some(&texture));
    gl.pixel_storei(Gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, 1);
    gl.tex_image_2d_with_u32_and_u32_and_html_canvas_element(flat, 0, rgba as i32, rgba, Gl::UNSIGNED_BYTE, image)
        .ok()?;
    if shrinks {
        gl.generate_mipmap(flat);
    }
    gl.tex_parameteri(flat, Gl::TEXTURE_MIN_FILTER, if shrinks { Gl::LINEAR_MIPMAP_LINEAR } else { Gl::LINEAR } as i32);
    for axis in [Gl::TEXTURE_WRAP_S, Gl::TEXTURE_WRAP_T] {
        gl.tex_parameteri(flat, axis, Gl::CLAMP_TO_EDGE as i32);
    }
    Some(texture)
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
