//! The sandbox's session, going forward: each edit goes to the run, and what it builds to the work as well.
//!
//! A world's words and looks stand outside time. Editing them is not recorded, and going back keeps them.

use std::{
    cell::{Ref, RefCell},
    rc::Rc,
};

use glam::DVec2;

use super::{
    history::{Checkpoint, History},
    occasion::{Author, Occasion},
    snapshot::Snapshot,
    timeline::{Built, Change, Mark, Standing, Timeline},
};
use crate::{
    editor::{
        building::Made,
        room::{Refit, following_box, frame_of},
        template::Stuff,
        work::{Footing, Work},
    },
    lab::recorder::Lab,
    model::SceneError,
    part::{PartId, Target},
    render::camera::Rect,
    world::{Edit, World},
};

pub(crate) struct Session {
    /// The run. Shared with the JavaScript `World`, which reads it.
    pub(super) world: Rc<RefCell<World>>,
    pub(super) work: Work,
    pub(super) timeline: Timeline,
    pub(super) history: History,
    /// The moment that a replay is on its way to.
    pub(super) goal: Option<Mark>,
    /// While the run is rewound, the world at the end of the timeline.
    pub(super) present: Option<Snapshot>,
    /// The size of what the bounds take their shape from, once it is known.
    pub(super) room: Option<DVec2>,
    /// The latest serial or revision given to a work.
    stamps: u32,
    pub lab: Lab,
    /// Counts what the user and scripts have changed, by undoing and redoing too.
    pub edits: u32,
}

impl Session {
    pub fn new(mut world: World) -> Self {
        let (start, mut lab) = (Snapshot::of(&world), Lab::default());
        lab.loaded(&mut world);
        Self {
            timeline: Timeline::new(&start),
            work: Work::new(0, start.0, Footing::of(&world)),
            world: Rc::new(RefCell::new(world)),
            history: History::default(),
            goal: None,
            present: None,
            room: None,
            stamps: 0,
            lab,
            edits: 0,
        }
    }

    pub fn world(&self) -> Ref<'_, World> {
        self.world.borrow()
    }

    /// A handle that stays good through every `load`.
    pub fn share(&self) -> Rc<RefCell<World>> {
        Rc::clone(&self.world)
    }

    pub fn work(&self) -> &Work {
        &self.work
    }

    pub fn stuff(&self) -> Stuff {
        self.work.footing.stuff
    }

    /// Begins a work that starts as `world` does.
    pub fn load(&mut self, world: World) {
        let (start, footing) = (Snapshot::of(&world), Footing::of(&world));
        self.open(Rc::clone(&start.0), footing, world, &start, Standing::default());
    }

    /// Takes up a stored work, with its run at `moment`. `improvised` is as `is_improvised` gave it.
    pub fn reopen(&mut self, start: World, footing: Footing, moment: World, improvised: bool) {
        let first = Snapshot::of(&moment);
        self.open(Rc::new(start), footing, moment, &first, Standing { improvised, carried: None });
    }

    fn open(&mut self, start: Rc<World>, footing: Footing, moment: World, first: &Snapshot, standing: Standing) {
        self.work = Work::new(self.stamp(), start, footing);
        (self.history, self.goal, self.present) = Default::default();
        self.timeline.restart(standing, first);
        self.world.replace(moment);
        self.lab.loaded(&mut self.world.borrow_mut());
        self.fit_room();
    }

    pub(super) fn stamp(&mut self) -> u32 {
        self.stamps += 1;
        self.stamps
    }

    /// Takes a step that plays for `seconds`, and returns whether to pause.
    pub fn step(&mut self, seconds: f64) -> bool {
        self.branch();
        self.refresh_lab();
        let world = &mut *self.world.borrow_mut();
        world.step();
        let pause = self.lab.stepped(world);
        self.timeline.stepped(world, seconds);
        pause
    }

    /// Returns the id of what it added. An edit that is refused changes nothing.
    pub fn edit(&mut self, occasion: Occasion, edit: Edit) -> Result<Option<u32>, SceneError> {
        if matches!(edit, Edit::About(_)) {
            return self.world.borrow_mut().apply(edit).inspect(|_| self.edits += 1);
        }
        if occasion.author == Author::User && self.lab.is_locked() {
            return Err(SceneError::new("", "The apparatus is locked. Type its open values in the lab."));
        }
        let edit = self.branch_for(edit)?;
        let is_by_page = occasion.author == Author::Page;
        let before = (!is_by_page && self.history.open_to != Some(occasion.author)).then(|| self.checkpoint());
        let target = Target::of(&edit);
        let replaced = target.changed().and_then(|id| id.read(&self.world()));
        let added = self.world.borrow_mut().apply(edit.clone())?;
        if let Some(before) = before {
            self.history.begin(before);
            self.history.open_to = Some(occasion.author);
        }

        let amendments = match is_by_page {
            true => Some(Vec::new()),
            false => Made { edit: &edit, run: &self.world(), added, replaced, placing: occasion.placing }
                .amendments(&self.work),
        };
        let improvised = amendments.is_none();
        let built: Built = amendments.into_iter().flatten().map(Rc::new).collect();
        self.timeline.edited(&self.world.borrow(), edit, built.clone(), improvised);
        let growth = target.part(added).filter(|_| occasion.author == Author::User);
        self.build(built, growth.map(|id| (id, occasion.seen)));
        self.edits += u32::from(!is_by_page);
        self.lab.edited(&mut self.world.borrow_mut());
        Ok(added)
    }

    /// Amends the work. If the user has put a part outside bounds that follow the window, they first grow over what is
    /// seen.
    fn build(&mut self, built: Built, put: Option<(PartId, Rect)>) {
        let around = following_box(&self.world());
        if let Some(around) = around {
            let world = self.world.borrow();
            let parts = built.iter().filter_map(|amendment| amendment.part()?.read(&world)?.extent());
            let extent = parts.reduce(Rect::union);
            let growth = put
                .zip(self.room)
                .and_then(|((id, seen), room)| Refit::for_part(around, id.read(&world)?.extent()?, seen, room));
            drop(world);
            if let Some(extent) = extent {
                self.work.make_room(extent, around);
            }
            if let Some(growth) = growth {
                self.record(Change::Refit(growth), Built::new());
                let grown = following_box(&self.world());
                self.work.footing.frame = if extent.is_some() { grown } else { self.work.footing.frame };
            }
        }
        if !built.is_empty() {
            built.into_iter().for_each(|amendment| self.work.amend(amendment));
            self.work.revision = self.stamp();
        }
    }

    /// Lets the next edit begin a new step for undo.
    pub fn end_action(&mut self) {
        self.history.open_to = None;
    }

    pub fn refresh_lab(&mut self) {
        self.lab.refresh(&self.world.borrow());
    }

    /// Whether the run holds edits that the work does not, such as a thrown ball.
    pub fn is_improvised(&self) -> bool {
        self.timeline.now().standing.improvised
    }

    pub fn set_room(&mut self, room: Option<DVec2>) {
        self.room = room;
        // The past stays as it was until it is played on from.
        if !self.timeline.has_future() {
            self.fit_room();
        }
    }

    pub(super) fn fit_room(&mut self) {
        let refit = self.refit_of(&self.world());
        if let Some(refit) = refit {
            self.record(Change::Refit(refit), Built::new());
            self.lab.moved(&mut self.world.borrow_mut());
        }
    }

    pub(super) fn refit_of(&self, world: &World) -> Option<Refit> {
        // A script may have the bounds follow the window only after something has been built.
        Refit::for_room(world, self.work.footing.frame.or_else(|| frame_of(world)), self.room?)
    }

    /// Makes a change of the session's own to the run.
    pub(super) fn record(&mut self, change: Change, built: Built) {
        self.timeline.enact(&mut self.world.borrow_mut(), change, built);
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { work: self.work.clone(), run: Some((Snapshot::of(&self.world()), self.timeline.now())) }
    }
}
