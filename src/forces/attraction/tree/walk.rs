//! Decides which cells meet from afar, and which leaves body by body.

use super::{
    cells::Cell,
    districts::{Districts, Share},
    expansion::Poles,
    far::{Accuracy, Meeting},
    fields::Fields,
    near::{self, Block, Leaf},
    set_bits,
    summary::{Family, Units},
};

/// Names a cell by its family and its lane there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place(u32);

impl Place {
    fn new(family: usize, lane: usize) -> Self {
        Self((family * 4 + lane) as u32)
    }

    fn family(self) -> usize {
        self.0 as usize / 4
    }

    fn lane(self) -> usize {
        self.0 as usize % 4
    }
}

/// One cell, to meet the members of a family whose bits are set in `lanes`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    guest: Place,
    hosts: u32,
    lanes: u32,
}

/// What a walk reads.
#[derive(Clone, Copy)]
pub(super) struct Map<'a> {
    pub cells: &'a [[Cell; 4]],
    pub families: &'a [Family],
    pub poles: &'a [Poles],
    pub units: &'a Units,
    pub accuracy: Accuracy,
}

/// What it changes: two shares, of which the first comes earlier, and may be empty.
pub(super) struct Sides<'a>(pub [Share<'a>; 2]);

impl Sides<'_> {
    #[inline(always)]
    pub fn fields(&mut self, family: usize) -> &mut Fields {
        self.0[usize::from(family >= self.0[1].first)].entry(family)
    }

    #[inline(always)]
    fn side_of(&self, leaf: Leaf) -> usize {
        usize::from(leaf.first >= self.0[1].first_block)
    }

    /// The blocks of two leaves, which are not the same.
    #[inline(always)]
    fn blocks(&mut self, [a, b]: [Leaf; 2]) -> [&mut [Block]; 2] {
        let sides = [self.side_of(a), self.side_of(b)];
        if sides[0] != sides[1] {
            let [own, its] = self.0.get_disjoint_mut(sides).unwrap_or_else(|_| unreachable!("there are two"));
            return [own.blocks(a.blocks()), its.blocks(b.blocks())];
        }
        let Share { blocks, first_block, .. } = &mut self.0[sides[0]];
        let within = |leaf: Leaf| Leaf { first: leaf.first - *first_block, ..leaf }.blocks();
        blocks.get_disjoint_mut([within(a), within(b)]).unwrap_or_else(|_| unreachable!("two leaves share no block"))
    }
}

/// Takes pairs of bodies once each: in two cells that are far apart, or else in their leaves.
pub(super) struct Walk<'a> {
    pub map: Map<'a>,
    pub sides: Sides<'a>,
    /// The visits that are to come.
    pub visits: &'a mut Vec<Visit>,
    /// If this is given, it adds up `Σ m·m/R` here in place of the pulls. It must then have the whole tree.
    pub binding: Option<f64>,
}

impl Walk<'_> {
    /// Adds the visits of a family's members to each other, and takes the pairs within its leaves.
    pub fn enter(&mut self, family: usize) {
        let members = self.map.families[family].members;
        for lane in set_bits(members) {
            let guest = Place::new(family, lane);
            if self.children(guest) == 0 {
                self.meet_closely(guest, guest);
            }
            self.visits.push(Visit { guest, hosts: family as u32, lanes: members & !1 << lane });
        }
    }

    /// Makes the visits, and all that follow from them.
    pub fn finish(&mut self) {
        self.go_until(None);
    }

    /// The same, but stops at a visit that keeps to two `districts`, and returns it with those.
    #[inline(never)]
    pub fn go_until(&mut self, districts: Option<&Districts>) -> Option<(Visit, [u8; 2])> {
        loop {
            let visit = self.visits.pop()?;
            if let Some(districts) = districts {
                let [guest, hosts] = [visit.guest.family(), visit.hosts as usize].map(|side| districts.addresses[side]);
                if !hosts.is_open && (!guest.is_open || self.children(visit.guest) == 0) {
                    return Some((visit, [guest.district, hosts.district]));
                }
            }
            self.visit(visit);
        }
    }

    #[inline(always)]
    fn visit(&mut self, Visit { guest, hosts, lanes }: Visit) {
        let (hosts, Map { families, units, accuracy, .. }) = (hosts as usize, self.map);
        let meeting = Meeting::new(&families[guest.family()], guest.lane(), &families[hosts], units);
        let far = meeting.far_lanes(accuracy) & lanes;
        let larger_hosts = meeting.larger_hosts();
        if far != 0 {
            if self.binding.is_none() {
                meeting.exchange(far, &mut self.sides, guest.family(), hosts);
            }
            if self.binding.is_some() | units.is_signed {
                self.meet_otherwise(guest, hosts, far);
            }
        }
        let guest_children = self.children(guest);
        for lane in set_bits(lanes & !far) {
            let host = Place::new(hosts, lane);
            let host_children = self.children(host);
            if guest_children | host_children == 0 {
                self.meet_closely(guest, host);
                continue;
            }
            let open_host = (guest_children == 0) | ((host_children != 0) & (larger_hosts >> lane & 1 == 1));
            let (guest, hosts) = if open_host { (guest, host_children) } else { (host, guest_children) };
            self.visits.push(Visit { guest, hosts, lanes: families[hosts as usize].members });
        }
    }

    /// For charges, and for the binding. It meets them anew, so that the walk of masses keeps its meeting in registers.
    #[inline(never)]
    fn meet_otherwise(&mut self, guest: Place, hosts: usize, lanes: u32) {
        let Map { families, poles, units, .. } = self.map;
        let meeting = Meeting::new(&families[guest.family()], guest.lane(), &families[hosts], units);
        match &mut self.binding {
            None => meeting.exchange_poles(lanes, &mut self.sides, poles, [guest.family(), hosts]),
            Some(sum) if units.is_signed => {
                *sum += meeting.signed_binding(lanes, [&poles[guest.family()], &poles[hosts]])
            }
            Some(sum) => *sum += meeting.binding(lanes),
        }
    }

    fn children(&self, place: Place) -> u32 {
        self.map.cells[place.family()][place.lane()].family
    }

    #[inline(never)]
    fn meet_closely(&mut self, a: Place, b: Place) {
        let (Map { families, units, .. }, sides) = (self.map, &mut self.sides);
        let [a, b] = [families[a.family()].leaf(a.lane()), families[b.family()].leaf(b.lane())];
        match &mut self.binding {
            Some(sum) => *sum += near::binding(sides.0[1].blocks, a, b, units),
            None if a.first == b.first => near::exchange_within(sides.0[sides.side_of(a)].blocks(a.blocks()), units),
            None if units.wrap.is_some() => near::exchange::<true>([a.centre, b.centre], sides.blocks([a, b]), units),
            None => near::exchange::<false>([a.centre, b.centre], sides.blocks([a, b]), units),
        }
    }
}
