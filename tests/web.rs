//! What needs a real browser: both painters, and the life of a WebGL context.

#![cfg(target_arch = "wasm32")]

use carom::Runner;
use js_sys::{Function, JSON, Promise};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, WebGl2RenderingContext, WebglLoseContext, window};

wasm_bindgen_test_configure!(run_in_browser);

/// The side of the canvas in CSS pixels, and of the scene in its own units.
const SIDE: u32 = 100;
const RED_BALL: &str = r##""balls": [{"position": [50, 50], "radius": 40, "color": "#ff0000"}]"##;

/// A paused scene on a transparent canvas.
struct Mounted {
    runner: Runner,
    canvas: HtmlCanvasElement,
}

fn new_canvas() -> HtmlCanvasElement {
    window().unwrap().document().unwrap().create_element("canvas").unwrap().unchecked_into()
}

impl Mounted {
    fn new(keys: &str, webgl: bool) -> Self {
        let canvas = new_canvas();
        canvas.style().set_css_text(&format!("position: fixed; top: 0; left: 0; width: {SIDE}px; height: {SIDE}px"));
        window().unwrap().document().unwrap().body().unwrap().append_child(&canvas).unwrap();
        let scene = format!(r#"{{"version": 1, "view": {{"min": [0, 0], "max": [{SIDE}, {SIDE}]}}, {keys}}}"#);
        let setup = JSON::parse(&format!(r#"{{"paused": true, "webgl": {webgl}}}"#)).unwrap();
        let runner = Runner::new(
            canvas.clone(),
            canvas.clone().into(),
            &scene.into(),
            &setup,
            Function::new_no_args(""),
            None,
            None,
        );
        assert_eq!(canvas.get_context("webgl2").unwrap().is_some(), webgl);
        Self { runner: runner.unwrap(), canvas }
    }

    /// Row by row from the top.
    fn pixels(&self) -> Vec<[u8; 4]> {
        self.runner.draw();
        let (copy, side) = (new_canvas(), f64::from(SIDE));
        let context: CanvasRenderingContext2d = copy.get_context("2d").unwrap().unwrap().unchecked_into();
        context.draw_image_with_html_canvas_element_and_dw_and_dh(&self.canvas, 0.0, 0.0, side, side).unwrap();
        context.get_image_data(0.0, 0.0, side, side).unwrap().data().as_chunks().0.to_vec()
    }

    /// The pixel at this place in the scene.
    fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels()[((SIDE - 1 - y) * SIDE + x) as usize]
    }

    /// How much is covered, in square pixels.
    fn area(&self) -> f64 {
        self.pixels().iter().map(|pixel| f64::from(pixel[3]) / 255.0).sum()
    }

    /// Waits until every listener has heard the event `name`, which `cause` brings about.
    async fn hear(&self, name: &str, cause: impl FnOnce()) {
        let heard = Promise::new(&mut |done, _| self.canvas.add_event_listener_with_callback(name, &done).unwrap());
        cause();
        JsFuture::from(heard).await.unwrap();
        let later = Promise::new(&mut |done, _| drop(window().unwrap().set_timeout_with_callback(&done)));
        JsFuture::from(later).await.unwrap();
    }
}

impl Drop for Mounted {
    fn drop(&mut self) {
        self.canvas.remove();
    }
}

fn each_painter(keys: &str) -> [Mounted; 2] {
    [true, false].map(|webgl| Mounted::new(keys, webgl))
}

#[wasm_bindgen_test]
fn a_ball_covers_its_area_with_a_smooth_edge() {
    for mounted in each_painter(RED_BALL) {
        let area = std::f64::consts::PI * 40.0 * 40.0;
        assert!((mounted.area() / area - 1.0).abs() < 0.01, "{}", mounted.area());
        let partly_covered = mounted.pixels().iter().filter(|pixel| (1..255).contains(&pixel[3])).count();
        assert!(partly_covered > 200, "{partly_covered}");
    }
}

#[wasm_bindgen_test]
fn the_dot_turns_counter_clockwise_with_the_ball() {
    let turned = r##""balls": [{"position": [50, 50], "radius": 40, "color": "#ff0000", "angle": 1.5708}]"##;
    for (keys, [x, y]) in [(RED_BALL, [73, 50]), (turned, [50, 73])] {
        for mounted in each_painter(keys) {
            assert!(mounted.pixel(x, y)[0] < 200 && mounted.pixel(SIDE - x, SIDE - y)[0] > 230);
        }
    }
}

#[wasm_bindgen_test]
fn a_ball_far_smaller_than_a_pixel_still_shows() {
    for place in [50.0, 50.25, 50.5] {
        for mounted in each_painter(&format!(r#""balls": [{{"position": [{place}, {place}], "radius": 1e-6}}]"#)) {
            assert!(mounted.area() > 1.0, "{} at {place}", mounted.area());
        }
    }
}

#[wasm_bindgen_test]
fn the_painters_agree_on_lines_and_triangles() {
    let [webgl, canvas] = each_painter(
        r#""walls": [{"from": [-1e6, -1e6], "to": [40, 45]}],
        "balls": [{"position": [70, 70], "radius": 25, "angle": 1, "steering": {"thrust": 2, "turn": 3}}]"#,
    );
    assert!(webgl.area() > 700.0);
    let most_apart = webgl.pixels().iter().zip(canvas.pixels()).map(|(a, b)| a[3].abs_diff(b[3])).max().unwrap();
    assert!(most_apart < 128, "{most_apart}");
}

#[wasm_bindgen_test]
async fn a_lost_context_is_survived_and_the_picture_comes_back() {
    let mounted = Mounted::new(RED_BALL, true);
    let before = mounted.pixels();
    let gl: WebGl2RenderingContext = mounted.canvas.get_context("webgl2").unwrap().unwrap().unchecked_into();
    let extension: WebglLoseContext = gl.get_extension("WEBGL_lose_context").unwrap().unwrap().unchecked_into();
    mounted.hear("webglcontextlost", || extension.lose_context()).await;
    mounted.runner.draw();
    mounted.hear("webglcontextrestored", || extension.restore_context()).await;
    assert!(mounted.pixels() == before);
}
