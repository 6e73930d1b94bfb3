### Lo que dice una tarea de sus funciones, y sus nombres. Traducido por un modelo.

call-functions = { $task } { $count ->
    [one] La función { $name } está lista para que la uses.
   *[other] Las funciones { $others } y { $name } están listas para que las uses.
}
finish-function = { $task } El programa ya está empezado, pero su función { $name } está vacía. Complétala.
write-function = { $task } Escribe una función para la parte que aparece más de una vez.

function-do_row = { $work ->
    [clear] limpiar_fila
    [lay] llenar_fila
    [fill_gaps] reparar_fila
    [flip] cambiar_fila
   *[other] hacer_fila
}
function-next_cell = { $work ->
    [clear] limpiar_siguiente
    [flip] cambiar_siguiente
   *[other] hacer_siguiente
}
function-unnamed = recorrer_tramo
function-do_pair = limpiar_pareja
function-climb_stair = subir_escalón
function-step_down = bajar_escalón
function-go_diagonally = ir_en_diagonal
function-visit_hole = visitar_bache
function-jump = saltar
function-visit_nook = visitar_hueco
function-visit_tunnel = visitar_túnel
function-visit_arm = visitar_brazo
function-do_tower = { $work ->
    [clear] vaciar_torre
   *[other] construir_torre
}
function-cross_wall = cruzar_muro
function-walk_square = recorrer_cuadrado
function-climb_cliff = escalar
function-climb_stairs = subir_escalera
function-go_down_stairs = bajar_escalera
function-u_turn_left = media_vuelta_izquierda
function-u_turn_right = media_vuelta_derecha

function-thing = { $thing ->
    [pickMarker] ficha
    [collect] tesoro
    [dig] montón
    [fill] hoyo
    [getNectar] néctar
    [makeHoney] miel
    [pickCorn] maíz
    [pickPumpkin] calabaza
    [pickLettuce] lechuga
   *[other] casilla
}
function-tidy = buscar_{ function-thing }
function-empty_piles = { $thing ->
    [pickMarker] recoger_montón
    [collect] recoger_todo
    [dig] quitar_montón
    [fill] rellenar_hoyo
    [getNectar] recoger_todo_el_néctar
    [makeHoney] hacer_toda_la_miel
    [pickCorn] recoger_todo_el_maíz
    [pickPumpkin] recoger_las_calabazas
    [pickLettuce] recoger_las_lechugas
   *[other] vaciar_casilla
}
function-equal_piles = { function-empty_piles }
function-either = { $thing ->
    [bee] néctar_o_miel
    [farmer] cavar_o_rellenar
   *[other] cosechar
}
function-mixed = { function-either }
function-mixed_piles = { $thing ->
    [bee] todo_el_néctar_o_la_miel
    [farmer] allanar
   *[other] cosechar_todo
}
function-stack = hacer_montón
function-fill_gaps = llenar_si_está_vacía
function-flip = cambiar_casilla
function-take_one = tomar_una
function-top_up = añadir_al_montón
function-leave_one = dejar_una
