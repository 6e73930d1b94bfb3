# List exercises. Model-translated.

## Running a program

lists-solved = Resuelto: todos los ejemplos son correctos.
lists-incomplete = El programa no está terminado: sustituye cada hueco por una expresión.
lists-wrong-result = En el ejemplo { $example } ({ $inputs }) el programa da { $output }, pero la respuesta es { $expected }.
lists-crashed = En el ejemplo { $example } ({ $inputs }) el programa se detiene porque { $cause }.
lists-wrong-type = { $operation } necesita { $wanted }, pero recibe { $got }
lists-type-integer = un entero
lists-type-boolean = un booleano
lists-type-list = una lista
lists-division-by-zero = divide entre cero
lists-zero-step = usa un paso de cero
lists-out-of-range = pide el índice { $index } de una lista de longitud { $length }
lists-not-found = busca { $item } en una lista que no lo contiene
lists-empty-list = { $operation } recibió una lista vacía
lists-overflow = el resultado de { $operation } no cabe en 64 bits
lists-unfinished = no se puede ejecutar hasta el final
lists-no-result = En el ejemplo { $example } ({ $inputs }) la función no devuelve nada, pero la respuesta es { $expected }. Devuelve el resultado con `return`.
lists-crashed-at = En el ejemplo { $example } ({ $inputs }) el programa se detiene en la línea { $line } porque { $cause }.

## Running Python

lists-python-index = pide una posición que la lista no tiene
lists-python-key = pide una clave que no existe
lists-python-name = el nombre `{ $name }` no está definido
lists-python-unbound = usa `{ $name }` antes de darle un valor
lists-python-none = trabaja con `None`, que es lo que dan una función sin `return`, `append` y `sort`
lists-python-attribute = el valor que va antes del punto no tiene `{ $name }`
lists-python-recursion = una función se llama a sí misma sin fin
lists-python-not-iterable = intenta recorrer algo que no es una lista, como un número
lists-python-not-callable = pone paréntesis detrás de algo que no es una función
lists-python-not-subscriptable = pone corchetes detrás de algo que no es una lista
lists-python-arguments = una función recibe argumentos equivocados
lists-python-type = combina valores de tipos que no encajan
lists-python-empty = necesita un elemento de una lista vacía
lists-python-not-found = busca un elemento en una lista que no lo contiene
lists-python-value = recibe un valor que no puede usar
lists-python-raised = lanza `{ $exception }`
lists-python-time = tarda demasiado, como un bucle que no termina nunca
lists-python-memory = necesita demasiada memoria, como una lista que no para de crecer
lists-python-not-run = un ejemplo anterior agotó el tiempo o la memoria
lists-python-syntax = La línea { $line } no es Python válido (en inglés: { $detail }).
lists-python-colon = La línea { $line } debe terminar con `:`.
lists-python-indentation = La sangría de la línea { $line } no encaja con las líneas anteriores.
lists-python-no-function = Escribe una función que reciba estas entradas: { $inputs }.
lists-python-lacks = El programa no se puede comprobar aquí, por `{ $part }` en la línea { $line }. Puede que sea correcto. Escribe esa parte de otra manera.
lists-python-off = Aquí solo se puede comprobar una función cuyo cuerpo sea un único `return`. Puede que la tuya sea correcta. Las pruebas exportadas comprueban cualquier función.

## Hints and quizzes

lists-try-wrong = Sigue tu programa a mano con { $inputs }. Da { $output }, pero la respuesta es { $expected }.
lists-try-again = Llama a tu función dos veces con { $inputs }. La respuesta es { $expected } cada vez, pero ha dado { $output }.
lists-try-crash = Sigue tu programa a mano con { $inputs }. La respuesta es { $expected }, pero se detiene porque { $cause }.
lists-try-crash-at = Sigue tu programa a mano con { $inputs }. La respuesta es { $expected }, pero se detiene en la línea { $line } porque { $cause }.
lists-quiz-debug = Una línea de esta función está mal. Encuéntrala y corrígela.
lists-quiz-predict = ¿Qué devuelve esta función con { $inputs }?
lists-quiz-right = Correcto.
lists-quiz-wrong = Devolvería eso si { $slip }. Síguela otra vez, vuelta a vuelta.

lists-ask-wrong-bound = ¿Qué debe pasar con un número que está justo en el límite?
lists-mend-wrong-bound = Revisa tu comparación: `<` deja fuera el límite y `<=` lo incluye.
lists-if-wrong-bound = su límite estuviera un paso más allá

lists-ask-starts-from-zero = ¿Qué valor tiene tu resultado antes de empezar el bucle? ¿Sirve para todas las listas?
lists-mend-starts-from-zero = No empieces por 0. Empieza un máximo o un mínimo por un número de la lista, y un producto por 1.
lists-if-starts-from-zero = empezara por 0

lists-ask-skips-last = ¿Llega tu bucle al último número?
lists-mend-skips-last = El bucle se detiene un paso antes. `range(n)` ya se detiene antes de `n`.
lists-if-skips-last = su bucle se detuviera un paso antes

lists-ask-skips-first = ¿Mira tu bucle el primer número?
lists-mend-skips-first = El bucle empieza un paso tarde. La primera posición de una lista es 0.
lists-if-skips-first = su bucle se saltara la primera vuelta

lists-ask-early-return = ¿Cuántas vueltas da tu bucle antes de que la función devuelva algo?
lists-mend-early-return = Un `return` termina la función al instante. Devuelve la respuesta final después del bucle, no dentro.
lists-if-early-return = devolviera el resultado antes de terminar el bucle

lists-ask-keeps-only-last = ¿Qué pasa con lo que encontraron las vueltas anteriores de tu bucle?
lists-mend-keeps-only-last = Cada vuelta borra la anterior. Prepara el resultado una sola vez, antes del bucle, y conserva lo que ya tiene.
lists-if-keeps-only-last = cada vuelta olvidara las anteriores

lists-ask-wrong-condition = ¿Para qué números es cierta tu condición? ¿Son los que pide el ejercicio?
lists-mend-wrong-condition = Tu condición elige los números equivocados. Revisa en qué sentido compara, y con qué.
lists-if-wrong-condition = tuviera otra condición

lists-ask-missing-step = Vuelve a leer el ejercicio. ¿Hace tu programa todo lo que pide?
lists-mend-missing-step = Falta un paso, como comprobar cada número o cambiarlo. Añade ese paso.
lists-if-missing-step = omitiera uno de sus pasos

lists-ask-off-by-one = ¿A cuánto se queda tu resultado de la respuesta?
lists-mend-off-by-one = Algo se desvía en uno. Revisa el valor inicial, las posiciones y las cuentas.
lists-if-off-by-one = uno de sus números se desviara en uno

lists-ask-negatives = ¿Qué hace tu programa con el 0 y con los números negativos?
lists-mend-negatives = Trata el 0 y los negativos como los demás. 0 es par, -3 es impar y `//` redondea hacia abajo.
lists-if-negatives = tratara de otra forma el 0 o los negativos

lists-ask-changes-items = ¿Qué hace tu programa con los números repetidos o desordenados?
lists-mend-changes-items = Conserva cada número en su sitio. Un conjunto quita los repetidos, y ordenar cambia su orden.
lists-if-changes-items = ordenara la lista o quitara los repetidos

lists-ask-wrong-operation = ¿Qué cálculo pide el ejercicio y cuál hace tu programa?
lists-mend-wrong-operation = Un cálculo no es el que se pide. Revisa cada operador y los números de sus dos lados.
lists-if-wrong-operation = hiciera otro cálculo

lists-ask-no-return = ¿Llega tu función a un `return` con todas las entradas?
lists-mend-no-return = Termina con `return` y el resultado. `print` solo muestra un valor, y `append` y `sort` dan `None`.

lists-ask-wrong-type = ¿Pide el ejercicio un número entero, una lista, o True o False?
lists-mend-wrong-type = Devuelve el mismo tipo de valor que muestran los ejemplos.

lists-ask-past-the-end = ¿Cuál es la posición más alta que pide tu programa? ¿La tiene la lista?
lists-mend-past-the-end = La última posición de una lista es su longitud menos 1, y una lista vacía no tiene ninguna. Pide solo posiciones que existan.

lists-ask-crash = ¿Se puede ejecutar cada línea de tu programa, sea cual sea la entrada?
lists-mend-crash = Mira la línea en la que se detiene y el valor que tiene allí cada nombre.

lists-ask-endless = ¿Qué hace que termine tu bucle? ¿Se acerca a eso cada vuelta?
lists-mend-endless = En cada vuelta, cambia algo de lo que dependa la condición del bucle.

lists-ask-kept-state = ¿Empieza tu función de cero cada vez que se llama?
lists-mend-kept-state = Prepara tus variables dentro de la función, para que ninguna llamada vea lo que dejó otra.

lists-ask-unknown = ¿Has probado tu programa con una entrada muy pequeña?
lists-mend-unknown = Muestra tus variables en cada vuelta y busca la primera en la que alguna no vale lo que esperas.

## Parts of statements

lists-return-examples = Devuelve el resultado que muestran los ejemplos.
lists-return-number = Devuelve { $k }.
lists-return-list = Devuelve una lista con { $a }.
lists-return-kept = Devuelve una lista con { $a }, en su orden original.
lists-return-whether = Devuelve True si { $p }, y False en caso contrario.
lists-input = los números de { $name }
lists-in-a = { $a_shape ->
    [Input] de { $a_name }
   *[other] de entre { $a }
}
lists-inside-a = { $a_shape ->
    [Input] en { $a_name }
   *[other] entre { $a }
}
lists-a = { $a_shape ->
    [Input] { $a_name }
   *[other] la lista de { $a }
}
lists-b = { $b_shape ->
    [Input] { $b_name }
   *[other] la lista de { $b }
}
lists-number-formula = el valor de `{ $formula }`
lists-items-formula = los números de `{ $formula }`
lists-claim-formula = se cumple `{ $formula }`
lists-test-formula = valores `{ $variables }` que cumplen `{ $formula }`
lists-change-formula = sustituyendo cada número `{ $variables }` por `{ $formula }`
lists-pair-formula = los valores `{ $formula }` para las parejas `{ $variables }`
lists-running-formula = los resultados acumulados (el primer número y luego `{ $formula }` para cada resultado anterior y número siguiente `{ $variables }`)

## Sentence

lists-return-count-of-largest = Devuelve cuántas veces aparece el mayor número { lists-in-a }.
lists-return-count-of-smallest = Devuelve cuántas veces aparece el menor número { lists-in-a }.
lists-return-count-of = Devuelve cuántas veces aparece { $k } { lists-inside-a }.
lists-return-count = Devuelve cuántos de { $a } son { $test }.
lists-return-distinct-count = Devuelve cuántos valores distintos hay { lists-inside-a }.
lists-return-length = Devuelve cuántos números hay { lists-inside-a }.
lists-return-smallest-few = Devuelve una lista con los { $k } números más pequeños { lists-in-a }, de menor a mayor.
lists-return-largest-few = Devuelve una lista con los { $k } números más grandes { lists-in-a }, de mayor a menor.
lists-return-without-largest = Devuelve una lista con { $a }, quitando todas las apariciones del mayor.
lists-return-without = Devuelve una lista con { $a }, quitando los que coinciden con { $k }.
lists-return-trimmed = Ordena { $a } de menor a mayor y devuélvelos sin el primero ni el último.
lists-return-descending = Devuelve una lista con { $a }, de mayor a menor.
lists-return-union = Devuelve una lista con los números que aparecen en { lists-a } o en { lists-b }, sin repeticiones y de menor a mayor.
lists-return-merged = Devuelve una sola lista con todos los números de { lists-a } y de { lists-b }, de menor a mayor.
lists-return-sorted-distinct = Devuelve una lista con { $a }, sin repeticiones y de menor a mayor.
lists-return-ascending = Devuelve una lista con { $a }, de menor a mayor.
lists-return-reversed = Devuelve una lista con { $a }, en orden inverso.
lists-return-distinct = Devuelve una lista con { $a } sin repeticiones, conservando la primera aparición de cada uno.
lists-return-extremes = Devuelve una lista de dos números: el menor y después el mayor { lists-in-a }.
lists-return-ends = Devuelve una lista de dos números: el primero y después el último { lists-in-a }.
lists-return-larger-neighbours = Devuelve una lista con el mayor de cada dos números vecinos { lists-in-a }.
lists-return-smaller-neighbours = Devuelve una lista con el menor de cada dos números vecinos { lists-in-a }.
lists-return-larger = Devuelve una lista con el mayor de los dos números de cada índice de { lists-a } y { lists-b } (de igual longitud).
lists-return-smaller = Devuelve una lista con el menor de los dos números de cada índice de { lists-a } y { lists-b } (de igual longitud).
lists-return-squares = Devuelve una lista con los cuadrados de { $a }.
lists-return-cubes = Devuelve una lista con los cubos de { $a }.
lists-return-positions-of = Devuelve una lista con los índices en los que aparece { $k } { lists-inside-a }, de menor a mayor.
lists-return-absolutes = Devuelve una lista con los valores absolutos de { $a }.
lists-return-above-smallest = Devuelve una lista con cuánto supera cada número { lists-in-a } al menor.
lists-return-below-largest = Devuelve una lista con cuánto le falta a cada número { lists-in-a } para llegar al mayor.
lists-return-remainders = Devuelve una lista con los restos de dividir { $a } entre { $k }, tal como los da % en Python.
lists-return-changed = Devuelve una lista con { $a }, { $change }.

## Number

lists-average = la media de { $a }, redondeada hacia abajo
lists-spread = la diferencia entre el mayor y el menor número { lists-in-a }
lists-extremes-sum = la suma del mayor y el menor número { lists-in-a }
lists-ends-sum = la suma del primer y el último número { lists-in-a }
lists-ends-product = el producto del primer y el último número { lists-in-a }
lists-ends-larger = el mayor entre el primer y el último número { lists-in-a }
lists-sum-but-smallest = la suma de { $a }, sin contar el menor (solo una vez, si se repite)
lists-sum-but-largest = la suma de { $a }, sin contar el mayor (solo una vez, si se repite)
lists-median = el número central por tamaño { lists-in-a } (el mayor, si hay dos en el centro)
lists-ranked = el número que queda en el puesto { $k } al ordenar { $a } de menor a mayor (el menor queda en el puesto 1)
lists-middle = el número central { lists-in-a } (el segundo, si hay dos en el centro)
lists-second-smallest-distinct = el segundo menor de los valores distintos { lists-in-a } (hay al menos dos)
lists-second-largest-distinct = el segundo mayor de los valores distintos { lists-in-a } (hay al menos dos)
lists-second-smallest = el segundo número más pequeño { lists-in-a } (igual al menor, si este se repite)
lists-second-largest = el segundo número más grande { lists-in-a } (igual al mayor, si este se repite)
lists-second-last = el penúltimo número { lists-in-a }
lists-at-position = el número con índice { $k } { lists-in-a }
lists-position-of-largest = el índice del mayor número { lists-in-a } (el primero, si se repite)
lists-position-of-smallest = el índice del menor número { lists-in-a } (el primero, si se repite)
lists-position-or = el índice en el que aparece por primera vez { $k } { lists-inside-a }, o { $m } si no aparece
lists-position-of = el índice en el que aparece por primera vez { $k } { lists-inside-a } (siempre aparece)
lists-sum = la suma de { $a }
lists-product = { $a_shape ->
    [Filter] el producto de { $a } (1 si no hay ninguno)
   *[other] el producto de { $a }
}
lists-largest = { $a_shape ->
    [Input] el mayor número { lists-in-a }
    [Filter] el mayor de { $a } (hay al menos uno)
   *[other] el mayor valor entre { $a }
}
lists-smallest = { $a_shape ->
    [Input] el menor número { lists-in-a }
    [Filter] el menor de { $a } (hay al menos uno)
   *[other] el menor valor entre { $a }
}
lists-first = { $a_shape ->
    [Input] el primer número { lists-in-a }
    [Filter] el primero de { $a } (hay al menos uno)
   *[other] el primer valor entre { $a }
}
lists-last = { $a_shape ->
    [Input] el último número { lists-in-a }
    [Filter] el último de { $a } (hay al menos uno)
   *[other] el último valor entre { $a }
}
lists-length = la cantidad de elementos { lists-in-a }
lists-count = la cantidad de números { lists-in-a } que son { $test }
lists-distance = la diferencia absoluta entre { $k } y { $m }
lists-mean = la media de { $k } y { $m }, redondeada hacia abajo
lists-cube = el cubo de { $k }
lists-opposite = { $k } con el signo cambiado
lists-plus = { $k } más { $m }
lists-minus = { $k } menos { $m }
lists-times = { $k } por { $m }
lists-quotient = el cociente, redondeado hacia abajo, de dividir { $k } entre { $m }
lists-remainder = el resto de dividir { $k } entre { $m }
lists-square = el resultado de elevar al cuadrado { $k }
lists-absolute = { $k } en valor absoluto
lists-smaller = el mínimo entre { $k } y { $m }
lists-larger = el máximo entre { $k } y { $m }
lists-number-if = { $k } si { $p } y, si no, { $m }

## Items

lists-evens = los números pares { lists-in-a }
lists-odds = los números impares { lists-in-a }
lists-positives = los números positivos { lists-in-a }
lists-negatives = los números negativos { lists-in-a }
lists-shared = los números { lists-in-a } que también aparecen en { lists-b }, con sus repeticiones
lists-unshared = los números { lists-in-a } que no aparecen en { lists-b }, con sus repeticiones
lists-kept = los números { lists-in-a } que son { $test }
lists-squares = los cuadrados de { $a }
lists-absolutes = los valores absolutos de { $a }
lists-changed = { $a } ({ $change })
lists-twice = { $a }, cada uno dos veces seguidas
lists-each-followed = { $a }, con { $k } después de cada uno
lists-largest-two = los dos números más grandes { lists-in-a }
lists-largest-three = los tres números más grandes { lists-in-a }
lists-last-two = los dos últimos números { lists-in-a }
lists-last-three = los tres últimos números { lists-in-a }
lists-down-to = los números enteros desde { $m } bajando hasta { $k }, ambos incluidos
lists-in-steps = los números enteros desde { $k } hasta { $m } como máximo, de { $n } en { $n }
lists-copies = { $m } copias de { $k }
lists-last-few = los últimos { $k } números { lists-in-a }
lists-first-half = la primera mitad de { $a } (sin el central, si lo hay)
lists-second-half = la segunda mitad de { $a } (con el central, si lo hay)
lists-first-one = solo el primer número { lists-in-a }
lists-inner = { $a }, sin el primero ni el último
lists-but-last = { $a } salvo el último
lists-but-first = { $a } salvo el primero
lists-smallest-few = los { $k } números más pequeños { lists-in-a }
lists-largest-few = los { $k } números más grandes { lists-in-a }
lists-first-few = { $a_shape ->
    [Input] los primeros { $k } números { lists-in-a }
    [Filter] los primeros { $k } de { $a } (o todos, si hay menos)
   *[other] los primeros { $k } valores entre { $a }
}
lists-but-first-few = { $a } salvo los primeros { $k }
lists-odd-places = los números con índice impar (1, 3, 5…) { lists-in-a }
lists-even-places = los números con índice par (0, 2, 4…) { lists-in-a }
lists-places = los números { lists-in-a } cuyo índice es múltiplo de { $k }
lists-descending = { $a } (ordenados antes de mayor a menor)
lists-ascending = { $a } (ordenados antes de menor a mayor)
lists-reversed = { $a } (tomados en orden inverso)
lists-distinct = los valores distintos { lists-in-a } (cada uno una sola vez)
lists-first-to-end = { $a }, con el primero movido al final
lists-last-to-front = { $a }, con el último movido al principio
lists-few-to-end = { $a }, con los primeros { $k } movidos al final
lists-mirrored = { $a }, seguidos de los mismos en orden inverso
lists-with-sum = { $a }, seguidos de su suma
lists-joined = { $a }, y después { $b }
lists-single = solo { $k }
lists-two = { $k } y después { $m }
lists-indices = los índices de { lists-a }
lists-indices-but-last = los índices de { lists-a } salvo el último
lists-up-to = los números enteros desde { $k } hasta { $m } inclusive
lists-up-to-before = los números enteros desde { $k } hasta { $m }, sin incluir este
lists-steps = los cambios de cada número { lists-in-a } al siguiente (el posterior menos el anterior)
lists-neighbours = { $pair } de cada dos números vecinos { lists-in-a }
lists-paired = { $pair } de los números con el mismo índice en { lists-a } y { lists-b } (de igual longitud)
lists-running = { $running } de { $a }
lists-items-if = { $a } si { $p } y, si no, { $b }

## Claim

lists-is-sorted = { $a } están ordenados de menor a mayor (se permiten vecinos iguales)
lists-has-repeats = algún número aparece más de una vez { lists-inside-a }
lists-is-palindrome = { lists-a } se lee igual en los dos sentidos
lists-has-no-repeats = ningún número aparece más de una vez { lists-inside-a }
lists-same-items = { lists-a } y { lists-b } tienen los mismos números, las mismas veces, en cualquier orden
lists-same-lists = { $a } coinciden con { $b }, en el mismo orden
lists-ends-equal = el primer y el último número { lists-in-a } son iguales
lists-all = todos { $a } son { $test } (o no hay ninguno)
lists-any = entre { $a } hay alguno de los que son { $test }
lists-contains = { $k } aparece { lists-inside-a }
lists-lacks = { $k } no aparece { lists-inside-a }
lists-is-empty = { lists-a } está vacía
lists-has-items = { lists-a } no está vacía
lists-is-multiple = { $k } es múltiplo de { $m }
lists-is-not-multiple = { $k } no es múltiplo de { $m }
lists-is-even = { $k } es par
lists-is-odd = { $k } es impar
lists-is-greater = { $k } es mayor que { $m }
lists-is-less = { $k } es menor que { $m }
lists-is-at-least = { $k } es mayor o igual que { $m }
lists-is-at-most = { $k } es menor o igual que { $m }
lists-is-equal = { $k } es igual que { $m }
lists-is-unequal = { $k } no coincide con { $m }
lists-is-between = { $n } está entre { $k } y { $m }, ambos incluidos
lists-all-three = { $p }, { $q } y además { $r }
lists-one-of-three = { $p }, o { $q }, o { $r }
lists-both = { $p } y además { $q }
lists-either = o bien { $p } o bien { $q }
lists-not = no se cumple que { $p }

## Test

lists-even = pares
lists-odd = impares
lists-positive = positivos
lists-negative = negativos
lists-multiple = divisibles entre { $k }
lists-not-multiple = no divisibles entre { $k }
lists-between = valores entre { $k } y { $m }, ambos incluidos
lists-strictly-between = mayores que { $k } y menores que { $m }
lists-greater = mayores que { $k }
lists-less = menores que { $k }
lists-at-least = mayores o iguales que { $k }
lists-at-most = menores o iguales que { $k }
lists-equal = iguales que { $k }
lists-unequal = distintos que { $k }
lists-member = también elementos de { lists-a }
lists-both-tests = a la vez { $p } y { $q }
lists-either-test = o bien { $p } o bien { $q }
lists-not-test = no { $p }

## Change

lists-doubled = cada uno multiplicado por 2
lists-multiplied = cada uno multiplicado por { $k }
lists-increased = cada uno aumentado en { $k }
lists-negated = cada uno con el signo cambiado
lists-decreased = cada uno reducido en { $k }
lists-subtracted = cada uno sustituido por { $k } menos ese número
lists-divided = cada uno dividido entre { $k } y redondeado hacia abajo
lists-reduced = cada uno sustituido por su resto al dividir entre { $k }
lists-capped = sustituyendo por { $k } los que sean mayores
lists-no-negatives = sustituyendo por 0 los negativos
lists-floored = sustituyendo por { $k } los que sean menores
lists-some-multiplied = multiplicando por { $k } los que son { $p }
lists-replaced = sustituyendo por { $k } los que son { $p }

## Pair

lists-pair-sums = las sumas
lists-pair-differences = las diferencias (el primero menos el segundo)
lists-pair-distances = las diferencias absolutas
lists-pair-products = los productos
lists-pair-larger = los máximos
lists-pair-smaller = los mínimos

## Running

lists-running-totals = las sumas acumuladas
lists-running-products = los productos acumulados
lists-running-largest = los máximos acumulados (el mayor hasta cada posición)
lists-running-smallest = los mínimos acumulados (el menor hasta cada posición)
