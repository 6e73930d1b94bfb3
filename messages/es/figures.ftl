### Lo que pide una tarea de tortuga. Cada enunciado da lo que no se ve en el dibujo.

figure-any = Dibuja la figura.{ $count ->
        [0] { "" }
        [one] { " " }Cada movimiento mide { $lengths }.
       *[other] { " " }Los movimientos miden: { $lengths }.
    }
figure-turns = { $text } { $count ->
        [one] Cada giro es de { $last } grados.
       *[other] Los giros son de { $others } y { $last } grados.
    }
figure-any-counter = { $text } Algunos movimientos van de { $from } a { $to }, de { $step } en { $step }.
figure-function = { $shape ->
        [triangle] triangulo
        [square] cuadrado
        [pentagon] pentagono
        [hexagon] hexagono
        [octagon] octogono
        [circle] circulo
        [star] estrella
        [rectangle] rectangulo
        [diamond] rombo
        [petal] petalo
        [sparkle] destello
        [snowflake] copo
        [house] casa
        [window] ventana
        [flower] flor
        [crystal] cristal
        [branch] rama
        [box] caja
        [wheel] rueda
        [wagon] vagon
       *[other] { $shape }
    }

## Formas.

figure-one = { $shape ->
        [triangle] un triángulo
        [square] un cuadrado
        [pentagon] un pentágono
        [hexagon] un hexágono
        [octagon] un octógono
        [circle] un círculo
        [sunstar] una estrella de 8 puntas
        [ninestar] una estrella de 9 puntas
        [starfish] el contorno de una estrella de 5 puntas
        [rectangle] un rectángulo
        [diamond] un rombo
        [petal] un pétalo
        [sparkle] un destello de 8 rayos
        [snowflake] un copo de nieve de 6 rayos
       *[star] una estrella de 5 puntas
    }
figure-many = { $shape ->
        [triangle] triángulos
        [square] cuadrados
        [pentagon] pentágonos
        [hexagon] hexágonos
        [octagon] octógonos
        [circle] círculos
        [rectangle] rectángulos
        [diamond] rombos
        [petal] pétalos
        [sparkle] destellos
        [snowflake] copos de nieve
       *[star] estrellas
    }
figure-size = { $shape ->
        [circle] Un círculo son 24 líneas cortas, de { $step } cada una.
        [star] Cada línea de una estrella mide { $side } y cada punta tiene 36 grados.
        [sunstar] Cada línea mide { $side } y cada punta tiene 45 grados.
        [ninestar] Cada línea mide { $side } y cada punta tiene 20 grados.
        [starfish] Cada lado mide { $side }. Las puntas tienen 36 grados, y los entrantes, 108.
        [rectangle] Los lados miden { $side } y { $half }.
        [diamond] Cada lado mide { $side } y las esquinas agudas tienen 60 grados.
        [petal] Cada lado mide { $side } y las esquinas agudas tienen 30 grados.
        [sparkle] Cada rayo mide { $side }.
        [snowflake] Cada rayo mide { $side }.
       *[other] Cada lado mide { $side }.
    }
figure-arc = Cada uno es medio círculo: 6 líneas de { $step }, con un giro de 30 grados tras cada línea.
figure-growth = La primera línea mide { $from } y la longitud crece de { $step } en { $step }, hasta { $to }.
figure-shrinking = La primera línea mide { $to } y la longitud baja de { $step } en { $step }, hasta { $from }.
figure-growing-sides = El lado del más pequeño mide { $from }, y crece de { $step } en { $step } hasta { $to }.{ $shape ->
        [circle] { " " }Un círculo tiene 24 lados.
        [diamond] { " " }Las esquinas agudas tienen 60 grados.
        [petal] { " " }Las esquinas agudas tienen 30 grados.
       *[other] { "" }
    }

## Acciones sueltas.

figure-letter-l = Dibuja la letra L. Mide { $side } de alto y { $half } de ancho.
figure-letter-v = Dibuja la letra V. Cada línea mide { $side } y la esquina tiene 60 grados.
figure-letter-t = Dibuja la letra T. Mide { $side } de alto y { $side } de ancho.
figure-letter-u = Dibuja la letra U. Mide { $side } de alto y { $half } de ancho.
figure-letter-z = Dibuja la letra Z. Las líneas de arriba y de abajo miden { $half }, y la inclinada, { $side }. Cada esquina tiene 60 grados.
figure-letter-y = Dibuja la letra Y. Cada línea mide { $side } y los brazos se separan 60 grados.
figure-letter-w = Dibuja la letra W. Las líneas de fuera miden { $side }, y las de dentro, { $half }. Cada esquina tiene 60 grados.
figure-letter-f = Dibuja la letra F. Mide { $side } de alto. Sus brazos miden { $half } y están a { $half } uno de otro.
figure-letter-h = Dibuja la letra H. Mide { $side } de alto y { $half } de ancho, con la barra a media altura.
figure-letter-e = Dibuja la letra E. Mide { $side } de alto. Sus brazos miden { $half } y están a { $half } uno de otro.
figure-tick = Dibuja una marca de visto. Sus líneas miden { $half } y { $side }.
figure-roof = Dibuja un tejado con un ángulo recto. Cada lado mide { $side }.
figure-tent = Dibuja una tienda de campaña. Los tres lados miden { $side }.
figure-pennant = Dibuja un banderín en un mástil de { $side } de alto. Cada lado del banderín mide { $half }.
figure-box = Dibuja un cuadrado. Cada lado mide { $side }.
figure-arrow = Dibuja una flecha de { $side } de largo. Las dos líneas de la punta miden { $half } y se separan 60 grados.
figure-chair = Dibuja una silla de { $side } de alto. El asiento mide { $half } y está a { $half } del suelo.
figure-door = Dibuja una puerta. Mide { $side } de alto y { $half } de ancho.
figure-flag = Dibuja una bandera en un mástil de { $long } de alto. La bandera mide { $side } de ancho y { $half } de alto.
figure-steps = Dibuja dos escalones. Cada uno mide { $half } de alto y { $side } de fondo.
figure-mountains = Dibuja dos montañas. Las laderas de la grande miden { $side }, y las de la pequeña, { $half }. Cada esquina tiene 60 grados.
figure-bowl = Dibuja un cuenco. El borde mide { $side }, y cada uno de los otros lados, { $half }. Las esquinas agudas tienen 60 grados.
figure-hourglass = Dibuja un reloj de arena. Las líneas de arriba y de abajo miden { $half }, y las inclinadas, { $side }. Las esquinas tienen 60 grados.
figure-hut = Dibuja una cabaña. Cada línea mide { $side } y la punta del tejado tiene 60 grados.
figure-fish = Dibuja un pez. Las dos líneas que se cruzan miden { $side }, y las demás, { $half }. El morro y las puntas de la cola tienen 60 grados.

## Un bucle.

figure-alone = Dibuja { figure-one }. { figure-size }
figure-dashes = Dibuja { $count } rayas. Cada una mide { $side }, y cada hueco, { $half }.
figure-rays = Dibuja un sol de { $count } rayos. Cada rayo mide { $side }.
figure-mill = Dibuja un molino de { $count } aspas. Cada línea mide { $side } y la siguiente sale de su mitad.
figure-stairs = Dibuja una escalera de { $count } escalones. Cada uno mide { $side } de alto y { $side } de fondo.
figure-low-stairs = Dibuja { $count } escalones que bajan. Cada uno mide { $side } de fondo y { $half } de alto.
figure-zigzag = Dibuja { $count } dientes afilados. Cada línea mide { $side } y cada esquina tiene 60 grados.
figure-waves = Dibuja { $count } olas con ángulos rectos. Cada línea mide { $side }.
figure-six-points = Dibuja una estrella de 6 puntas. Cada lado mide { $side }. Las puntas tienen 60 grados, y los entrantes, 120.
figure-eight-points = Dibuja un sol de 8 puntas. Cada lado mide { $side }. Las puntas tienen 45 grados, y los entrantes, 90.
figure-fence = Dibuja { $count } postes sobre el suelo. Cada uno mide { $long } y tiene { $side } de suelo detrás.
figure-house = Dibuja una casa: un cuadrado con un triángulo encima. Cada lado mide { $side }.
figure-plus = Dibuja el contorno de un signo más. Cada lado mide { $side }.
figure-flower = Dibuja { figure-one } sobre un tallo que mide { $long }. { figure-size }
figure-castle = Dibuja una muralla con { $count } almenas. Cada línea mide { $side }.

## Una forma, una y otra vez.

figure-rosette = Dibuja { $count } { figure-many } a intervalos iguales alrededor del punto donde empieza la tortuga. { figure-size }
figure-dashed = Dibuja a rayas una figura de { $count } lados. En cada lado, dibuja una raya de { $side } y deja un hueco de { $half }, tres veces.
figure-arches = Dibuja un puente de { $count } arcos. { figure-arc }
figure-daisy = Dibuja una flor de { $count } pétalos redondos. { figure-arc } Entre dos pétalos, la tortuga gira { $bend } grados más.
figure-row = Dibuja una fila de { $count } { figure-many }. Cada figura empieza a { $gap } de la anterior. { figure-size }
figure-beads = Dibuja { $count } { figure-many } sobre una línea. Cada figura empieza a { $gap } de la anterior. { figure-size }
figure-ring = Dibuja un anillo de { $count } { figure-many } que se tocan por las esquinas. { figure-size }
figure-circle = Dibuja { $count } { figure-many } en círculo. Cada figura empieza a { $far } de la anterior. { figure-size }
figure-corners = Dibuja { $count } { figure-many }. { figure-size } Están en las esquinas de una figura grande, cuyos lados miden { $long }.
figure-stalks = Dibuja { $count } { figure-many } sobre tallos que miden { $long }. { figure-size }
figure-climb = Dibuja { $count } { figure-many } que suben como una escalera: cada uno empieza { $side } más allá y { $side } más arriba. { figure-size }
figure-pair = Dibuja dos { figure-many }. La segunda figura empieza a { $gap } de la primera. { figure-size }
figure-uneven-row = Dibuja tres { figure-many }. La segunda figura empieza a { $gap } de la primera, y la tercera, a { $far } de la segunda. { figure-size }
figure-uneven-beads = Dibuja tres { figure-many } sobre una línea. La segunda figura empieza a { $gap } de la primera, y la tercera, a { $far } de la segunda. { figure-size }
figure-bend = Dibuja tres { figure-many }. La segunda figura empieza a { $far } de la primera, y la tercera, { $gap } por debajo de la segunda. { figure-size }
figure-twigs = Dibuja una planta con dos { figure-many }. El tallo mide { $far }. La rama mide { $gap } y sale { $gap } por debajo de la punta. { figure-size }
figure-clover = Dibuja tres { figure-many } desde un mismo punto, cada uno a un cuarto de vuelta del anterior. { figure-size }

## Un contador.

figure-square-spiral = Dibuja una espiral cuadrada. { figure-growth }
figure-triangle-spiral = Dibuja una espiral con las esquinas de un triángulo. { figure-growth }
figure-snail = Dibuja un caracol con las esquinas de un hexágono. { figure-growth }
figure-pentagon-spiral = Dibuja una espiral con las esquinas de un pentágono. { figure-growth }
figure-star-spiral = Dibuja una estrella que crece, con puntas de 36 grados. { figure-growth }
figure-growing = Dibuja { $count } { figure-many } desde un mismo punto. { figure-growing-sides }
figure-fan = Dibuja { $count } rayos desde un mismo punto, separados 20 grados. { figure-growth }
figure-growing-row = Dibuja { $count } { figure-many }, uno junto a otro. { figure-growing-sides }
figure-shell = Dibuja { $count } { figure-many } desde un mismo punto, cada uno girado 30 grados respecto al anterior. { figure-growing-sides }
figure-growing-dashes = Dibuja { $count } rayas, con huecos de { $half }. { figure-growth }
figure-inward-spiral = Dibuja una espiral cuadrada de fuera hacia dentro. { figure-shrinking }
figure-shelves = Dibuja { $count } estantes, a { $side } uno de otro. { figure-shrinking }
figure-growing-stairs = Dibuja { $count } escalones, tan altos como hondos. { figure-growth }
figure-growing-peaks = Dibuja { $count } montañas con esquinas de 60 grados. { figure-growth }
figure-bars = Dibuja { $count } barras, con { $side } de suelo detrás de cada una. { figure-growth }

## Proyectos.

project-title-street = Una calle
project-street = Dibuja una calle con casas. Primero dibuja una pared, luego un tejado, luego una casa y, al final, la calle.
figure-street-square = Dibuja la pared de una casa: un cuadrado. Cada lado mide { $first }.
figure-street-triangle = Dibuja un tejado: un triángulo. Cada lado mide { $first }.
figure-street-house = Dibuja una casa: la pared con el tejado encima.
figure-street-street = Dibuja una calle de { $count } casas. Cada una empieza a { $first } de la anterior.
project-title-windows = Una fila de ventanas
project-windows = Dibuja una fila de ventanas. Primero dibuja un cristal, luego una ventana y, al final, la fila.
figure-windows-square = Dibuja el cristal de una ventana: un cuadrado. Cada lado mide { $first }.
figure-windows-window = Dibuja una ventana: cuatro cuadrados que se juntan donde empieza la tortuga.
figure-windows-row = Dibuja una fila de { $count } ventanas. El centro de cada una está a { $first } del centro de la siguiente.
project-title-plant = Una planta
project-plant = Dibuja una planta. Primero dibuja un pétalo, luego una flor y, al final, toda la planta.
figure-plant-petal = Dibuja un pétalo. Cada lado mide { $first } y las esquinas agudas tienen 30 grados.
figure-plant-flower = Dibuja una flor: { $count } pétalos a intervalos iguales alrededor del punto donde empieza la tortuga.
figure-plant-plant = Dibuja una planta. Su hoja es un pétalo girado 60 grados a la derecha. El tallo mide { $first }, hasta el centro de la flor.
project-title-snowflake = Un copo de nieve
project-snowflake = Dibuja un gran copo de nieve. Primero dibuja un cristal, luego una rama y, al final, todo el copo.
figure-snowflake-crystal = Dibuja un cristal de 6 rayos. Cada rayo mide { $first }.
figure-snowflake-branch = Dibuja una rama con dos cristales. Hay { $first } hasta el centro del primero, y { $first } más hasta el segundo.
figure-snowflake-snowflake = Dibuja un copo de nieve de { $count } ramas. Al acabar una rama, la tortuga está a { $first } del centro.
project-title-train = Un tren
project-train = Dibuja un tren. Primero dibuja una caja, luego una rueda, luego un vagón y, al final, el tren.
figure-train-box = Dibuja la caja de un vagón. Mide { $first } de largo y { $second } de alto.
figure-train-wheel = Dibuja una rueda: un hexágono. Cada lado mide { $first }.
figure-train-wagon = Dibuja un vagón. La primera rueda empieza a { $first } de la esquina de la caja, y la segunda, a { $second } de la primera.
figure-train-train = Dibuja un tren de { $count } vagones, cada uno con un gancho al final. Desde donde la tortuga acaba un vagón, una línea de { $first } lleva al siguiente.

## Pistas y preguntas.

hint-ask-inner-angle = La tortuga no gira el ángulo de dentro de una esquina. Recorre tú la esquina: ¿cuánto te desvías de seguir recto?
hint-ask-wrong-angle = ¿Cuánto debe girar aquí la tortuga? Todos los giros de un recorrido por una figura suman una vuelta completa, o varias.
hint-ask-wrong-length = ¿Termina cada línea donde debe? Compara tus longitudes con las de la tarea.
hint-ask-wrong-move = ¿Debe la tortuga dibujar aquí, o saltar? ¿Debe avanzar, o retroceder?
hint-draw-stops-short = ¡Vas bien! ¿Qué líneas de la figura faltan todavía?
hint-draw-move-count = Sigue tu programa con el dedo. ¿Hace la tortuga todos los movimientos que pide la figura, y ninguno más?
hint-draw-missing-move = Sigue tu programa con el dedo. ¿Adónde debe ir la tortuga antes de hacer lo siguiente?
hint-draw-no-move = Sigue tu programa con el dedo. ¿Adónde debe ir la tortuga antes de hacer lo siguiente?
hint-draw-loop-count = ¿Cuántas veces aparece la misma parte en la figura? Cuéntalas y luego mira tus bucles.
hint-draw-missing-action = ¿Qué parte de la figura deja sin dibujar tu programa?
hint-draw-empty = Recorre la figura con el dedo desde la tortuga. ¿Qué va primero? ¿Hay algo que se repita?
hint-draw-hole = Tu programa aún tiene un hueco. ¿Qué debe hacer ahí la tortuga, y cuánto?
hint-draw-rule = ¿Qué parte de la figura se repite una y otra vez? ¿Cómo podrías escribirla una sola vez?
hint-draw-once = ¿Esa parte se repite en la figura, o aparece una sola vez?
hint-draw-out-of-loop = ¿Todo lo que hay en tu bucle debe pasar después de cada línea, o algo solo cuando se termina una forma entera?
hint-draw-growing = ¿Miden lo mismo todas las líneas? ¿Qué podría darle a cada una su longitud?
hint-draw-counter = ¿Cuánto mide la primera línea, y la última? ¿Cuánto crece cada una respecto a la anterior?
hint-look-turtle = Busca la tortuga. ¿Hacia dónde mira? ¿Empieza ahí alguna línea?
hint-watch-line = { $text } Fíjate en el trazo { $stroke } de tu dibujo.
hint-watch-missing = { $text } Mira las líneas que están { $where }.
quiz-predict-drawing = Este programa tiene un error. Síguelo paso a paso, sin ejecutarlo. ¿Qué dibujo hace?
quiz-example-drawing = Sigue este programa paso a paso, sin ejecutarlo. ¿Qué dibujo hace?
quiz-drawing = Dibujo { $drawing }
