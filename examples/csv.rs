//! Runs a scene file, and prints every ball at every step as CSV.
//!
//! `cargo run --release --example csv -- examples/snow.json 600`

use std::{
    env,
    error::Error,
    fs,
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use carom::engine::{Ball, DVec2, World};

const USUAL_STEPS: u32 = 60;

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let path = arguments.next().ok_or("usage: csv SCENE.json [STEPS]")?;
    let steps = arguments.next().map_or(Ok(USUAL_STEPS), |steps| steps.parse()).map_err(|e| format!("STEPS: {e}"))?;
    let text = fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
    let mut world = World::load(&text).map_err(|error| format!("{path}: {error}"))?;

    match print_run(&mut world, steps) {
        // The reader, such as `head`, has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
        printed => printed?,
    }
    world.warnings().iter().for_each(|warning| eprintln!("{}", warning.message));
    Ok(())
}

fn print_run(world: &mut World, steps: u32) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "time,id,x,y,vx,vy,spin")?;
    for step in 0..=steps {
        if step > 0 {
            world.step();
        }
        for Ball { id, position: DVec2 { x, y }, velocity, spin, .. } in world.balls() {
            writeln!(out, "{},{},{x},{y},{},{},{spin}", world.time(), id.unwrap_or_default(), velocity.x, velocity.y)?;
        }
    }
    out.flush()
}
