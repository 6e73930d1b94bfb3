//! The shapes and arrangements that figures are made of. Their sentences are in messages/*/figures.ftl.
//!
//! A capital in brackets is a number that each task draws anew:
//!
//! | | |
//! |---|---|
//! | `S`, `W` | A side, and half of it |
//! | `T` | One of the many short lines of a curve |
//! | `L` | A side and a half, two sides, or three |
//! | `G`, `H` | A distance that clears the shape, and a longer one |
//! | `N`, `A` | One of the arrangement's counts, and a full turn divided by it |
//! | `B` | Half a turn, less `A` |
//! | `C`, `D` | A counter with `N` values, going up or down |

/// It brings the turtle back to where it was. A turtle that faces east draws it upright.
pub struct Shape {
    pub name: &'static str,
    pub code: &'static str,
}

const fn shape(name: &'static str, code: &'static str) -> Shape {
    Shape { name, code }
}

pub const SHAPES: &[Shape] = &[
    shape("triangle", "Repeat(3) { forward(S) left(120) }"),
    shape("square", "Repeat(4) { forward(S) left(90) }"),
    shape("pentagon", "Repeat(5) { forward(S) left(72) }"),
    shape("hexagon", "Repeat(6) { forward(S) left(60) }"),
    shape("octagon", "Repeat(8) { forward(S) left(45) }"),
    shape("circle", "Repeat(24) { forward(T) left(15) }"),
    shape("star", "Repeat(5) { forward(S) right(144) }"),
    shape("sunstar", "Repeat(8) { forward(S) left(135) }"),
    shape("ninestar", "Repeat(9) { forward(S) right(160) }"),
    shape("rectangle", "Repeat(2) { forward(S) left(90) forward(W) left(90) }"),
    shape("diamond", "Repeat(2) { forward(S) left(60) forward(S) left(120) }"),
    shape("petal", "Repeat(2) { forward(S) left(30) forward(S) left(150) }"),
    shape("sparkle", "Repeat(8) { forward(S) backward(S) left(45) }"),
    shape("snowflake", "Repeat(6) { forward(S) backward(S) left(60) }"),
    shape("starfish", "Repeat(5) { forward(S) left(72) forward(S) right(144) }"),
];

pub struct Arrangement {
    pub name: &'static str,
    /// `SHAPE` stands for a shape. Inside a `For`, its side is the counter.
    pub code: &'static str,
    /// The way that the turtle faces at the start.
    pub heading: u16,
    pub shapes: &'static [&'static str],
    pub counts: &'static [u32],
    /// Whether its shapes may cross each other.
    pub overlaps: bool,
    /// A letter, or a row that is read from the left, is never mirrored.
    pub mirrors: bool,
}

const fn figure(name: &'static str, heading: u16, code: &'static str) -> Arrangement {
    Arrangement { name, code, heading, shapes: &[], counts: &[1], overlaps: false, mirrors: false }
}

impl Arrangement {
    const fn of(self, shapes: &'static [&'static str]) -> Self {
        Self { shapes, ..self }
    }

    const fn times(self, counts: &'static [u32]) -> Self {
        Self { counts, ..self }
    }

    const fn overlapping(self) -> Self {
        Self { overlaps: true, ..self }
    }

    const fn either_way(self) -> Self {
        Self { mirrors: true, ..self }
    }
}

const POLYGONS: &[&str] = &["triangle", "square", "pentagon", "hexagon", "octagon"];
const ORNAMENTS: &[&str] =
    &["triangle", "square", "pentagon", "hexagon", "circle", "star", "sparkle", "snowflake", "diamond"];
const FEW: &[u32] = &[3, 4, 5, 6];
const SEVERAL: &[u32] = &[4, 5, 6, 7, 8];
const ALL_ROUND: &[u32] = &[3, 4, 5, 6, 8, 9, 10];
/// Four arms that all lean one way can look like a swastika, and so can every second of eight.
const ARMS: &[u32] = &[3, 5, 6];
const PETALS: &[u32] = &[5, 6, 8, 9, 10, 12];

pub const ARRANGEMENTS: &[Arrangement] = &[
    // Plain actions.
    figure("letter-l", 180, "forward(S) left(90) forward(W)"),
    figure("letter-v", 150, "forward(S) left(120) forward(S)"),
    figure("letter-t", 0, "forward(S) left(90) forward(W) backward(S)"),
    figure("letter-u", 180, "forward(S) left(90) forward(W) left(90) forward(S)"),
    figure("letter-z", 90, "forward(W) right(120) forward(S) left(120) forward(W)"),
    figure("letter-y", 0, "forward(S) left(30) forward(S) backward(S) right(60) forward(S)"),
    figure("letter-w", 150, "forward(S) left(120) forward(W) right(120) forward(W) left(120) forward(S)"),
    figure("letter-f", 0, "forward(S) right(90) forward(W) right(90) jump(W) right(90) forward(W)"),
    figure("letter-h", 0, "forward(S) backward(W) right(90) forward(W) left(90) forward(W) backward(S)"),
    figure(
        "letter-e",
        270,
        "forward(W) right(90) forward(S) right(90) forward(W) right(90) jump(W) right(90) forward(W)",
    ),
    figure("tick", 135, "forward(W) left(90) forward(S)"),
    figure("roof", 45, "forward(S) right(90) forward(S)").either_way(),
    figure("tent", 90, "forward(S) left(120) forward(S) left(120) forward(S)").either_way(),
    figure("pennant", 0, "forward(S) right(120) forward(W) right(120) forward(W)").either_way(),
    figure("box", 90, "forward(S) right(90) forward(S) right(90) forward(S) right(90) forward(S)").either_way(),
    figure("arrow", 90, "forward(S) left(150) forward(W) backward(W) left(60) forward(W)").either_way(),
    figure("chair", 0, "forward(S) backward(W) right(90) forward(W) right(90) forward(W)").either_way(),
    figure("door", 0, "forward(S) right(90) forward(W) right(90) forward(S) right(90) forward(W)").either_way(),
    figure("flag", 0, "forward(L) right(90) forward(S) right(90) forward(W) right(90) forward(S)").either_way(),
    figure("steps", 0, "forward(W) right(90) forward(S) left(90) forward(W) right(90) forward(S)").either_way(),
    figure("mountains", 30, "forward(S) right(120) forward(S) left(120) forward(W) right(120) forward(W)").either_way(),
    figure("bowl", 90, "forward(S) right(120) forward(W) right(60) forward(W) right(60) forward(W)").either_way(),
    figure("hourglass", 90, "forward(W) right(120) forward(S) left(120) forward(W) left(120) forward(S)").either_way(),
    figure("hut", 0, "forward(S) right(30) forward(S) right(120) forward(S) right(30) forward(S) right(90) forward(S)")
        .either_way(),
    figure(
        "fish",
        60,
        "forward(S) right(60) forward(W) right(120) forward(W) right(60) forward(S) left(120) forward(W)",
    )
    .either_way(),
    // One loop, or one after another.
    figure("alone", 90, "SHAPE").either_way().of(&[
        "triangle",
        "square",
        "pentagon",
        "hexagon",
        "octagon",
        "circle",
        "star",
        "sunstar",
        "ninestar",
        "rectangle",
        "diamond",
        "sparkle",
        "snowflake",
        "starfish",
    ]),
    figure("dashes", 90, "Repeat(N) { forward(S) jump(W) }").times(SEVERAL),
    figure("rays", 0, "Repeat(N) { forward(S) backward(S) right(A) }").times(&[5, 9, 10]),
    figure("mill", 90, "Repeat(N) { forward(S) backward(W) left(A) }").times(ARMS).either_way(),
    figure("stairs", 0, "Repeat(N) { forward(S) right(90) forward(S) left(90) }").times(SEVERAL).either_way(),
    figure("low-stairs", 90, "Repeat(N) { forward(S) right(90) forward(W) left(90) }").times(FEW).either_way(),
    figure("zigzag", 30, "Repeat(N) { forward(S) right(120) forward(S) left(120) }").times(FEW),
    figure("waves", 45, "Repeat(N) { forward(S) right(90) forward(S) left(90) }").times(FEW),
    figure("six-points", 90, "Repeat(6) { forward(S) left(60) forward(S) right(120) }"),
    figure("eight-points", 90, "Repeat(8) { forward(S) left(90) forward(S) right(135) }"),
    figure("fence", 0, "Repeat(N) { forward(L) backward(L) right(90) forward(S) left(90) }").times(SEVERAL),
    figure("house", 90, "Repeat(4) { forward(S) right(90) } Repeat(3) { forward(S) left(120) }").either_way(),
    figure("plus", 90, "Repeat(4) { forward(S) right(90) forward(S) left(90) forward(S) right(90) }"),
    figure("flower", 0, "forward(L) SHAPE").of(&["sparkle", "snowflake"]),
    figure(
        "castle",
        0,
        "Repeat(N) { forward(S) right(90) forward(S) right(90) forward(S) left(90) forward(S) left(90) }",
    )
    .times(&[3, 4, 5]),
    // A loop around a shape.
    figure("rosette", 90, "Repeat(N) { SHAPE right(A) }").times(PETALS).overlapping().either_way().of(&[
        "triangle",
        "square",
        "pentagon",
        "hexagon",
        "octagon",
        "circle",
        "rectangle",
        "diamond",
        "petal",
    ]),
    figure("rosette", 90, "Repeat(N) { SHAPE right(A) }").times(&[4]).overlapping().of(&["square", "circle"]),
    figure("dashed", 90, "Repeat(N) { Repeat(3) { forward(S) jump(W) } left(A) }").times(FEW).either_way(),
    figure("arches", 15, "Repeat(N) { Repeat(6) { forward(T) right(30) } left(180) }").times(FEW),
    figure("daisy", 15, "Repeat(N) { Repeat(6) { forward(T) right(30) } left(B) }").times(&[4, 5, 6, 8, 9, 10]),
    figure("row", 90, "Repeat(N) { SHAPE jump(G) }").times(FEW).of(ORNAMENTS),
    figure("beads", 90, "Repeat(N) { SHAPE forward(G) }").times(FEW).of(&["triangle", "square", "pentagon", "hexagon"]),
    figure("ring", 90, "Repeat(N) { SHAPE jump(S) right(A) }").times(ALL_ROUND).either_way().of(POLYGONS),
    figure("circle", 90, "Repeat(N) { SHAPE jump(H) right(A) }").times(&[5, 6, 8]).of(&[
        "star",
        "sparkle",
        "snowflake",
    ]),
    figure("corners", 90, "Repeat(N) { forward(L) SHAPE right(A) }")
        .times(&[3, 5, 6, 8])
        .of(&["triangle", "square", "pentagon", "hexagon"]),
    figure("stalks", 0, "Repeat(N) { forward(L) SHAPE backward(L) right(A) }").times(ARMS).either_way().of(&[
        "triangle",
        "square",
        "star",
        "sparkle",
        "snowflake",
        "petal",
    ]),
    figure("climb", 90, "Repeat(N) { SHAPE jump(S) left(90) jump(S) right(90) }")
        .times(FEW)
        .either_way()
        .of(&["triangle", "square"]),
    // A shape in places that no loop reaches.
    figure("pair", 90, "SHAPE jump(G) SHAPE").of(ORNAMENTS),
    figure("uneven-row", 90, "SHAPE jump(G) SHAPE jump(H) SHAPE").of(ORNAMENTS),
    figure("uneven-beads", 90, "SHAPE forward(G) SHAPE forward(H) SHAPE").of(&["triangle", "square", "hexagon"]),
    figure("bend", 90, "SHAPE jump(H) SHAPE right(90) jump(G) SHAPE").either_way().of(&[
        "sparkle",
        "square",
        "snowflake",
    ]),
    figure("twigs", 0, "forward(H) SHAPE backward(G) right(90) forward(G) SHAPE").either_way().of(&["sparkle"]),
    figure("clover", 90, "SHAPE left(90) SHAPE left(90) SHAPE").of(&["square", "triangle", "diamond"]),
    // A counter.
    figure("square-spiral", 0, "For(i, C) { forward(i) right(90) }").times(&[8, 10, 12, 16, 20]).either_way(),
    figure("triangle-spiral", 90, "For(i, C) { forward(i) left(120) }").times(&[7, 9, 12, 15]).either_way(),
    figure("snail", 90, "For(i, C) { forward(i) left(60) }").times(&[10, 12, 15, 18]).either_way(),
    figure("pentagon-spiral", 90, "For(i, C) { forward(i) left(72) }").times(&[10, 12, 15]).either_way(),
    figure("star-spiral", 90, "For(i, C) { forward(i) right(144) }").times(&[10, 12, 15]).either_way(),
    figure("growing", 90, "For(i, C) { SHAPE }")
        .times(FEW)
        .either_way()
        .of(&["triangle", "square", "pentagon", "hexagon", "octagon", "circle", "diamond"]),
    figure("fan", 0, "For(i, C) { forward(i) backward(i) right(20) }").times(&[5, 6, 7, 8, 9]).either_way(),
    figure("growing-row", 90, "For(i, C) { SHAPE jump(i) }").times(FEW).of(&["triangle", "square"]),
    figure("shell", 90, "For(i, C) { SHAPE left(30) }")
        .times(&[6, 8, 10, 12])
        .overlapping()
        .of(&["triangle", "square"]),
    figure("growing-dashes", 90, "For(i, C) { forward(i) jump(W) }").times(FEW),
    figure("inward-spiral", 0, "For(i, D) { forward(i) right(90) }").times(&[8, 10, 12]).either_way(),
    figure("shelves", 90, "For(i, D) { forward(i) backward(i) left(90) jump(S) right(90) }").times(FEW).either_way(),
    figure("growing-stairs", 0, "For(i, C) { forward(i) right(90) forward(i) left(90) }").times(FEW).either_way(),
    figure("growing-peaks", 30, "For(i, C) { forward(i) right(120) forward(i) left(120) }").times(FEW),
    figure("bars", 0, "For(i, C) { forward(i) backward(i) right(90) forward(S) left(90) }").times(SEVERAL),
];
