//! How each kind of thing is named and drawn. Each has an outline of its own, so that it reads in black and white.

use crate::blocks::{Domain, Pile};

pub struct Thing {
    domain: Domain,
    /// A pile of it. A hole's amount is below 0.
    sample: Pile,
    /// Its name in the catalog and in a picture's `data-kind`.
    pub name: &'static str,
    /// It fills a unit cell around 0,0, and leaves the middle light for the count.
    pub shape: &'static str,
}

const fn thing(domain: Domain, kind: u8, name: &'static str, shape: &'static str) -> Thing {
    Thing { domain, sample: Pile { kind, amount: 1 }, name, shape }
}

const THINGS: [Thing; 9] = [
    thing(Domain::Karel, 0, "marker", r##"<path d="M0-.4.4 0 0 .4-.4 0z" fill="#fcd34d"/>"##),
    thing(
        Domain::Collector,
        0,
        "treasure",
        r##"<path d="M-.24-.36H.24L.42-.16 0 .44-.42-.16z" fill="#a5f3fc"/><path d="M-.24-.36-.2-.22H.2L.24-.36M-.42-.16-.2-.22M.42-.16.2-.22" fill="none" stroke-width=".02"/>"##,
    ),
    thing(Domain::Farmer, 0, "pile", r##"<path d="M-.44.3Q-.2-.38 0-.38T.44.3z" fill="#e0b078"/>"##),
    Thing {
        sample: Pile::of(-1),
        ..thing(
            Domain::Farmer,
            0,
            "hole",
            r##"<ellipse rx=".44" ry=".33" fill="#4a2c14"/><ellipse cy=".04" rx=".27" ry=".2" fill="#e7e5e4" stroke="none"/>"##,
        )
    },
    thing(
        Domain::Bee,
        1,
        "flower",
        r##"<path d="M-.14-.2A.16.16 0 1 1 .14-.2.16.16 0 1 1 .23.07.16.16 0 1 1 0 .25.16.16 0 1 1-.23.07.16.16 0 1 1-.14-.2z" fill="#f9a8d4"/><circle r=".22" fill="#fef9c3" stroke-width=".02"/>"##,
    ),
    thing(
        Domain::Bee,
        2,
        "honeycomb",
        r##"<path d="M-.22-.38H.22L.44 0 .22.38H-.22L-.44 0z" fill="#f59e0b"/><path d="M-.15-.26H.15L.3 0 .15.26H-.15L-.3 0z" fill="#fde68a" stroke-width=".02"/>"##,
    ),
    thing(
        Domain::Harvester,
        1,
        "corn",
        r##"<path d="M0 .45Q-.34.36-.42-.08L0 .2.42-.08Q.34.36 0 .45z" fill="#4ade80"/><path d="M0-.45C.28-.4.26.32 0 .32S-.28-.4 0-.45z" fill="#fde047"/>"##,
    ),
    thing(
        Domain::Harvester,
        2,
        "pumpkin",
        r##"<path d="M-.06-.24-.02-.44H.12L.06-.24z" fill="#166534"/><ellipse cy=".06" rx=".43" ry=".32" fill="#fb923c"/><ellipse cy=".06" rx=".24" ry=".32" fill="#fdba74" stroke-width=".02"/>"##,
    ),
    thing(
        Domain::Harvester,
        3,
        "lettuce",
        r##"<path d="M-.12.4C-.4.3-.5 0-.38-.14-.44-.3-.3-.36-.2-.3-.16-.44-.04-.44 0-.36.04-.44.16-.44.2-.3.3-.36.44-.3.38-.14.5 0 .4.3.12.4z" fill="#bbf7d0"/><path d="M-.38-.14Q-.28.24 0 .4.28.24.38-.14" fill="none" stroke-width=".02"/>"##,
    ),
];

impl Thing {
    pub fn all_of(domain: Domain) -> impl Iterator<Item = &'static Self> {
        THINGS.iter().filter(move |thing| thing.domain == domain)
    }

    /// What lies on a cell, unless it is bare.
    pub fn of(domain: Domain, pile: Pile) -> Option<&'static Self> {
        let is_like = |thing: &&Self| thing.sample.kind == pile.kind && (thing.sample.amount < 0) == (pile.amount < 0);
        Self::all_of(domain).find(is_like).filter(|_| pile != Pile::default())
    }

    /// Whether it is still there when nothing is left in it, as a flower is.
    pub fn stays(&self) -> bool {
        self.sample.kind > 0
    }
}
