//! Turns drawn shapes into a body, and shows it beforehand.

use glam::DVec2;

use crate::{
    bodies::Frame,
    editor::{state::Editor, surface::Coefficient, template::Stuff},
    geometry::Form,
    model::{Body, Color, SceneError, Shape},
    render::{
        marks::{Theme, mixed},
        pen::Pen,
    },
    world::Edit,
};

/// The restitution and the friction of a body of the usual material, which stacks, and of a wheel, which grips.
const BLOCK: [f64; 2] = [0.1, 0.6];
const TYRE: [f64; 2] = [0.1, 1.0];

#[derive(Clone, Copy)]
pub(super) struct Maker {
    color: Color,
    pinned: bool,
}

impl Maker {
    /// What is pinned is scenery, unless it has a material's colour.
    pub fn new(editor: &mut Editor, pinned: bool) -> Self {
        let is_scenery = pinned && editor.template.order.material.is_none();
        Self { color: if is_scenery { Color::SCENERY } else { editor.template.color() }, pinned }
    }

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
        let (mass, color, pinned) = ((density != 1.0).then_some(density * area), Some(self.color.into()), self.pinned);
        Ok(Body { angle, mass, restitution, friction, color, pinned, ..Body::new(origin + centre, shapes) })
    }

    pub fn draw(self, body: &Body, theme: &Theme, pen: &mut Pen) {
        let Ok(form) = Form::new(body.shapes.clone()) else { return };
        let ([red, green, blue], frame) =
            (self.color.0, Frame { origin: body.position, angle: body.angle, ..Frame::default() });
        pen.fill_form(&form, frame, mixed([red, green, blue, u8::MAX], theme.background, 0.3));
        pen.outline_form(&form, frame, 1.5, theme.accent);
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
