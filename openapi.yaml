openapi: 3.1.0
info:
  title: Tasksmith
  version: 0.1.0
  description: Makes programming exercises in real time, each with a proof that no simpler program solves it
security:
- {}
- apiKey: []
paths:
  /synthesize:
    post:
      operationId: synthesize
      summary: Makes a task, its solution and its proof
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SynthesizeRequest'
              - $ref: '#/components/schemas/ListSpec'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/SynthesizeReply'
                - $ref: '#/components/schemas/ListExercise'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /synthesize/batch:
    post:
      operationId: synthesize_batch
      summary: Makes several different tasks
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/BatchRequest'
              - $ref: '#/components/schemas/ListBatchRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/BatchReply'
                - $ref: '#/components/schemas/ListBatchReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /run:
    post:
      operationId: run
      summary: Runs a program on a task, step by step
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/RunRequest'
              - $ref: '#/components/schemas/ListRunRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/RunReply'
                - $ref: '#/components/schemas/ListRunReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /export:
    post:
      operationId: export
      summary: Writes a task as a picture, a description or another platform's files
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExportRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExportReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /import:
    post:
      operationId: import
      summary: Reads a task or a specification from another platform's files
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ImportRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImportReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /check:
    post:
      operationId: check
      summary: Grades a task with its solution, and proves or refutes it
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/CheckRequest'
              - $ref: '#/components/schemas/ListCheckRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/CheckReply'
                - $ref: '#/components/schemas/ListCheckReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /solve:
    post:
      operationId: solve
      summary: Finds the smallest solution of a task
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SolveRequest'
              - $ref: '#/components/schemas/ListSolveRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/SolveReply'
                - $ref: '#/components/schemas/ListSolveReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /simplify:
    post:
      operationId: simplify
      summary: Makes a simpler task for a student who is stuck
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SimplifyRequest'
              - $ref: '#/components/schemas/ListSimplifyRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/SimplifyReply'
                - $ref: '#/components/schemas/ListSimplifyReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /progression:
    post:
      operationId: progression
      summary: Makes a series of tasks that leads up to a given one
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProgressionRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProgressionReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /healthz:
    get:
      operationId: healthz
      summary: Says that the process is alive
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
      security: []
  /readyz:
    get:
      operationId: readyz
      summary: Says whether to send requests here
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Readiness'
        '503':
          $ref: '#/components/responses/Problem503'
      security: []
  /metrics:
    get:
      operationId: metrics
      summary: Prometheus metrics
      responses:
        '200':
          description: Success
          content:
            text/plain:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Problem401'
  /openapi.yaml:
    get:
      operationId: openapi
      summary: This document
      responses:
        '200':
          description: Success
          content:
            text/yaml:
              schema: {}
      security: []
  /:
    get:
      operationId: playground
      summary: The playground
      responses:
        '200':
          description: Success
          content:
            text/html:
              schema:
                type: string
      security: []
components:
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
  responses:
    Problem400:
      description: '- `invalid_json`: The body is not JSON'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem401:
      description: '- `unauthorized`: The API key is missing or wrong'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem408:
      description: '- `body_timeout`: The body arrived too slowly'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem413:
      description: '- `body_too_large`: The body is too large'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem422:
      description: |-
        - `unknown_field`: A field is unknown
        - `missing_field`: A required field is missing
        - `invalid_field`: A field has a wrong type or value
        - `limit_exceeded`: A field is past a limit
        - `invalid_sketch`: The sketch cannot be read
        - `invalid_code`: The program cannot be read
        - `invalid_grid`: A grid or layout cannot be read
        - `invalid_file`: A file cannot be read in this format
        - `contradictory_request`: The request contradicts itself
        - `unsupported_domain`: The endpoint does not serve this domain
        - `not_representable`: The target format cannot hold this
        - `no_task_found`: No acceptable task was found
        - `already_solved`: The attempt already solves the task
        - `nothing_simpler`: No simpler task exists
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem500:
      description: '- `internal_error`: The service failed on this request'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem503:
      description: |-
        - `queue_full`: The queue is full
        - `queue_timeout`: The queue used up the deadline
        - `too_many_connections`: Too many connections are open
        - `draining`: The service is shutting down
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      headers:
        Retry-After:
          description: Seconds
          schema:
            type: integer
  schemas:
    BatchReply:
      type: object
      required:
      - results
      - stopped
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/SynthesizeReply'
          description: With distinct fingerprints. Fewer than `count` if the deadline passed, or no more could be found.
        stopped:
          $ref: '#/components/schemas/Stopped'
    BatchRequest:
      type: object
      description: A specification, and how many different tasks to make of it.
      required:
      - domain
      - sketch
      - count
      properties:
        allow_shortcuts:
          type:
          - boolean
          - 'null'
          description: True gives the best valid task whatever its proof says.
        allowed_blocks:
          type:
          - array
          - 'null'
          items:
            type: string
          description: 'The task''s toolbox: the domain''s actions and what the sketch names, if left out.'
        allowed_conditions:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The domain's default conditions and those that the sketch names, if left out.
        code_rollouts:
          type:
          - integer
          - 'null'
          description: Draws exactly this many solutions.
          maximum: 100000
          minimum: 1
        cols:
          type:
          - integer
          - 'null'
          description: 12 if left out.
          maximum: 32
          minimum: 3
        count:
          type: integer
          maximum: 100
          minimum: 1
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        domain:
          $ref: '#/components/schemas/Domain'
        engine:
          oneOf:
          - $ref: '#/components/schemas/Engine'
            description: '`neural` if left out.'
          - type: 'null'
        exclude:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Fingerprints that must not come back.
        grid_count:
          type:
          - integer
          - 'null'
          description: The fewest that the sketch needs if left out.
          maximum: 4
          minimum: 1
        layout:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Rows of a partly fixed grid, with `?` where the service decides. Sets the size.
        max_blocks:
          type:
          - integer
          - 'null'
          description: 'The most blocks in the solution: 10 if left out, or what the sketch needs if that is more.'
          maximum: 24
          minimum: 1
        max_moves:
          type:
          - integer
          - 'null'
          description: The most moves of the solution on each grid.
          minimum: 0
        min_blocks:
          type:
          - integer
          - 'null'
          description: The fewest blocks in the solution.
          maximum: 24
          minimum: 1
        min_moves:
          type:
          - integer
          - 'null'
          description: The fewest moves of the solution on each grid.
          maximum: 1000
          minimum: 0
        puzzle_rollouts:
          type:
          - integer
          - 'null'
          description: Plays exactly this many puzzles for each solution.
          maximum: 1000000
          minimum: 1
        rows:
          type:
          - integer
          - 'null'
          description: 12 if left out.
          maximum: 32
          minimum: 3
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: The same seed gives the same reply, unless the deadline cuts the search short.
          minimum: 0
        sketch:
          type: string
          description: The solution's shape, such as `RepeatUntil{IfElse}`. `A` is any actions, `B` a condition, `X` a count.
      additionalProperties: false
      examples:
      - domain: maze
        sketch: Repeat
        count: 3
    CheckReply:
      type: object
      required:
      - solves
      - score_parts
      - flaws
      properties:
        flaws:
          type: array
          items:
            type: string
        invalid:
          type:
          - string
          - 'null'
          description: Why the score is 0.
        proof:
          oneOf:
          - $ref: '#/components/schemas/Proof'
            description: Given whenever the code solves the task, valid or not.
          - type: 'null'
        score:
          type:
          - number
          - 'null'
          format: double
          description: 0 for an invalid task. Null if the search for a solution of plain actions could not be finished.
        score_parts:
          $ref: '#/components/schemas/ScoreParts'
        solves:
          type: boolean
          description: Whether the code solves every grid under the end rule, within the task's limits or not.
    CheckRequest:
      type: object
      required:
      - task
      - code
      properties:
        code:
          $ref: '#/components/schemas/Code'
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        task:
          $ref: '#/components/schemas/Task'
      additionalProperties: false
    Code:
      oneOf:
      - type: string
      - type: array
        items:
          $ref: '#/components/schemas/Node'
      - $ref: '#/components/schemas/Solution'
      description: 'A program: its text, its `ast`, or the whole `solution` of a reply.'
      examples:
      - Repeat(3) { move }
    DeadlineMs:
      type: integer
      description: Milliseconds allowed, queueing included. 2000 if left out.
      maximum: 30000
      minimum: 1
    Domain:
      type: string
      enum:
      - maze
      - karel
    Engine:
      type: string
      enum:
      - neural
      - random
      - mcts
    ErrorCode:
      type: string
      description: A stable name for what went wrong.
      enum:
      - invalid_json
      - unauthorized
      - not_found
      - method_not_allowed
      - body_timeout
      - body_too_large
      - unknown_field
      - missing_field
      - invalid_field
      - limit_exceeded
      - invalid_sketch
      - invalid_code
      - invalid_grid
      - invalid_file
      - contradictory_request
      - unsupported_domain
      - not_representable
      - no_task_found
      - already_solved
      - nothing_simpler
      - internal_error
      - queue_full
      - queue_timeout
      - too_many_connections
      - draining
    ExportReply:
      type: object
      required:
      - files
      - notes
      properties:
        files:
          type: array
          items:
            $ref: '#/components/schemas/File'
        notes:
          type: array
          items:
            type: string
          description: How the task will differ on the other platform.
    ExportRequest:
      type: object
      required:
      - task
      - format
      properties:
        code:
          oneOf:
          - $ref: '#/components/schemas/Code'
            description: A program to put in the files. Leave it out of files that go to students.
          - type: 'null'
        format:
          $ref: '#/components/schemas/Format'
        task:
          $ref: '#/components/schemas/Task'
      additionalProperties: false
    File:
      type: object
      required:
      - name
      - content
      properties:
        content:
          type: string
        media_type:
          type:
          - string
          - 'null'
          description: Always in a reply. An import does not need it.
        name:
          type: string
      additionalProperties: false
    Format:
      type: string
      description: '`svg` and `text` are for export only.'
      enum:
      - svg
      - text
      - blockly-games
      - code-org
      - stanford-karel
      - research
    GoalRule:
      type: string
      description: '`end` (the default): the program must end on the goal. `touch`: reaching the goal is enough.'
      enum:
      - end
      - touch
    Grid:
      type: object
      description: Rows, top row first. Cells are `#` wall, `.` free, `*` goal, `^ > v <` the avatar, and numbers of markers.
      required:
      - start
      properties:
        end:
          type:
          - array
          - 'null'
          items:
            type: string
          description: 'Karel only: the world that the program must leave.'
        start:
          type: array
          items:
            type: string
      additionalProperties: false
    GridRun:
      type: object
      required:
      - outcome
      - steps
      properties:
        failed_block:
          type:
          - integer
          - 'null'
          description: The pre-order index of the action that crashed, the loop that never ends, or the first hole.
          minimum: 0
        outcome:
          $ref: '#/components/schemas/RunOutcome'
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
          description: One for each action that succeeded. Of an endless run, at most the first 200.
    Health:
      type: object
      description: The reply of `/healthz`.
      required:
      - status
      properties:
        status:
          type: string
    ImportReply:
      type: object
      required:
      - notes
      properties:
        code:
          type:
          - string
          - 'null'
          description: Where the files hold a program.
        notes:
          type: array
          items:
            type: string
          description: What the files say that the result does not.
        spec:
          oneOf:
          - $ref: '#/components/schemas/ImportedSpec'
            description: Where the files hold a specification.
          - type: 'null'
        task:
          oneOf:
          - $ref: '#/components/schemas/Task'
          - type: 'null'
    ImportRequest:
      type: object
      required:
      - format
      - files
      properties:
        files:
          type: array
          items:
            $ref: '#/components/schemas/File'
          maxItems: 16
          minItems: 1
        format:
          $ref: '#/components/schemas/Format'
      additionalProperties: false
      examples:
      - format: blockly-games
        files:
        - name: map.json
          content: '[[2,1,3]]'
    ImportedSpec:
      type: object
      description: A request for `/synthesize`.
      required:
      - domain
      - sketch
      - max_blocks
      - rows
      - cols
      properties:
        cols:
          type: integer
          minimum: 0
        domain:
          $ref: '#/components/schemas/Domain'
        layout:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Where the specification fixes any cell.
        max_blocks:
          type: integer
          minimum: 0
        rows:
          type: integer
          minimum: 0
        sketch:
          type: string
    ListBatchReply:
      type: object
      required:
      - results
      - stopped
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ListExercise'
          description: Their fingerprints differ, and so do their solutions while the sketch has enough of them.
        stopped:
          $ref: '#/components/schemas/Stopped'
    ListBatchRequest:
      type: object
      required:
      - domain
      - sketch
      - count
      properties:
        count:
          type: integer
          maximum: 100
          minimum: 1
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        domain:
          $ref: '#/components/schemas/ListDomain'
        exclude:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Fingerprints that must not come back.
        max_weight:
          type:
          - integer
          - 'null'
          format: int32
          description: 11 if left out, or 3 over what the request needs if that is more.
          maximum: 40
          minimum: 1
        min_weight:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 40
          minimum: 1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        sketch:
          type: string
          description: A program with `?` for any subexpression or lambda. Its names become the inputs.
          example: Sum(Filter(?, x))
      additionalProperties: false
    ListCheckReply:
      type: object
      required:
      - solves
      - message
      - weight
      - score
      - flaws
      properties:
        flaws:
          type: array
          items:
            type: string
          description: '`unused_input`, and `redundant_part` if the examples still pass with one call cut out.'
        message:
          type: string
        proof:
          oneOf:
          - $ref: '#/components/schemas/ListProof'
            description: Present whenever the code solves the task.
          - type: 'null'
        python:
          type:
          - string
          - 'null'
        score:
          type: number
          format: double
          description: The share of one-node mutants that the examples reject; 0 if the code does not solve the task.
        score_parts:
          oneOf:
          - $ref: '#/components/schemas/ListScoreParts'
          - type: 'null'
        solves:
          type: boolean
          description: Whether the code fits the task's examples.
        weight:
          type: integer
          format: int32
          minimum: 0
    ListCheckRequest:
      type: object
      required:
      - task
      - code
      properties:
        code:
          $ref: '#/components/schemas/ListCode'
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        hidden_examples:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ListExample'
          description: Without them, the proof is only that no lighter program fits.
        task:
          $ref: '#/components/schemas/ListTask'
      additionalProperties: false
    ListCode:
      oneOf:
      - type: string
      - $ref: '#/components/schemas/ListSolution'
      description: 'A program: its text, or the whole `solution` of a reply.'
      examples:
      - Sum(x)
    ListDomain:
      type: string
      enum:
      - lists
    ListExample:
      type: object
      required:
      - inputs
      - output
      properties:
        inputs:
          type: object
          description: One to three integers or lists, by name.
          additionalProperties:
            $ref: '#/components/schemas/ListValue'
          propertyNames:
            type: string
          example:
            x:
            - 3
            - 1
        output:
          $ref: '#/components/schemas/ListValue'
      additionalProperties: false
    ListExampleRun:
      type: object
      required:
      - outcome
      - expected
      properties:
        error:
          type:
          - string
          - 'null'
          description: Why it gave none.
        expected:
          $ref: '#/components/schemas/ListValue'
        outcome:
          $ref: '#/components/schemas/ListOutcome'
        output:
          oneOf:
          - $ref: '#/components/schemas/ListValue'
            description: Null if the program gave no result.
          - type: 'null'
    ListExercise:
      type: object
      required:
      - id
      - seed
      - fingerprint
      - task
      - hidden_examples
      - solution
      - score
      - score_parts
      - flaws
      - proof
      - stats
      properties:
        fingerprint:
          type: string
          description: Covers the task's examples.
        flaws:
          type: array
          items:
            type: string
          description: 'Always empty: a solution with a redundant part or an unused input is never returned.'
        hidden_examples:
          type: array
          items:
            $ref: '#/components/schemas/ListExample'
          description: For grading. Keep them from the student.
        id:
          type: string
        proof:
          $ref: '#/components/schemas/ListProof'
        score:
          type: number
          format: double
          description: The share of the solution's one-node mutants that the task's examples reject.
        score_parts:
          $ref: '#/components/schemas/ListScoreParts'
        seed:
          type: integer
          format: int64
          minimum: 0
        solution:
          $ref: '#/components/schemas/ListSolution'
        stats:
          $ref: '#/components/schemas/ListExerciseStats'
        task:
          $ref: '#/components/schemas/ListTask'
    ListExerciseStats:
      type: object
      required:
      - solutions_tried
      - stopped
      - elapsed_ms
      properties:
        elapsed_ms:
          type: number
          format: double
        solutions_tried:
          type: integer
          format: int32
          minimum: 0
        stopped:
          $ref: '#/components/schemas/Stopped'
    ListObjective:
      type: string
      description: '`weight`: the rival is lighter. `hidden_examples`: it weighs the same, and fails a hidden example.'
      enum:
      - weight
      - hidden_examples
    ListOutcome:
      type: string
      enum:
      - solved
      - crashed
      - wrong_result
      - endless
      - incomplete
    ListProof:
      oneOf:
      - type: object
        title: ListProved
        description: No lighter program fits the examples, and all of equal weight that do also pass the hidden ones.
        required:
        - status
        properties:
          status:
            type: string
            enum:
            - proved
      - type: object
        title: ListRefuted
        description: The `rival` fits the examples and breaks the `objective`.
        required:
        - objective
        - rival
        - status
        properties:
          objective:
            $ref: '#/components/schemas/ListObjective'
          rival:
            type: string
          status:
            type: string
            enum:
            - refuted
      - type: object
        title: ListPartial
        description: The budget ran out. No such program weighs `checked_weight` or less.
        required:
        - checked_weight
        - status
        properties:
          checked_weight:
            type: integer
            format: int32
            minimum: 0
          status:
            type: string
            enum:
            - partial
      description: Whether the examples pin the program down.
    ListRunReply:
      type: object
      required:
      - solved
      - outcome
      - within_limits
      - weight
      - message
      - examples
      properties:
        examples:
          type: array
          items:
            $ref: '#/components/schemas/ListExampleRun'
        message:
          type: string
          description: For the student.
        outcome:
          $ref: '#/components/schemas/ListOutcome'
          description: That of the first example that fails.
        python:
          type:
          - string
          - 'null'
          description: Null if the program has a hole.
        solved:
          type: boolean
        weight:
          type: integer
          format: int32
          minimum: 0
        within_limits:
          type: boolean
          description: 'Always true: a list task has no toolbox.'
    ListRunRequest:
      type: object
      required:
      - task
      - code
      properties:
        code:
          $ref: '#/components/schemas/ListCode'
        task:
          $ref: '#/components/schemas/ListTask'
      additionalProperties: false
    ListScoreParts:
      type: object
      description: The score is `rejected / mutants`.
      required:
      - mutants
      - rejected
      properties:
        mutants:
          type: integer
          description: The programs that differ from this one in one node.
          minimum: 0
        rejected:
          type: integer
          description: Those of them that fail an example.
          minimum: 0
    ListSimplifyReply:
      allOf:
      - $ref: '#/components/schemas/ListExercise'
      - type: object
        required:
        - focus
        - spec
        properties:
          focus:
            type: string
            description: The operation that the exercise practises.
          spec:
            $ref: '#/components/schemas/ListSpec'
            description: The `/synthesize` request that makes it.
    ListSimplifyRequest:
      type: object
      required:
      - task
      properties:
        attempt:
          oneOf:
          - $ref: '#/components/schemas/ListCode'
            description: The student's program. The new exercise keeps an operation that it lacks.
          - type: 'null'
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        solution:
          oneOf:
          - $ref: '#/components/schemas/ListCode'
            description: Searched for if left out.
          - type: 'null'
        task:
          $ref: '#/components/schemas/ListTask'
      additionalProperties: false
    ListSolution:
      type: object
      description: A program in both notations. A reply gives every field; a request needs only `code`.
      required:
      - code
      properties:
        code:
          type: string
        python:
          type:
          - string
          - 'null'
          description: A function called `solve`, whose parameters are the task's inputs.
        weight:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
      additionalProperties: false
    ListSolveReply:
      type: object
      required:
      - exhaustive
      - checked_weight
      - stats
      properties:
        checked_weight:
          type: integer
          format: int32
          description: No program of up to this weight fits.
          minimum: 0
        code:
          type:
          - string
          - 'null'
          description: Null if none was found.
        exhaustive:
          type: boolean
          description: True if no lighter program exists.
        message:
          type:
          - string
          - 'null'
          description: Why there is no code.
        python:
          type:
          - string
          - 'null'
        stats:
          $ref: '#/components/schemas/ListSolveStats'
        weight:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
    ListSolveRequest:
      type: object
      required:
      - task
      properties:
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        task:
          $ref: '#/components/schemas/ListTask'
      additionalProperties: false
    ListSolveStats:
      type: object
      required:
      - stopped
      - elapsed_ms
      properties:
        elapsed_ms:
          type: number
          format: double
        first_solution_ms:
          type:
          - number
          - 'null'
          format: double
          description: The time from the start of the search to the first program that fitted.
        stopped:
          $ref: '#/components/schemas/Stopped'
    ListSpec:
      type: object
      required:
      - domain
      - sketch
      properties:
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        domain:
          $ref: '#/components/schemas/ListDomain'
        exclude:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Fingerprints that must not come back.
        max_weight:
          type:
          - integer
          - 'null'
          format: int32
          description: 11 if left out, or 3 over what the request needs if that is more.
          maximum: 40
          minimum: 1
        min_weight:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 40
          minimum: 1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        sketch:
          type: string
          description: A program with `?` for any subexpression or lambda. Its names become the inputs.
          example: Sum(Filter(?, x))
      additionalProperties: false
    ListTask:
      type: object
      required:
      - domain
      - examples
      properties:
        domain:
          $ref: '#/components/schemas/ListDomain'
        examples:
          type: array
          items:
            $ref: '#/components/schemas/ListExample'
          maxItems: 64
          minItems: 1
      additionalProperties: false
    ListValue:
      oneOf:
      - type: integer
        format: int64
      - type: boolean
      - type: array
        items:
          type: integer
          format: int64
      description: An integer, a list of up to 1000 integers, or (as an output only) a boolean.
    Node:
      type: object
      description: One block. A missing `condition` or `count` is a hole.
      required:
      - type
      properties:
        body:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Node'
        condition:
          type:
          - string
          - 'null'
        count:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        else:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Node'
        type:
          type: string
          description: The name of the block.
      additionalProperties: false
    Objective:
      type: string
      description: '`concepts`: no rival has fewer constructs or less depth. `trace`: every body of the solution''s structure is used.'
      enum:
      - concepts
      - trace
    Problem:
      type: object
      description: An error, as `application/problem+json`.
      required:
      - type
      - title
      - status
      - code
      - detail
      properties:
        code:
          $ref: '#/components/schemas/ErrorCode'
        column:
          type:
          - integer
          - 'null'
          minimum: 0
        detail:
          type: string
          description: The cause and the mend.
        field:
          type:
          - string
          - 'null'
          description: The field at fault, as a path such as `task.grids[0].start`.
        line:
          type:
          - integer
          - 'null'
          description: Where in the field's text (or in the body, for `invalid_json`) the fault is, from 1.
          minimum: 0
        status:
          type: integer
          format: int32
          minimum: 0
        title:
          type: string
        type:
          type: string
    ProgressionReply:
      type: object
      required:
      - results
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/SimplifyReply'
          description: Each is simpler than the next, and the last is simpler than the given task.
    ProgressionRequest:
      type: object
      required:
      - task
      properties:
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        solution:
          oneOf:
          - $ref: '#/components/schemas/Code'
            description: Searched for if left out.
          - type: 'null'
        steps:
          type:
          - integer
          - 'null'
          description: 'The most tasks wanted: 3 if left out.'
          maximum: 7
          minimum: 1
        task:
          $ref: '#/components/schemas/Task'
      additionalProperties: false
    Proof:
      oneOf:
      - type: object
        title: Proved
        description: An exhaustive search found no such program.
        required:
        - status
        properties:
          status:
            type: string
            enum:
            - proved
      - type: object
        title: Refuted
        description: The `rival` solves the task and breaks the `objective`.
        required:
        - objective
        - rival
        - status
        properties:
          objective:
            $ref: '#/components/schemas/Objective'
          rival:
            type: string
          status:
            type: string
            enum:
            - refuted
      - type: object
        title: Partial
        description: The budget ran out. No such program has up to `checked_blocks` blocks.
        required:
        - checked_blocks
        - status
        properties:
          checked_blocks:
            type: integer
            minimum: 0
          status:
            type: string
            enum:
            - partial
      description: Whether a simpler program solves the task.
    Readiness:
      type: object
      description: The reply of `/readyz`.
      required:
      - status
      - version
      - execution_provider
      - workers
      - models
      properties:
        execution_provider:
          type: string
        models:
          type: object
          description: The start of each model file's SHA-256, by file name.
          additionalProperties:
            type: string
          propertyNames:
            type: string
        status:
          type: string
        version:
          type: string
        workers:
          type: integer
          minimum: 0
    RunOutcome:
      type: string
      description: '`incomplete` is a program with holes, which cannot run.'
      enum:
      - solved
      - crashed
      - wrong_result
      - endless
      - incomplete
    RunReply:
      type: object
      required:
      - solved
      - outcome
      - within_limits
      - blocks
      - message
      - grids
      properties:
        blocks:
          type: integer
          minimum: 0
        grids:
          type: array
          items:
            $ref: '#/components/schemas/GridRun'
        message:
          type: string
          description: Plain text for the student.
        outcome:
          $ref: '#/components/schemas/RunOutcome'
          description: That of the first grid that is not solved.
        solved:
          type: boolean
          description: Whether the program solves every grid, within the limits or not.
        within_limits:
          type: boolean
          description: Whether the program keeps to the task's blocks, conditions and `max_blocks`.
    RunRequest:
      type: object
      required:
      - task
      - code
      properties:
        code:
          $ref: '#/components/schemas/Code'
        goal_rule:
          oneOf:
          - $ref: '#/components/schemas/GoalRule'
          - type: 'null'
        task:
          $ref: '#/components/schemas/Task'
      additionalProperties: false
    ScoreParts:
      type: object
      description: The score of a valid task is the mean of these.
      required:
      - coverage
      - quality
      properties:
        coverage:
          type: number
          format: double
          description: The share of the solution's blocks that ran.
        quality:
          type: number
          format: double
          description: How long and varied the route is.
        shortcut_quality:
          type:
          - number
          - 'null'
          format: double
          description: The quality of the shortest plain solution. Only for a Karel task whose markers do not change.
    SimplifyReply:
      allOf:
      - $ref: '#/components/schemas/SynthesizeReply'
      - type: object
        required:
        - focus
        - spec
        properties:
          focus:
            type: string
            description: The block that the task practises.
          message:
            type:
            - string
            - 'null'
            description: What is wrong with the attempt, as `/run` puts it to the student.
          spec:
            $ref: '#/components/schemas/SynthesizeRequest'
            description: What the task was made from, with the size that it was then fitted to. `/synthesize` makes more like it.
    SimplifyRequest:
      type: object
      required:
      - task
      properties:
        attempt:
          oneOf:
          - $ref: '#/components/schemas/Code'
            description: The student's program, finished or not. Without one, the new task is one level down.
          - type: 'null'
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        solution:
          oneOf:
          - $ref: '#/components/schemas/Code'
            description: Searched for if left out.
          - type: 'null'
        task:
          $ref: '#/components/schemas/Task'
      additionalProperties: false
    Solution:
      type: object
      description: A program with its measures. A reply gives every field; a request needs only `code` or `ast`.
      properties:
        ast:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Node'
        blocks:
          type:
          - integer
          - 'null'
          minimum: 0
        code:
          type:
          - string
          - 'null'
        constructs:
          type:
          - integer
          - 'null'
          minimum: 0
        depth:
          type:
          - integer
          - 'null'
          minimum: 0
      additionalProperties: false
    SolveReply:
      type: object
      required:
      - exhaustive
      properties:
        blocks:
          type:
          - integer
          - 'null'
          minimum: 0
        code:
          type:
          - string
          - 'null'
          description: The smallest solution found within the toolbox, under the end rule. Null if none was found.
        exhaustive:
          type: boolean
          description: True when nothing smaller exists, or nothing at all.
    SolveRequest:
      type: object
      required:
      - task
      properties:
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        task:
          $ref: '#/components/schemas/Task'
      additionalProperties: false
    Stats:
      type: object
      required:
      - engine
      - code_rollouts
      - puzzle_rollouts
      - stopped
      - elapsed_ms
      properties:
        code_rollouts:
          type: integer
          format: int64
          minimum: 0
        elapsed_ms:
          type: number
          format: double
        engine:
          $ref: '#/components/schemas/Engine'
        puzzle_rollouts:
          type: integer
          format: int64
          description: Over all codes.
          minimum: 0
        stopped:
          $ref: '#/components/schemas/Stopped'
    Step:
      type: object
      description: The avatar after an action.
      required:
      - block
      - row
      - col
      - facing
      - markers
      properties:
        block:
          type: integer
          format: int32
          description: The action's pre-order index.
          minimum: 0
        col:
          type: integer
          format: int32
          minimum: 0
        facing:
          type: string
          description: '`north`, `east`, `south` or `west`.'
        markers:
          type: integer
          format: int32
          description: The markers on the avatar's cell.
          minimum: 0
        row:
          type: integer
          format: int32
          minimum: 0
    Stopped:
      type: string
      description: '`deadline` means that the search was cut short, so that the same seed may give another reply.'
      enum:
      - done
      - deadline
    SynthesizeReply:
      type: object
      description: A maze or Karel task with its solution, score and proof.
      required:
      - id
      - seed
      - fingerprint
      - task
      - solution
      - score
      - score_parts
      - flaws
      - proof
      - stats
      properties:
        fingerprint:
          type: string
          description: Equal for tasks with the same routes and marker changes, however they are turned, mirrored or decorated.
        flaws:
          type: array
          items:
            type: string
          description: Empty unless the request leaves no way round a flaw.
        id:
          type: string
          format: uuid
        proof:
          $ref: '#/components/schemas/Proof'
        score:
          type: number
          format: double
        score_parts:
          $ref: '#/components/schemas/ScoreParts'
        seed:
          type: integer
          format: int64
          minimum: 0
        solution:
          $ref: '#/components/schemas/Solution'
        stats:
          $ref: '#/components/schemas/Stats'
        task:
          $ref: '#/components/schemas/Task'
    SynthesizeRequest:
      type: object
      description: A specification of a maze or Karel task.
      required:
      - domain
      - sketch
      properties:
        allow_shortcuts:
          type:
          - boolean
          - 'null'
          description: True gives the best valid task whatever its proof says.
        allowed_blocks:
          type:
          - array
          - 'null'
          items:
            type: string
          description: 'The task''s toolbox: the domain''s actions and what the sketch names, if left out.'
        allowed_conditions:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The domain's default conditions and those that the sketch names, if left out.
        code_rollouts:
          type:
          - integer
          - 'null'
          description: Draws exactly this many solutions.
          maximum: 100000
          minimum: 1
        cols:
          type:
          - integer
          - 'null'
          description: 12 if left out.
          maximum: 32
          minimum: 3
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        domain:
          $ref: '#/components/schemas/Domain'
        engine:
          oneOf:
          - $ref: '#/components/schemas/Engine'
            description: '`neural` if left out.'
          - type: 'null'
        exclude:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Fingerprints that must not come back.
        grid_count:
          type:
          - integer
          - 'null'
          description: The fewest that the sketch needs if left out.
          maximum: 4
          minimum: 1
        layout:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Rows of a partly fixed grid, with `?` where the service decides. Sets the size.
        max_blocks:
          type:
          - integer
          - 'null'
          description: 'The most blocks in the solution: 10 if left out, or what the sketch needs if that is more.'
          maximum: 24
          minimum: 1
        max_moves:
          type:
          - integer
          - 'null'
          description: The most moves of the solution on each grid.
          minimum: 0
        min_blocks:
          type:
          - integer
          - 'null'
          description: The fewest blocks in the solution.
          maximum: 24
          minimum: 1
        min_moves:
          type:
          - integer
          - 'null'
          description: The fewest moves of the solution on each grid.
          maximum: 1000
          minimum: 0
        puzzle_rollouts:
          type:
          - integer
          - 'null'
          description: Plays exactly this many puzzles for each solution.
          maximum: 1000000
          minimum: 1
        rows:
          type:
          - integer
          - 'null'
          description: 12 if left out.
          maximum: 32
          minimum: 3
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: The same seed gives the same reply, unless the deadline cuts the search short.
          minimum: 0
        sketch:
          type: string
          description: The solution's shape, such as `RepeatUntil{IfElse}`. `A` is any actions, `B` a condition, `X` a count.
      additionalProperties: false
      examples:
      - domain: maze
        sketch: RepeatUntil{IfElse}
    Task:
      type: object
      description: A maze or Karel task. It never contains its solution.
      required:
      - domain
      - grids
      properties:
        allowed_blocks:
          type:
          - array
          - 'null'
          items:
            type: string
          description: All of the domain's blocks if left out.
        allowed_conditions:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The domain's default conditions if left out.
        domain:
          $ref: '#/components/schemas/Domain'
        grids:
          type: array
          items:
            $ref: '#/components/schemas/Grid'
          description: One program must solve them all.
          maxItems: 4
          minItems: 1
        max_blocks:
          type:
          - integer
          - 'null'
          description: No limit if left out.
          maximum: 250
          minimum: 1
      additionalProperties: false
      examples:
      - domain: maze
        grids:
        - start:
          - '> . . *'
        max_blocks: 2
