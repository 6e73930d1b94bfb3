### The playground's words. The page fills in the arguments, so a singular is a message of its own, with `-one`.

## The desk

page-title = Ejercicio de programación
page-run = Ejecutar
page-hint = Pista
page-more-hint = Otra pista
page-simpler = Algo más fácil
page-undo = Deshacer
page-restart = Empezar de nuevo
page-restart-question = ¿Quieres borrar tu programa y empezar de nuevo este ejercicio?
page-cancel = Cancelar
page-retry = Reintentar
page-leave = Borrar los datos de este equipo
page-leave-question = ¿Quieres borrar todo el trabajo que los estudiantes han hecho en este equipo?
page-given = Listas para usar (no se pueden cambiar)
page-loose = Los bloques grises no están unidos a «al ejecutar», así que no hacen nada.
page-fails-hidden-grids = Tu programa funciona aquí, pero no en las cuadrículas ocultas de este ejercicio. Vuelve a leer el enunciado y haz que funcione en cualquier cuadrícula de este tipo.
page-fails-hidden-examples = Tu programa da estos resultados, pero falla con los ejemplos ocultos. Vuelve a leer el enunciado: ¿qué podría cambiar con otras entradas?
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
page-aim-turtle = Dibuja la figura.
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
page-lengths = Longitudes:
page-angles = Ángulos:
page-counters = Contadores:
page-help-text = Escribe tu programa o pulsa los bloques de arriba. Ctrl+Intro lo ejecuta.
page-help-lists-python = Escribe la función en Python y devuelve su resultado con `return`. Tab y Mayús+Tab cambian la sangría; para salir del cuadro, pulsa Esc y luego Tab. Ctrl+Intro la ejecuta.
page-help-lists-text = Escribe una sola expresión, como `Map(lambda u1: Add(u1, 1), x)`. Con números: `Add Subtract Multiply IntDivide Modulo Square Abs Min Max Greater GreaterEqual Less LessEqual Equal NotEqual IsEven IsOdd And Or Not If Choose`. Con listas: `Head Last Minimum Maximum Sum Product Length Reverse Sort Take Drop Access Index Contains EqualLists Empty Singleton Concat Range`. Con una lambda: `Map Filter Count ZipWith Scanl1`.
page-examples = Ejemplos
page-output = Resultado
page-yours = El tuyo
page-no-value = sin valor

## Lessons, practice and quizzes

page-progress = Tu progreso
page-item = Ejercicio { $number }
page-item-done = Ejercicio { $number }, hecho
page-done-of = Hechos: { $number } de { $limit }
page-lesson-over = Has terminado la lección. ¡Muy bien!
page-practised = Ejercicios resueltos: { $number }
page-practice-over = Ya lo dominas todo. ¡Muy bien!
page-next = Siguiente ejercicio
page-way-up = Ahora prueba el más difícil
page-skip = Saltar este ejercicio
page-choices = Tu respuesta
page-check = Comprobar
page-concept-sequence = Secuencias
page-concept-loop = Bucles
page-concept-nested_loop = Bucles anidados
page-concept-while = Mientras
page-concept-if = Si
page-concept-if_else = Si, si no
page-concept-function = Funciones
page-concept-counter = Contadores

## Grids and runs

page-grids = Cuadrículas
page-grid = Cuadrícula { $number }
page-start = Inicio
page-during = Ahora
page-after = Tras la ejecución
page-wanted = Así debe quedar
page-end = Final
page-bag = En la bolsa: { $number }
page-board = La cuadrícula. Consulta «El ejercicio en palabras».
page-figure = La figura que hay que dibujar. Consulta «El ejercicio en palabras».
page-board-wanted = La cuadrícula como debe quedar. Consulta «El ejercicio en palabras».
page-in-words = El ejercicio en palabras
page-player = Ver la ejecución paso a paso
page-play = Ver
page-pause = Pausa
page-back = Paso atrás
page-forward = Paso adelante
page-timeline = Paso
page-place = fila { $number }, columna { $column }, mirando al { $slot }
page-turtle-place = a { $column } del borde izquierdo y { $number } del superior, con rumbo de { $slot } grados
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
page-error-not_joined = Tus bloques no están unidos a «al ejecutar». Arrástralos justo debajo, hasta que dejen de estar grises.
page-error-other = Algo salió mal. Inténtalo de nuevo.

## The worksheet

page-worksheet = Programación
page-name = Nombre:
page-variant = Variante { $number }
page-folio = { $number } / { $limit }
page-more-grids = Tu programa también debe funcionar en otras { $limit } cuadrículas de este tipo.
page-more-grids-one = Tu programa también debe funcionar en otra cuadrícula de este tipo.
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
page-block-forward = avanzar { $slot }
page-block-backward = retroceder { $slot }
page-block-jump = saltar { $slot }
page-block-left = girar a la izquierda ↺ { $slot } °
page-block-right = girar a la derecha ↻ { $slot } °
page-block-For = para { $slot }
page-counter = { $slot } de { $from } a { $to }, paso { $step }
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
