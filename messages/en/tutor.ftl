### Hints and quizzes. Code stands between backticks. $avatar is "Karel", "the bee" and so on.

## The first hint: a question to think about. It gives away no code.

hint-ask-left-right = Imagine that you are { $avatar }, looking the same way. Which side is your left, and which is your right?
hint-ask-stops-short = So far, so good! Where is { $avatar } when your program ends, and what is still left to do?
hint-ask-extra-turns = Which way does { $avatar } face after each turn? Does every turn help?
hint-ask-move-count = How many steps does { $avatar } need on each straight stretch? Count them on the grid, and then in your program.
hint-ask-missing-turn = Where does { $avatar } need to face a new way? Does your program do that every time?
hint-ask-guessing = Can you make a plan first? Trace the path with your finger, and say each step and each turn out loud.
hint-ask-wrong-route = Trace the way to the goal with your finger. At each corner and fork, how can { $avatar } tell where to go?
hint-ask-same-branches = Your program asks a question, but does the same thing for yes and for no. What should be different?
hint-ask-no-conditional = Should { $avatar } do exactly the same thing everywhere? What could your program check first, to decide?
hint-ask-no-loop = Is once enough? Which part of your program needs to happen again and again?
hint-ask-plain-actions = Can you see something that happens again and again? How could you write it only once?
hint-ask-loop-count = How many times does the pattern need to happen? Count it on the grid.
hint-ask-wrong-condition = What does { $avatar } need to know to decide what to do? Is that what your program asks?
hint-ask-swapped-branches = What should { $avatar } do when the answer to your program's question is yes? And when it is no?
hint-ask-if-for-while = Your program checks only once, and then goes on. Is once always enough?
hint-ask-fencepost = Think about the very first place and the very last one. Does the right thing happen at both?
hint-ask-misplaced-block = For each action, ask yourself: should it happen just once, every time, or only sometimes?
hint-ask-unguarded-action = Is there something to do at every place? How could { $avatar } find out before trying?
hint-ask-missing-action = What does { $avatar } have to do at each place along the way? Does your program do all of it?
hint-ask-written-out = Have you written the same part more than once? How could you write it only once?
hint-ask-never-called = You have made a function, but it does nothing until it is called. Where should it run?
hint-ask-other = Go through your program one step at a time. Where does { $avatar } first do something that you did not want?
hint-ask-groups = Does the same thing happen all the way, or does it come in groups? How long is one group, and how many are there?
hint-ask-no-count = Do you have to count? How could { $avatar } tell when it is time to stop?
hint-ask-no-move = Go through your loop once. Where is { $avatar } then, and what will happen the next time round?
hint-ask-missing-move = Follow your program with your finger. Where does { $avatar } need one more step forward?
hint-ask-empty-body = One of your blocks has nothing inside it, so it does nothing. What belongs in there?
hint-ask-rule = Your program spells out one route. Which of its steps come again and again, even if not always in just the same way?
hint-ask-recursion = Your function calls itself. Where must the call stand, so that your program starts the function and the function ends?
hint-ask-function = Which part of the job is needed in more than one place? How could you give it a name?
hint-ask-use-function = Is there a function that already does a part of what you have written out?
hint-ask-absorb = What do you do beside every call of your function? Could the function do that too?
hint-ask-call = Where does { $avatar } need the job of a function done? Does your program call it in each of those places?
hint-ask-spare = Follow your program with your finger. Does { $avatar } need every block, or is there more than the job calls for?
hint-ask-spare-test = Does { $avatar } need to check first every time that your program does? What should happen in any case?
hint-ask-order = You have the blocks that are needed here. What should { $avatar } do first, and what next?
hint-ask-into-loop = What needs to happen every time round your loop? Is all of that inside it?
hint-ask-out-of-loop = Does everything inside your loop need to happen every time round? What belongs before or after it?
hint-ask-in-function = What needs to happen every time that your function is called, and what only in some places?
hint-ask-which-work = Look at what is on the cell. Which block does the right job there?
hint-ask-once = Should everything that you repeat happen again and again? What is needed only once at a time?
hint-ask-else = What should { $avatar } do when the answer to your program's question is no, and only then?
hint-ask-no-else = Is there something that { $avatar } should do only when the answer to your program's question is no?
hint-ask-when-to-stop = When should your loop go on, and when should it stop? Is that what it asks?
hint-ask-empty = Trace the way with your finger. What should { $avatar } do first, and does anything happen again and again?
hint-ask-hole = Your program still has a blank in it. What does { $avatar } need to do, or to know, at that point?
hint-ask-shorter = Which parts could you do without, or say in a shorter way?
hint-ask-toolbox = Look at what this task lets you use. How could you do the job with only that?
hint-only-here = Your program works here, but not on every grid that the task describes. { $text }
hint-works-but = Your program works, but { $breach }. { $text }

## The second hint: where to look. It gives away no code either.

hint-look-at = Look closely at { $place }.
hint-look-gap = Something is missing { $gap }.
hint-look-start = Find { $avatar } in row { $row }, column { $col }. Which way is { $avatar } facing, and what is straight ahead?
hint-watch = { $text } Watch what { $avatar } does in row { $row } from the top, column { $col } from the left.
hint-watch-on-grid = { $text } On grid { $grid }, watch what { $avatar } does in row { $row } from the top, column { $col } from the left.

## The third hint: the edit.

hint-begin = Start with `{ $new }`.
hint-add = Add `{ $new }` { $gap }.
hint-remove = Remove { hint-old }.
hint-replace = Replace { hint-old } with `{ $new }`.
hint-fill = Put `{ $new }` in { $which ->
        [line] the blank ({ $place })
        [only] the blank
       *[nth] the { $nth } blank
    }.
hint-move = Take { hint-old } out, and put it { $gap }.
hint-change = Change { hint-old } to `{ $new }`.
hint-change-adopt = Change { hint-old } to `{ $new }`, and put { $otherwise } in its second branch.
hint-change-release = Change { hint-old } to `{ $new }`. What was in its second branch goes just after it.
hint-swap = Swap the two branches of { hint-old }.
hint-wrap = Put `{ $new }` around { $body }.
hint-wrap-then = Add `{ $new }`, and put { $body } in its first branch.
hint-wrap-else = Add `{ $new }`, and put { $otherwise } in its second branch.
hint-wrap-both = Add `{ $new }`. Put { $body } in its first branch, and { $otherwise } in its second.
hint-unwrap = Remove { hint-old }, but keep what is inside it.
hint-add-several = Add `{ $new }` { $count } times, { $gap }.
hint-remove-span = Remove { $body }.
hint-move-whole = Take { hint-old } out with all that is inside it, and put it { $gap }.
hint-move-span = Take { $body }, and put that { $gap }.
hint-fold = The same part comes again and again: { $round }. Keep it once, put `{ $new }` around it, and remove its copies.
hint-fold-nearly = Nearly the same part comes again and again. Keep one copy that is right: { $round }. Put `{ $new }` around it, in place of { $all }.
hint-fold-before-test = Let a loop do the work. Keep one round of your route: { $round }. Put `{ $new }` around it, in place of { $all }. Later, a test inside the loop will decide what each place needs.
hint-fold-route = Let a loop do the work. In place of { $all }, put `{ $new }` with this inside: { $round }.
hint-extract = Make a function called `{ $new }` out of { $body }. Then call it { $copies ->
        [one] in that place
       *[other] in each of the { $copies } places where you wrote that part
    }.
hint-absorb = Every call of your function has `{ $new }` beside it. Put one { $gap }, and remove the one beside each call.
hint-call-instead = Call `{ $new }` in place of { $body }{ $copies ->
        [one] {""}
       *[other] , and of each copy of that part
    }.
hint-take-off = Take { hint-old } off the blocks that it is around.
hint-put-in = { $text } Put a new `{ $new }` { $branch ->
        [first] in its first branch
        [second] in its second branch
       *[only] inside it
    }.
hint-make-room = You have no block to spare, so make room first. { $text }
hint-free-one = The task allows no more blocks of the kind that you need there, so free one first. { $text }
hint-exchange = You have the right kinds of block, but two of them must change places. { $text }
hint-then = { $text } Then: { $then }
hint-more-to-do = { $text } That is one step: there is more to change after it.
run-also-never-called = { $text } Your { $function } is never called, so it does not run.

## Places in a program.

hint-place = { $unit ->
        [line] line { $number }
       *[block] block { $number }
    }
hint-span = { $unit ->
        [line] lines { $from } to { $to }
       *[block] blocks { $from } to { $to }
    }
hint-at-start = at the very start
hint-old = { $which ->
        [line] `{ $old }` ({ $place })
        [only] `{ $old }`
       *[nth] the { $nth } `{ $old }`
    }
hint-block = { $which ->
        [only] the { $words } block
       *[nth] the { $nth } { $words } block
    }
hint-nth = { $rank ->
        [1] first
        [2] second
        [3] third
        [4] fourth
        [5] fifth
        [6] sixth
       *[other] { $rank }{ NUMBER($rank, type: "ordinal") ->
            [one] st
            [two] nd
            [few] rd
           *[other] th
        }
    }
hint-last = last
hint-stretch = everything from { $first } to { $last }
hint-and-inside = { $outer } with what is inside it
hint-all-blocks = all your blocks
hint-holding = { $outer } (holding { $body })
hint-holding-both = { $outer } (with { $body } for yes, and { $otherwise } for no)
hint-times = { $part } { $count } times
hint-comma = { $first }, { $second }
hint-after = right after { $beside }
hint-after-all-of = just below { $beside }, outside it
hint-at-end = at the very end, outside { $beside }
hint-last-in = inside { $beside }, at the bottom
hint-inside = { $after }, still inside { $parent }
hint-first-in = inside { $beside }, at the top
hint-first-in-then = at the top of the first branch of { $beside }
hint-first-in-else = at the top of the second branch of { $beside }

## Quizzes.

quiz-debug = This program has one mistake. Find it and fix it.
quiz-fill = Which choice goes in the blank, so that the program solves the task?
quiz-order = Put all of these blocks together, so that they solve the task.
quiz-predict = Follow this program step by step, without running it. How does it end?
quiz-right = Right! With this choice, the program solves the task.
quiz-predicted = Right! That is what happens when the program runs.
quiz-think = { $text } { $question }
quiz-stops = { $avatar } stops in row { $row }, column { $col }, facing { $facing_word }
quiz-crashes = { $avatar } crashes in row { $row }, column { $col }, facing { $facing_word }
quiz-with-things = { $text }, with { $amount } { $domain ->
        [karel] { $amount ->
            [one] marker
           *[other] markers
        } on the grid
        [farmer] left to dig or fill
        [bee] left to get or make
        [collector] left to collect
       *[other] left to pick
    }
quiz-if-added = That would happen if there were also `{ $new }` { $gap }.
quiz-if-removed = That would happen without { hint-old }.
quiz-if-changed = That would happen if { hint-old } were `{ $new }`.
quiz-if-moved = That would happen if { hint-old } stood { $gap }.
quiz-if-swapped = That would happen if the two branches of { hint-old } were swapped.
quiz-if-unwrapped = That would happen without { hint-old }, if only what is inside it were kept.

## A block as the student sees it. Beside `$new` and `$old`, which are code, a message may use `$new_words` and `$old_words`.

hint-label = “{ $label }”
hint-blank = blank
hint-code = `{ $code }`
hint-with-else = { $test } … else
