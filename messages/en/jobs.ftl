### What generated tasks ask of the student. A statement says all that is graded, and gives away no code.

on-every-grid = { $task } One program must work on every grid.

## Tasks that are no job

reach-the-goal = { $idea ->
    [pattern] Get to the goal with at most { $blocks } blocks. Look for what repeats along the path.
    [rule] Get to the goal with at most { $blocks } blocks. Find one rule that tells you where to go at every step.
    [part] Get to the goal with at most { $blocks } blocks. Look for a stretch of the path that comes more than once.
    [choice] Look before you step, and get to the goal.
   *[steps] Follow the path to the goal.
}
match-the-end = Go to the cell where Karel stands in the second picture, and { $work }.{ $facing ->
    [yes] {" "}Face the same way as there.
   *[no] {""}
}
work-none = leave the markers as they are
work-both = { $take }, and { $put }
work-put-each = put { $count ->
        [one] a marker
       *[other] { $count } markers
    } { $each }
work-take-each = pick up { $count ->
        [one] one marker
       *[other] { $count } markers
    } { $each }
work-put-shown = put down the markers that only the second picture has
work-take-shown = pick up the markers that the second picture no longer has
each-bends = at each bend
clear-one-kind = Find your way, and { $take }.
clear-collector = Collect all the treasure.
clear-farmer = Dig away every pile and fill every hole, so that all the ground is level.
clear-bee = Get all the nectar from the flowers, and make all the honey that the honeycombs need.
clear-harvester = Pick all the crops.

## Scenes. $chore is one of the chores below.

scene-row = Go to the wall, and { $chore }.
scene-far_end = Go to the end of the row, and { $chore }.
scene-stairs = Climb the stairs, stopping on the highest, and { $chore }.
scene-stairs_down = Go down the stairs to the bottom, and { $chore }.
scene-diagonal = Cross the room to the opposite corner, and { $chore }.
scene-bend = Follow the path round the corner to its end, and { $chore }.
scene-round_the_corner = Go round the corner to the end of the path, and { $chore }.
scene-ring = Go once round the block, back to the start, and { $chore }.
scene-corners = Go once round the block, back to the start, and { $chore }.
scene-corridor = Follow the path to its end, and { $chore }.
scene-dead_end = Follow the path to its end, and { $chore }.
scene-winding = Follow the path to its end, and { $chore }.
scene-hook = Follow the path to its end, and { $chore }.
scene-trail = { $stop ->
    [yes] Follow the trail, { $chore }, and stop on the first cell after it.
   *[no] Follow the trail, and { $chore }.
}
scene-search = { $stop ->
    [yes] Go ahead until you find a marker, { $chore }, and stay on that cell.
   *[no] Go ahead until you find something, and { $chore }.
}
scene-round_trip = Go to the wall, { $chore }, and come back to the start.
scene-errand = Go to the end of the row, { $chore }, and come back to the start.
scene-potholes = Go to the end of the road, and { $chore }.
scene-hurdles = Run to the marker at the end of the track. Put a marker just in front of each hurdle, and jump over it.
scene-fence = Go as far as the fence, and { $chore }.
scene-towers = Go to the wall, and make each marker a tower of two by putting another in the cell above it.
scene-bag = Go ahead and put a marker on each cell that you step onto. Stop as soon as the bag is empty.
scene-every_other = Go to the wall, and { $chore }.
scene-wide_stairs = Climb the three stairs to the far end of the highest, and { $chore }.
scene-terraces = Climb the three terraces to the far end of the highest, and { $chore }.
scene-spiral = Follow the path to its end, and { $chore }.
scene-cross = Visit the four cells next to you, { $chore }, and come back to the middle.
scene-hunt = { $stop ->
    [yes] Follow the path until you find a marker, { $chore }, and stay on that cell.
   *[no] Follow the path until you find something, and { $chore }.
}
scene-turning = The path turns left or right. Go to its end, and { $chore }.
scene-far_turning = The path turns left or right. Go to its end, and { $chore }.
scene-landings = Go to the end of the uneven stairs, and { $chore }.
scene-drops = Go down the uneven stairs to the end, and { $chore }.
scene-pairs = Go to the wall, and { $chore }.
scene-stair_search = { $stop ->
    [yes] Climb the stairs until you find a marker, { $chore }, and stay on that cell.
   *[no] Climb the stairs until you find something, and { $chore }.
}
scene-cliff = Climb the cliff, step onto its top, and { $chore }.
scene-hillside = Go down the hill as far as the wall, and { $chore }.
scene-nooks = Go to the end of the path, and { $chore }.
scene-side_nooks = Go to the end of the path, and { $chore }.
scene-tunnels = Go to the end of the path, and { $chore }.
scene-side_tunnels = Go to the end of the path, and { $chore }.
scene-columns = Go to the end of the floor, and { $chore }.
scene-battlements = Climb over every wall, stopping behind the last, and { $chore }.
scene-race = { $stop ->
    [yes] Jump the hurdles until you find a marker, { $chore }, and stay on that cell.
   *[no] Jump the hurdles until you find something, and { $chore }.
}
scene-star = Visit all four arms, { $chore }, and come back to the middle.
scene-sides = Go once round the block, back to the start, and { $chore }.
scene-gardens = { $stop ->
    [yes] Walk round each square garden, { $chore }, and go on to the wall.
   *[no] Walk round each square garden, and { $chore }.
}
scene-lanes = Follow the three lanes to the end of the last, and { $chore }.
scene-mountain = Climb over the mountain to the wall, and { $chore }.
scene-foothills = Walk to the stairs, climb to the highest, and { $chore }.
scene-weave = Follow the zigzag to its end, and { $chore }.
scene-small_ring = Go once round the block, back to the start, and { $chore }.
scene-side_street = Follow the path round the corner to its end, and { $chore }.
scene-approach = Walk to the stairs, climb to the highest, and { $chore }.
scene-stretches = Go to the wall in equal stretches, and { $chore }.
scene-dashes = Go to the wall, and { $chore }.
scene-tall_stairs = Climb the three tall stairs, stopping on the highest, and { $chore }.
scene-ledges = Go down the three ledges, and { $chore }.
scene-zigzag = Follow the path to its end, and { $chore }.
scene-s_bend = Follow the path to its end, and { $chore }.
scene-diamond = Walk once round the diamond, back to the start, and { $chore }.
fetch = Fetch the marker from the end of the row, and put it down where you started.
deliver = Pick up the marker, carry it to the end of the path, and put it down there.

## Places. "each" names them all, and "where" says where things lie.

each-row = { $start ->
    [yes] on every cell of the row
   *[no] on every cell ahead of you
}
where-row = on the way
each-path = { $start ->
    [yes] on every cell of the path
   *[no] on every cell that you step onto
}
where-path = on the way
each-end = on the last cell
where-end = there
each-stairs = on every stair that you climb onto
where-stairs = on the stairs
each-steps = on every step that you land on, the floor included
where-steps = on the steps
each-diagonal = { $start ->
    [yes] on every cell of the diagonal
   *[no] on every cell of the diagonal but the first
}
where-diagonal = on the diagonal
each-ring = on every cell of the path
where-ring = on the way
each-corners = in each corner
where-corners = in the corners
each-trail = on every cell of the trail
where-trail = on it
each-potholes = in every pothole
where-potholes = { $things ->
    [one] in the pothole
   *[other] in the potholes
}
each-hurdles = in front of each hurdle
where-hurdles = in front of the hurdles
each-fence = on every cell that you step onto
where-fence = on the way
each-towers = above each marker
where-towers = above the markers
each-every_other = on every second cell ahead of you
where-every_other = on the way
each-wide_stairs = at the far end of every stair
where-wide_stairs = on the stairs
each-spiral = at the end of each straight stretch
where-spiral = on the way
each-cross = on each of the four
where-cross = on them
each-hillside = at the foot of each drop
where-hillside = on the way
each-nooks = in every nook beside it
where-nooks = in the nooks beside it
each-tunnels = at the end of every side tunnel
where-tunnels = in the side tunnels
each-columns = on every cell above the floor
where-columns = in the columns
each-battlements = on top of each wall
where-battlements = on top of the walls
each-star = at the end of each
where-star = at their ends
each-sides = in the middle of each side
where-sides = on its sides
each-gardens = in the middle of each of its sides
where-gardens = on its sides
each-lanes = on every cell of each lane but its first
where-lanes = in the lanes
each-mountain = on every stair that you step onto, up and down
where-mountain = on the stairs
each-foothills = on every cell ahead of you on the floor, and on every stair
where-foothills = on the way
each-side_street = on every cell beyond the corner
where-side_street = beyond the corner
each-stretches = at the end of each stretch
where-stretches = on the way
each-dashes = on every cell of the dashed line that the second picture shows
where-dashes = of the dashed line
each-diamond = on every cell of its edge
where-diamond = on its edge

## Chores

chore-clear = { $take } { $where }
chore-clear-if-any = { $take } { $where }, if there is any
chore-lay = put a marker { $each }
chore-stack = put { $count } markers { $each }
chore-fill_gaps = make sure that there is exactly one marker { $each }
chore-flip = { $each }, pick up the marker if there is one, or put one down if there is none
chore-take_one = take just one marker from each pile { $where }
chore-top_up = add one marker to each pile { $where }, however small
chore-leave_one = leave exactly one marker { $each }, however many there were

## Clearing one kind of thing away, by the name of the action. $things is the most that a grid holds.

take-pickMarker = { $things ->
    [one] pick up the marker
   *[other] pick up all the markers
}
take-collect = { $things ->
    [one] collect the treasure
   *[other] collect all the treasure
}
take-dig = dig away all the dirt
take-fill = { $things ->
    [one] fill the hole
   *[other] fill every hole
}
take-getNectar = get all the nectar
take-makeHoney = make all the honey
take-pickCorn = pick all the corn
take-pickPumpkin = { $things ->
    [one] pick the pumpkin
   *[other] pick all the pumpkins
}
take-pickLettuce = pick all the lettuce

## The same for two kinds at once, by the name of the world

take-all-farmer = level every pile and every hole
take-all-bee = get all the nectar and make all the honey
take-all-harvester = pick all the crops

## Titles, for the catalog

scene-title-row = A row
scene-title-far_end = The end of a row
scene-title-stairs = Stairs going up
scene-title-stairs_down = Stairs going down
scene-title-diagonal = A diagonal
scene-title-bend = A path with a corner
scene-title-round_the_corner = Round the corner
scene-title-ring = A ring
scene-title-corners = The corners of a ring
scene-title-corridor = A corridor that bends one way
scene-title-dead_end = The end of a corridor
scene-title-winding = A winding corridor
scene-title-hook = A hook of straight stretches
scene-title-trail = A trail
scene-title-search = A search
scene-title-round_trip = There and back
scene-title-errand = An errand
scene-title-potholes = Potholes
scene-title-hurdles = Hurdles
scene-title-fence = Up to a fence
scene-title-towers = Towers
scene-title-bag = Until the bag is empty
scene-title-every_other = Every second cell
scene-title-wide_stairs = Stairs of different lengths
scene-title-terraces = Terraces
scene-title-spiral = The bends of a spiral
scene-title-cross = A cross
scene-title-hunt = A search round corners
scene-title-turning = A turn to the left or right
scene-title-far_turning = A turn at the end of a row
scene-title-landings = Uneven stairs
scene-title-drops = Uneven stairs going down
scene-title-pairs = Things in pairs
scene-title-stair_search = A search up the stairs
scene-title-cliff = A cliff
scene-title-hillside = A hillside
scene-title-nooks = Nooks along a path
scene-title-side_nooks = Nooks here and there
scene-title-tunnels = Side tunnels
scene-title-side_tunnels = Side tunnels here and there
scene-title-columns = Columns
scene-title-battlements = Battlements
scene-title-race = A hurdle race
scene-title-star = Four arms
scene-title-sides = The sides of a square
scene-title-gardens = Square gardens
scene-title-lanes = Three lanes
scene-title-mountain = Up and down a mountain
scene-title-foothills = A row and then stairs
scene-title-weave = A zigzag
scene-title-small_ring = The corners of a small ring
scene-title-side_street = A row round the corner
scene-title-approach = Stairs at the end of a row
scene-title-stretches = Long stretches
scene-title-dashes = A dashed line
scene-title-tall_stairs = Tall stairs
scene-title-ledges = Ledges going down
scene-title-zigzag = A zigzag
scene-title-s_bend = A path with two corners
scene-title-diamond = A diamond
chore-title-pick_up = Pick one up at each place
chore-title-tidy = Pick up what there is
chore-title-empty_piles = Empty each pile
chore-title-equal_piles = Empty piles of one size
chore-title-either = One thing or the other
chore-title-mixed = Two things, or none
chore-title-mixed_piles = Piles of two things
chore-title-lay = Put one on each place
chore-title-stack = Build a pile on each place
chore-title-fill_gaps = Fill the gaps
chore-title-flip = Flip each place
chore-title-take_one = Take one from each pile
chore-title-top_up = Add one to each pile
chore-title-leave_one = Leave one on each place
chore-title-fetch = Fetch
