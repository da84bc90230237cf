//! Turns drawn shapes into a body, and shows it beforehand.

use glam::DVec2;

use crate::{
    editor::{figure, state::Editor, surface::Coefficient, template::Stuff},
    geometry::Form,
    model::{Body, Color, SceneError, Shape},
    render::{
        marks::{Theme, faded},
        pen::Pen,
    },
    world::Edit,
};

/// The restitution and the friction of a body of the usual material, which stacks, and of a wheel, which grips.
const BLOCK: [f64; 2] = [0.1, 0.6];
const TYRE: [f64; 2] = [0.1, 1.0];

#[derive(Clone, Copy)]
pub(super) struct Maker {
    pub color: Color,
    pub pinned: bool,
}

impl Maker {
    /// The body of shapes that lie in a frame at `origin` and `angle`. Its own origin is its centre of mass.
    pub fn body(self, editor: &Editor, mut shapes: Vec<Shape>, origin: DVec2, angle: f64) -> Result<Body, SceneError> {
        let Form { area, centroid, .. } = Form::new(shapes.clone())?;
        let is_centred = matches!(&shapes[..], [shape] if shape.rectangle.is_some() || shape.circle.is_some());
        let centre = if is_centred { DVec2::ZERO } else { centroid };
        for shape in &mut shapes {
            let points = shape.polygon.iter_mut().chain(&mut shape.segment);
            points.chain(shape.arc.is_some().then_some(&mut shape.at)).for_each(|point| *point -= centre);
        }
        let Stuff { restitution, friction, density, .. } = stuff(editor, shapes[0].circle.is_some());
        let (mass, color, pinned) = ((density != 1.0).then_some(density * area), Some(self.color), self.pinned);
        Ok(Body { angle, mass, restitution, friction, color, pinned, ..Body::new(origin + centre, shapes) })
    }

    pub fn draw(self, body: &Body, theme: &Theme, pen: &mut Pen) {
        let [red, green, blue] = self.color.0;
        let fill = faded([red, green, blue, 255], 0.5);
        let Ok(form) = Form::new(body.shapes.clone()) else { return };
        let turn = crate::geometry::heading(body.angle);
        for piece in &form.pieces {
            let corners = piece.figure(&form.corners).corners;
            let at = |index: usize| body.position + turn.rotate(corners[index].point);
            (2..corners.len()).for_each(|index| pen.triangle([at(0), at(index - 1), at(index)], fill));
        }
        for (shape, line) in body.shapes.iter().zip(figure::of_body(body)) {
            let (scale, solid) = (pen.camera.scale, [red, green, blue, 255]);
            match (shape.circle, &shape.segment[..]) {
                (Some(radius), _) => pen.dot(body.position, radius * scale, fill),
                (_, &[from, to]) => {
                    pen.line(body.position + from, body.position + to, 2.0 * shape.round * scale, solid)
                }
                _ if shape.arc.is_some() => figure::draw(&line, 2.0 * shape.round * scale, solid, pen),
                _ => {}
            }
            if shape.round == 0.0 {
                figure::draw(&line, 1.5, theme.accent, pen);
            }
        }
    }
}

/// Adds a body to the work, even in play, or says why it cannot be one.
pub(super) fn add(editor: &mut Editor, body: Result<Body, SceneError>) {
    match body {
        Ok(body) => _ = editor.place(Edit::AddBody(body)),
        Err(refusal) => editor.refusal = Some(refusal),
    }
}

/// The material that was asked for; or else the usual one, as far as Bounce and Friction have not been set for all.
fn stuff(editor: &Editor, is_wheel: bool) -> Stuff {
    let (footing, usual) = (&editor.session.work().footing, if is_wheel { TYRE } else { BLOCK });
    if let Some((stuff, _)) = editor.template.order.material {
        return Stuff { density: stuff.density * footing.stuff.density, ..stuff };
    }
    let [restitution, friction] = [0, 1].map(|index| {
        let now = Coefficient::BOTH[index].of(footing.stuff);
        if footing.first_values[index].as_ref().is_some_and(|first| first.usual != now) { now } else { usual[index] }
    });
    Stuff { restitution, friction, ..footing.stuff }
}
