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
hint-ask-other = Go through your program one step at a time. Where does { $avatar } first do something that you did not want?
hint-ask-no-count = Do you have to count? How could { $avatar } tell when it is time to stop?
hint-ask-no-move = Go through your loop once. Where is { $avatar } then, and what will happen the next time round?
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
hint-remove = Remove `{ $old }` ({ $place }).
hint-replace = Replace `{ $old }` ({ $place }) with `{ $new }`.
hint-fill = Put `{ $new }` in the blank ({ $place }).
hint-move = Take `{ $old }` ({ $place }) out, and put it { $gap }.
hint-change = Change `{ $old }` ({ $place }) to `{ $new }`.
hint-change-adopt = Change `{ $old }` ({ $place }) to `{ $new }`, and put { $otherwise } in its second branch.
hint-change-release = Change `{ $old }` ({ $place }) to `{ $new }`. What was in its second branch goes just after it.
hint-swap = Swap the two branches of `{ $old }` ({ $place }).
hint-wrap = Put `{ $new }` around { $body }.
hint-wrap-else = Add `{ $new }`, and put { $otherwise } in its second branch.
hint-wrap-both = Add `{ $new }`. Put { $body } in its first branch, and { $otherwise } in its second.
hint-unwrap-for-now = `{ $old }` ({ $place }) is around the wrong blocks. Take it away for now, but keep what is inside it.
hint-unwrap = Remove `{ $old }` ({ $place }), but keep what is inside it.
hint-more-to-do = { $text } That is one step: there is more to change after it.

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
hint-after = right after { $beside }
hint-after-all-of = after { $beside } and all that is inside it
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
        [farmer] left to dig or fill in all
        [bee] left to get or make in all
        [collector] left to collect in all
       *[other] left to pick in all
    }
quiz-if-added = That would happen if there were also `{ $new }` { $gap }.
quiz-if-removed = That would happen without `{ $old }` ({ $place }).
quiz-if-changed = That would happen if `{ $old }` ({ $place }) were `{ $new }`.
quiz-if-moved = That would happen if `{ $old }` ({ $place }) stood { $gap }.
quiz-if-swapped = That would happen if the two branches of `{ $old }` ({ $place }) were swapped.
quiz-if-unwrapped = That would happen without `{ $old }` ({ $place }), if only what is inside it were kept.
