//! Going back through the run, and on from there. The past is shown as it was; what was built since joins it when it
//! plays on.

use super::{
    history::Checkpoint,
    recorded::Session,
    snapshot::Snapshot,
    timeline::{Built, Change},
};
use crate::{
    model::{SceneError, Thing},
    part::Target,
    world::{Edit, World},
};

impl Session {
    /// The earliest and the latest time on the timeline.
    pub fn span(&self) -> [f64; 2] {
        self.timeline.span()
    }

    pub fn is_rewound(&self) -> bool {
        self.timeline.has_future()
    }

    /// Sets out for the step nearest to `time`. `catch_up` gets there.
    pub fn seek(&mut self, time: f64) {
        self.goal = Some(self.timeline.nearest(time));
        self.end_action();
    }

    /// The time that a replay has yet to reach.
    pub fn goal(&self) -> Option<f64> {
        self.goal.map(|goal| goal.time)
    }

    /// Replays towards the goal for as long as `may_go_on`.
    pub fn catch_up(&mut self, may_go_on: &dyn Fn() -> bool) {
        let Some(goal) = self.goal else { return };
        if !self.is_rewound() {
            self.present = Some(Snapshot::of(&self.world.borrow()));
        }
        self.travel(|session, world| {
            while session.goal.is_some() {
                session.goal.take_if(|_| session.timeline.approach(&goal, world));
                if !may_go_on() {
                    break;
                }
            }
        });
        self.lab.moved(&mut self.world.borrow_mut());
        if !self.is_rewound() {
            self.present = None;
            self.fit_room();
        }
    }

    /// Goes to the end of the timeline at once.
    pub(super) fn return_to_present(&mut self) {
        self.goal = None;
        if let Some(present) = self.present.take() {
            self.travel(|_, world| world.clone_from(&present.0));
            self.timeline.skip_to_end();
        }
    }

    /// Lets `go` turn the world into that of another moment.
    pub(super) fn travel(&mut self, go: impl FnOnce(&mut Self, &mut World)) {
        self.refresh_lab();
        let shared = self.share();
        let world = &mut *shared.borrow_mut();
        let about = world.about().clone();
        go(self, world);
        world.apply(Edit::About(about)).expect("the world had these words and looks");
        // They have been heard once already.
        world.take_impacts();
    }

    /// If the run is rewound, starts a new future from where it is, with all that was built in the old one.
    pub fn branch(&mut self) {
        self.goal = None;
        if !self.is_rewound() {
            return;
        }
        let now = self.timeline.now();
        let future = self.timeline.cut(&now).unwrap_or_default();
        let mut actions = self.history.take_from(&now).into_iter().peekable();
        self.present = None;
        self.lab.forked(&mut self.world.borrow_mut());
        self.release();
        for event in future.into_iter().filter(|event| !event.built.is_empty()) {
            // An action that built is made again here, and can be undone here. One that only played is gone.
            let begun = std::iter::from_fn(|| actions.next_if(|before| before.precedes(&event.mark))).last();
            if let Some(Checkpoint { work, .. }) = begun {
                self.history.push_done(Checkpoint { work, ..self.checkpoint() });
            }
            self.record(Change::Amend, event.built);
            self.lab.edited(&mut self.world.borrow_mut());
        }
        self.fit_room();
    }

    /// Branches, unless the new future would refuse `edit`. Returns the edit as that future needs it: one that replaces
    /// a part as it was in the past must not take back what has been changed in it since.
    pub(super) fn branch_for(&mut self, edit: Edit) -> Result<Edit, SceneError> {
        self.goal = None;
        let Some(mut trial) = self.continued() else { return Ok(edit) };
        let mut past = self.world().clone();
        let change = Target::of(&edit).changed().and_then(|id| {
            let old = id.read(&past)?;
            past.apply(edit.clone()).ok()?;
            Some((id, old.patch_to(&id.read(&past)?)))
        });
        let edit = change.map_or(Ok(edit), |(id, patch)| id.patch(&trial, &patch))?;
        trial.apply(edit.clone())?;
        self.branch();
        Ok(edit)
    }

    /// If the run is rewound, the world that would play on from there.
    pub fn continued(&self) -> Option<World> {
        let mut world = self.is_rewound().then(|| self.world().clone())?;
        for release in self.releases() {
            world.apply(release).expect("what is held can be let go");
        }
        self.timeline.built_since().for_each(|amendment| amendment.apply(&mut world));
        if let Some(refit) = self.refit_of(&world) {
            refit.apply(&mut world);
        }
        Some(world)
    }

    /// Lets go of whatever was held at this moment of the past: that hand is gone.
    pub(super) fn release(&mut self) {
        for release in self.releases() {
            self.record(Change::Edit(Box::new(release)), Built::new());
        }
    }

    fn releases(&self) -> Vec<Edit> {
        let carried = self.timeline.now().standing.carried.and_then(|thing| match thing {
            Thing::Ball(id) => self.world().ball(id).map(|ball| Edit::Release { id, velocity: ball.velocity }),
            Thing::Body(id) => self.world().body(id).map(|_| Edit::ReleaseBody(id)),
        });
        carried.into_iter().chain([Edit::Brush(None), Edit::Steer { turn: 0.0, thrust: 0.0 }]).collect()
    }
}
