# List exercises. src/lists/exercise/phrases.txt says which program each phrase stands for.

## Running a program

lists-solved = Solved: every example is right.
lists-incomplete = The program is not finished: replace each hole with an expression.
lists-wrong-result = In example { $example } ({ $inputs }) the program gives { $output }, but the answer is { $expected }.
lists-crashed = In example { $example } ({ $inputs }) the program stops, because { $cause }.
lists-wrong-type = { $operation } needs { $wanted }, but gets { $got }
lists-type-integer = an integer
lists-type-boolean = a boolean
lists-type-list = a list
lists-division-by-zero = it divides by zero
lists-zero-step = it takes a step of zero
lists-out-of-range = it asks for index { $index } of a list of length { $length }
lists-not-found = it looks for { $item } in a list that does not hold it
lists-empty-list = { $operation } got an empty list
lists-overflow = the result of { $operation } is too large for 64 bits
lists-unfinished = it cannot be run to its end
lists-no-result = In example { $example } ({ $inputs }) the function returns nothing, but the answer is { $expected }. Give the result back with `return`.
lists-crashed-at = In example { $example } ({ $inputs }) the program stops at line { $line }, because { $cause }.

## Running Python

lists-python-index = it asks for a position that the list does not have
lists-python-key = it asks for a key that is not there
lists-python-name = the name `{ $name }` is not defined
lists-python-unbound = `{ $name }` is used before it is given a value
lists-python-none = it works with `None`, which is what a function with no `return` gives, and so do `append` and `sort`
lists-python-attribute = the value before the dot has no `{ $name }`
lists-python-recursion = a function calls itself without end
lists-python-not-iterable = it tries to go through something that is not a list, such as a number
lists-python-not-callable = it puts round brackets after something that is not a function
lists-python-not-subscriptable = it puts square brackets after something that is not a list
lists-python-arguments = a function gets the wrong arguments
lists-python-type = it combines values whose types do not go together
lists-python-empty = it needs an item of an empty list
lists-python-not-found = it looks for an item in a list that does not hold it
lists-python-value = it gets a value that it cannot use
lists-python-raised = it raises `{ $exception }`
lists-python-time = it takes too long, as a loop that never ends does
lists-python-memory = it needs too much memory, as a list that never stops growing does
lists-python-not-run = an earlier example used up the time or the memory
lists-python-syntax = Line { $line } is not valid Python: { $detail }.
lists-python-colon = Line { $line } must end with `:`.
lists-python-indentation = The indentation of line { $line } does not fit the lines above it.
lists-python-no-function = Write a function that takes these inputs: { $inputs }.
lists-python-lacks = The program cannot be checked here, because of `{ $part }` on line { $line }. It may be right. Please write that part another way.
lists-python-off = Here only a function whose body is one `return` can be checked. Yours may be right. The exported tests check any function.

## Hints and quizzes

lists-try-wrong = Follow your program by hand with { $inputs }. It gives { $output }, but the answer is { $expected }.
lists-try-again = Call your function twice with { $inputs }. The answer is { $expected } each time, but it has given { $output }.
lists-try-crash = Follow your program by hand with { $inputs }. The answer is { $expected }, but it stops, because { $cause }.
lists-try-crash-at = Follow your program by hand with { $inputs }. The answer is { $expected }, but it stops at line { $line }, because { $cause }.
lists-quiz-debug = One line of this function is wrong. Find it and mend it.
lists-quiz-predict = What does this function return for { $inputs }?
lists-quiz-right = That is right.
lists-quiz-wrong = It would return that if { $slip }. Follow it again, one round at a time.

lists-ask-wrong-bound = What should happen to a number that is exactly on the limit?
lists-mend-wrong-bound = Check your comparison: `<` leaves the limit out, and `<=` takes it in.
lists-if-wrong-bound = its limit were one further

lists-ask-starts-from-zero = Which value does your result have before the loop starts? Is that right for every list?
lists-mend-starts-from-zero = Do not start from 0. Start a largest or smallest value from a number of the list, and a product from 1.
lists-if-starts-from-zero = it started from 0

lists-ask-skips-last = Does your loop get to the last number?
lists-mend-skips-last = The loop stops one short. `range(n)` already stops before `n`.
lists-if-skips-last = its loop stopped one short

lists-ask-skips-first = Does your loop look at the first number?
lists-mend-skips-first = The loop starts one late. The first position of a list is 0.
lists-if-skips-first = its loop skipped the first round

lists-ask-early-return = How many rounds does your loop make before the function returns?
lists-mend-early-return = A `return` ends the function at once. Return the final answer after the loop, not inside it.
lists-if-early-return = it returned before its loop had finished

lists-ask-keeps-only-last = What happens to what the earlier rounds of your loop found?
lists-mend-keeps-only-last = Each round overwrites the one before. Set the result up once, before the loop, and keep what it has found.
lists-if-keeps-only-last = each round forgot the rounds before it

lists-ask-wrong-condition = For which numbers is your condition true? Are those the ones that the exercise means?
lists-mend-wrong-condition = Your condition picks the wrong numbers. Check which way it compares, and with what.
lists-if-wrong-condition = it had another condition

lists-ask-missing-step = Read the exercise again. Does your program do every part of it?
lists-mend-missing-step = One step is missing, such as a test of each number or a change to it. Add that step.
lists-if-missing-step = it left out one of its steps

lists-ask-off-by-one = How far is your result from the answer?
lists-mend-off-by-one = Something is off by one. Check the value that you start from, and your positions and counts.
lists-if-off-by-one = one of its numbers were off by one

lists-ask-negatives = What does your program do with 0 and with negative numbers?
lists-mend-negatives = Treat 0 and negative numbers like the others. 0 is even, -3 is odd, and `//` rounds down.
lists-if-negatives = it treated 0 or negative numbers differently

lists-ask-changes-items = What does your program do with numbers that repeat, or that are out of order?
lists-mend-changes-items = Keep every number, in its place. A set drops the repeated ones, and sorting changes their order.
lists-if-changes-items = it sorted the list or dropped repeated numbers

lists-ask-wrong-operation = Which calculation does the exercise ask for, and which does your program do?
lists-mend-wrong-operation = One calculation is not the one that is asked for. Check each operator, and the numbers on its two sides.
lists-if-wrong-operation = it did another calculation

lists-ask-no-return = Does your function reach a `return` for every input?
lists-mend-no-return = End with `return` and the result. `print` only shows a value, and `append` and `sort` give `None`.

lists-ask-wrong-type = Does the exercise ask for a whole number, a list, or True or False?
lists-mend-wrong-type = Return the same kind of value as the examples show.

lists-ask-past-the-end = Which is the largest position that your program asks for? Does the list have it?
lists-mend-past-the-end = The last position of a list is its length minus 1, and an empty list has none. Ask only for positions that exist.

lists-ask-crash = Can every line of your program run, whatever the input is?
lists-mend-crash = Look at the line on which it stops, and at the value that each name there has.

lists-ask-endless = What makes your loop end? Does every round get closer to that?
lists-mend-endless = In every round, change something that the loop's condition depends on.

lists-ask-kept-state = Does your function start afresh each time that it is called?
lists-mend-kept-state = Set your variables up inside the function, so that no call sees what an earlier one left.

lists-ask-unknown = Have you tried your program on a very small input?
lists-mend-unknown = Print your variables in each round, and find the first round in which one is not what you expect.

## Parts of statements

lists-return-examples = Return the output that the examples show.
lists-return-number = Return { $k }.
lists-return-list = Return a list of { $a }.
lists-return-kept = Return a list of { $a }, in their original order.
lists-return-whether = Return True if { $p }, and False otherwise.
lists-input = the numbers in { $name }
lists-in-a = { $a_shape ->
    [Input] in { $a_name }
   *[other] among { $a }
}
lists-inside-a = { lists-in-a }
lists-a = { $a_shape ->
    [Input] { $a_name }
   *[other] the list of { $a }
}
lists-b = { $b_shape ->
    [Input] { $b_name }
   *[other] the list of { $b }
}
lists-number-formula = the value of `{ $formula }`
lists-items-formula = the numbers in `{ $formula }`
lists-claim-formula = `{ $formula }` holds
lists-test-formula = values `{ $variables }` for which `{ $formula }` holds
lists-change-formula = with each number `{ $variables }` replaced by `{ $formula }`
lists-pair-formula = values `{ $formula }` for the pairs `{ $variables }`
lists-running-formula = results (the first number, then `{ $formula }` for each last result and next number `{ $variables }`)

## Sentence

lists-return-count-of-largest = Return how many times the largest number { lists-in-a } occurs.
lists-return-count-of-smallest = Return how many times the smallest number { lists-in-a } occurs.
lists-return-count-of = Return how many times { $k } appears { lists-inside-a }.
lists-return-count = Return how many of { $a } are { $test }.
lists-return-distinct-count = Return how many different values there are { lists-inside-a }.
lists-return-length = Return how many numbers there are { lists-inside-a }.
lists-return-smallest-few = Return a list of the { $k } smallest numbers { lists-in-a }, smallest first.
lists-return-largest-few = Return a list of the { $k } largest numbers { lists-in-a }, largest first.
lists-return-without-largest = Return a list of { $a }, with every occurrence of the largest one removed.
lists-return-without = Return a list of { $a }, with every occurrence of { $k } removed.
lists-return-trimmed = Sort { $a } from smallest to largest, and return them without the first and the last.
lists-return-descending = Return a list of { $a }, sorted from largest to smallest.
lists-return-union = Return a list of the numbers that appear in { lists-a } or in { lists-b }, without repeats and sorted from smallest to largest.
lists-return-merged = Return one list with all the numbers from { lists-a } and { lists-b }, sorted from smallest to largest.
lists-return-sorted-distinct = Return a list of { $a }, without repeats and sorted from smallest to largest.
lists-return-ascending = Return a list of { $a }, sorted from smallest to largest.
lists-return-reversed = Return a list of { $a }, in reverse order.
lists-return-distinct = Return a list of { $a } without repeats, keeping the first occurrence of each.
lists-return-extremes = Return a list of two numbers: the smallest and then the largest { lists-in-a }.
lists-return-ends = Return a list of two numbers: the first and then the last { lists-in-a }.
lists-return-larger-neighbours = Return a list with the larger of each two neighbouring numbers { lists-in-a }.
lists-return-smaller-neighbours = Return a list with the smaller of each two neighbouring numbers { lists-in-a }.
lists-return-larger = Return a list with the larger of the two numbers at each index of { lists-a } and { lists-b } (which are equally long).
lists-return-smaller = Return a list with the smaller of the two numbers at each index of { lists-a } and { lists-b } (which are equally long).
lists-return-squares = Return a list of the squares of { $a }.
lists-return-cubes = Return a list of the cubes of { $a }.
lists-return-positions-of = Return a list of the indices at which { $k } appears { lists-inside-a }, in rising order.
lists-return-absolutes = Return a list of the absolute values of { $a }.
lists-return-above-smallest = Return a list of how far each number { lists-in-a } is above the smallest one.
lists-return-below-largest = Return a list of how far each number { lists-in-a } is below the largest one.
lists-return-remainders = Return a list of the remainders when { $a } are divided by { $k }, as Python's % gives them.
lists-return-changed = Return a list of { $a }, { $change }.

## Number

lists-average = the average of { $a }, rounded down to a whole number
lists-spread = the difference between the largest and the smallest number { lists-in-a }
lists-extremes-sum = the sum of the largest and the smallest number { lists-in-a }
lists-ends-sum = the sum of the first and the last number { lists-in-a }
lists-ends-product = the product of the first and the last number { lists-in-a }
lists-ends-larger = the larger of the first and the last number { lists-in-a }
lists-sum-but-smallest = the sum of { $a }, leaving out the smallest one (only once, if it repeats)
lists-sum-but-largest = the sum of { $a }, leaving out the largest one (only once, if it repeats)
lists-median = the middle number { lists-in-a } by size (the larger of the two, if there are two in the middle)
lists-ranked = the number that comes in place { $k } when { $a } are sorted from smallest to largest (the smallest is in place 1)
lists-middle = the middle number { lists-in-a } (the later of the two, if there are two in the middle)
lists-second-smallest-distinct = the second smallest of the different values { lists-in-a } (there are at least two)
lists-second-largest-distinct = the second largest of the different values { lists-in-a } (there are at least two)
lists-second-smallest = the second smallest number { lists-in-a } (which equals the smallest, if that repeats)
lists-second-largest = the second largest number { lists-in-a } (which equals the largest, if that repeats)
lists-second-last = the second to last number { lists-in-a }
lists-at-position = the number at index { $k } { lists-in-a }
lists-position-of-largest = the index of the largest number { lists-in-a } (the first such index, if it repeats)
lists-position-of-smallest = the index of the smallest number { lists-in-a } (the first such index, if it repeats)
lists-position-or = the index at which { $k } first appears { lists-inside-a }, or { $m } if it does not appear
lists-position-of = the index at which { $k } first appears { lists-inside-a } (it always does)
lists-sum = the sum of { $a }
lists-product = { $a_shape ->
    [Filter] the product of { $a } (1 if there are none)
   *[other] the product of { $a }
}
lists-largest = { $a_shape ->
    [Input] the largest number { lists-in-a }
    [Filter] the largest of { $a } (there is at least one)
   *[other] the largest of { $a }
}
lists-smallest = { $a_shape ->
    [Input] the smallest number { lists-in-a }
    [Filter] the smallest of { $a } (there is at least one)
   *[other] the smallest of { $a }
}
lists-first = { $a_shape ->
    [Input] the first number { lists-in-a }
    [Filter] the first of { $a } (there is at least one)
   *[other] the first of { $a }
}
lists-last = { $a_shape ->
    [Input] the last number { lists-in-a }
    [Filter] the last of { $a } (there is at least one)
   *[other] the last of { $a }
}
lists-length = { $a_shape ->
    [Input] the length of { $a_name }
   *[other] the count of { $a }
}
lists-count = the count of the numbers { lists-in-a } that are { $test }
lists-distance = the absolute difference between { $k } and { $m }
lists-mean = the average of { $k } and { $m }, rounded down
lists-cube = the cube of { $k }
lists-opposite = { $k } with its sign flipped
lists-plus = { $k } plus { $m }
lists-minus = { $k } minus { $m }
lists-times = { $k } times { $m }
lists-quotient = { $k } divided by { $m } and rounded down
lists-remainder = the remainder when { $k } is divided by { $m }
lists-square = the square of { $k }
lists-absolute = the absolute value of { $k }
lists-smaller = the smaller of { $k } and { $m }
lists-larger = the larger of { $k } and { $m }
lists-number-if = { $k } if { $p }, and otherwise { $m }

## Items

lists-evens = the even numbers { lists-in-a }
lists-odds = the odd numbers { lists-in-a }
lists-positives = the positive numbers { lists-in-a }
lists-negatives = the negative numbers { lists-in-a }
lists-shared = the numbers { lists-in-a } that also appear in { lists-b }, repeats included
lists-unshared = the numbers { lists-in-a } that do not appear in { lists-b }, repeats included
lists-kept = the numbers { lists-in-a } that are { $test }
lists-squares = the squares of { $a }
lists-absolutes = the absolute values of { $a }
lists-changed = { $a } ({ $change })
lists-twice = { $a }, each written twice in a row
lists-each-followed = { $a }, with { $k } after each one
lists-largest-two = the two largest numbers { lists-in-a }
lists-largest-three = the three largest numbers { lists-in-a }
lists-last-two = the last two numbers { lists-in-a }
lists-last-three = the last three numbers { lists-in-a }
lists-down-to = the whole numbers from { $m } down to { $k } inclusive
lists-in-steps = the whole numbers from { $k } up to at most { $m }, in steps of { $n }
lists-copies = { $m } copies of { $k }
lists-last-few = the last { $k } numbers { lists-in-a }
lists-first-half = the first half of { $a } (without the middle one, if there is one)
lists-second-half = the second half of { $a } (with the middle one, if there is one)
lists-first-one = just the first number { lists-in-a }
lists-inner = { $a }, without the first and the last
lists-but-last = all but the last of { $a }
lists-but-first = all but the first of { $a }
lists-smallest-few = the { $k } smallest numbers { lists-in-a }
lists-largest-few = the { $k } largest numbers { lists-in-a }
lists-first-few = { $a_shape ->
    [Input] the first { $k } numbers { lists-in-a }
    [Filter] the first { $k } of { $a } (or all of them, if there are fewer)
   *[other] the first { $k } of { $a }
}
lists-but-first-few = all but the first { $k } of { $a }
lists-odd-places = the numbers at odd indices (1, 3, 5, …) { lists-in-a }
lists-even-places = the numbers at even indices (0, 2, 4, …) { lists-in-a }
lists-places = the numbers { lists-in-a } whose index is a multiple of { $k }
lists-descending = { $a } (sorted first, from largest to smallest)
lists-ascending = { $a } (sorted first, from smallest to largest)
lists-reversed = { $a } (taken in reverse order)
lists-distinct = the different values { lists-in-a } (each counted once)
lists-first-to-end = { $a }, with the first one moved to the end
lists-last-to-front = { $a }, with the last one moved to the front
lists-few-to-end = { $a }, with the first { $k } moved to the end
lists-mirrored = { $a }, followed by the same numbers in reverse order
lists-with-sum = { $a }, followed by their sum
lists-joined = { $a }, followed by { $b }
lists-single = just { $k }
lists-two = { $k } and then { $m }
lists-indices = the indices of { lists-a }
lists-indices-but-last = the indices of { lists-a } but the last
lists-up-to = the whole numbers from { $k } to { $m } inclusive
lists-up-to-before = the whole numbers from { $k } up to but not including { $m }
lists-steps = the changes from each number { lists-in-a } to the next (the later minus the earlier)
lists-neighbours = the { $pair } of each two neighbouring numbers { lists-in-a }
lists-paired = the { $pair } of the numbers at matching indices in { lists-a } and { lists-b } (which are equally long)
lists-running = the running { $running } of { $a }
lists-items-if = { $a } if { $p }, and otherwise { $b }

## Claim

lists-is-sorted = { $a } are sorted from smallest to largest (equal neighbours are allowed)
lists-has-repeats = some number appears more than once { lists-inside-a }
lists-is-palindrome = { lists-a } reads the same forwards and backwards
lists-has-no-repeats = no number appears more than once { lists-inside-a }
lists-same-items = { lists-a } and { lists-b } hold the same numbers, each as many times, in any order
lists-same-lists = { $a } are the same as { $b }, in the same order
lists-ends-equal = the first and the last number { lists-in-a } are equal
lists-all = all of { $a } are { $test } (or there are none)
lists-any = any of { $a } are { $test }
lists-contains = { $k } appears { lists-inside-a }
lists-lacks = { $k } does not appear { lists-inside-a }
lists-is-empty = { lists-a } is empty
lists-has-items = { lists-a } is not empty
lists-is-multiple = { $k } is a multiple of { $m }
lists-is-not-multiple = { $k } is not a multiple of { $m }
lists-is-even = { $k } is even
lists-is-odd = { $k } is odd
lists-is-greater = { $k } is greater than { $m }
lists-is-less = { $k } is less than { $m }
lists-is-at-least = { $k } is at least { $m }
lists-is-at-most = { $k } is at most { $m }
lists-is-equal = { $k } equals { $m }
lists-is-unequal = { $k } differs from { $m }
lists-is-between = { $n } is between { $k } and { $m } inclusive
lists-all-three = { $p }, { $q }, and also { $r }
lists-one-of-three = { $p }, or { $q }, or { $r }
lists-both = both { $p } and { $q }
lists-either = either { $p } or { $q }
lists-not = it is not so that { $p }

## Test

lists-even = even
lists-odd = odd
lists-positive = positive
lists-negative = negative
lists-multiple = multiples of { $k }
lists-not-multiple = not multiples of { $k }
lists-between = between { $k } and { $m } inclusive
lists-strictly-between = greater than { $k } and less than { $m }
lists-greater = greater than { $k }
lists-less = less than { $k }
lists-at-least = greater than or equal to { $k }
lists-at-most = less than or equal to { $k }
lists-equal = equal to { $k }
lists-unequal = not equal to { $k }
lists-member = also in { lists-a }
lists-both-tests = both { $p } and { $q }
lists-either-test = either { $p } or { $q }
lists-not-test = not { $p }

## Change

lists-doubled = each doubled
lists-multiplied = each multiplied by { $k }
lists-increased = each increased by { $k }
lists-negated = each with its sign flipped
lists-decreased = each decreased by { $k }
lists-subtracted = each replaced by { $k } minus that number
lists-divided = each divided by { $k } and rounded down
lists-reduced = each replaced by its remainder when divided by { $k }
lists-capped = with any number above { $k } replaced by { $k }
lists-no-negatives = with any negative number replaced by 0
lists-floored = with any number below { $k } replaced by { $k }
lists-some-multiplied = with those that are { $p } multiplied by { $k }
lists-replaced = with those that are { $p } replaced by { $k }

## Pair

lists-pair-sums = sums
lists-pair-differences = differences (first minus second)
lists-pair-distances = absolute differences
lists-pair-products = products
lists-pair-larger = maximums
lists-pair-smaller = minimums

## Running

lists-running-totals = totals
lists-running-products = products
lists-running-largest = maximums (the largest so far, at each index)
lists-running-smallest = minimums (the smallest so far, at each index)
