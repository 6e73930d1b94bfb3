### What a task says about its functions, and their names. A name is one word of letters, digits and `_`.

call-functions = { $task } { $count ->
    [one] The function { $name } is ready for you to use.
   *[other] The functions { $others } and { $name } are ready for you to use.
}
finish-function = { $task } The program is started, but its function { $name } is empty. Fill it in.
write-function = { $task } Write a function for the part that comes more than once.

## Parts of scenes. $work is `clear` where things are taken away, and otherwise the name of the chore.

function-do_row = { $work ->
    [clear] clear_row
    [lay] fill_row
    [fill_gaps] mend_row
    [flip] flip_row
   *[other] do_row
}
function-next_cell = { $work ->
    [clear] clear_next_cell
    [flip] flip_next_cell
   *[other] do_next_cell
}
function-unnamed = walk_stretch
function-do_pair = clear_pair
function-climb_stair = climb_stair
function-step_down = step_down
function-go_diagonally = go_diagonally
function-visit_hole = visit_hole
function-jump = jump
function-visit_nook = visit_nook
function-visit_tunnel = visit_tunnel
function-visit_arm = visit_arm
function-do_tower = { $work ->
    [clear] clear_tower
   *[other] build_tower
}
function-cross_wall = cross_wall
function-walk_square = walk_square
function-climb_cliff = climb_cliff
function-climb_stairs = climb_stairs
function-go_down_stairs = go_down_stairs
function-u_turn_left = u_turn_left
function-u_turn_right = u_turn_right

## Chores. $thing is the action that takes the thing, or the world where there are two things.

function-thing = { $thing ->
    [pickMarker] marker
    [collect] treasure
    [dig] pile
    [fill] hole
    [getNectar] nectar
    [makeHoney] honey
    [pickCorn] corn
    [pickPumpkin] pumpkin
    [pickLettuce] lettuce
   *[other] cell
}
function-tidy = check_for_{ function-thing }
function-empty_piles = { $thing ->
    [pickMarker] pick_up_pile
    [collect] collect_all
    [dig] remove_pile
    [fill] fill_hole
    [getNectar] get_all_nectar
    [makeHoney] make_all_honey
    [pickCorn] pick_all_corn
    [pickPumpkin] pick_all_pumpkins
    [pickLettuce] pick_all_lettuce
   *[other] clear_cell
}
function-equal_piles = { function-empty_piles }
function-either = { $thing ->
    [bee] nectar_or_honey
    [farmer] dig_or_fill
   *[other] pick_crop
}
function-mixed = { function-either }
function-mixed_piles = { $thing ->
    [bee] all_nectar_or_honey
    [farmer] level_ground
   *[other] pick_all_crops
}
function-stack = build_pile
function-fill_gaps = fill_if_empty
function-flip = flip_cell
function-take_one = take_one
function-top_up = add_to_pile
function-leave_one = leave_one
