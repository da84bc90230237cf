"""Reads a scene, then the commands "step" and "state", a line each. Answers each line with one of JSON."""

import json
import sys

import rebound

OPENING_ANGLE = 0.5
STRIP_HEIGHT = 0.1


def answer(value=None):
    print(json.dumps(value), flush=True)


scene = json.loads(sys.stdin.readline())
balls = scene["balls"]

simulation = rebound.Simulation()
simulation.integrator = "leapfrog"
simulation.dt = scene["dt"]
simulation.G = scene["attraction"]["G"]
simulation.softening = scene["attraction"]["softening"]
simulation.root_size = 4 * max(max(map(abs, ball["position"])) for ball in balls)
simulation.gravity = "tree"
simulation.opening_angle2 = OPENING_ANGLE**2

# REBOUND keeps the order that it is given, and is faster with neighbours together in memory.
order = sorted(range(len(balls)), key=lambda i: (balls[i]["position"][1] // STRIP_HEIGHT, balls[i]["position"][0]))
for i in order:
    (x, y), (vx, vy) = balls[i]["position"], balls[i].get("velocity", (0, 0))
    simulation.add(m=balls[i]["mass"], x=x, y=y, vx=vx, vy=vy)
answer()

for command in sys.stdin:
    if command == "step\n":
        simulation.steps(1)
        answer()
    else:
        bodies = [body for _, body in sorted(zip(order, simulation.particles))]
        answer({
            "positions": [value for body in bodies for value in (body.x, body.y)],
            "velocities": [value for body in bodies for value in (body.vx, body.vy)],
            "spins": [0] * len(bodies),
        })
