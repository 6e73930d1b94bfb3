### Lo que piden las tareas generadas. Traducido por un modelo.

on-every-grid = { $task } Un mismo programa debe funcionar en todas las cuadrículas.

reach-the-goal = { $idea ->
    [pattern] Llega a la meta con { $blocks } bloques como máximo. Busca lo que se repite en el camino.
    [rule] Llega a la meta con { $blocks } bloques como máximo. Encuentra una regla que te diga por dónde ir en cada paso.
    [part] Llega a la meta con { $blocks } bloques como máximo. Busca un tramo del camino que aparezca más de una vez.
    [choice] Mira antes de avanzar y llega a la meta.
   *[steps] Sigue el camino hasta la meta.
}
match-the-end = Ve hasta la casilla donde está Karel en la segunda imagen y { $work }.{ $facing ->
    [yes] {" "}Mira hacia el mismo lado que allí.
   *[no] {""}
}
work-none = deja las fichas como están
work-both = { $take }, y { $put }
work-put-each = pon { $count ->
        [one] una ficha
       *[other] { $count } fichas
    } { $each }
work-take-each = recoge { $count ->
        [one] una ficha
       *[other] { $count } fichas
    } { $each }
work-put-shown = pon las fichas que solo tiene la segunda imagen
work-take-shown = recoge las fichas que ya no tiene la segunda imagen
each-bends = en cada curva
clear-one-kind = Encuentra el camino y { $take }.
clear-collector = Recoge todos los tesoros.
clear-farmer = Quita todos los montones y rellena todos los hoyos, hasta que el suelo quede llano.
clear-bee = Recoge todo el néctar de las flores y haz toda la miel que necesitan los panales.
clear-harvester = Recoge toda la cosecha.

scene-row = Ve hasta la pared y { $chore }.
scene-far_end = Ve hasta el final de la fila y { $chore }.
scene-stairs = Sube hasta el último escalón y { $chore }.
scene-stairs_down = Baja la escalera hasta abajo del todo y { $chore }.
scene-diagonal = Cruza la sala hasta la esquina opuesta y { $chore }.
scene-bend = Sigue el camino, dobla la esquina, llega al final y { $chore }.
scene-round_the_corner = Dobla la esquina, llega al final del camino y { $chore }.
scene-ring = Da una vuelta a la manzana, hasta volver a la salida, y { $chore }.
scene-corners = Da una vuelta a la manzana, hasta volver a la salida, y { $chore }.
scene-corridor = Sigue el camino hasta el final y { $chore }.
scene-dead_end = Sigue el camino hasta el final y { $chore }.
scene-winding = Sigue el camino hasta el final y { $chore }.
scene-hook = Sigue el camino hasta el final y { $chore }.
scene-trail = { $stop ->
    [yes] Sigue el rastro, { $chore } y para en la primera casilla que hay después.
   *[no] Sigue el rastro y { $chore }.
}
scene-search = { $stop ->
    [yes] Avanza hasta encontrar una ficha, { $chore } y quédate en esa casilla.
   *[no] Avanza hasta encontrar algo y { $chore }.
}
scene-round_trip = Ve hasta la pared, { $chore } y vuelve a la salida.
scene-errand = Ve hasta el final de la fila, { $chore } y vuelve a la salida.
scene-potholes = Ve hasta el final de la carretera y { $chore }.
scene-hurdles = Corre hasta la ficha del final de la pista. Pon una ficha justo delante de cada obstáculo y sáltalo.
scene-fence = Ve hasta la valla y { $chore }.
scene-towers = Ve hasta la pared y convierte cada ficha en una torre de dos, poniendo otra en la casilla de arriba.
scene-bag = Avanza y pon una ficha en cada casilla que pises. Para en cuanto la bolsa quede vacía.
scene-every_other = Ve hasta la pared y { $chore }.
scene-wide_stairs = Sube los tres escalones hasta el final del más alto y { $chore }.
scene-terraces = Sube las tres terrazas hasta el final de la más alta y { $chore }.
scene-spiral = Sigue el camino hasta el final y { $chore }.
scene-cross = Visita las cuatro casillas que tienes al lado, { $chore } y vuelve al centro.
scene-hunt = { $stop ->
    [yes] Sigue el camino hasta encontrar una ficha, { $chore } y quédate en esa casilla.
   *[no] Sigue el camino hasta encontrar algo y { $chore }.
}
scene-turning = El camino gira a la izquierda o a la derecha. Ve hasta el final y { $chore }.
scene-far_turning = El camino gira a la izquierda o a la derecha. Ve hasta el final y { $chore }.
scene-landings = Ve hasta el final de la escalera desigual y { $chore }.
scene-drops = Baja la escalera desigual hasta el final y { $chore }.
scene-pairs = Ve hasta la pared y { $chore }.
scene-stair_search = { $stop ->
    [yes] Sube la escalera hasta encontrar una ficha, { $chore } y quédate en esa casilla.
   *[no] Sube la escalera hasta encontrar algo y { $chore }.
}
scene-cliff = Escala el acantilado, ponte en su cima y { $chore }.
scene-hillside = Baja la colina hasta la pared y { $chore }.
scene-nooks = Ve hasta el final del camino y { $chore }.
scene-side_nooks = Ve hasta el final del camino y { $chore }.
scene-tunnels = Ve hasta el final del camino y { $chore }.
scene-side_tunnels = Ve hasta el final del camino y { $chore }.
scene-columns = Ve hasta el final del suelo y { $chore }.
scene-battlements = Pasa por encima de cada muro, hasta quedar detrás del último, y { $chore }.
scene-race = { $stop ->
    [yes] Salta los obstáculos hasta encontrar una ficha, { $chore } y quédate en esa casilla.
   *[no] Salta los obstáculos hasta encontrar algo y { $chore }.
}
scene-star = Visita los cuatro brazos, { $chore } y vuelve al centro.
scene-sides = Da una vuelta a la manzana, hasta volver a la salida, y { $chore }.
scene-gardens = { $stop ->
    [yes] Rodea cada jardín cuadrado, { $chore } y sigue hasta la pared.
   *[no] Rodea cada jardín cuadrado y { $chore }.
}
scene-lanes = Sigue las tres calles hasta el final de la última y { $chore }.
scene-mountain = Cruza la montaña hasta la pared y { $chore }.
scene-foothills = Ve hasta la escalera, sube al último escalón y { $chore }.
scene-weave = Sigue el zigzag hasta el final y { $chore }.
scene-small_ring = Da una vuelta a la manzana, hasta volver a la salida, y { $chore }.
scene-side_street = Sigue el camino, dobla la esquina, llega al final y { $chore }.
scene-approach = Ve hasta la escalera, sube al último escalón y { $chore }.
scene-stretches = Ve hasta la pared en tramos iguales y { $chore }.
scene-dashes = Ve hasta la pared y { $chore }.
scene-tall_stairs = Sube los tres escalones altos, hasta el último, y { $chore }.
scene-ledges = Baja los tres salientes y { $chore }.
scene-zigzag = Sigue el camino hasta el final y { $chore }.
scene-s_bend = Sigue el camino hasta el final y { $chore }.
scene-diamond = Da una vuelta al rombo, hasta volver a la salida, y { $chore }.
fetch = Trae la ficha del final de la fila y déjala donde empezaste.
deliver = Recoge la ficha, llévala hasta el final del camino y déjala allí.

each-row = { $start ->
    [yes] en cada casilla de la fila
   *[no] en cada casilla que tienes delante
}
where-row = del camino
each-path = { $start ->
    [yes] en cada casilla del camino
   *[no] en cada casilla a la que entres
}
where-path = del camino
each-end = en la última casilla
where-end = de allí
each-stairs = en cada escalón al que subas
where-stairs = de la escalera
each-steps = en cada escalón al que bajes, incluido el suelo
where-steps = de los escalones
each-diagonal = { $start ->
    [yes] en cada casilla de la diagonal
   *[no] en cada casilla de la diagonal menos la primera
}
where-diagonal = de la diagonal
each-ring = en cada casilla del camino
where-ring = del camino
each-corners = en cada esquina
where-corners = de las esquinas
each-trail = en cada casilla del rastro
where-trail = que lo forman
each-potholes = en cada bache
where-potholes = { $things ->
    [one] del bache
   *[other] de los baches
}
each-hurdles = delante de cada obstáculo
where-hurdles = que hay delante de los obstáculos
each-fence = en cada casilla a la que entres
where-fence = del camino
each-towers = encima de cada ficha
where-towers = que hay encima de las fichas
each-every_other = en una de cada dos casillas, empezando por la segunda que tienes delante
where-every_other = del camino
each-wide_stairs = al final de cada escalón
where-wide_stairs = de los escalones
each-spiral = al final de cada tramo recto
where-spiral = del camino
each-cross = en cada una de las cuatro
where-cross = que hay en ellas
each-hillside = al pie de cada bajada
where-hillside = del camino
each-nooks = en cada hueco que hay a un lado
where-nooks = de los huecos que hay a un lado
each-tunnels = al final de cada túnel lateral
where-tunnels = de los túneles laterales
each-columns = en cada casilla que hay por encima del suelo
where-columns = de las columnas
each-battlements = encima de cada muro
where-battlements = que hay encima de los muros
each-star = al final de cada uno
where-star = de sus extremos
each-sides = en el centro de cada lado
where-sides = de sus lados
each-gardens = en el centro de cada uno de sus lados
where-gardens = de sus lados
each-lanes = en cada casilla de cada calle menos la primera
where-lanes = de las calles
each-mountain = en cada escalón que pises, al subir y al bajar
where-mountain = de los escalones
each-foothills = en cada casilla del suelo que tienes delante y en cada escalón
where-foothills = del camino
each-side_street = en cada casilla que hay después de la esquina
where-side_street = que hay después de la esquina
each-stretches = al final de cada tramo
where-stretches = del camino
each-dashes = en cada casilla de la línea discontinua que muestra la segunda imagen
where-dashes = de la línea discontinua
each-diamond = en cada casilla de su borde
where-diamond = de su borde

chore-clear = { $take } { $where }
chore-clear-if-any = { $take } { $where }, si hay
chore-lay = pon una ficha { $each }
chore-stack = pon { $count } fichas { $each }
chore-fill_gaps = asegúrate de que haya exactamente una ficha { $each }
chore-flip = { $each } recoge la ficha si la hay, o pon una si no la hay
chore-take_one = toma una sola ficha de cada montón { $where }
chore-top_up = añade una ficha a cada montón { $where }, por pequeño que sea
chore-leave_one = deja exactamente una ficha { $each }, haya las que haya

take-pickMarker = { $things ->
    [one] recoge la ficha
   *[other] recoge todas las fichas
}
take-collect = { $things ->
    [one] recoge el tesoro
   *[other] recoge todos los tesoros
}
take-dig = quita toda la tierra
take-fill = { $things ->
    [one] rellena el hoyo
   *[other] rellena todos los hoyos
}
take-getNectar = recoge todo el néctar
take-makeHoney = haz toda la miel
take-pickCorn = recoge todo el maíz
take-pickPumpkin = { $things ->
    [one] recoge la calabaza
   *[other] recoge todas las calabazas
}
take-pickLettuce = recoge todas las lechugas
take-all-farmer = allana todos los montones y los hoyos
take-all-bee = recoge todo el néctar y haz toda la miel
take-all-harvester = recoge toda la cosecha

scene-title-row = Una fila
scene-title-far_end = El final de una fila
scene-title-stairs = Una escalera que sube
scene-title-stairs_down = Una escalera que baja
scene-title-diagonal = Una diagonal
scene-title-bend = Un camino con una esquina
scene-title-round_the_corner = A la vuelta de la esquina
scene-title-ring = Un circuito
scene-title-corners = Las esquinas de un circuito
scene-title-corridor = Un pasillo que gira hacia un lado
scene-title-dead_end = El final de un pasillo
scene-title-winding = Un pasillo sinuoso
scene-title-hook = Un gancho de tramos rectos
scene-title-trail = Un rastro
scene-title-search = Una búsqueda
scene-title-round_trip = Ida y vuelta
scene-title-errand = Un recado
scene-title-potholes = Baches
scene-title-hurdles = Obstáculos
scene-title-fence = Hasta una valla
scene-title-towers = Torres
scene-title-bag = Hasta vaciar la bolsa
scene-title-every_other = Una de cada dos casillas
scene-title-wide_stairs = Escalones de distinto largo
scene-title-terraces = Terrazas
scene-title-spiral = Las curvas de una espiral
scene-title-cross = Una cruz
scene-title-hunt = Una búsqueda con esquinas
scene-title-turning = Un giro a la izquierda o a la derecha
scene-title-far_turning = Un giro al final de una fila
scene-title-landings = Una escalera desigual
scene-title-drops = Una escalera desigual que baja
scene-title-pairs = Cosas de dos en dos
scene-title-stair_search = Una búsqueda por la escalera
scene-title-cliff = Un acantilado
scene-title-hillside = Una ladera
scene-title-nooks = Huecos junto a un camino
scene-title-side_nooks = Huecos aquí y allá
scene-title-tunnels = Túneles laterales
scene-title-side_tunnels = Túneles aquí y allá
scene-title-columns = Columnas
scene-title-battlements = Almenas
scene-title-race = Una carrera de obstáculos
scene-title-star = Cuatro brazos
scene-title-sides = Los lados de un cuadrado
scene-title-gardens = Jardines cuadrados
scene-title-lanes = Tres calles
scene-title-mountain = Subir y bajar una montaña
scene-title-foothills = Una fila y luego una escalera
scene-title-weave = Un zigzag
scene-title-small_ring = Las esquinas de un circuito pequeño
scene-title-side_street = Una fila tras la esquina
scene-title-approach = Una escalera al final de una fila
scene-title-stretches = Tramos largos
scene-title-dashes = Una línea discontinua
scene-title-tall_stairs = Escalones altos
scene-title-ledges = Salientes que bajan
scene-title-zigzag = Un zigzag
scene-title-s_bend = Un camino con dos esquinas
scene-title-diamond = Un rombo
chore-title-pick_up = Recoger una en cada sitio
chore-title-tidy = Recoger lo que haya
chore-title-empty_piles = Vaciar cada montón
chore-title-equal_piles = Vaciar montones iguales
chore-title-either = Una cosa o la otra
chore-title-mixed = Dos cosas, o ninguna
chore-title-mixed_piles = Montones de dos cosas
chore-title-lay = Poner una en cada sitio
chore-title-stack = Hacer un montón en cada sitio
chore-title-fill_gaps = Rellenar los huecos
chore-title-flip = Cambiar cada sitio
chore-title-take_one = Tomar una de cada montón
chore-title-top_up = Añadir una a cada montón
chore-title-leave_one = Dejar una en cada sitio
chore-title-fetch = Traer
