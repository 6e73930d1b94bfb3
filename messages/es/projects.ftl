### Los proyectos y sus pasos. Traducido por un modelo.

project-title-hurdles = Obstáculos de cualquier altura
project-hurdles = Corre una carrera con obstáculos de cualquier altura. Primero aprende a subir, luego a bajar, después a pasar un obstáculo y, por último, corre la carrera.
project-title-field = Un campo entero
project-field = Trabaja un campo de cualquier tamaño. Primero haz una fila, luego ve a la siguiente, y después haz todo el campo.
project-title-columns = Columnas rotas
project-columns = Repara una sala cuyas columnas tienen huecos. Primero repara una casilla, luego aprende a bajar, después repara una columna y, por último, toda la sala.
project-title-checkerboard = Un tablero de ajedrez
project-checkerboard = Cubre una sala de fichas como un tablero de ajedrez. Primero haz una fila, luego ve a la siguiente, después haz dos filas y, por último, todo el tablero.
project-title-mountain = Una montaña
project-mountain = Pon una bandera en una montaña de cualquier altura. Primero sube, luego baja, después acércate a una pared y, por último, júntalo todo.
project-title-spiral = Una espiral
project-spiral = Pavimenta un camino que siempre gira a la izquierda. Primero pavimenta un tramo recto y luego todo el camino.
project-title-trail = Un rastro con curvas
project-trail = Recoge un rastro de fichas que gira a la izquierda. Primero recoge una línea recta, luego encuentra la siguiente, y después sigue todo el rastro.
project-title-maze = Un laberinto por la pared
project-maze = Encuentra la ficha en un laberinto con la mano derecha en la pared. Primero elige el camino en una casilla y luego recorre todo el laberinto.
project-title-midpoint = El centro de una fila
project-midpoint = Encuentra el centro de una fila sin contar. Primero marca los dos extremos, luego mueve una ficha hacia dentro, y después repítelo hasta que se junten.
project-title-doubling = Duplicar un montón
project-doubling = Duplica un montón de cualquier tamaño. Primero aprende a retroceder, luego haz al lado un montón doble, después lleva un montón hacia atrás y, por último, júntalo todo.
project-title-binary = Sumar 1 en binario
project-binary = Suma 1 a un número binario, en el que una ficha es un 1 y una casilla vacía es un 0. Primero ve a su última cifra, luego aprende a llevarte una, y después suma 1.
project-title-turn_right = Girar a la derecha solo con giros a la izquierda
project-turn_right = Este Karel solo sabe girar a la izquierda. Primero enséñale a girar a la derecha, luego a subir un escalón, y después toda una escalera.

scene-climb_up = Escala el obstáculo que tienes delante, sea cual sea su altura. Para en su cima, mirando al este.
function-climb_up = subir
scene-come_down = Sal del obstáculo y baja hasta el suelo. Para a su pie, mirando al este.
function-come_down = bajar
scene-jump_hurdle = Pasa por encima del obstáculo que tienes delante. Para a su pie, al otro lado, mirando al este.
function-jump_hurdle = saltar_obstáculo
scene-run_the_race = Corre hasta la ficha, pasando por encima de cada obstáculo. Recógela y quédate allí.
scene-whole_row = { $job ->
    [lay] Pon una ficha en cada casilla de la fila, también en la primera.
   *[other] Recoge la ficha de cada casilla de la fila, también de la primera.
} Para en la pared, mirando al este.
function-whole_row = { $work ->
    [lay] plantar_fila
   *[other] cosechar_fila
}
scene-go_to_next_row = Estás al final de una fila. Ve a la primera casilla de la fila de arriba y mira al este.
function-go_to_next_row = ir_a_la_siguiente_fila
scene-whole_field = { $job ->
    [lay] Pon una ficha en cada casilla del campo.
   *[other] Recoge la ficha de cada casilla del campo.
}
scene-mend_cell = Asegúrate de que haya exactamente una ficha en tu casilla. No te muevas ni gires.
function-mend_cell = reparar_casilla
scene-go_down = Baja hasta el pie de la columna y mira al este.
function-go_down = bajar
scene-mend_column = Asegúrate de que haya exactamente una ficha en cada casilla de la columna. Vuelve a su pie y mira al este.
function-mend_column = reparar_columna
scene-mend_hall = Hay una columna en una de cada dos casillas que tienes delante. Repáralas todas y para al pie de la última.
scene-dot_row = Pon una ficha en tu casilla y luego en una de cada dos casillas de la fila. Para en la pared, mirando al este.
function-dot_row = puntear_fila
scene-dot_two_rows = Cubre dos filas como un tablero de ajedrez: la de abajo desde su primera casilla y la de arriba desde la segunda. Para al final de la de arriba, mirando al este.
function-dot_two_rows = puntear_dos_filas
scene-dot_board = Cubre la sala como un tablero de ajedrez, con una ficha donde empiezas. Tiene un número par de filas.
scene-go_to_wall = Avanza hasta la pared y quédate mirándola.
function-go_to_wall = ir_a_la_pared
scene-go_uphill = Sube la ladera de escalón en escalón. Para en el más alto, mirando al este.
function-go_uphill = subir
scene-go_downhill = Baja la ladera de escalón en escalón hasta la pared. Para allí, mirando al este.
function-go_downhill = bajar
scene-cross_mountain = Ve hasta la montaña, pon una ficha en su cima y baja por el otro lado hasta la pared.
scene-pave_side = Pon una ficha en cada casilla que tienes delante. Para en la pared, mirándola.
function-pave_side = pavimentar_tramo
scene-pave_spiral = Sigue el camino hasta el final y pon una ficha en cada casilla a la que entres. Solo gira a la izquierda.
scene-pick_up_line = Recoge la línea de fichas. Para en la primera casilla vacía que hay después, sin girar.
function-pick_up_line = recoger_línea
scene-back_and_left = Te has pasado una casilla de la curva. Vuelve una casilla y luego sube una, por donde seguiría el rastro. Para mirando al norte.
function-back_and_left = buscar_la_siguiente
scene-follow_trail = Recoge todo el rastro de fichas. Solo gira a la izquierda.
scene-face_opening = Gira hacia el primero de estos caminos que esté libre: derecha, delante, izquierda, atrás. No te muevas.
function-face_opening = mirar_a_la_salida
scene-follow_wall = Recorre el laberinto con la mano derecha en la pared hasta encontrar la ficha. Recógela y quédate allí.
scene-mark_ends = Pon una ficha en cada extremo de la fila. Luego da un paso de vuelta y quédate mirando al oeste.
function-mark_ends = marcar_extremos
scene-pull_in = Busca la ficha que hay delante y muévela una casilla hacia donde empezaste. Para en la siguiente casilla en esa dirección, de espaldas a la ficha.
function-pull_in = acercar_ficha
scene-find_middle = Deja una sola ficha, en el centro de la fila, y para sobre ella. La fila tiene un número impar de casillas.
scene-step_back = Ve a la casilla que tienes detrás y acaba mirando otra vez al este.
function-step_back = retroceder
scene-double_ahead = Por cada ficha de tu montón, recógela y pon dos en la casilla de delante. Para donde empezaste, mirando al este.
function-double_ahead = duplicar_delante
scene-carry_back = Lleva tu montón a la casilla de detrás, de ficha en ficha. Para donde empezaste, mirando al este.
function-carry_back = llevar_atrás
scene-double_pile = Duplica el montón sobre el que estás y deja vacía la otra casilla. Para sobre el montón.
scene-carry_one = Recoge las fichas hasta la primera casilla vacía y pon una ficha en ella. Para allí, sin girar.
function-carry_one = llevarse_una
scene-add_one = La fila es un número binario: una ficha es un 1 y una casilla vacía es un 0. Su última cifra está junto a la pared de delante. Súmale 1.
scene-turn_right = Mira al sur, como si hubieras girado a la derecha. No te muevas.
function-turn_right = girar_derecha
scene-step_up = Sube al escalón que tienes delante y mira al este.
function-step_up = subir_escalón
scene-all_stairs = Sube hasta el último escalón y { $chore }.
