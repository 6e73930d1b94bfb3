### What happened in a run. Rows, columns, grids, blocks and lines count from 1.

run-solved = Well done! You solved it with { $blocks ->
        [one] 1 block
       *[other] { $blocks } blocks
    }.
run-over-limits = Your program works, but { $breach }.
run-empty = Your program is empty. Add some blocks.
run-gap = Your program is not finished: there is a gap, A, to fill with actions.
run-no-count = Your program is not finished: { $place } needs a number of times.
run-no-number = Your program is not finished: { $place } needs a number.
run-stray-counter = Your program is not finished: { $place } uses the counter, so it must be inside the For loop.
run-no-condition = Your program is not finished: { $place } needs a condition.
run-no-name = Your program is not finished: { $place } needs a name.

## Why a run failed. These are clauses, which the frames below make into sentences.

run-wall = { $avatar } walked into a wall, at { $place } after { $walk }
run-wall-past-goal = { $avatar } reached the goal, but went on and walked into a wall, at { $place } after { $walk }
run-nothing-to-take = { $avatar } tried to { $action ->
        [pickMarker] pick up a marker where there is none
        [collect] collect treasure where there is none
        [getNectar] get nectar from an empty flower
        [makeHoney] make honey at a honeycomb that is full
        [pickCorn] pick corn where none is left
        [pickPumpkin] pick a pumpkin where none is left
        [pickLettuce] pick lettuce where none is left
       *[other] take something where nothing is left
    }, at { $place } after { $walk }
run-wrong-cell = { $avatar } tried to { $action ->
        [getNectar] get nectar where there is no flower
        [makeHoney] make honey where there is no honeycomb
        [pickCorn] pick corn where no corn grows
        [pickPumpkin] pick a pumpkin where no pumpkins grow
        [pickLettuce] pick lettuce where no lettuce grows
       *[other] take something that is not there
    }, at { $place } after { $walk }
run-cell-full = { $avatar } tried to put more than { $most } markers on one cell, at { $place } after { $walk }
run-bag-empty = { $avatar } tried to put down a marker, but the bag was empty, at { $place } after { $walk }
run-endless-past-goal = your { $place } never ends: { $avatar } passes the goal in mid-round
run-endless-no-goal = your { $place } never ends: { $avatar } does not get to the goal
run-endless-while = your { $place } never ends: its condition stays true
run-endless-recursion = your program never ends: a function keeps calling itself, at { $place }
run-too-many-steps = your { $place } takes too many steps to finish
run-left-goal = { $avatar } reached the goal, but did not stop on it
run-stopped-short = { $avatar } stopped { $walk } away from { $destination }
run-cut-off = walls cut { $avatar } off from { $destination }, so no program can solve this
run-wrong-markers = { $cell } has { $amount ->
        [one] 1 marker
       *[other] { $amount } markers
    } but should have { $wanted }
run-left-undone = { $cell } { $work ->
        [collect] still has treasure on it: { $amount } left
        [dig] has a pile of dirt on it, { $amount } high
        [fill] has a hole in it, { $amount } deep
        [getNectar] has a flower that still holds nectar: { $amount } left
        [makeHoney] has a honeycomb that still needs honey: { $amount } more
        [pickCorn] still has corn on it: { $amount } left
        [pickPumpkin] still has pumpkins on it: { $amount } left
        [pickLettuce] still has lettuce on it: { $amount } left
       *[other] is not cleared
    }
run-wrong-facing = { $avatar } ended facing { $facing_word } but should face { $wanted_word }
run-line-too-long = line { $stroke } of your drawing goes too far, at { $place }
run-line-wrong-way = line { $stroke } of your drawing goes the wrong way, at { $place }
run-starts-off-figure = line { $stroke } of your drawing starts in the wrong place, at { $place }
run-nothing-drawn = the turtle did not draw anything
run-line-missing = all that you drew is right, but a line is still missing { $where }

## Frames. $text is all that has been said so far.

run-on-only-grid = { $text }.
run-on-grid = On grid { $grid }, { $text }.
run-also-empty = { $text } Your { $empty } has an empty { $part ->
        [branch] branch
       *[body] body
    }: put some blocks in it.
run-also-over-limits = { $text } Also, { $breach }.

## How a program is not within limits.

run-breach-forbidden = it uses { $used }, which this task does not allow
run-breach-size = it has { $blocks } blocks and the limit is { $limit }
run-breach-count = it repeats { $count } times and the most that this task allows is { $limit }
run-breach-uses = it uses { $used } { $uses ->
        [one] once
       *[other] { $uses } times
    } and the limit is { $limit }
run-breach-empty = { $used ->
        [IfElse] one of the two branches of an IfElse has
        [Define] a function has
        [If] an If has
       *[other] a loop has
    } no block in it, which this task does not allow
run-breach-redefinition = it changes { $used }, which comes with the task and must stay as it is
run-breach-recursion = a function calls itself, which this task does not allow

## Parts of sentences.

run-avatar = { $domain ->
        [karel] Karel
        [bee] the bee
        [farmer] the farmer
        [turtle] the turtle
       *[other] the avatar
    }
run-block = { $name } (block { $block })
run-line = { $kind ->
        [loop] loop on line { $line }
        [conditional] test on line { $line }
        [function] function on line { $line }
       *[action] line { $line }
    }
run-moves = { $moves ->
        [one] 1 move
       *[other] { $moves } moves
    }
run-cell = the cell in row { $row } from the top, column { $col } from the left,
run-region = { $region ->
        [top-left] at the top left
        [top-middle] at the top
        [top-right] at the top right
        [middle-left] on the left
        [middle-right] on the right
        [bottom-left] at the bottom left
        [bottom-middle] at the bottom
        [bottom-right] at the bottom right
       *[middle-middle] in the middle
    }
run-goal = the goal
run-end-cell = the cell to end on
run-north = north
run-east = east
run-south = south
run-west = west
