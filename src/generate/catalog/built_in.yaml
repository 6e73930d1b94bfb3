# The built-in scenes and chores. docs/catalog.md explains each field. Their sentences are in messages/*/jobs.ftl.

scenes:
  - name: row
    walk: While(pathAhead) 3..8 { move A }
    start_is_a_place: true
    function: next

  - name: far_end
    walk: While(pathAhead) 2..7 { move } A
    places: end

  - name: stairs
    walk: While(no-pathAhead) 3..6 { turnLeft move turnRight move A }
    terrain: ground
    function: climb

  - name: stairs_down
    walk: While(pathAhead) 3..6 { move turnRight move turnLeft A }
    terrain: ground
    places: steps
    function: stepDown

  - name: diagonal
    walk: While(pathAhead) 3..6 { move turnLeft move turnRight A }
    terrain: room
    start_is_a_place: true

  - name: bend
    walk: row 2..6 turnLeft row 2..5
    places: path
    start_is_a_place: true
    mirrors: true

  - name: round_the_corner
    walk: While(pathAhead) 2..6 { move } turnLeft far_end 2..5
    places: end
    mirrors: true

  - name: ring
    walk: Repeat(4) { row 2..5 turnLeft }
    terrain: ring
    crosses: true
    mirrors: true
    forms: [open, counted]

  - name: corners
    walk: Repeat(4) { far_end 2..5 turnLeft }
    terrain: ring
    crosses: true
    mirrors: true
    forms: [open, counted]

  - name: corridor
    walk: While(pathAhead) 6..12 { move A If(pathLeft) { turnLeft } }
    places: path
    start_is_a_place: true
    mirrors: true

  - name: dead_end
    walk: While(pathAhead) 6..12 { move If(pathLeft) { turnLeft } } A
    places: end
    mirrors: true

  - name: winding
    walk: While(pathAhead) 7..13 { move A If(pathLeft) { turnLeft } If(pathRight) { turnRight } }
    places: path

  - name: hook
    walk: While(pathAhead) 2..4 { row 2..5 turnLeft }
    places: path
    mirrors: true
    forms: [open, counted]
    # With a construct in the chore, the corridor's rule does the job with less nesting. Equal stretches close in four
    # rounds, which leaves an open loop around them too few worlds.
    only_with: ["pick_up no-While{Repeat}", "lay no-While{Repeat}"]

  - name: trail
    walk: move While(PRESENT) 2..7 { A move }
    terrain: open_corridor
    forms: [open]
    # The things show the way, so each place must hold one and lose it. Where nobody must stop at its end, a trail of
    # piles is just a row of them.
    only_with: [pick_up, equal_piles, empty_piles karel]

  - name: search
    walk: While(no-PRESENT) 2..7 { move } A
    terrain: open_corridor
    places: end
    forms: [open]
    only_with: [pick_up, equal_piles, empty_piles]

  - name: round_trip
    walk: row 2..7 turnLeft turnLeft While(pathAhead) back { move }
    crosses: true
    places: row
    forms: [open, counted]
    only_with: [karel]

  - name: errand
    walk: far_end turnLeft turnLeft While(pathAhead) back { move }
    crosses: true
    places: end
    forms: [open, counted]
    only_with: [karel]

  - name: potholes
    walk: While(pathAhead) 4..8 { move If(pathRight) { turnRight move A turnLeft turnLeft move turnRight } }
    terrain: ground
    crosses: true
    function: visitHole
    only_with: [no-function, "Define"]

  - name: hurdles
    # With the work on top of the hurdles, a walk along their tops would do it.
    walk: >
      While(no-PRESENT) 4..7 {
        If(pathAhead) { move } Else { A turnLeft move turnRight move move turnRight move turnLeft }
      }
    terrain: ground
    function: jump
    only_with: [lay]

  - name: fence
    walk: row 3..7
    terrain: open_corridor
    forms: [open]
    only_with: [karel]

  - name: towers
    walk: While(pathAhead) 4..8 { move If(PRESENT) { turnLeft move A turnLeft turnLeft move turnLeft } }
    terrain: room
    crosses: true
    only_with: [lay]

  - name: bag
    walk: While(markerInBag) 2..7 { move A }
    terrain: open_corridor
    places: path
    forms: [open]
    only_with: [lay]

  - name: every_other
    walk: While(pathAhead) 3..6 { move move A }
    forms: [open, counted]
    # A chore that only clears what it finds could as well be done on every cell.
    only_with: [pick_up, equal_piles, lay, stack, fill_gaps, flip, leave_one]

  - name: wide_stairs
    walk: Repeat(3) { turnLeft move turnRight far_end 1..4 }
    terrain: ground
    forms: [open, counted]

  - name: terraces
    walk: Repeat(3) { turnLeft move turnRight row 2..4 }
    terrain: ground
    places: path
    forms: [open, counted]
    # The first cell of a terrace is no place, which only a chore that clears what it sees need not say.
    only_with: [pick_up]

  - name: spiral
    walk: While(pathAhead) 2..4 { far_end 2..5 turnLeft }
    mirrors: true
    forms: [open, counted]
    only_with: ["pick_up no-While{Repeat}", "lay no-While{Repeat}"]

  - name: cross
    walk: Repeat(4) { move A turnLeft turnLeft move turnLeft }
    terrain: room
    crosses: true
    forms: [open]
    # With a test, its proof takes a second.
    only_with: [pick_up, equal_piles, lay, stack]

  - name: hunt
    walk: While(no-PRESENT) 7..13 { If(pathAhead) { move } Else { turnLeft } } A
    mirrors: true
    places: end
    forms: [open]
    only_with: [pick_up]

  - name: stair_search
    walk: While(no-PRESENT) 2..6 { turnLeft move turnRight move } A
    terrain: ground
    places: end
    forms: [open]
    only_with: [pick_up, equal_piles, empty_piles]

  - name: cliff
    walk: turnLeft While(no-pathRight) 2..6 { move } turnRight move A
    terrain: ground
    places: end
    forms: [open, counted]

  - name: hillside
    walk: While(pathAhead) 5..9 { move If(pathRight) { turnRight move turnLeft A } }
    terrain: ground
    forms: [open, counted]

chores:
  - name: pick_up
    code: TAKE
    phrase: clear
    # A thing under the avatar is hard to see, so it is there only to be tested for.
    on_start: never
    scatter: 3

  - name: tidy
    code: If(PRESENT) { TAKE }
    phrase: clear
    only_with: [no-one_place]
  - name: tidy
    code: If(PRESENT) { TAKE }
    phrase: clear-if-any
    only_with: [one_place]

  - name: empty_piles
    code: While(PRESENT) { TAKE }
    stock: &piles If(PRESENT) { While(PRESENT) 1..4 { TAKE } }
    phrase: clear
    only_with: [no-one_place]
  - name: empty_piles
    code: While(PRESENT) 2..8 { TAKE }
    phrase: clear
    only_with: [one_place]

  - name: equal_piles
    code: Repeat(X) { TAKE }
    phrase: clear

  - name: either
    code: If(AT) { TAKE } Else { TAKE2 }
    phrase: clear

  - name: mixed
    code: If(PRESENT) { TAKE } If(PRESENT2) { TAKE2 }
    phrase: clear
    only_with: [no-one_place]

  - name: mixed_piles
    code: While(PRESENT) { TAKE } While(PRESENT2) { TAKE2 }
    stock: If(PRESENT) { While(PRESENT) 1..4 { TAKE } } Else { If(PRESENT2) { While(PRESENT2) 1..4 { TAKE2 } } }
    phrase: clear
    only_with: [no-one_place]
  - name: mixed_piles
    code: While(PRESENT) { TAKE } While(PRESENT2) { TAKE2 }
    stock: If(PRESENT) { While(PRESENT) 2..8 { TAKE } } Else { While(PRESENT2) 2..8 { TAKE2 } }
    phrase: clear
    only_with: [one_place]

  - name: lay
    code: putMarker
    # "Every cell" takes in the first.
    on_start: always

  - name: stack
    code: Repeat(X) { putMarker }

  - name: fill_gaps
    code: If(no-markerPresent) { putMarker }

  - name: flip
    code: If(markerPresent) { pickMarker } Else { putMarker }

  - name: take_one
    code: If(markerPresent) { pickMarker }
    stock: *piles
    only_with: [no-one_place]

  - name: top_up
    code: If(markerPresent) { putMarker }
    stock: *piles
    only_with: [no-one_place]

  - name: leave_one
    code: While(markerPresent) { pickMarker } putMarker
    stock: *piles
    only_with: [no-one_place]

  - name: fetch
    code: pickMarker
    finally: putMarker
    statement: fetch
    only_with: [errand]
  - name: fetch
    code: pickMarker
    finally: putMarker
    statement: deliver
    scatter: 1
    only_with: [spelt row, spelt bend, spelt corridor, spelt winding]
