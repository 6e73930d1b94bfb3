### The playground's words. The page fills in the arguments, so a singular is a message of its own, with `-one`.

## The desk

page-title = Ejercicio de programación
page-run = Ejecutar
page-hint = Pista
page-more-hint = Otra pista
page-simpler = Algo más fácil
page-undo = Deshacer
page-editor = Editor
page-program = Tu programa
page-steps = Ejercicios, del más fácil al más difícil
page-step = Paso { $number }
page-main-task = Ejercicio principal
page-aim-maze = Llega a la estrella.
page-aim-karel = Deja cada cuadrícula como debe quedar al final.
page-aim-lists = Escribe un programa que dé estos resultados.
page-aim-farmer = Nivela el terreno, o llega a la estrella si hay una.
page-aim-bee = Recoge todo el néctar y haz toda la miel.
page-aim-other = Recógelo todo.
page-all-grids = Un mismo programa debe funcionar en todas las cuadrículas.
page-limit-blocks = Usa como máximo { $limit } bloques.
page-limit-blocks-one = Usa solo 1 bloque.
page-limit-block = Usa { $slot } como máximo { $limit } veces.
page-limit-block-one = Usa { $slot } solo una vez.
page-limit-conditions = { $slot } solo puede comprobar { $conditions }.
page-limit-empty = No dejes vacío el interior de ningún bloque.
page-still-empty = Un bloque sigue vacío por dentro.
page-count = Bloques: { $number }
page-count-of = Bloques: { $number } de { $limit }
page-notation = Forma de escribir
page-notation-blocks = Bloques
page-notation-text = Texto
page-notation-python = Python
page-operations = Operaciones
page-toolbox = Añadir un bloque
page-blocks = Bloques:
page-conditions = Condiciones:
page-help-text = Escribe tu programa o pulsa los bloques de arriba. Ctrl+Intro lo ejecuta.
page-help-lists-python = Después de `return`, escribe una sola expresión de Python, como `max(x) - min(x)` o `[n * 2 for n in x if n > 0]`. Puedes usar números enteros, `+ - * // %`, comparaciones, `and`, `or`, `not`, índices y rebanadas, y `len`, `sum`, `min`, `max` y `sorted`. Aquí no se ejecutan bucles ni variables propias.
page-help-lists-text = Escribe una sola expresión, como `Map(lambda u1: Add(u1, 1), x)`. Con números: `Add Subtract Multiply IntDivide Modulo Square Abs Min Max Greater GreaterEqual Less LessEqual Equal NotEqual IsEven IsOdd And Or Not If Choose`. Con listas: `Head Last Minimum Maximum Sum Product Length Reverse Sort Take Drop Access Index Contains EqualLists Empty Singleton Concat Range`. Con una lambda: `Map Filter Count ZipWith Scanl1`.
page-examples = Ejemplos
page-output = Resultado
page-yours = El tuyo
page-no-value = sin valor

## Grids and runs

page-grids = Cuadrículas
page-grid = Cuadrícula { $number }
page-start = Inicio
page-during = Ahora
page-after = Tras la ejecución
page-wanted = Así debe quedar
page-bag = En la bolsa: { $number }
page-board = La cuadrícula. Consulta «El ejercicio en palabras».
page-board-wanted = La cuadrícula como debe quedar. Consulta «El ejercicio en palabras».
page-in-words = El ejercicio en palabras
page-player = Ver la ejecución paso a paso
page-play = Ver
page-pause = Pausa
page-back = Paso atrás
page-forward = Paso adelante
page-timeline = Paso
page-place = fila { $number }, columna { $column }, mirando al { $slot }
page-towards-north = norte
page-towards-east = este
page-towards-south = sur
page-towards-west = oeste

## Errors, by their code

page-error-slow = Está tardando más de lo normal…
page-error-timeout = No hubo respuesta. Inténtalo de nuevo.
page-error-unreachable = No hay conexión. Compruébala e inténtalo de nuevo.
page-error-busy = Hay demasiada gente trabajando a la vez. Inténtalo de nuevo en un momento.
page-error-broken_link = Este enlace está incompleto o dañado. Pídeselo otra vez a tu docente.
page-error-link_expired = Este enlace ha caducado. Pide uno nuevo a tu docente.
page-error-unauthorized = Este enlace ya no funciona. Pide uno nuevo a tu docente.
page-error-forbidden = Este enlace no es de este ejercicio. Pídeselo otra vez a tu docente.
page-error-already_solved = Tu programa ya funciona. ¡Ejecútalo!
page-error-nothing_simpler = No hay ningún ejercicio más fácil que este.
page-error-no_task_found = Esta vez no se encontró un ejercicio más fácil.
page-error-unsolvable = Ningún programa puede resolver este ejercicio. Avisa a tu docente.
page-error-at = Tu programa no se puede leer en la línea { $number }, columna { $column }.
page-error-not-blocks = Este texto aún no se puede convertir en bloques. Ejecútalo para ver qué falla.
page-error-other = Algo salió mal. Inténtalo de nuevo.

## The worksheet

page-worksheet = Programación
page-name = Nombre:
page-variant = Variante { $number }
page-answers = Soluciones
page-answer = Respuesta: { $slot }

## The words on blocks. `$slot` is where the count, condition or name goes.

page-when-run = al ejecutar
page-else = si no
page-function-name = tarea
page-block-move = avanzar
page-block-turnLeft = girar a la izquierda ↺
page-block-turnRight = girar a la derecha ↻
page-block-turnAround = dar media vuelta
page-block-moveBackward = retroceder
page-block-moveNorth = ir al norte ↑
page-block-moveEast = ir al este →
page-block-moveSouth = ir al sur ↓
page-block-moveWest = ir al oeste ←
page-block-pickMarker = recoger ficha
page-block-putMarker = poner ficha
page-block-collect = recoger
page-block-dig = cavar
page-block-fill = rellenar
page-block-getNectar = recoger néctar
page-block-makeHoney = hacer miel
page-block-pickCorn = cosechar maíz
page-block-pickPumpkin = cosechar calabaza
page-block-pickLettuce = cosechar lechuga
page-block-Repeat = repetir { $slot } veces
page-block-RepeatUntil = repetir hasta la meta
page-block-While = mientras { $slot }
page-block-If = si { $slot }
page-block-IfElse = si { $slot }
page-block-Define = definir { $slot }
page-block-Call = hacer { $slot }

## Conditions

page-test-pathAhead = hay camino delante
page-test-no-pathAhead = no hay camino delante
page-test-pathLeft = hay camino a la izquierda
page-test-no-pathLeft = no hay camino a la izquierda
page-test-pathRight = hay camino a la derecha
page-test-no-pathRight = no hay camino a la derecha
page-test-markerPresent = hay ficha aquí
page-test-no-markerPresent = no hay ficha aquí
page-test-markerInBag = hay ficha en la bolsa
page-test-no-markerInBag = no hay ficha en la bolsa
page-test-treasurePresent = hay tesoro aquí
page-test-no-treasurePresent = no hay tesoro aquí
page-test-pilePresent = hay montón aquí
page-test-no-pilePresent = no hay montón aquí
page-test-holePresent = hay hoyo aquí
page-test-no-holePresent = no hay hoyo aquí
page-test-nectarPresent = hay néctar aquí
page-test-no-nectarPresent = no hay néctar aquí
page-test-cornPresent = hay maíz aquí
page-test-no-cornPresent = no hay maíz aquí
page-test-pumpkinPresent = hay calabaza aquí
page-test-no-pumpkinPresent = no hay calabaza aquí
page-test-lettucePresent = hay lechuga aquí
page-test-no-lettucePresent = no hay lechuga aquí
page-test-facingNorth = mira al norte
page-test-no-facingNorth = no mira al norte
page-test-facingEast = mira al este
page-test-no-facingEast = no mira al este
page-test-facingSouth = mira al sur
page-test-no-facingSouth = no mira al sur
page-test-facingWest = mira al oeste
page-test-no-facingWest = no mira al oeste
page-test-atFlower = está en una flor
page-test-no-atFlower = no está en una flor
page-test-atHoneycomb = está en un panal
page-test-no-atHoneycomb = no está en un panal
page-test-atCorn = está en un maizal
page-test-no-atCorn = no está en un maizal
page-test-atPumpkin = está en una mata de calabaza
page-test-no-atPumpkin = no está en una mata de calabaza
page-test-atLettuce = está en una mata de lechuga
page-test-no-atLettuce = no está en una mata de lechuga
page-test-honeyNeeded = falta miel
page-test-no-honeyNeeded = no falta miel
