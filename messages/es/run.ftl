### Lo que pasó en una ejecución. Traducido por un modelo.

run-solved = ¡Muy bien! Lo resolviste con { $blocks ->
        [one] 1 bloque
       *[other] { $blocks } bloques
    }.
run-over-limits = Tu programa funciona, pero { $breach }.
run-empty = Tu programa está vacío. Añade algunos bloques.
run-gap = Tu programa no está terminado: hay un hueco, A, que debes llenar con acciones.
run-no-count = Tu programa no está terminado: a { $place } le falta el número de veces.
run-no-number = Tu programa no está terminado: { $place } necesita un número.
run-stray-counter = Tu programa no está terminado: { $place } usa el contador, así que debe ir dentro del bucle For.
run-no-condition = Tu programa no está terminado: a { $place } le falta una condición.
run-no-name = Tu programa no está terminado: a { $place } le falta un nombre.

run-wall = { $avatar } chocó con una pared, en { $place }, después de { $walk }
run-wall-past-goal = { $avatar } llegó a la meta, pero siguió y chocó con una pared, en { $place }, después de { $walk }
run-nothing-to-take = { $avatar } intentó { $action ->
        [pickMarker] recoger una ficha donde no hay ninguna
        [collect] recoger un tesoro donde no hay ninguno
        [getNectar] sacar néctar de una flor vacía
        [makeHoney] hacer miel en un panal que ya está lleno
        [pickCorn] cosechar maíz donde ya no queda
        [pickPumpkin] cosechar una calabaza donde ya no quedan
        [pickLettuce] cosechar lechuga donde ya no queda
       *[other] tomar algo donde no queda nada
    }, en { $place }, después de { $walk }
run-wrong-cell = { $avatar } intentó { $action ->
        [getNectar] sacar néctar donde no hay flor
        [makeHoney] hacer miel donde no hay panal
        [pickCorn] cosechar maíz donde no crece maíz
        [pickPumpkin] cosechar una calabaza donde no crecen calabazas
        [pickLettuce] cosechar lechuga donde no crece lechuga
       *[other] tomar algo que no está ahí
    }, en { $place }, después de { $walk }
run-cell-full = { $avatar } intentó poner más de { $most } fichas en una casilla, en { $place }, después de { $walk }
run-bag-empty = { $avatar } intentó poner una ficha, pero la bolsa estaba vacía, en { $place }, después de { $walk }
run-endless-past-goal = { $place } no termina nunca: { $avatar } pasa por la meta a mitad de una vuelta
run-endless-no-goal = { $place } no termina nunca: { $avatar } no llega a la meta
run-endless-while = { $place } no termina nunca: su condición siempre se cumple
run-endless-recursion = tu programa no termina nunca: una función se llama a sí misma sin parar, en { $place }
run-too-many-steps = { $place } necesita demasiados pasos para terminar
run-left-goal = { $avatar } llegó a la meta, pero no se detuvo en ella
run-stopped-short = { $avatar } se detuvo a { $walk } de { $destination }
run-cut-off = las paredes impiden que { $avatar } llegue a { $destination }, así que ningún programa puede resolver esto
run-wrong-markers = { $cell } tiene { $amount ->
        [one] 1 ficha
       *[other] { $amount } fichas
    }, pero debería tener { $wanted }
run-left-undone = { $cell } { $work ->
        [collect] todavía tiene tesoros: { $amount } por recoger
        [dig] tiene un montón de tierra de altura { $amount }
        [fill] tiene un hoyo de profundidad { $amount }
        [getNectar] tiene una flor que todavía guarda néctar: { $amount } por sacar
        [makeHoney] tiene un panal que todavía necesita miel: { $amount } más
        [pickCorn] todavía tiene maíz: { $amount } por cosechar
        [pickPumpkin] todavía tiene calabazas: { $amount } por cosechar
        [pickLettuce] todavía tiene lechugas: { $amount } por cosechar
       *[other] no está despejada
    }
run-wrong-facing = { $avatar } terminó mirando al { $facing_word }, pero debería mirar al { $wanted_word }
run-line-too-long = el trazo { $stroke } de tu dibujo llega demasiado lejos, en { $place }
run-line-wrong-way = el trazo { $stroke } de tu dibujo va en otra dirección, en { $place }
run-starts-off-figure = el trazo { $stroke } de tu dibujo empieza donde no debe, en { $place }
run-nothing-drawn = la tortuga no ha dibujado nada
run-line-missing = todo lo que has dibujado está bien, pero aún falta una línea { $where }

run-on-only-grid = { $text }.
run-on-grid = En la cuadrícula { $grid }, { $text }.
run-also-empty = { $text } En { $empty } hay { $part ->
        [branch] una rama vacía
       *[body] un espacio vacío
    }: pon ahí algunos bloques.
run-also-over-limits = { $text } Además, { $breach }.

run-breach-forbidden = usa `{ $used }`, que no se permite en esta tarea
run-breach-size = tiene { $blocks } bloques y el límite es { $limit }
run-breach-count = repite { $count } veces y esta tarea permite como máximo { $limit }
run-breach-uses = usa `{ $used }` { $uses ->
        [one] una vez
       *[other] { $uses } veces
    } y el límite es { $limit }
run-breach-empty = { $used ->
        [IfElse] una de las dos ramas de un condicional
        [Define] una función
        [If] un condicional
       *[other] un bucle
    } no tiene ningún bloque, y eso no se permite en esta tarea
run-breach-redefinition = cambia `{ $used }`, que viene con la tarea y debe quedarse como está
run-breach-recursion = una función se llama a sí misma, y eso no se permite en esta tarea

run-avatar = { $domain ->
        [karel] Karel
        [turtle] la tortuga
        [bee] la abeja
        [farmer] la granjera
       *[other] el personaje
    }
run-block = `{ $name }` (bloque { $block })
run-line = { $kind ->
        [loop] el bucle de la línea { $line }
        [conditional] el condicional de la línea { $line }
        [function] la función de la línea { $line }
       *[action] la línea { $line }
    }
run-moves = { $moves ->
        [one] 1 paso
       *[other] { $moves } pasos
    }
run-cell = la casilla de la fila { $row } desde arriba, columna { $col } desde la izquierda,
run-region = { $region ->
        [top-left] arriba a la izquierda
        [top-middle] arriba
        [top-right] arriba a la derecha
        [middle-left] a la izquierda
        [middle-right] a la derecha
        [bottom-left] abajo a la izquierda
        [bottom-middle] abajo
        [bottom-right] abajo a la derecha
       *[middle-middle] en el centro
    }
run-goal = la meta
run-end-cell = la casilla final
run-north = norte
run-east = este
run-south = sur
run-west = oeste
