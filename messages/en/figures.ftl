### What a turtle task asks. Each statement gives what the picture cannot: the lengths, and any angle that is no
### share of a full turn.

figure-any = Draw the figure.{ $count ->
        [0] { "" }
        [one] { " " }Each move is { $lengths } long.
       *[other] { " " }The moves have these lengths: { $lengths }.
    }
figure-turns = { $text } { $count ->
        [one] Each turn is { $last } degrees.
       *[other] The turns are { $others } and { $last } degrees.
    }
figure-any-counter = { $text } Some moves go from { $from } to { $to }, in steps of { $step }.
# The name of the function that draws a shape.
figure-function = { $shape }

## Shapes.

figure-one = { $shape ->
        [triangle] a triangle
        [square] a square
        [pentagon] a pentagon
        [hexagon] a hexagon
        [octagon] an octagon
        [circle] a circle
        [sunstar] a star with 8 points
        [ninestar] a star with 9 points
        [starfish] the outline of a star with 5 points
        [rectangle] a rectangle
        [diamond] a diamond
        [petal] a petal
        [sparkle] a sparkle with 8 rays
        [snowflake] a snowflake with 6 rays
       *[star] a star with 5 points
    }
figure-many = { $shape ->
        [triangle] triangles
        [square] squares
        [pentagon] pentagons
        [hexagon] hexagons
        [octagon] octagons
        [circle] circles
        [rectangle] rectangles
        [diamond] diamonds
        [petal] petals
        [sparkle] sparkles
        [snowflake] snowflakes
       *[star] stars
    }
figure-size = { $shape ->
        [circle] A circle is 24 short lines, each { $step } long.
        [star] Each line of a star is { $side } long, and each point is 36 degrees wide.
        [sunstar] Each line is { $side } long, and each point is 45 degrees wide.
        [ninestar] Each line is { $side } long, and each point is 20 degrees wide.
        [starfish] Each side is { $side } long. The points are 36 degrees wide, and the dents 108.
        [rectangle] The sides are { $side } and { $half } long.
        [diamond] Each side is { $side } long, and the sharp corners are 60 degrees wide.
        [petal] Each side is { $side } long, and the sharp corners are 30 degrees wide.
        [sparkle] Each ray is { $side } long.
        [snowflake] Each ray is { $side } long.
       *[other] Each side is { $side } long.
    }
figure-arc = Each is half a circle: 6 lines of { $step }, with a turn of 30 degrees after every line.
figure-growth = The first line is { $from } long, and each is { $step } longer than the one before, up to { $to }.
figure-shrinking = The first line is { $to } long, and each is { $step } shorter than the one before, down to { $from }.
figure-growing-sides = The smallest has sides of { $from }, and each has sides { $step } longer than the one before, up to { $to }.{ $shape ->
        [circle] { " " }A circle has 24 sides.
        [diamond] { " " }The sharp corners are 60 degrees wide.
        [petal] { " " }The sharp corners are 30 degrees wide.
       *[other] { "" }
    }

## Plain actions.

figure-letter-l = Draw the letter L. It is { $side } high and { $half } wide.
figure-letter-v = Draw the letter V. Each line is { $side } long, and the corner is 60 degrees wide.
figure-letter-t = Draw the letter T. It is { $side } high and { $side } wide.
figure-letter-u = Draw the letter U. It is { $side } high and { $half } wide.
figure-letter-z = Draw the letter Z. The top and the bottom are { $half } long, and the slope is { $side }. Each corner is 60 degrees wide.
figure-letter-y = Draw the letter Y. Each line is { $side } long, and the arms are 60 degrees apart.
figure-letter-w = Draw the letter W. The outer lines are { $side } long, and the inner ones { $half }. Each corner is 60 degrees wide.
figure-letter-f = Draw the letter F. It is { $side } high. Its arms are { $half } long and { $half } apart.
figure-letter-h = Draw the letter H. It is { $side } high and { $half } wide, with its bar halfway up.
figure-letter-e = Draw the letter E. It is { $side } high. Its arms are { $half } long and { $half } apart.
figure-tick = Draw a check mark. Its lines are { $half } and { $side } long.
figure-roof = Draw a roof with a square corner. Each slope is { $side } long.
figure-tent = Draw a tent. All three sides are { $side } long.
figure-pennant = Draw a flag on a pole that is { $side } high. Each side of the flag is { $half } long.
figure-box = Draw a square. Each side is { $side } long.
figure-arrow = Draw an arrow that is { $side } long. The two lines of its tip are { $half } long and 60 degrees apart.
figure-chair = Draw a chair. It is { $side } high. The seat is { $half } wide and { $half } above the floor.
figure-door = Draw a door. It is { $side } high and { $half } wide.
figure-flag = Draw a flag on a pole that is { $long } high. The flag is { $side } wide and { $half } high.
figure-steps = Draw two steps. Each is { $half } high and { $side } deep.
figure-mountains = Draw two mountains. The big one has slopes of { $side }, and the small one of { $half }. Each corner is 60 degrees wide.
figure-bowl = Draw a bowl. Its top is { $side } long, and each other side is { $half }. The sharp corners are 60 degrees wide.
figure-hourglass = Draw an hourglass. The top and the bottom are { $half } long, and each slope is { $side }. The corners are 60 degrees wide.
figure-hut = Draw a hut. Each line is { $side } long, and the tip of the roof is 60 degrees wide.
figure-fish = Draw a fish. The two lines that cross are { $side } long, and the others { $half }. Its nose and the tips of its tail are 60 degrees wide.

## One loop.

figure-alone = Draw { figure-one }. { figure-size }
figure-dashes = Draw { $count } dashes. Each is { $side } long, and each gap is { $half }.
figure-rays = Draw a sun with { $count } rays. Each ray is { $side } long.
figure-mill = Draw a windmill with { $count } sails. Each line is { $side } long, and the next one starts from its middle.
figure-stairs = Draw stairs with { $count } steps. Each step is { $side } high and { $side } deep.
figure-low-stairs = Draw { $count } steps that go down. Each is { $side } deep and { $half } high.
figure-zigzag = Draw { $count } sharp teeth. Each line is { $side } long, and each corner is 60 degrees wide.
figure-waves = Draw { $count } waves with square corners. Each line is { $side } long.
figure-six-points = Draw a star with 6 points. Each side is { $side } long. The points are 60 degrees wide, and the dents 120.
figure-eight-points = Draw a sun with 8 points. Each side is { $side } long. The points are 45 degrees wide, and the dents 90.
figure-fence = Draw { $count } posts on the ground. Each is { $long } high, with { $side } of ground after it.
figure-house = Draw a house: a square with a triangle on top. Each side is { $side } long.
figure-plus = Draw the outline of a plus sign. Each side is { $side } long.
figure-flower = Draw { figure-one } on a stem that is { $long } long. { figure-size }
figure-castle = Draw a castle wall with { $count } towers. Each line is { $side } long.

## A shape, again and again.

figure-rosette = Draw { $count } { figure-many } evenly around the point where the turtle starts. { figure-size }
figure-dashed = Draw a dashed shape with { $count } sides. Along each side, draw a dash of { $side } and leave a gap of { $half }, three times.
figure-arches = Draw a bridge with { $count } arches. { figure-arc }
figure-daisy = Draw a flower with { $count } round petals. { figure-arc } Between two petals, the turtle turns { $bend } degrees more.
figure-row = Draw a row of { $count } { figure-many }. Each starts { $gap } after the one before. { figure-size }
figure-beads = Draw { $count } { figure-many } on a line. Each starts { $gap } after the one before. { figure-size }
figure-ring = Draw a ring of { $count } { figure-many } that meet at their corners. { figure-size }
figure-circle = Draw { $count } { figure-many } in a circle. Each starts { $far } from the one before. { figure-size }
figure-corners = Draw { $count } { figure-many }. { figure-size } They sit at the corners of a big shape, whose sides are { $long } long.
figure-stalks = Draw { $count } { figure-many } on stalks that are { $long } long. { figure-size }
figure-climb = Draw { $count } { figure-many } that climb like stairs: each starts { $side } further on and { $side } higher. { figure-size }
figure-pair = Draw two { figure-many }. The second starts { $gap } after the first. { figure-size }
figure-uneven-row = Draw three { figure-many }. The second starts { $gap } after the first, and the third { $far } after the second. { figure-size }
figure-uneven-beads = Draw three { figure-many } on a line. The second starts { $gap } after the first, and the third { $far } after the second. { figure-size }
figure-bend = Draw three { figure-many }. The second starts { $far } after the first, and the third starts { $gap } below the second. { figure-size }
figure-twigs = Draw a plant with two { figure-many }. The stem is { $far } long. The twig is { $gap } long, and starts { $gap } below the top. { figure-size }
figure-clover = Draw three { figure-many } from one point, each a quarter turn from the one before. { figure-size }

## A counter.

figure-square-spiral = Draw a square spiral. { figure-growth }
figure-triangle-spiral = Draw a three-sided spiral. { figure-growth }
figure-snail = Draw a six-sided spiral, like a snail's shell. { figure-growth }
figure-pentagon-spiral = Draw a five-sided spiral. { figure-growth }
figure-star-spiral = Draw a star that grows, with points 36 degrees wide. { figure-growth }
figure-growing = Draw { $count } { figure-many } from one point. { figure-growing-sides }
figure-fan = Draw { $count } rays from one point, 20 degrees apart. { figure-growth }
figure-growing-row = Draw { $count } { figure-many } side by side. { figure-growing-sides }
figure-shell = Draw { $count } { figure-many } from one point, each turned 30 degrees from the one before. { figure-growing-sides }
figure-growing-dashes = Draw { $count } dashes, with gaps of { $half }. { figure-growth }
figure-inward-spiral = Draw a square spiral from the outside in. { figure-shrinking }
figure-shelves = Draw { $count } shelves, { $side } apart. { figure-shrinking }
figure-growing-stairs = Draw { $count } steps, each as high as it is deep. The first is { $from } high, and each is { $step } higher than the one before, up to { $to }.
figure-growing-peaks = Draw { $count } mountains with corners 60 degrees wide. The first has slopes of { $from }, and each has slopes { $step } longer than the one before, up to { $to }.
figure-bars = Draw { $count } bars, with { $side } of ground after each. The first bar is { $from } high, and each is { $step } higher than the one before, up to { $to }.

## Projects. $first and $second are a step's lengths, in the order in which it needs them.

project-title-street = A street
project-street = Draw a street of houses. First draw a wall, then a roof, then one house, and then the street.
figure-street-square = Draw the wall of a house: a square. Each side is { $first } long.
figure-street-triangle = Draw a roof: a triangle. Each side is { $first } long.
figure-street-house = Draw a house: the wall with the roof on top.
figure-street-street = Draw a street of { $count } houses. Each starts { $first } after the one before.
project-title-windows = A row of windows
project-windows = Draw a row of windows. First draw a pane of glass, then one window, and then the row.
figure-windows-square = Draw a pane of glass: a square. Each side is { $first } long.
figure-windows-window = Draw a window: four squares that meet where the turtle starts.
figure-windows-row = Draw a row of { $count } windows. The middle of each is { $first } from the middle of the next.
project-title-plant = A plant
project-plant = Draw a plant. First draw a petal, then a flower, and then the whole plant.
figure-plant-petal = Draw a petal. Each side is { $first } long, and the sharp corners are 30 degrees wide.
figure-plant-flower = Draw a flower: { $count } petals, evenly around the point where the turtle starts.
figure-plant-plant = Draw a plant. Its leaf is a petal, turned 60 degrees to the right. Its stem is { $first } long, up to the middle of the flower.
project-title-snowflake = A snowflake
project-snowflake = Draw a large snowflake. First draw a crystal, then one branch, and then the whole snowflake.
figure-snowflake-crystal = Draw a crystal with 6 rays. Each ray is { $first } long.
figure-snowflake-branch = Draw a branch with two crystals. It is { $first } to the middle of the first, and { $first } more to the second.
figure-snowflake-snowflake = Draw a snowflake with { $count } branches. After a branch, the turtle is { $first } from the middle.
project-title-train = A train
project-train = Draw a train. First draw a box, then a wheel, then one wagon, and then the train.
figure-train-box = Draw the box of a wagon. It is { $first } long and { $second } high.
figure-train-wheel = Draw a wheel: a hexagon. Each side is { $first } long.
figure-train-wagon = Draw a wagon. The first wheel starts { $first } from the corner of the box, and the second { $second } after the first.
figure-train-train = Draw a train of { $count } wagons, each with a hook at its end. From where the turtle ends a wagon, a line of { $first } leads to the next.

## Hints and quizzes.

hint-ask-inner-angle = The turtle does not turn by the angle inside a corner. Walk the corner yourself: how far do you swing round from straight ahead?
hint-ask-wrong-angle = How far must the turtle turn here? All the turns of one trip round a shape add up to a full circle, or to several.
hint-ask-wrong-length = Does each line end where it should? Compare your lengths with those in the task.
hint-ask-wrong-move = Should the turtle draw here, or jump? Should it go forward, or back?
hint-draw-stops-short = So far, so good! Which lines of the figure are still missing?
hint-draw-move-count = Follow your program with your finger. Does the turtle make each move that the figure needs, and no other?
hint-draw-missing-move = Follow your program with your finger. Where must the turtle go before it can do the next thing?
hint-draw-no-move = Follow your program with your finger. Where must the turtle go before it can do the next thing?
hint-draw-loop-count = How many times does the same part come in the figure? Count it, and then look at your loops.
hint-draw-missing-action = Which part of the figure does your program leave out?
hint-draw-empty = Trace the figure with your finger, from the turtle on. What comes first, and does anything come again and again?
hint-draw-hole = Your program still has a blank in it. What must the turtle do there, and how far?
hint-draw-rule = Which part of the figure comes again and again? How could you write it only once?
hint-draw-once = Does that part come again and again in the figure, or only once?
hint-draw-out-of-loop = Should everything in your loop happen after each line, or is some of it needed only when a whole shape is done?
hint-draw-growing = Are the lines all the same length? What could give each one its own length?
hint-draw-counter = How long is the first line, and the last? How much longer is each than the one before?
hint-look-turtle = Find the turtle. Which way is it facing, and does a line start there?
hint-watch-line = { $text } Watch line { $stroke } of your drawing.
hint-watch-missing = { $text } Look at the lines { $where }.
quiz-predict-drawing = This program has a mistake. Follow it step by step, without running it. Which drawing does it make?
quiz-example-drawing = Follow this program step by step, without running it. Which drawing does it make?
quiz-drawing = Drawing { $drawing }
