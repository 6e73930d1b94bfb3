//! What each world looks like: its ground, its walls, and who walks in it.
//!
//! Walls are much darker than the ground and have a pattern, so that a board also reads in black and white.

use itertools::iproduct;

use crate::blocks::Domain;

pub struct Look {
    pub ground: &'static str,
    /// The lines between cells.
    pub seams: &'static str,
    wall: Wall,
    /// The part of the avatar that turns. It faces north in a unit cell around 0,0.
    body: &'static str,
    /// The part that stays upright, as a face on its side is hard to know.
    face: &'static str,
}

enum Wall {
    Bricks { fill: &'static str, mortar: &'static str },
    Bushes { gaps: &'static str, leaves: &'static str, specks: &'static str },
}

/// A drop whose tip shows the way.
const POINTER: &str = r##"<path class="pointer" d="M0-.5.3-.08A.35.35 0 1 1-.3-.08z" fill="#1d4ed8" stroke="none"/>"##;

const BEE: &str = r##"<path d="M-.06 0C-.5-.2-.6.34-.08.16M.06 0C.5-.2.6.34.08.16" fill="#e0f2fe" stroke-width=".025"/><path d="M-.05.38 0 .49.05.38z"/><ellipse cy=".14" rx=".19" ry=".27" fill="#facc15"/><path d="M-.18.08h.36M-.16.25h.32" stroke="#111" stroke-width=".085"/><circle cy="-.15" r=".15" fill="#facc15"/><path d="M-.06-.18v.01M.06-.18v.01" stroke="#111" stroke-width=".06" stroke-linecap="round"/><path class="pointer" d="M0-.51.2-.3 0-.33-.2-.3z" fill="#1d4ed8" stroke="#1d4ed8" stroke-width=".02"/>"##;

const CHILD: &str = r##"<circle r=".27" fill="#f6c9a0"/><path d="M-.27-.05A.27.27 0 0 1 .27-.05z" fill="#ef4444"/><path d="M-.1.05v.01M.1.05v.01" stroke-width=".07"/><path d="M-.09.15Q0 .22.09.15" fill="none"/>"##;

const ROBOT: &str = r##"<path d="M-.3-.06h.6v.14h-.6z" fill="#f97316"/><rect x="-.24" y="-.21" width=".48" height=".44" rx=".08" fill="#f1f5f9"/><rect x="-.18" y="-.14" width=".36" height=".19" rx=".06" fill="#0f172a"/><path d="M-.08-.05v.01M.08-.05v.01" stroke="#5eead4" stroke-width=".085"/><path d="M-.11.14h.22" stroke-width=".045"/>"##;

const MINER: &str = r##"<circle r=".27" fill="#c68a5b"/><path d="M-.3-.03h.6-.03A.27.27 0 0 0-.27-.03z" fill="#facc15"/><circle cy="-.15" r=".075" fill="#fff"/><path d="M-.1.06v.01M.1.06v.01" stroke-width=".07"/><path d="M-.09.16Q0 .22.09.16" fill="none"/>"##;

const FARMER: &str = r##"<circle cy=".04" r=".24" fill="#f6c9a0"/><ellipse cy="-.08" rx=".35" ry=".075" fill="#fde68a"/><path d="M-.18-.1C-.18-.36.18-.36.18-.1z" fill="#fde68a"/><path d="M-.15-.135h.3" stroke="#dc2626" stroke-width=".055"/><path d="M-.09.07v.01M.09.07v.01" stroke-width=".07"/><path d="M-.08.17Q0 .23.08.17" fill="none"/>"##;

const GARDENER: &str = r##"<path d="M-.24 0-.27.2M.24 0 .27.2" stroke-width=".11"/><circle r=".26" fill="#d9a066"/><path d="M-.27.02A.27.29 0 1 1 .27.02Q0-.16-.27.02z" fill="#4ade80"/><path d="M-.12-.15v.001M.12-.15v.001M0-.21v.001" stroke="#fff" stroke-width=".055"/><path d="M-.09.06v.01M.09.06v.01" stroke-width=".07"/><path d="M-.08.16Q0 .22.08.16" fill="none"/>"##;

const BRICKS: Wall = Wall::Bricks { fill: "#c3ccd9", mortar: "#94a3b8" };
const STONES: Wall = Wall::Bricks { fill: "#a39992", mortar: "#756a63" };
const HAY: Wall = Wall::Bricks { fill: "#d9b55a", mortar: "#a67c2e" };
const HEDGE: Wall = Wall::Bushes { gaps: "#4d9459", leaves: "#66b06e", specks: "#8fcd92" };
const BUSHES: Wall = Wall::Bushes { gaps: "#93c97e", leaves: "#57a35b", specks: "#7cc07a" };
const APPLE_TREES: Wall = Wall::Bushes { gaps: "#a9c46c", leaves: "#6f9c45", specks: "#d9604c" };

impl Look {
    pub fn of(domain: Domain) -> Self {
        let (ground, seams, wall, body, face) = match domain {
            Domain::Maze => ("#fdf6e3", "#e3d5b0", HEDGE, POINTER, CHILD),
            Domain::Karel | Domain::Turtle => ("#fff", "#cbd5e1", BRICKS, POINTER, ROBOT),
            Domain::Collector => ("#f7f2ec", "#d8cec3", STONES, POINTER, MINER),
            Domain::Farmer => ("#f9efdc", "#dfc9a0", APPLE_TREES, POINTER, FARMER),
            Domain::Bee => ("#f1fadf", "#c5dfa0", BUSHES, BEE, ""),
            Domain::Harvester => ("#f8f1e7", "#dbc7a8", HAY, POINTER, GARDENER),
        };
        Self { ground, seams, wall, body, face }
    }

    /// For a group that is turned by `degrees`.
    pub fn avatar(&self, degrees: usize) -> String {
        let Self { body, face, .. } = self;
        format!(
            r#"{body}<g transform="translate(0 .1)" stroke-width=".025" stroke-linecap="round"><g class="face" transform="rotate(-{degrees})">{face}</g></g>"#
        )
    }

    /// A wall over the whole board. Dashed lines draw its pattern, so that a large board makes a small file.
    pub fn wall(&self, rows: usize, cols: usize) -> String {
        let (backdrop, pattern) = match self.wall {
            Wall::Bricks { fill, mortar } => {
                let courses: String =
                    (1..2 * rows).map(|course| format!("M0 {}h{cols}", course as f32 / 2.0)).collect();
                let joints: String = (0..cols).map(|col| format!("M{col}.25 0v{rows}M{col}.75 {rows}V0")).collect();
                let lines = format!(r#"<path d="{courses}"/><path d="{joints}" stroke-dasharray=".5"/>"#);
                (fill, format!(r#"<g stroke="{mortar}" stroke-width=".03">{lines}</g>"#))
            }
            Wall::Bushes { gaps, leaves, specks } => {
                // Each dot's place in a cell is in hundredths.
                let dots = |colour: &str, size: f32, places: &[(u8, u8)]| {
                    let lines = iproduct!(0..rows, places).map(|(row, (x, y))| format!("M.{x} {row}.{y}H{cols}"));
                    format!(r#"<path d="{}" stroke="{colour}" stroke-width="{size}"/>"#, String::from_iter(lines))
                };
                let leaves = dots(leaves, 0.44, &[(50, 27), (27, 45), (73, 45), (36, 71), (64, 71), (50, 50)]);
                let specks = dots(specks, 0.11, &[(46, 27), (30, 58), (68, 55)]);
                (gaps, format!(r#"<g stroke-linecap="round" stroke-dasharray="0 1">{leaves}{specks}</g>"#))
            }
        };
        format!(
            "<g class=\"wall\" fill=\"none\"><path d=\"M0 0h{cols}v{rows}H0z\" fill=\"{backdrop}\" stroke=\"none\"/>{pattern}</g>\n"
        )
    }
}
