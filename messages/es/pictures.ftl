### Palabras de las imágenes, y una tarea en frases. Traducido por un modelo.

## Lo que pide una tarea.

picture-aim = { $world ->
        [goal] Llega a la meta.
        [karel] Haz que el inicio quede como el final.
        [collector] Recoge todos los tesoros.
        [farmer] Quita todos los montones y rellena todos los hoyos.
        [bee] Recoge todo el néctar y haz toda la miel.
        [harvester] Recoge toda la cosecha.
        [turtle] Dibuja la figura.
       *[other] No dejes nada.
    }
picture-all-grids = Un solo programa debe resolver las { $count } cuadrículas.
picture-graded = { $parts ->
        [markers] Solo cuentan las fichas: Karel puede terminar en cualquier lugar.
        [position] Solo cuenta la casilla donde termina Karel.
        [facing] Solo cuenta hacia dónde mira Karel al final.
        [markers-position] Karel puede terminar mirando hacia cualquier lado.
        [markers-facing] Karel puede terminar en cualquier casilla.
       *[position-facing] Las fichas pueden quedar en cualquier lugar.
    }
picture-most-blocks = Usa como máximo { $count ->
        [one] 1 bloque
       *[other] { $count } bloques
    }.
picture-most-rounds = Un repetir puede contar hasta { $count }.
picture-no-empty = No dejes vacío ningún bucle ni ninguna rama.
picture-most-uses = { $count ->
        [0] No uses «{ $block }».
        [one] Usa «{ $block }» una vez como máximo.
       *[other] Usa «{ $block }» { $count } veces como máximo.
    }

## Rótulos y leyenda.

picture-grid = Cuadrícula { $grid }
picture-role = { $role ->
        [end] Final
       *[start] Inicio
    }
picture-grid-role = Cuadrícula { $grid }: { $role ->
        [end] final
       *[start] inicio
    }
picture-bag = En la bolsa: { $count }
picture-not-shown = { $count ->
        [one] Hay 1 más que no se muestra.
       *[other] Hay { $count } más que no se muestran.
    }
picture-route = Una línea muestra el recorrido del programa.
picture-avatar = { $world ->
        [karel] Karel
        [bee] abeja
        [farmer] granjera
       *[other] personaje
    }
picture-key = { $name ->
        [goal] meta
        [wall] pared
        [fence] pared fina
        [marker] fichas
        [treasure] tesoros
        [pile] montón
        [hole] hoyo
        [flower] flor
        [honeycomb] panal
        [corn] maíz
        [pumpkin] calabazas
        [lettuce] lechugas
       *[other] { $name }
    }

## Una cuadrícula en frases.

picture-directions = Las filas y columnas se cuentan desde 1, arriba a la izquierda. El norte está arriba. Fuera de la cuadrícula hay pared.
picture-direction = { $name ->
        [north] norte
        [east] este
        [south] sur
       *[west] oeste
    }
picture-size = { $grids ->
        [one] La cuadrícula
       *[other] La cuadrícula { $grid }
    } tiene { $rows ->
        [one] 1 fila
       *[other] { $rows } filas
    } y { $cols ->
        [one] 1 columna
       *[other] { $cols } columnas
    }.
picture-starts = { $world ->
        [karel] Karel
        [bee] La abeja
        [farmer] La granjera
       *[other] El personaje
    } empieza en la fila { $row }, columna { $col }, mirando al { $facing }.
picture-goal-at = La meta está en la fila { $row }, columna { $col }.
picture-ends = Debe terminar en la fila { $row }, columna { $col }, mirando al { $facing }.
picture-ends-at = Debe terminar en la fila { $row }, columna { $col }.
picture-ends-facing = Debe terminar mirando al { $facing }.
picture-bag-holds = La bolsa tiene { $count ->
        [one] 1 ficha
       *[other] { $count } fichas
    }.
picture-cell-has = La casilla de la fila { $row }, columna { $col } tiene { $things }.
picture-cell-keeps = La casilla de la fila { $row }, columna { $col } tiene { $things }, y eso no debe cambiar.
picture-cell-changes = La casilla de la fila { $row }, columna { $col } tiene { $things } y debe terminar con { $wanted }.
picture-things = { $kind ->
        [marker] { $count ->
            [one] 1 ficha
           *[other] { $count } fichas
        }
        [treasure] { $count ->
            [one] 1 tesoro
           *[other] { $count } tesoros
        }
        [corn] { $count ->
            [one] 1 mazorca
           *[other] { $count } mazorcas
        }
        [pumpkin] { $count ->
            [one] 1 calabaza
           *[other] { $count } calabazas
        }
        [lettuce] { $count ->
            [one] 1 lechuga
           *[other] { $count } lechugas
        }
        [pile] un montón de tierra de altura { $count }
        [hole] un hoyo de profundidad { $count }
        [flower] una flor con { $count } de néctar
        [honeycomb] un panal que necesita { $count } de miel
       *[other] { $kind }: { $count }
    }
picture-free-cells = Estas casillas están libres, y las demás son paredes.
picture-wall-cells = Estas casillas son paredes, y las demás están libres.
picture-no-walls = Todas las casillas están libres.
picture-row = Fila { $row }: { $count ->
        [one] columna
       *[other] columnas
    } { $list }.
picture-span = { $first } a { $last }
picture-thin-wall-at = La casilla de la fila { $row }, columna { $col } tiene una pared fina en su lado { $side }.

## Bloques y programas en frases.

picture-blocks = Bloques: { $count ->
        [0] ninguno
       *[other] { $list }
    }.
picture-conditions = Condiciones: { $count ->
        [0] ninguna
       *[other] { $list }
    }.
picture-conditions-of = «{ $block }» solo admite estas: { $count ->
        [0] ninguna
       *[other] { $list }
    }.
picture-program = El programa tiene { $count ->
        [one] 1 bloque
       *[other] { $count } bloques
    }.
picture-starter = Empiezas con un programa de { $count ->
        [one] 1 bloque
       *[other] { $count } bloques
    }.
picture-step = { $step }.
picture-given = Estas funciones vienen con la tarea, y puedes llamarlas.
picture-call = hacer { $name }
picture-gap = un hueco por rellenar
picture-times = { $count ->
        [one] 1 vez
       *[other] { $count } veces
    }
picture-opening = { $block }:
picture-opening-with = { $block } { $detail }:
picture-else = si no:
picture-closing = fin de { $block }.
picture-block = { $name ->
        [move] avanzar
        [turnLeft] girar a la izquierda
        [turnRight] girar a la derecha
        [turnAround] dar media vuelta
        [moveBackward] retroceder
        [moveNorth] ir al norte
        [moveEast] ir al este
        [moveSouth] ir al sur
        [moveWest] ir al oeste
        [pickMarker] recoger ficha
        [putMarker] poner ficha
        [collect] recoger
        [dig] cavar
        [fill] rellenar
        [getNectar] recoger néctar
        [makeHoney] hacer miel
        [pickCorn] recoger maíz
        [pickPumpkin] recoger calabaza
        [pickLettuce] recoger lechuga
        [Repeat] repetir
        [RepeatUntil] repetir hasta la meta
        [While] mientras
        [If] si
        [IfElse] si y si no
        [Define] función
        [For] contar con
        [forward] avanzar
        [backward] retroceder
        [jump] saltar
        [left] girar a la izquierda
        [right] girar a la derecha
       *[other] { $name }
    }
picture-drawing-step = { $pen ->
        [left] girar { $amount } grados a la izquierda
        [right] girar { $amount } grados a la derecha
        [jump] saltar { $amount } hacia delante
        [backward] dibujar { $amount } hacia atrás
       *[forward] dibujar { $amount } hacia delante
    }
picture-lengths = Longitudes: { $list }.
picture-angles = Ángulos: { $list }.
picture-counters = Contadores (desde, hasta, paso): { $list }.
picture-turtle-starts = De cada punto se dice cuánto está a la derecha y cuánto hacia abajo. La tortuga empieza en { $point }, girada { $heading } grados en sentido horario desde arriba. La figura tiene { $count ->
        [one] 1 línea
       *[other] { $count } líneas
    }.
picture-line = Una línea de { $from } a { $to }.
picture-more-lines = Líneas que no se enumeran: { $count }.
picture-drawing = Lo que dibuja el programa aparece en azul.
picture-counting = { $name } de { $from } a { $to } en pasos de { $step }
picture-condition = { $name ->
        [pathAhead] hay camino delante
        [no-pathAhead] no hay camino delante
        [pathLeft] hay camino a la izquierda
        [no-pathLeft] no hay camino a la izquierda
        [pathRight] hay camino a la derecha
        [no-pathRight] no hay camino a la derecha
        [facingNorth] mira al norte
        [no-facingNorth] no mira al norte
        [facingEast] mira al este
        [no-facingEast] no mira al este
        [facingSouth] mira al sur
        [no-facingSouth] no mira al sur
        [facingWest] mira al oeste
        [no-facingWest] no mira al oeste
        [markerPresent] hay ficha
        [no-markerPresent] no hay ficha
        [markerInBag] hay ficha en la bolsa
        [no-markerInBag] no hay ficha en la bolsa
        [treasurePresent] hay tesoro
        [no-treasurePresent] no hay tesoro
        [pilePresent] hay montón
        [no-pilePresent] no hay montón
        [holePresent] hay hoyo
        [no-holePresent] no hay hoyo
        [atFlower] está en una flor
        [no-atFlower] no está en una flor
        [atHoneycomb] está en un panal
        [no-atHoneycomb] no está en un panal
        [nectarPresent] hay néctar
        [no-nectarPresent] no hay néctar
        [honeyNeeded] falta miel
        [no-honeyNeeded] no falta miel
        [atCorn] está en el maíz
        [no-atCorn] no está en el maíz
        [atPumpkin] está en las calabazas
        [no-atPumpkin] no está en las calabazas
        [atLettuce] está en las lechugas
        [no-atLettuce] no está en las lechugas
        [cornPresent] hay maíz
        [no-cornPresent] no hay maíz
        [pumpkinPresent] hay calabaza
        [no-pumpkinPresent] no hay calabaza
        [lettucePresent] hay lechuga
        [no-lettucePresent] no hay lechuga
       *[other] { $name }
    }
