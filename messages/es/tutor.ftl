### Pistas y cuestionarios. Traducido por un modelo.

hint-ask-left-right = Imagina que eres { $avatar } y que miras en su misma dirección. ¿Cuál es tu izquierda y cuál es tu derecha?
hint-ask-stops-short = ¡Vas bien! ¿Dónde está { $avatar } cuando termina tu programa, y qué falta por hacer?
hint-ask-extra-turns = ¿Hacia dónde mira { $avatar } después de cada giro? ¿Sirven de algo todos los giros?
hint-ask-move-count = ¿Cuántos pasos necesita { $avatar } en cada tramo recto? Cuéntalos en la cuadrícula y luego en tu programa.
hint-ask-missing-turn = ¿Dónde tiene que cambiar de dirección { $avatar }? ¿Lo hace tu programa todas las veces?
hint-ask-guessing = ¿Puedes hacer un plan primero? Sigue el camino con el dedo y di en voz alta cada paso y cada giro.
hint-ask-wrong-route = Sigue con el dedo el camino hasta la meta. En cada esquina y en cada cruce, ¿cómo puede saber { $avatar } por dónde ir?
hint-ask-same-branches = Tu programa hace una pregunta, pero hace lo mismo si la respuesta es sí y si es no. ¿Qué debería ser distinto?
hint-ask-no-conditional = ¿Debe { $avatar } hacer exactamente lo mismo en todas partes? ¿Qué podría comprobar antes tu programa para decidir?
hint-ask-no-loop = ¿Basta con una vez? ¿Qué parte de tu programa tiene que ocurrir una y otra vez?
hint-ask-plain-actions = ¿Ves algo que ocurre una y otra vez? ¿Cómo podrías escribirlo una sola vez?
hint-ask-loop-count = ¿Cuántas veces tiene que ocurrir el patrón? Cuéntalas en la cuadrícula.
hint-ask-wrong-condition = ¿Qué necesita saber { $avatar } para decidir qué hacer? ¿Es eso lo que pregunta tu programa?
hint-ask-swapped-branches = ¿Qué debe hacer { $avatar } cuando la respuesta a la pregunta de tu programa es sí? ¿Y cuando es no?
hint-ask-if-for-while = Tu programa comprueba una sola vez y luego sigue. ¿Basta siempre con una vez?
hint-ask-fencepost = Piensa en el primer lugar y en el último. ¿Ocurre lo correcto en los dos?
hint-ask-misplaced-block = Para cada acción, pregúntate: ¿debe ocurrir una sola vez, todas las veces o solo a veces?
hint-ask-unguarded-action = ¿Hay algo que hacer en todos los lugares? ¿Cómo podría averiguarlo { $avatar } antes de intentarlo?
hint-ask-missing-action = ¿Qué tiene que hacer { $avatar } en cada lugar del camino? ¿Lo hace todo tu programa?
hint-ask-other = Recorre tu programa paso a paso. ¿Dónde hace { $avatar } por primera vez algo que tú no querías?
hint-ask-no-count = ¿Hace falta contar? ¿Cómo podría saber { $avatar } cuándo tiene que parar?
hint-ask-no-move = Recorre tu bucle una vez. ¿Dónde está entonces { $avatar } y qué pasará en la siguiente vuelta?
hint-ask-empty = Sigue el camino con el dedo. ¿Qué debe hacer primero { $avatar }? ¿Hay algo que ocurra una y otra vez?
hint-ask-hole = Tu programa todavía tiene un hueco. ¿Qué necesita hacer, o saber, { $avatar } en ese punto?
hint-ask-shorter = ¿Qué partes sobran, o se pueden decir de forma más corta?
hint-ask-toolbox = Mira lo que esta tarea te deja usar. ¿Cómo podrías hacer el trabajo solo con eso?
hint-only-here = Tu programa funciona aquí, pero no en todas las cuadrículas que describe la tarea. { $text }
hint-works-but = Tu programa funciona, pero { $breach }. { $text }

hint-look-at = Mira con atención { $place }.
hint-look-gap = Falta algo { $gap }.
hint-look-start = En la fila { $row }, columna { $col }, está { $avatar }. ¿Hacia dónde mira y qué tiene justo delante?
hint-watch = { $text } Observa qué hace { $avatar } en la fila { $row } desde arriba, columna { $col } desde la izquierda.
hint-watch-on-grid = { $text } En la cuadrícula { $grid }, observa qué hace { $avatar } en la fila { $row } desde arriba, columna { $col } desde la izquierda.

hint-begin = Empieza con `{ $new }`.
hint-add = Añade `{ $new }` { $gap }.
hint-remove = Quita `{ $old }` ({ $place }).
hint-replace = Cambia `{ $old }` ({ $place }) por `{ $new }`.
hint-fill = Pon `{ $new }` en el hueco ({ $place }).
hint-move = Saca `{ $old }` ({ $place }) y ponlo { $gap }.
hint-change = Cambia `{ $old }` ({ $place }) por `{ $new }`.
hint-change-adopt = Cambia `{ $old }` ({ $place }) por `{ $new }` y pon { $otherwise } en su segunda rama.
hint-change-release = Cambia `{ $old }` ({ $place }) por `{ $new }`. Lo que había en su segunda rama va justo después.
hint-swap = Intercambia las dos ramas de `{ $old }` ({ $place }).
hint-wrap = Pon { $body } dentro de `{ $new }`.
hint-wrap-else = Añade `{ $new }` y pon { $otherwise } en su segunda rama.
hint-wrap-both = Añade `{ $new }`. Pon { $body } en su primera rama y { $otherwise } en la segunda.
hint-unwrap-for-now = `{ $old }` ({ $place }) no rodea los bloques correctos. Quítalo por ahora, pero conserva lo que tiene dentro.
hint-unwrap = Quita `{ $old }` ({ $place }), pero conserva lo que tiene dentro.
hint-more-to-do = { $text } Es solo un paso: después habrá más cosas que cambiar.

hint-place = { $unit ->
        [line] la línea { $number }
       *[block] el bloque { $number }
    }
hint-span = { $unit ->
        [line] las líneas { $from } a { $to }
       *[block] los bloques { $from } a { $to }
    }
hint-at-start = al principio de todo
hint-after = justo tras { $beside }
hint-after-all-of = tras { $beside } y todo lo que tiene dentro
hint-inside = { $after }, sin dejar { $parent }
hint-first-in = en { $beside }, dentro y al principio
hint-first-in-then = en { $beside }, al principio de su primera rama
hint-first-in-else = en { $beside }, al principio de su segunda rama

quiz-debug = Este programa tiene un error. Encuéntralo y corrígelo.
quiz-fill = ¿Qué opción va en el hueco para que el programa resuelva la tarea?
quiz-order = Une todos estos bloques para que resuelvan la tarea.
quiz-predict = Sigue este programa paso a paso, sin ejecutarlo. ¿Cómo termina?
quiz-right = ¡Correcto! Con esta opción, el programa resuelve la tarea.
quiz-predicted = ¡Correcto! Eso es lo que pasa al ejecutar el programa.
quiz-think = { $text } { $question }
quiz-stops = { $avatar } se detiene en la fila { $row }, columna { $col }, mirando al { $facing_word }
quiz-crashes = { $avatar } falla en la fila { $row }, columna { $col }, mirando al { $facing_word }
quiz-with-things = { $text }, con { $amount } { $domain ->
        [karel] { $amount ->
            [one] ficha
           *[other] fichas
        } en la cuadrícula
        [farmer] por cavar o rellenar en total
        [bee] de néctar y miel pendientes en total
        [collector] por recoger en total
       *[other] por cosechar en total
    }
quiz-if-added = Eso pasaría si además hubiera `{ $new }` { $gap }.
quiz-if-removed = Eso pasaría sin `{ $old }` ({ $place }).
quiz-if-changed = Eso pasaría si `{ $old }` ({ $place }) fuera `{ $new }`.
quiz-if-moved = Eso pasaría si `{ $old }` ({ $place }) estuviera { $gap }.
quiz-if-swapped = Eso pasaría si las dos ramas de `{ $old }` ({ $place }) estuvieran intercambiadas.
quiz-if-unwrapped = Eso pasaría sin `{ $old }` ({ $place }), si solo quedara lo que hay dentro.
