### Projects, and their steps. $job is the name of the chore.

project-title-hurdles = Hurdles of any height
project-hurdles = Run a race over hurdles of any height. First learn to climb up, then to come down, then to get over one hurdle, and then run the race.
project-title-field = A whole field
project-field = Work a field of any size. First do one row, then go to the next row, and then do the whole field.
project-title-columns = Broken columns
project-columns = Mend a hall whose columns have gaps. First mend one cell, then find the way down, then mend one column, and then the whole hall.
project-title-checkerboard = A checkerboard
project-checkerboard = Cover a room with markers like a checkerboard. First do one row, then go to the next row, then do two rows, and then the whole board.
project-title-mountain = A mountain
project-mountain = Put a flag on a mountain of any height. First go uphill, then downhill, then walk up to a wall, and then put it all together.
project-title-spiral = A spiral
project-spiral = Pave a path that keeps turning left. First pave one straight side, and then the whole path.
project-title-trail = A trail that bends
project-trail = Pick up a trail of markers that bends to the left. First pick up one straight line, then find the next line, and then follow the whole trail.
project-title-maze = A maze by the wall
project-maze = Find the marker in a maze by keeping your right hand on the wall. First choose the way at one cell, and then walk the whole maze.
project-title-midpoint = The middle of a row
project-midpoint = Find the middle of a row without counting. First mark both ends, then move one marker inwards, and then do that until the two meet.
project-title-doubling = Double a pile
project-doubling = Double a pile of any size. First learn to step back, then build a double pile beside it, then carry a pile back, and then put it all together.
project-title-binary = Add 1 in binary
project-binary = Add 1 to a binary number, in which a marker is a 1 and an empty cell is a 0. First go to its last digit, then learn to carry, and then add 1.
project-title-turn_right = Turn right with only left turns
project-turn_right = This Karel can only turn left. First teach it to turn right, then to climb one stair, and then a whole staircase.

scene-climb_up = Climb the hurdle in front of you, however high it is. Stop on its top, facing east.
function-climb_up = climb_up
scene-come_down = Step off the hurdle, and go down to the ground. Stop at its foot, facing east.
function-come_down = come_down
scene-jump_hurdle = Get over the hurdle in front of you. Stop at its foot on the other side, facing east.
function-jump_hurdle = jump_hurdle
scene-run_the_race = Run to the marker, climbing over every hurdle on the way. Pick it up, and stay there.
scene-whole_row = { $job ->
    [lay] Put a marker on every cell of the row, the first one too.
   *[other] Pick up the marker from every cell of the row, the first one too.
} Stop at the wall, facing east.
function-whole_row = { $work ->
    [lay] plant_row
   *[other] harvest_row
}
scene-go_to_next_row = You are at the end of a row. Go to the first cell of the row above, and face east.
function-go_to_next_row = go_to_next_row
scene-whole_field = { $job ->
    [lay] Put one marker on every cell of the field.
   *[other] Pick up the marker from every cell of the field.
}
scene-mend_cell = Make sure that there is exactly one marker on your cell. Do not move or turn.
function-mend_cell = mend_cell
scene-go_down = Go down to the foot of the column, and face east.
function-go_down = go_down
scene-mend_column = Make sure that there is exactly one marker on every cell of the column. Come back to its foot, and face east.
function-mend_column = mend_column
scene-mend_hall = A column stands on every second cell ahead of you. Mend them all, and stop at the foot of the last.
scene-dot_row = Put a marker on your cell, and then on every second cell of the row. Stop at the wall, facing east.
function-dot_row = dot_row
scene-dot_two_rows = Cover two rows like a checkerboard: the lower from its first cell on, and the upper from its second. Stop at the end of the upper row, facing east.
function-dot_two_rows = dot_two_rows
scene-dot_board = Cover the room like a checkerboard, with a marker where you start. It has an even number of rows.
scene-go_to_wall = Go ahead as far as the wall, and stay facing it.
function-go_to_wall = go_to_wall
scene-go_uphill = Climb the slope one stair at a time. Stop on the highest stair, facing east.
function-go_uphill = go_uphill
scene-go_downhill = Go down the slope one stair at a time, as far as the wall. Stop there, facing east.
function-go_downhill = go_downhill
scene-cross_mountain = Walk to the mountain, put a marker on its top, and go down the other side as far as the wall.
scene-pave_side = Put a marker on every cell ahead of you. Stop at the wall, facing it.
function-pave_side = pave_side
scene-pave_spiral = Follow the path to its end, and put a marker on every cell that you step onto. It only turns left.
scene-pick_up_line = Pick up the line of markers. Stop on the first empty cell after it, without turning.
function-pick_up_line = pick_up_line
scene-back_and_left = You have gone one cell past a bend. Go back one cell, and then up one cell, where the trail would go on. Stop facing north.
function-back_and_left = find_next_line
scene-follow_trail = Pick up the whole trail of markers. It only bends to the left.
scene-face_opening = Turn to the first of these ways that is open: right, ahead, left, back. Do not move.
function-face_opening = face_opening
scene-follow_wall = Walk the maze with your right hand on the wall until you find the marker. Pick it up, and stay there.
scene-mark_ends = Put a marker at each end of the row. Then take one step back along the row, and stay facing west.
function-mark_ends = mark_ends
scene-pull_in = Find the marker ahead, and move it one cell towards where you started. Stop on the next cell that way, facing away from the marker.
function-pull_in = pull_in
scene-find_middle = Leave just one marker, in the middle of the row, and stop on it. The row has an odd number of cells.
scene-step_back = Go to the cell behind you, and end up facing east again.
function-step_back = step_back
scene-double_ahead = For each marker of your pile, pick it up and put two on the cell ahead. Stop where you started, facing east.
function-double_ahead = double_ahead
scene-carry_back = Carry your pile to the cell behind you, one marker at a time. Stop where you started, facing east.
function-carry_back = carry_back
scene-double_pile = Double the pile that you stand on, and leave the other cell empty. Stop on the pile.
scene-carry_one = Pick up the markers as far as the first empty cell, and put one marker there. Stop on it, without turning.
function-carry_one = carry_one
scene-add_one = The row is a binary number: a marker is a 1, and an empty cell is a 0. Its last digit is at the wall ahead. Add 1 to it.
scene-turn_right = Face south, as if you had turned right. Do not move.
function-turn_right = turn_right
scene-step_up = Climb onto the stair in front of you, and face east.
function-step_up = step_up
scene-all_stairs = Climb the stairs, stopping on the highest, and { $chore }.
