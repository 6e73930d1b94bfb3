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
hint-ask-written-out = ¿Has escrito la misma parte más de una vez? ¿Cómo podrías escribirla una sola vez?
hint-ask-never-called = Has creado una función, pero no hace nada hasta que la llamas. ¿Dónde debería ejecutarse?
hint-ask-other = Recorre tu programa paso a paso. ¿Dónde hace { $avatar } por primera vez algo que tú no querías?
hint-ask-groups = ¿Pasa lo mismo todo el camino, o va por grupos? ¿Cómo de largo es un grupo, y cuántos hay?
hint-ask-no-count = ¿Hace falta contar? ¿Cómo podría saber { $avatar } cuándo tiene que parar?
hint-ask-no-move = Recorre tu bucle una vez. ¿Dónde está entonces { $avatar } y qué pasará en la siguiente vuelta?
hint-ask-missing-move = Sigue tu programa con el dedo. ¿Dónde necesita { $avatar } dar un paso más?
hint-ask-empty-body = Uno de tus bloques no tiene nada dentro, así que no hace nada. ¿Qué debería ir ahí?
hint-ask-rule = Tu programa escribe un recorrido paso a paso. ¿Qué pasos vuelven una y otra vez, aunque no siempre igual?
hint-ask-recursion = Tu función se llama a sí misma. ¿Dónde debe ir la llamada para que tu programa inicie la función y esta termine?
hint-ask-function = ¿Qué parte del trabajo hace falta en más de un lugar? ¿Cómo podrías darle un nombre?
hint-ask-use-function = ¿Hay una función que ya hace una parte de lo que has escrito paso a paso?
hint-ask-absorb = ¿Qué haces junto a cada llamada a tu función? ¿Podría hacerlo también la función?
hint-ask-call = ¿Dónde necesita { $avatar } el trabajo de una función? ¿La llama tu programa en cada uno de esos lugares?
hint-ask-spare = Sigue tu programa con el dedo. ¿Necesita { $avatar } todos los bloques, o sobra algo?
hint-ask-spare-test = ¿Necesita { $avatar } todas las comprobaciones de tu programa? ¿Qué debe ocurrir en cualquier caso?
hint-ask-order = Ya tienes los bloques que hacen falta aquí. ¿Qué debe hacer { $avatar } primero, y qué después?
hint-ask-into-loop = ¿Qué tiene que ocurrir en cada vuelta de tu bucle? ¿Está todo eso dentro?
hint-ask-out-of-loop = ¿Debe ocurrir en cada vuelta todo lo que hay dentro de tu bucle? ¿Qué va antes o después de él?
hint-ask-in-function = ¿Qué tiene que ocurrir cada vez que llamas a tu función, y qué solo en algunos lugares?
hint-ask-which-work = Mira qué hay en la casilla. ¿Qué bloque hace ahí el trabajo correcto?
hint-ask-once = ¿Debe ocurrir una y otra vez todo lo que repites? ¿Qué hace falta solo una vez?
hint-ask-else = ¿Qué debe hacer { $avatar } cuando la respuesta a la pregunta de tu programa es no, y solo entonces?
hint-ask-no-else = ¿Hay algo que { $avatar } deba hacer solo cuando la respuesta a la pregunta de tu programa es no?
hint-ask-when-to-stop = ¿Cuándo debe seguir tu bucle, y cuándo debe parar? ¿Es eso lo que pregunta?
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

hint-begin = Empieza con { $new_words }.
hint-add = Añade { $new_words } { $gap }.
hint-remove = Quita { hint-old }.
hint-replace = Cambia { hint-old } por { $new_words }.
hint-fill = Pon { $new_words } en { $which ->
        [line] el hueco ({ $place })
        [only] el hueco
       *[nth] el { $nth } hueco
    }.
hint-move = Saca { hint-old } y ponlo { $gap }.
hint-change = Cambia { hint-old } por { $new_words }.
hint-change-adopt = Cambia { hint-old } por { $new_words } y pon { $otherwise } en su segunda rama.
hint-change-release = Cambia { hint-old } por { $new_words }. Lo que había en su segunda rama va justo después.
hint-swap = Intercambia las dos ramas de { hint-old }.
hint-wrap = Pon { $body } dentro de { $new_words }.
hint-wrap-then = Añade { $new_words } y pon { $body } en su primera rama.
hint-wrap-else = Añade { $new_words } y pon { $otherwise } en su segunda rama.
hint-wrap-both = Añade { $new_words }. Pon { $body } en su primera rama y { $otherwise } en la segunda.
hint-unwrap = Quita { hint-old }, pero conserva lo que tiene dentro.
hint-add-several = Añade { $new_words } { $count } veces, { $gap }.
hint-remove-span = Quita { $body }.
hint-move-whole = Saca { hint-old } con todo lo que tiene dentro y ponlo { $gap }.
hint-move-span = Toma { $body } y ponlo { $gap }.
hint-fold = La misma parte se repite una y otra vez: { $round }. Déjala una sola vez, ponla dentro de { $new_words } y quita sus copias.
hint-fold-nearly = Casi la misma parte se repite una y otra vez. Quédate con una copia que esté bien: { $round }. Ponla dentro de { $new_words }, en lugar de { $all }.
hint-fold-before-test = Deja que un bucle haga el trabajo. Quédate con una vuelta de tu recorrido: { $round }. Ponla dentro de { $new_words }, en lugar de { $all }. Después, una pregunta dentro del bucle decidirá qué hace falta en cada lugar.
hint-fold-route = Deja que un bucle haga el trabajo. En lugar de { $all }, pon { $new_words } con esto dentro: { $round }.
hint-extract = Crea la función `{ $new }` con { $body }. Luego llámala { $copies ->
        [one] en ese lugar
       *[other] en cada uno de los { $copies } lugares donde escribiste esa parte
    }.
hint-absorb = Cada llamada a tu función tiene { $new_words } al lado. Pon uno { $gap } y quita el que hay junto a cada llamada.
hint-call-instead = Usa { $new_words } en lugar de { $body }{ $copies ->
        [one] {""}
       *[other] {" "}y de cada copia de esa parte
    }.
hint-take-off = Separa { hint-old } de los bloques que tiene dentro.
hint-put-in = { $text } Añade { $new_words } { $branch ->
        [first] en su primera rama
        [second] en su segunda rama
       *[only] en su interior
    }.
hint-make-room = No te queda ningún bloque, así que haz sitio primero. { $text }
hint-free-one = La tarea no permite más bloques del tipo que necesitas ahí, así que libera uno primero. { $text }
hint-exchange = Tienes los tipos de bloque correctos, pero dos de ellos deben intercambiarse. { $text }
hint-then = { $text } Después: { $then }
hint-more-to-do = { $text } Es solo un paso: después habrá más cosas que cambiar.
run-also-never-called = { $text } Nunca llamas a tu { $function }, así que no se ejecuta.

hint-place = { $unit ->
        [line] la línea { $number }
       *[block] el bloque { $number }
    }
hint-span = { $unit ->
        [line] las líneas { $from } a { $to }
       *[block] los bloques { $from } a { $to }
    }
hint-at-start = al principio de todo
hint-old = { $which ->
        [line] { $old_words } ({ $place })
        [only] { $old_words }
       *[nth] tu { $nth } { $old_words }
    }
hint-block = { $which ->
        [only] tu bloque { $words }
       *[nth] tu { $nth } bloque { $words }
    }
hint-nth = { $rank ->
        [1] primer
        [2] segundo
        [3] tercer
        [4] cuarto
        [5] quinto
        [6] sexto
       *[other] { $rank }.º
    }
hint-last = último
hint-stretch = todo lo que va desde { $first } hasta { $last }
hint-and-inside = { $outer } con lo que tiene dentro
hint-all-blocks = todos tus bloques
hint-holding = { $outer } (con { $body } dentro)
hint-holding-both = { $outer } (con { $body } para el sí y { $otherwise } para el no)
hint-times = { $part } { $count } veces
hint-comma = { $first }, { $second }
hint-after = justo tras { $beside }
hint-after-all-of = justo tras { $beside }, por fuera
hint-at-end = al final de todo, tras { $beside } y por fuera
hint-last-in = en { $beside }, dentro y al final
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
quiz-if-added = Eso pasaría si además hubiera { $new_words } { $gap }.
quiz-if-removed = Eso pasaría sin { hint-old }.
quiz-if-changed = Eso pasaría si { hint-old } fuera { $new_words }.
quiz-if-moved = Eso pasaría si { hint-old } estuviera { $gap }.
quiz-if-swapped = Eso pasaría si las dos ramas de { hint-old } estuvieran intercambiadas.
quiz-if-unwrapped = Eso pasaría sin { hint-old }, si solo quedara lo que hay dentro.

hint-label = «{ $label }»
hint-blank = hueco
hint-code = `{ $code }`
hint-with-else = { $test } … si no
