# The projects, and their steps. A step is written as a scene is (docs/catalog.md), and may name earlier steps.
# Its sentence is `scene-NAME` in messages/*/projects.ftl, and its name as a function `function-NAME`.
#
# Karel starts each step facing east. `stock` lays out the worlds of a step whose own walk would not, and `graded` is
# what counts at its end.

steps:
  - name: climb_up
    walk: turnLeft While(no-pathRight) 1..4 { move } turnRight move
    terrain: ground
    graded: &all { markers: true, position: true, facing: true }
  - name: come_down
    walk: move turnRight While(pathAhead) 1..4 { move } turnLeft
    terrain: ground
    graded: *all
  - name: jump_hurdle
    walk: climb_up come_down back
    terrain: ground
    graded: *all
  - name: run_the_race
    walk: While(no-markerPresent) 4..7 { If(pathAhead) { move } Else { jump_hurdle } } pickMarker
    terrain: ground

  - name: whole_row
    walk: A While(pathAhead) 2..5 { move A }
    graded: *all
  - name: go_to_next_row
    walk: turnLeft move turnLeft While(pathAhead) 2..5 { move } turnLeft turnLeft
    terrain: room
    graded: *all
  - name: whole_field
    walk: whole_row While(pathLeft) 1..3 { go_to_next_row back whole_row back }
    terrain: room
    crosses: true
    graded: &markers { markers: true, position: false, facing: false }

  - name: mend_cell
    walk: A
    terrain: open_corridor
    graded: *all
  - name: go_down
    walk: turnRight While(pathAhead) 2..5 { move } turnLeft
    graded: *all
  - name: mend_column
    walk: turnLeft A While(pathAhead) 2..4 { move A } turnRight go_down back
    crosses: true
    graded: *all
  - name: mend_hall
    walk: While(pathAhead) 2..4 { move move mend_column }
    crosses: true

  - name: dot_row
    walk: putMarker While(pathAhead) 2..8 { move If(pathAhead) { move putMarker } }
    stock: While(pathAhead) 2..8 { move }
    graded: *all
  - name: dot_two_rows
    walk: dot_row go_to_next_row move dot_row
    stock: While(pathAhead) 3..7 { move } turnLeft move
    terrain: room
    crosses: true
    graded: *all
  - name: dot_board
    walk: dot_two_rows While(pathLeft) 1..3 { go_to_next_row dot_two_rows }
    stock: While(pathAhead) 3..7 { move } turnLeft move While(pathAhead) 1..3 { move move }
    terrain: room
    crosses: true
    graded: *markers

  - name: go_to_wall
    walk: While(pathAhead) 2..5 { move }
    graded: *all
  - name: go_uphill
    walk: While(no-pathAhead) 2..4 { turnLeft move turnRight move }
    terrain: ground
    graded: *all
  - name: go_downhill
    walk: While(pathAhead) 2..4 { move turnRight move turnLeft }
    terrain: ground
    graded: *all
  - name: cross_mountain
    walk: go_to_wall 1..3 go_uphill putMarker go_downhill back
    terrain: ground

  - name: pave_side
    walk: While(pathAhead) 2..6 { move putMarker }
    graded: *all
  - name: pave_spiral
    walk: While(pathAhead) 4..5 { pave_side 2..7 turnLeft }

  - name: pick_up_line
    walk: While(markerPresent) 2..5 { pickMarker move }
    terrain: open_corridor
    graded: *all
  - name: back_and_left
    walk: turnLeft turnLeft move turnRight move
    terrain: room
    graded: *all
  - name: follow_trail
    walk: While(markerPresent) 2..4 { pick_up_line 2..5 back_and_left }
    terrain: room
    crosses: true
    graded: *markers

  - name: face_opening
    walk: turnRight While(no-pathAhead) 1..3 { turnLeft }
    stock: turnLeft turnLeft move turnLeft turnLeft move If(pathLeft) { } If(pathAhead) { } If(pathRight) { }
    turns_back: true
    graded: *all
  - name: follow_wall
    walk: While(no-markerPresent) 6..12 { face_opening move } pickMarker
    stock: >
      While(pathAhead) 10..16 {
        move If(pathLeft) { move turnLeft turnLeft move turnRight } If(pathRight) { turnRight }
      } pickMarker
    crosses: true
    turns_back: true

  - name: mark_ends
    walk: putMarker While(pathAhead) 3..7 { move } putMarker turnLeft turnLeft move
    crosses: true
    graded: *all
  - name: pull_in
    walk: While(no-markerPresent) 2..6 { move } pickMarker turnLeft turnLeft move putMarker move
    terrain: open_corridor
    crosses: true
    graded: *all
  - name: find_middle
    walk: mark_ends While(no-markerPresent) 1..4 { pull_in } pickMarker turnLeft turnLeft move
    stock: While(pathAhead) 2..5 { move move }
    crosses: true

  - name: step_back
    walk: turnLeft turnLeft move turnLeft turnLeft
    graded: *all
  - name: double_ahead
    walk: While(markerPresent) 2..5 { pickMarker move putMarker putMarker step_back }
    crosses: true
    graded: *all
  - name: carry_back
    walk: While(markerPresent) 2..5 { pickMarker step_back putMarker move }
    crosses: true
    graded: *all
  - name: double_pile
    walk: double_ahead move carry_back step_back
    stock: While(markerPresent) 2..6 { pickMarker } move
    crosses: true

  - name: carry_one
    walk: While(markerPresent) 1..4 { pickMarker move } putMarker
    terrain: open_corridor
    graded: *all
  - name: add_one
    walk: go_to_wall turnLeft turnLeft carry_one
    stock: While(pathAhead) 3..7 { move A }
    crosses: true
    graded: *markers

  - name: turn_right
    walk: turnLeft turnLeft turnLeft
    terrain: open_corridor
    graded: *all
  - name: step_up
    walk: turnLeft move turn_right move
    terrain: ground
    graded: *all
  - name: all_stairs
    walk: While(no-pathAhead) 3..6 { step_up A }
    terrain: ground
    places: stairs

projects:
  - { name: hurdles, steps: [climb_up, come_down, jump_hurdle, run_the_race], chores: [pick_up] }
  - { name: field, steps: [whole_row, go_to_next_row, whole_field], chores: [pick_up, lay] }
  - { name: columns, steps: [mend_cell, go_down, mend_column, mend_hall], chores: [fill_gaps] }
  - { name: checkerboard, steps: [dot_row, go_to_next_row, dot_two_rows, dot_board], chores: [lay] }
  - { name: mountain, steps: [go_uphill, go_downhill, go_to_wall, cross_mountain], chores: [lay] }
  - { name: spiral, steps: [pave_side, pave_spiral], chores: [lay] }
  - { name: trail, steps: [pick_up_line, back_and_left, follow_trail], chores: [pick_up] }
  - { name: maze, steps: [face_opening, follow_wall], chores: [pick_up] }
  - { name: midpoint, steps: [mark_ends, pull_in, find_middle], chores: [lay] }
  - { name: doubling, steps: [step_back, double_ahead, carry_back, double_pile], chores: [lay] }
  - { name: binary, steps: [go_to_wall, carry_one, add_one], chores: [tidy] }
  - { name: turn_right, steps: [turn_right, step_up, all_stairs], chores: [pick_up, lay], without: turnRight }
