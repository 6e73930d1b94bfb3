### Words in pictures, and a task in sentences. Rows, columns and grids count from 1.

## What a task asks.

picture-aim = { $world ->
        [goal] Reach the goal.
        [karel] Make the start look like the end.
        [collector] Collect all the treasure.
        [farmer] Dig away every pile and fill every hole.
        [bee] Get all the nectar and make all the honey.
        [harvester] Pick all the crops.
        [turtle] Draw the figure.
       *[other] Leave nothing behind.
    }
picture-all-grids = One program must solve { $count ->
        [2] both
       *[other] all { $count }
    } grids.
picture-graded = { $parts ->
        [markers] Only the markers count: Karel may end anywhere.
        [position] Only the cell where Karel ends counts.
        [facing] Only the way Karel faces at the end counts.
        [markers-position] Karel may end facing any way.
        [markers-facing] Karel may end on any cell.
       *[position-facing] The markers may end up anywhere.
    }
picture-most-blocks = Use at most { $count ->
        [one] 1 block
       *[other] { $count } blocks
    }.
picture-most-rounds = A repeat may count up to { $count }.
picture-no-empty = Leave no loop or branch empty.
picture-most-uses = { $count ->
        [0] Do not use “{ $block }”.
        [one] Use “{ $block }” at most once.
       *[other] Use “{ $block }” at most { $count } times.
    }

## Captions and the key.

picture-grid = Grid { $grid }
picture-role = { $role ->
        [end] End
       *[start] Start
    }
picture-grid-role = Grid { $grid }: { $role ->
        [end] end
       *[start] start
    }
picture-bag = In the bag: { $count }
picture-not-shown = { $count ->
        [one] 1 more is not shown.
       *[other] { $count } more are not shown.
    }
picture-route = A line shows the route that the program takes.
picture-avatar = { $world ->
        [karel] Karel
        [bee] bee
        [farmer] farmer
       *[other] avatar
    }
picture-key = { $name ->
        [goal] goal
        [wall] wall
        [fence] thin wall
        [marker] markers
        [treasure] treasure
        [pile] pile
        [hole] hole
        [flower] flower
        [honeycomb] honeycomb
        [corn] corn
        [pumpkin] pumpkins
        [lettuce] lettuce
       *[other] { $name }
    }

## A grid in sentences.

picture-directions = Rows and columns count from 1 at the top left. North is up. Outside the grid is wall.
picture-direction = { $name ->
        [north] north
        [east] east
        [south] south
       *[west] west
    }
picture-size = { $grids ->
        [one] The grid
       *[other] Grid { $grid }
    } has { $rows ->
        [one] 1 row
       *[other] { $rows } rows
    } and { $cols ->
        [one] 1 column
       *[other] { $cols } columns
    }.
picture-starts = { $world ->
        [karel] Karel
        [bee] The bee
        [farmer] The farmer
       *[other] The avatar
    } starts at row { $row }, column { $col }, facing { $facing }.
picture-goal-at = The goal is at row { $row }, column { $col }.
picture-ends = It must end at row { $row }, column { $col }, facing { $facing }.
picture-ends-at = It must end at row { $row }, column { $col }.
picture-ends-facing = It must end facing { $facing }.
picture-bag-holds = The bag holds { $count ->
        [one] 1 marker
       *[other] { $count } markers
    }.
picture-cell-has = The cell at row { $row }, column { $col } has { $things }.
picture-cell-keeps = The cell at row { $row }, column { $col } has { $things }, and that must not change.
picture-cell-changes = The cell at row { $row }, column { $col } has { $things } and must end with { $wanted }.
picture-things = { $kind ->
        [marker] { $count ->
            [one] 1 marker
           *[other] { $count } markers
        }
        [treasure] { $count ->
            [one] 1 treasure
           *[other] { $count } treasures
        }
        [corn] { $count ->
            [one] 1 ear of corn
           *[other] { $count } ears of corn
        }
        [pumpkin] { $count ->
            [one] 1 pumpkin
           *[other] { $count } pumpkins
        }
        [lettuce] { $count ->
            [one] 1 lettuce
           *[other] { $count } lettuces
        }
        [pile] a pile of dirt, { $count } high
        [hole] a hole, { $count } deep
        [flower] a flower with { $count } nectar
        [honeycomb] a honeycomb that needs { $count } honey
       *[other] { $kind }: { $count }
    }
picture-free-cells = These cells are free, and all others are walls.
picture-wall-cells = These cells are walls, and all others are free.
picture-no-walls = Every cell is free.
picture-row = Row { $row }: { $count ->
        [one] column
       *[other] columns
    } { $list }.
picture-span = { $first } to { $last }
picture-thin-wall-at = The cell at row { $row }, column { $col } has a thin wall on its { $side } side.

## Blocks and programs in sentences.

picture-blocks = Blocks: { $count ->
        [0] none
       *[other] { $list }
    }.
picture-conditions = Conditions: { $count ->
        [0] none
       *[other] { $list }
    }.
picture-conditions-of = “{ $block }” takes only these: { $count ->
        [0] none
       *[other] { $list }
    }.
picture-program = The program has { $count ->
        [one] 1 block
       *[other] { $count } blocks
    }.
picture-starter = You start with a program of { $count ->
        [one] 1 block
       *[other] { $count } blocks
    }.
picture-step = { $step }.
picture-given = These functions come with the task, and you can call them.
picture-call = do { $name }
picture-gap = a gap to fill
picture-times = { $count ->
        [one] 1 time
       *[other] { $count } times
    }
picture-opening = { $block }:
picture-opening-with = { $block } { $detail }:
picture-else = else:
picture-closing = end of { $block }.
picture-block = { $name ->
        [move] move
        [turnLeft] turn left
        [turnRight] turn right
        [turnAround] turn around
        [moveBackward] move backward
        [moveNorth] move north
        [moveEast] move east
        [moveSouth] move south
        [moveWest] move west
        [pickMarker] pick marker
        [putMarker] put marker
        [collect] collect
        [dig] dig
        [fill] fill
        [getNectar] get nectar
        [makeHoney] make honey
        [pickCorn] pick corn
        [pickPumpkin] pick pumpkin
        [pickLettuce] pick lettuce
        [Repeat] repeat
        [RepeatUntil] repeat until goal
        [While] while
        [If] if
        [IfElse] if else
        [Define] function
        [For] count with
       *[other] { $name }
    }
picture-drawing-step = { $pen ->
        [left] turn left by { $amount } degrees
        [right] turn right by { $amount } degrees
        [jump] jump forward by { $amount }
        [backward] draw backward by { $amount }
       *[forward] draw forward by { $amount }
    }
picture-lengths = Lengths: { $list }.
picture-angles = Angles: { $list }.
picture-counters = Counters (from, to, step): { $list }.
picture-turtle-starts = Each point is given by how far right, and then how far down, it is. The turtle starts at { $point }, facing { $heading } degrees clockwise from straight up. The figure has { $count ->
        [one] 1 line
       *[other] { $count } lines
    }.
picture-line = A line from { $from } to { $to }.
picture-more-lines = Lines that are not listed: { $count }.
picture-drawing = What the program draws is shown in blue.
picture-counting = { $name } from { $from } to { $to } in steps of { $step }
picture-condition = { $name ->
        [pathAhead] path ahead
        [no-pathAhead] no path ahead
        [pathLeft] path left
        [no-pathLeft] no path left
        [pathRight] path right
        [no-pathRight] no path right
        [facingNorth] facing north
        [no-facingNorth] not facing north
        [facingEast] facing east
        [no-facingEast] not facing east
        [facingSouth] facing south
        [no-facingSouth] not facing south
        [facingWest] facing west
        [no-facingWest] not facing west
        [markerPresent] marker present
        [no-markerPresent] no marker present
        [markerInBag] marker in bag
        [no-markerInBag] no marker in bag
        [treasurePresent] treasure present
        [no-treasurePresent] no treasure present
        [pilePresent] pile present
        [no-pilePresent] no pile present
        [holePresent] hole present
        [no-holePresent] no hole present
        [atFlower] at flower
        [no-atFlower] not at flower
        [atHoneycomb] at honeycomb
        [no-atHoneycomb] not at honeycomb
        [nectarPresent] nectar present
        [no-nectarPresent] no nectar present
        [honeyNeeded] honey needed
        [no-honeyNeeded] no honey needed
        [atCorn] at corn
        [no-atCorn] not at corn
        [atPumpkin] at pumpkin
        [no-atPumpkin] not at pumpkin
        [atLettuce] at lettuce
        [no-atLettuce] not at lettuce
        [cornPresent] corn present
        [no-cornPresent] no corn present
        [pumpkinPresent] pumpkin present
        [no-pumpkinPresent] no pumpkin present
        [lettucePresent] lettuce present
        [no-lettucePresent] no lettuce present
       *[other] { $name }
    }
