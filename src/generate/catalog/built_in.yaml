# The built-in scenes and chores. docs/catalog.md explains each field. Their sentences are in messages/*/jobs.ftl.

scenes:
  # These are only parts of other scenes, where they may become functions. Their names are in messages/*/functions.ftl.
  - { name: next_cell, forms: [], function: next_cell, walk: move A }
  - { name: two_cells, forms: [], function: do_pair, walk: move A move A }
  - { name: stair, forms: [], function: climb_stair, walk: turnLeft move turnRight move A }
  - { name: stair_down, forms: [], function: step_down, walk: move turnRight move turnLeft A }
  - { name: slant, forms: [], function: go_diagonally, walk: move turnLeft move turnRight A }
  - { name: pothole, forms: [], function: visit_hole, walk: turnRight move A turnLeft turnLeft move turnRight }
  - { name: nook, forms: [], function: visit_nook, walk: turnLeft move A turnLeft turnLeft move turnLeft }
  - { name: top, forms: [], function: do_tower, walk: nook }
  - { name: hurdle, forms: [], function: jump, walk: turnLeft move turnRight move move turnRight move turnLeft }
  - { name: merlon, forms: [], function: cross_wall, walk: turnLeft move turnRight move A move turnRight move turnLeft }
  - { name: square, forms: [], function: walk_square, walk: "Repeat(4) { move A move turnLeft }" }
  - { name: u_turn_left, forms: [], function: u_turn_left, walk: turnLeft move move turnLeft }
  - { name: u_turn_right, forms: [], function: u_turn_right, walk: turnRight move move turnRight }
  - name: arm
    forms: []
    function: visit_arm
    walk: Repeat(X) 2..3 { move } A turnLeft turnLeft Repeat(X) back { move }
  - name: tunnel
    forms: []
    function: visit_tunnel
    walk: turnLeft While(pathAhead) 2..3 { move } A turnLeft turnLeft While(pathAhead) back { move } turnLeft
  - name: tower
    forms: []
    function: do_tower
    walk: turnLeft While(pathAhead) 2..3 { move A } turnLeft turnLeft While(pathAhead) back { move } turnLeft

  - name: row
    walk: While(pathAhead) 3..8 { next_cell }
    start_is_a_place: true
    function: do_row

  - name: far_end
    walk: While(pathAhead) 2..7 { move } A
    places: end

  - name: stairs
    walk: While(no-pathAhead) 3..6 { stair }
    terrain: ground
    function: climb_stairs

  - name: stairs_down
    walk: While(pathAhead) 3..6 { stair_down }
    terrain: ground
    places: steps
    function: go_down_stairs

  - name: diagonal
    walk: While(pathAhead) 3..6 { slant }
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
    # Nobody would count the cells of a winding path.
    forms: [open, spelt]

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
    only_with: [karel no-given]

  - name: errand
    walk: far_end turnLeft turnLeft While(pathAhead) back { move }
    crosses: true
    places: end
    forms: [open, counted]
    only_with: [karel no-given]

  - name: potholes
    walk: While(pathAhead) 4..8 { move If(pathRight) { pothole } }
    terrain: ground
    crosses: true
    only_with: [no-function, "Define"]

  - name: hurdles
    # With the work on top of the hurdles, a walk along their tops would do it.
    walk: While(no-PRESENT) 4..7 { If(pathAhead) { move } Else { A hurdle } }
    terrain: ground
    forms: [open, spelt]
    only_with: [lay]

  - name: fence
    walk: row 3..7
    terrain: open_corridor
    forms: [open]
    only_with: [karel]

  - name: towers
    walk: While(pathAhead) 4..8 { move If(PRESENT) { top } }
    terrain: room
    crosses: true
    only_with: [lay no-function]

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

  - name: turning
    walk: move move If(pathLeft) { turnLeft } Else { turnRight } move A
    places: end
    forms: [open]
    only_with: [pick_up, lay]

  - name: far_turning
    walk: While(pathAhead) 2..5 { move } If(pathLeft) { turnLeft } Else { turnRight } move A
    places: end
    forms: [open, counted]
    only_with: [pick_up, lay]

  # These three begin and end with a call. A move before or after every call would have to go into the function.
  - name: landings
    walk: stair Repeat(X) 3..5 { If(pathAhead) { move } Else { stair } } stair
    terrain: ground
    places: stairs
    forms: [spelt]
    only_with: [pick_up Define]

  - name: drops
    walk: stair_down Repeat(X) 3..5 { If(pathAhead) { move } Else { stair_down } } stair_down
    terrain: ground
    places: steps
    forms: [spelt]
    only_with: [pick_up Define]

  - name: pairs
    walk: two_cells Repeat(X) 3..5 { If(pathAhead) { move } Else { two_cells } } two_cells
    places: row
    forms: [spelt]
    only_with: [pick_up Define]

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
    function: climb_cliff
    only_with: [no-tidy]

  - name: hillside
    walk: While(pathAhead) 5..9 { move If(pathRight) { turnRight move turnLeft A } }
    terrain: ground
    forms: [open, counted]

  - name: nooks
    walk: While(pathAhead) 2..5 { move move nook }
    crosses: true
    mirrors: true
    forms: [open, counted]
    # Written out in full, the others are too slow to prove.
    only_with: [no-flip no-leave_one no-either, bee either, harvester either, given, function]

  - name: side_nooks
    walk: While(pathAhead) 5..9 { move If(pathLeft) { nook } }
    crosses: true
    mirrors: true
    places: nooks
    only_with: [given, Define]

  - name: tunnels
    walk: While(pathAhead) 2..3 { move move tunnel }
    crosses: true
    mirrors: true
    forms: [open, counted]
    # With a chore that tests, the function could as well be called where there is no tunnel.
    only_with: &sure_of_a_place [given pick_up, given equal_piles, given lay, given stack]

  - name: side_tunnels
    walk: While(pathAhead) 4..7 { move If(pathLeft) { tunnel } }
    crosses: true
    mirrors: true
    places: tunnels
    forms: [open, counted]
    only_with: *sure_of_a_place

  - name: columns
    walk: While(pathAhead) 2..4 { move tower 1..4 }
    terrain: rock
    crosses: true
    forms: [open, counted]
    only_with: [given]

  - name: battlements
    walk: While(pathAhead) 2..4 { move merlon }
    terrain: ground
    forms: [open, counted]
    # A walk along the tops takes fewer blocks than one that climbs each wall.
    only_with: [given]

  - name: race
    walk: While(no-PRESENT) 4..7 { If(pathAhead) { move } Else { hurdle } } A
    terrain: ground
    places: end
    forms: [open]
    # A wall follower does it in fewer blocks than the jump takes.
    only_with: [given pick_up, given empty_piles]

  - name: star
    walk: Repeat(4) { arm turnLeft }
    crosses: true
    forms: [open]
    only_with: [given]

  - name: sides
    walk: square
    terrain: ring
    crosses: true
    mirrors: true
    forms: [open]
    only_with: [no-given]

  - name: gardens
    walk: Repeat(X) 2..3 { square Repeat(4) { move } }
    terrain: room
    crosses: true
    forms: [open]
    only_with: *sure_of_a_place

  - name: lanes
    walk: row 3..6 u_turn_left row back u_turn_right row back
    forms: [open, counted]
    only_with: [given]

  - name: mountain
    walk: stairs 2..4 stairs_down back
    terrain: ground
    forms: [open, counted]
    only_with: [given]

  - name: foothills
    walk: row 2..5 stairs 2..4
    terrain: ground
    forms: [open, counted]

  - name: stretches
    walk: Repeat(X) 3..4 { Repeat(X) 3..5 { move } A }
    forms: [open]
    only_with: [pick_up, lay, equal_piles, stack, either, flip]

  - name: dashes
    walk: Repeat(X) 3..4 { move Repeat(X) 3..4 { move A } }
    forms: [open]
    only_with: [pick_up, lay]

  - name: tall_stairs
    walk: Repeat(3) { cliff 2..4 }
    terrain: ground
    places: stairs
    forms: [open, counted]

  - name: ledges
    walk: Repeat(3) { While(no-pathRight) 2..4 { move } turnRight move turnLeft A }
    terrain: ground
    places: hillside
    # A child does not think of feeling for the floor.
    forms: [counted]

  - name: zigzag
    walk: Repeat(3) { row 2..4 turnLeft row 2..4 turnRight }
    places: path
    mirrors: true
    forms: [open]
    only_with: [given]

  - name: s_bend
    walk: row 2..5 turnLeft row 2..5 turnRight row 2..5
    places: path
    mirrors: true
    forms: [open, counted]
    only_with: [given, function]

  - name: diamond
    walk: Repeat(4) { Repeat(X) 2..3 { turnLeft move turnRight move A } turnLeft }
    terrain: room
    crosses: true
    forms: [open]

  - name: weave
    walk: While(pathAhead) 2..4 { move A turnLeft move A turnRight }
    places: path
    mirrors: true
    forms: [open, counted]
    only_with: [pick_up no-given, lay no-given]

  - name: small_ring
    walk: Repeat(4) { move move A turnLeft }
    terrain: ring
    places: corners
    crosses: true
    mirrors: true
    forms: [open]

  - name: side_street
    walk: While(pathAhead) 2..5 { move } turnLeft row 2..5
    mirrors: true
    forms: [open, counted]
    only_with: [pick_up no-given, lay no-given]

  - name: approach
    walk: While(pathAhead) 2..5 { move } stairs 2..4
    terrain: ground
    places: stairs
    forms: [open, counted]
    # With an open loop, its proof is slow.
    only_with: [pick_up Repeat;Repeat, lay Repeat;Repeat, given pick_up, given lay]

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
