### The playground's words. The page fills in the arguments, so a singular is a message of its own, with `-one`.

## The desk

page-title = Programming task
page-run = Run
page-hint = Hint
page-more-hint = Another hint
page-simpler = Simpler task
page-undo = Undo
page-restart = Start again
page-restart-question = Throw your program away, and start this task again?
page-cancel = Cancel
page-retry = Try again
page-leave = Clear this computer
page-leave-question = Delete all the work that students have done on this computer?
page-given = Ready to use (you cannot change these)
page-loose = Grey blocks are not joined to “when run”, so they do nothing.
page-fails-hidden-grids = Your program works here, but not on the hidden grids of this task. Read the task again, and make your program work on any grid of this kind.
page-fails-hidden-examples = Your program gives these results, but not the right ones for the hidden examples. Read the task again: what could be different in other inputs?
page-editor = Editor
page-program = Your program
page-steps = Tasks, from the simplest
page-step = Step { $number }
page-main-task = Main task
page-aim-maze = Reach the star.
page-aim-karel = Make each grid look as it should at the end.
page-aim-lists = Write a program that gives these results.
page-aim-farmer = Level the ground, or reach the star if there is one.
page-aim-bee = Get all the nectar and make all the honey.
page-aim-turtle = Draw the figure.
page-aim-other = Gather everything.
page-all-grids = One program must work on every grid.
page-limit-blocks = Use at most { $limit } blocks.
page-limit-blocks-one = Use only 1 block.
page-limit-block = Use { $slot } at most { $limit } times.
page-limit-block-one = Use { $slot } only once.
page-limit-conditions = { $slot } can test only { $conditions }.
page-limit-empty = Do not leave the inside of a block empty.
page-still-empty = A block is still empty inside.
page-count = Blocks: { $number }
page-count-of = Blocks: { $number } of { $limit }
page-notation = Way of writing
page-notation-blocks = Blocks
page-notation-text = Text
page-notation-python = Python
page-operations = Operations
page-toolbox = Add a block
page-blocks = Blocks:
page-conditions = Conditions:
page-lengths = Lengths:
page-angles = Angles:
page-counters = Counters:
page-help-text = Type your program, or press the blocks above. Ctrl+Enter runs it.
page-help-lists-python = Write the function in Python, and `return` its result. Tab and Shift+Tab indent; to leave the box, press Esc and then Tab. Ctrl+Enter runs it.
page-help-lists-text = Write one expression, such as `Map(lambda u1: Add(u1, 1), x)`. On numbers: `Add Subtract Multiply IntDivide Modulo Square Abs Min Max Greater GreaterEqual Less LessEqual Equal NotEqual IsEven IsOdd And Or Not If Choose`. On lists: `Head Last Minimum Maximum Sum Product Length Reverse Sort Take Drop Access Index Contains EqualLists Empty Singleton Concat Range`. With a lambda: `Map Filter Count ZipWith Scanl1`.
page-examples = Examples
page-output = Result
page-yours = Yours
page-no-value = no value

## Lessons, practice and quizzes

page-progress = Your progress
page-item = Task { $number }
page-item-done = Task { $number }, done
page-done-of = { $number } of { $limit } done
page-lesson-over = You have finished the lesson. Well done!
page-practised = Tasks solved: { $number }
page-practice-over = You have mastered all of it. Well done!
page-next = Next task
page-way-up = Now try the harder task
page-skip = Skip this task
page-choices = Your answer
page-check = Check
page-concept-sequence = Sequences
page-concept-loop = Loops
page-concept-nested_loop = Nested loops
page-concept-while = While
page-concept-if = If
page-concept-if_else = If-else
page-concept-function = Functions
page-concept-counter = Counters

## Grids and runs

page-grids = Grids
page-grid = Grid { $number }
page-start = Start
page-during = Now
page-after = After the run
page-wanted = Wanted at the end
page-end = End
page-bag = In the bag: { $number }
page-board = The grid. See “The task in words”.
page-figure = The figure to draw. See “The task in words”.
page-board-wanted = The grid as it should end. See “The task in words”.
page-in-words = The task in words
page-player = Step through the run
page-play = Play
page-pause = Pause
page-back = Step back
page-forward = Step forward
page-timeline = Step
page-place = row { $number }, column { $column }, facing { $slot }
page-turtle-place = { $column } from the left, { $number } from the top, heading { $slot } degrees
page-towards-north = north
page-towards-east = east
page-towards-south = south
page-towards-west = west

## Errors, by their code

page-error-slow = This is taking longer than usual…
page-error-timeout = There was no answer. Try again.
page-error-unreachable = There is no connection. Check it, and try again.
page-error-busy = Too many people are working at once. Try again in a moment.
page-error-broken_link = This link is cut short or damaged. Ask your teacher for it again.
page-error-link_expired = This link has expired. Ask your teacher for a new one.
page-error-unauthorized = This link does not work any more. Ask your teacher for a new one.
page-error-forbidden = This link is not for this task. Ask your teacher for it again.
page-error-already_solved = Your program already works. Run it!
page-error-nothing_simpler = There is no simpler task than this one.
page-error-no_task_found = No simpler task was found this time.
page-error-unsolvable = No program can solve this task. Tell your teacher.
page-error-at = Your program cannot be read at line { $number }, column { $column }.
page-error-not-blocks = This text cannot become blocks yet. Run it to see what is wrong.
page-error-not_joined = Your blocks are not joined to “when run”. Drag them right under it, until they are no longer grey.
page-error-other = Something went wrong. Try again.

## The worksheet

page-worksheet = Programming
page-name = Name:
page-variant = Variant { $number }
page-folio = { $number } / { $limit }
page-more-grids = Your program must also work on { $limit } more grids of this kind.
page-more-grids-one = Your program must also work on one more grid of this kind.
page-answers = Answers
page-answer = Answer: { $slot }

## The words on blocks. `$slot` is where the count, condition or name goes.

page-when-run = when run
page-else = else
page-function-name = job
page-block-move = move forward
page-block-turnLeft = turn left ↺
page-block-turnRight = turn right ↻
page-block-turnAround = turn around
page-block-moveBackward = move backward
page-block-moveNorth = move north ↑
page-block-moveEast = move east →
page-block-moveSouth = move south ↓
page-block-moveWest = move west ←
page-block-pickMarker = pick marker
page-block-putMarker = put marker
page-block-collect = collect
page-block-dig = dig
page-block-fill = fill
page-block-getNectar = get nectar
page-block-makeHoney = make honey
page-block-pickCorn = pick corn
page-block-pickPumpkin = pick pumpkin
page-block-pickLettuce = pick lettuce
page-block-forward = forward { $slot }
page-block-backward = backward { $slot }
page-block-jump = jump { $slot }
page-block-left = turn left ↺ { $slot } °
page-block-right = turn right ↻ { $slot } °
page-block-For = for { $slot }
page-counter = { $slot } from { $from } to { $to } by { $step }
page-block-Repeat = repeat { $slot } times
page-block-RepeatUntil = repeat until goal
page-block-While = while { $slot }
page-block-If = if { $slot }
page-block-IfElse = if { $slot }
page-block-Define = define { $slot }
page-block-Call = do { $slot }

## Conditions

page-test-pathAhead = path ahead
page-test-no-pathAhead = no path ahead
page-test-pathLeft = path to the left
page-test-no-pathLeft = no path to the left
page-test-pathRight = path to the right
page-test-no-pathRight = no path to the right
page-test-markerPresent = marker here
page-test-no-markerPresent = no marker here
page-test-markerInBag = marker in bag
page-test-no-markerInBag = no marker in bag
page-test-treasurePresent = treasure here
page-test-no-treasurePresent = no treasure here
page-test-pilePresent = pile here
page-test-no-pilePresent = no pile here
page-test-holePresent = hole here
page-test-no-holePresent = no hole here
page-test-nectarPresent = nectar here
page-test-no-nectarPresent = no nectar here
page-test-cornPresent = corn here
page-test-no-cornPresent = no corn here
page-test-pumpkinPresent = pumpkin here
page-test-no-pumpkinPresent = no pumpkin here
page-test-lettucePresent = lettuce here
page-test-no-lettucePresent = no lettuce here
page-test-facingNorth = facing north
page-test-no-facingNorth = not facing north
page-test-facingEast = facing east
page-test-no-facingEast = not facing east
page-test-facingSouth = facing south
page-test-no-facingSouth = not facing south
page-test-facingWest = facing west
page-test-no-facingWest = not facing west
page-test-atFlower = at a flower
page-test-no-atFlower = not at a flower
page-test-atHoneycomb = at a honeycomb
page-test-no-atHoneycomb = not at a honeycomb
page-test-atCorn = at a corn plant
page-test-no-atCorn = not at a corn plant
page-test-atPumpkin = at a pumpkin patch
page-test-no-atPumpkin = not at a pumpkin patch
page-test-atLettuce = at a lettuce patch
page-test-no-atLettuce = not at a lettuce patch
page-test-honeyNeeded = honey needed
page-test-no-honeyNeeded = no honey needed
