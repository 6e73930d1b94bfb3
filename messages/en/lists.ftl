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
