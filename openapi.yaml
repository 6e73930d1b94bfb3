openapi: 3.1.0
info:
  title: Tasksmith
  version: 0.1.0
  description: Makes programming exercises in real time, each with a proof that it needs its concept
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
        '403':
          $ref: '#/components/responses/Problem403'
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
        '403':
          $ref: '#/components/responses/Problem403'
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
  /project:
    post:
      operationId: project
      summary: Makes a large job as a few proved steps
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProjectRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProjectReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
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
        '403':
          $ref: '#/components/responses/Problem403'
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
              anyOf:
              - $ref: '#/components/schemas/ExportRequest'
              - $ref: '#/components/schemas/ListExportRequest'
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
        '403':
          $ref: '#/components/responses/Problem403'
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
  /export/formats:
    post:
      operationId: export_formats
      summary: Lists the formats that hold a task
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FormatsRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FormatsReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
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
        '403':
          $ref: '#/components/responses/Problem403'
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
        '403':
          $ref: '#/components/responses/Problem403'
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
        '403':
          $ref: '#/components/responses/Problem403'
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
  /hint:
    post:
      operationId: hint
      summary: Names a student's mistake, and gives three hints
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/HintRequest'
              - $ref: '#/components/schemas/ListHintRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/HintReply'
                - $ref: '#/components/schemas/ListHintReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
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
  /quiz:
    post:
      operationId: quiz
      summary: Makes a quiz about a task
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/QuizRequest'
              - $ref: '#/components/schemas/ListQuizRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/QuizReply'
                - $ref: '#/components/schemas/ListQuizReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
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
        '403':
          $ref: '#/components/responses/Problem403'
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
              anyOf:
              - $ref: '#/components/schemas/ProgressionRequest'
              - $ref: '#/components/schemas/ListProgressionRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/ProgressionReply'
                - $ref: '#/components/schemas/ListProgressionReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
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
  /lesson:
    post:
      operationId: lesson
      summary: Makes tasks and quizzes on one concept, from easy to hard
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LessonRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LessonReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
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
  /practice:
    post:
      operationId: practice
      summary: Gives a student the next item, from their history
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PracticeRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PracticeReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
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
  /link:
    post:
      operationId: link
      summary: Makes a link to a task, a lesson or practice
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinkRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LinkReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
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
  /link/open:
    post:
      operationId: link_open
      summary: Gives a student what a link holds
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OpenRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpenReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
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
  /link/answer:
    post:
      operationId: link_answer
      summary: Grades a choice in a link's quiz
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnswerRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AnswerReply'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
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
  /link/receipt:
    post:
      operationId: link_receipt
      summary: Checks the receipt for a pass
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReceiptRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Receipt'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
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
  /catalog:
    get:
      operationId: catalog
      summary: Lists the worlds, scenes, chores and languages
      security: []
      parameters:
      - name: language
        in: query
        schema:
          $ref: '#/components/schemas/LanguageTag'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Catalog'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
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
  /student:
    get:
      operationId: student
      summary: The page that a student's link opens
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
      description: |-
        - `unauthorized`: The API key is missing or wrong
        - `link_expired`: The student's link has expired
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem403:
      description: '- `forbidden`: This site or link may not make this call'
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
        - `unsupported_python`: The sandbox cannot run this Python
        - `not_representable`: The target format cannot hold this
        - `no_task_found`: No acceptable task was found
        - `unsolvable`: No program solves the task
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
        - `memory_full`: Too many bytes are in flight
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
    AnswerReply:
      type: object
      required:
      - passed
      - why
      properties:
        passed:
          type: boolean
        receipt:
          type: string
        why:
          $ref: '#/components/schemas/Message'
          description: What to tell a student who picks this choice.
    AnswerRequest:
      type: object
      required:
      - sealed_key
      - choice
      properties:
        choice:
          type: integer
          description: From 0.
          minimum: 0
        sealed_key:
          type: string
          description: That of an item of `/link/open`.
      additionalProperties: false
    AnyCode:
      anyOf:
      - $ref: '#/components/schemas/Code'
      - $ref: '#/components/schemas/ListCode'
    AnyQuestion:
      anyOf:
      - $ref: '#/components/schemas/QuizQuestion'
      - $ref: '#/components/schemas/ListQuizQuestion'
    AnyTask:
      anyOf:
      - $ref: '#/components/schemas/Task'
      - $ref: '#/components/schemas/ListTask'
    Ast:
      type: array
      items:
        $ref: '#/components/schemas/Node'
      description: Blocks, one after another.
    BatchReply:
      type: object
      required:
      - domain
      - results
      - stopped
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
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
      - count
      properties:
        allow_shortcuts:
          type:
          - boolean
          - 'null'
          description: 'True is the paper''s mode: the valid task with the best score, whatever its proof says.'
        allowed_blocks:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/BlockName'
          description: 'The task''s toolbox: the domain''s actions and what the sketch names, if left out.'
        allowed_conditions:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ConditionName'
          description: The domain's default conditions and those that the sketch names, if left out.
        chore:
          oneOf:
          - $ref: '#/components/schemas/Chore'
            description: The job's work, as `GET /catalog` lists them.
          - type: 'null'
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
          description: With no size, a maze is 8×8 unless it needs more, and any other grid is as large as its job.
          maximum: 32
          minimum: 3
        concept:
          oneOf:
          - $ref: '#/components/schemas/Concept'
            description: 'In place of `sketch`: any task that teaches this, from any world unless `domain` names one.'
          - type: 'null'
        count:
          type: integer
          maximum: 100
          minimum: 1
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        distinct:
          oneOf:
          - $ref: '#/components/schemas/Distinct'
            description: '`routes` if left out.'
          - type: 'null'
        domain:
          oneOf:
          - $ref: '#/components/schemas/Domain'
            description: Needed unless there is `like` or `concept`.
          - type: 'null'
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
          description: Fingerprints and ideas that must not come back.
        format:
          oneOf:
          - $ref: '#/components/schemas/Format'
            description: An export format. The task exports to it as one exercise, and its proof holds under that platform's rules.
          - type: 'null'
        grid_count:
          type:
          - integer
          - 'null'
          description: If left out, about three where the solution tests things, and otherwise the fewest that it needs.
          maximum: 4
          minimum: 1
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        layout:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Rows of a partly fixed grid, with `?` where the service decides. Sets the size.
        level:
          oneOf:
          - $ref: '#/components/schemas/Level'
            description: '`medium` if left out.'
          - type: 'null'
        like:
          oneOf:
          - $ref: '#/components/schemas/Like'
            description: 'In place of `sketch`: more tasks of this kind and difficulty, or easier or harder ones with `level`.'
          - type: 'null'
        limits:
          type:
          - boolean
          - 'null'
          description: False gives the task the world's whole toolbox and no limit on blocks, and so takes away its proof.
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
          description: With no size, a maze is 8×8 unless it needs more, and any other grid is as large as its job.
          maximum: 32
          minimum: 3
        scene:
          oneOf:
          - $ref: '#/components/schemas/Scene'
            description: The job's setting, as `GET /catalog` lists them.
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: The same seed gives the same reply, unless the deadline cuts the search short.
          minimum: 0
          maximum: 18446744073709551615
        sketch:
          type:
          - string
          - 'null'
          description: |-
            The solution's shape, such as `RepeatUntil{IfElse}`. `A` is any actions, `B` a condition, `X` a count.
            Needed unless there is `concept`, `scene`, `chore` or `like`.
      additionalProperties: false
      examples:
      - domain: maze
        sketch: Repeat
        count: 3
    BlockName:
      type: string
      enum:
      - move
      - turnLeft
      - turnRight
      - Repeat
      - RepeatUntil
      - If
      - IfElse
      - turnAround
      - moveBackward
      - moveNorth
      - moveEast
      - moveSouth
      - moveWest
      - While
      - Define
      - pickMarker
      - putMarker
      - collect
      - dig
      - fill
      - getNectar
      - makeHoney
      - pickCorn
      - pickPumpkin
      - pickLettuce
      - forward
      - backward
      - jump
      - left
      - right
      - For
    Catalog:
      type: object
      required:
      - concepts
      - projects
      - scenes
      - chores
      - jobs
      - worlds
      - languages
      properties:
        chores:
          type: array
          items:
            $ref: '#/components/schemas/ChoreEntry'
        concepts:
          type: array
          items:
            $ref: '#/components/schemas/ConceptEntry'
          description: In the order in which they are taught.
        jobs:
          type: array
          items:
            $ref: '#/components/schemas/JobEntry'
          description: Each scene with each chore that it takes.
        languages:
          type: array
          items:
            type: string
        projects:
          type: array
          items:
            $ref: '#/components/schemas/ProjectEntry'
        scenes:
          type: array
          items:
            $ref: '#/components/schemas/SceneEntry'
        worlds:
          type: array
          items:
            $ref: '#/components/schemas/WorldEntry'
    CheckReply:
      type: object
      required:
      - domain
      - solves
      - score
      - score_parts
      - flaws
      - difficulty
      properties:
        difficulty:
          type: number
          format: double
          description: Rises through a course.
        domain:
          $ref: '#/components/schemas/Domain'
        flaws:
          type: array
          items:
            $ref: '#/components/schemas/Flaw'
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
        suggested:
          oneOf:
          - $ref: '#/components/schemas/Suggested'
            description: Where the task is not proved, but would be with tighter limits.
          - type: 'null'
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
    Chore:
      type: string
      enum:
      - pick_up
      - tidy
      - empty_piles
      - equal_piles
      - either
      - mixed
      - mixed_piles
      - lay
      - stack
      - fill_gaps
      - flip
      - take_one
      - top_up
      - leave_one
      - fetch
    ChoreEntry:
      type: object
      required:
      - name
      - title
      - domains
      properties:
        domains:
          type: array
          items:
            $ref: '#/components/schemas/Domain'
        name:
          $ref: '#/components/schemas/Chore'
        title:
          type: string
    Code:
      anyOf:
      - type: string
      - $ref: '#/components/schemas/Ast'
      - $ref: '#/components/schemas/Solution'
      - $ref: '#/components/schemas/CodeForms'
      description: 'A program: its text, its `ast`, a student''s `python` or `javascript`, or a reply''s `solution`.'
      examples:
      - Repeat(3) { move }
    CodeForms:
      type: object
      description: A program in one form, or in several that agree. The measures are passed over.
      properties:
        ast:
          oneOf:
          - $ref: '#/components/schemas/Ast'
          - type: 'null'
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
        javascript:
          type:
          - string
          - 'null'
          description: Karel only, in the words of CodeHS. It is read, never run.
        python:
          type:
          - string
          - 'null'
          description: In the words of Stanford Karel. It is read, never run.
      additionalProperties: false
    Concept:
      type: string
      description: What a task teaches, in the order of a course. A task for a concept needs it, and uses no later one.
      enum:
      - sequence
      - loop
      - nested_loop
      - while
      - if
      - if_else
      - function
      - counter
    ConceptEntry:
      type: object
      required:
      - name
      - domains
      properties:
        domains:
          type: array
          items:
            $ref: '#/components/schemas/Domain'
        name:
          $ref: '#/components/schemas/Concept'
    ConditionName:
      type: string
      enum:
      - pathAhead
      - no-pathAhead
      - pathLeft
      - no-pathLeft
      - pathRight
      - no-pathRight
      - facingNorth
      - no-facingNorth
      - facingEast
      - no-facingEast
      - facingSouth
      - no-facingSouth
      - facingWest
      - no-facingWest
      - markerPresent
      - no-markerPresent
      - markerInBag
      - no-markerInBag
      - treasurePresent
      - no-treasurePresent
      - pilePresent
      - no-pilePresent
      - holePresent
      - no-holePresent
      - atFlower
      - no-atFlower
      - atHoneycomb
      - no-atHoneycomb
      - nectarPresent
      - no-nectarPresent
      - honeyNeeded
      - no-honeyNeeded
      - atCorn
      - no-atCorn
      - atPumpkin
      - no-atPumpkin
      - atLettuce
      - no-atLettuce
      - cornPresent
      - no-cornPresent
      - pumpkinPresent
      - no-pumpkinPresent
      - lettucePresent
      - no-lettucePresent
    Crash:
      type: string
      description: '`empty` is a cell with nothing left to take, and `wrong_kind` one that is bare or holds something else.'
      enum:
      - wall
      - empty
      - wrong_kind
      - full
      - empty_bag
    DeadlineMs:
      type: integer
      description: Milliseconds allowed, queueing included. 2000 if left out.
      maximum: 30000
      minimum: 1
    Decimal:
      type: number
      format: double
      description: A number, with or without a fraction.
    Distinct:
      type: string
      description: 'How the tasks of a batch differ. `answers`: no result''s solution solves another result. `ideas`: no two have one idea.'
      enum:
      - routes
      - answers
      - ideas
    Domain:
      type: string
      enum:
      - maze
      - karel
      - collector
      - farmer
      - bee
      - harvester
      - turtle
    DrawingRun:
      type: object
      required:
      - steps
      - stray_step
      - missing
      - failed_block
      properties:
        failed_block:
          type:
          - integer
          - 'null'
          description: The pre-order index of the stray step's action, the block at which the run took too long, or the first hole.
          minimum: 0
        failed_line:
          type:
          - integer
          - 'null'
          description: Its line, from 1, in Python.
          minimum: 0
        missing:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Decimal'
          description: Where no step does, a part of the figure that was not drawn, as `[x1, y1, x2, y2]`.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/TurtleStep'
          description: One for each action. Of an endless run, the first 200.
        stray_step:
          type:
          - integer
          - 'null'
          description: The index of the first step that draws off the figure.
          minimum: 0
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
      - link_expired
      - forbidden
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
      - unsupported_python
      - not_representable
      - no_task_found
      - unsolvable
      - already_solved
      - nothing_simpler
      - internal_error
      - queue_full
      - queue_timeout
      - memory_full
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
            $ref: '#/components/schemas/ExportedFile'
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
            description: The solution, to put in the files and to check a Code.org level with.
          - type: 'null'
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        format:
          $ref: '#/components/schemas/Format'
        grid:
          type:
          - integer
          - 'null'
          description: '`svg` only: the one grid to draw, from 0.'
          minimum: 0
        hidden_grids:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Grid'
          description: '`stanford-karel` only: more worlds, for grading. Leave them out of files that go to students.'
          maxItems: 256
        include_code:
          type:
          - boolean
          - 'null'
          description: '`false` keeps `code` out of the files, for those that go to students. `true` if left out.'
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        pieces:
          type:
          - array
          - 'null'
          items:
            type: string
          description: '`code-org` only: the `pieces` of an `order` quiz, which become unconnected start blocks.'
          maxItems: 250
        task:
          $ref: '#/components/schemas/Task'
      additionalProperties: false
    ExportedFile:
      type: object
      required:
      - name
      - download_name
      - media_type
      - content
      properties:
        content:
          type: string
        download_name:
          type: string
          description: A name to save the file under. A file with the solution in it never shares this with one that has none.
        media_type:
          type: string
        name:
          type: string
    Figure:
      type: object
      description: '`x` grows to the right and `y` downward.'
      required:
      - start
      - lines
      properties:
        lines:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Decimal'
          description: Each is `[x1, y1, x2, y2]`, from -2000 to 2000. Their order tells nothing.
          maxItems: 5000
        start:
          $ref: '#/components/schemas/Turtle'
      additionalProperties: false
    File:
      type: object
      description: A file to import. One of an export's reply will do as it is.
      required:
      - name
      - content
      properties:
        content:
          type: string
        download_name:
          type:
          - string
          - 'null'
          description: Passed over.
        media_type:
          type:
          - string
          - 'null'
          description: Passed over.
        name:
          type: string
      additionalProperties: false
    Flaw:
      type: string
      enum:
      - crossing
      - open_area
      - detour
      - ignored_test
      - clutter
      - no_markers
      - wasted_turn
      - stride
    Format:
      type: string
      enum:
      - svg
      - text
      - blockly-games
      - code-org
      - stanford-karel
      - research
      - python-turtle
    FormatsReply:
      type: object
      required:
      - formats
      - refused
      properties:
        formats:
          type: array
          items:
            $ref: '#/components/schemas/Format'
          description: Those in which `/export` writes this task and code.
        refused:
          type: array
          items:
            $ref: '#/components/schemas/RefusedFormat'
    FormatsRequest:
      type: object
      required:
      - task
      properties:
        code:
          oneOf:
          - $ref: '#/components/schemas/Code'
            description: The program that the files are to hold, if any.
          - type: 'null'
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        task:
          $ref: '#/components/schemas/Task'
      additionalProperties: false
    GoalRule:
      type: string
      description: '`end` (the default): the program must end on the goal. `touch`: reaching the goal is enough.'
      enum:
      - end
      - touch
    Graded:
      type: string
      description: A part of Karel's end that is graded.
      enum:
      - markers
      - position
      - facing
    Grid:
      type: object
      description: Rows, top row first. Cells are `#` wall, `.` free, `*` goal, `^ > v <` the avatar, and piles such as `3` or `f2`.
      required:
      - start
      properties:
        bag:
          type:
          - integer
          - 'null'
          format: int32
          description: 'Karel only: the markers that it starts with. Endless if left out.'
          maximum: 1000000
          minimum: 0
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
        walls:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Wall'
          description: Thin walls, each of which blocks from both sides.
      additionalProperties: false
    GridRun:
      type: object
      required:
      - outcome
      - steps
      - failed_block
      properties:
        crash:
          oneOf:
          - $ref: '#/components/schemas/Crash'
          - type: 'null'
        failed_block:
          type:
          - integer
          - 'null'
          description: The pre-order index of the action that crashed, the loop that never ends, or the first hole.
          minimum: 0
        failed_line:
          type:
          - integer
          - 'null'
          description: Its line, from 1, in Python or JavaScript.
          minimum: 0
        outcome:
          $ref: '#/components/schemas/RunOutcome'
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
          description: One for each action that succeeded. Of an endless run, at most the first 200.
        steps_left_out:
          type:
          - integer
          - 'null'
          description: The steps past this grid's share of 40,000. The first grid that fails loses none.
          minimum: 0
    Health:
      type: object
      description: The reply of `/healthz`.
      required:
      - status
      properties:
        status:
          type: string
    HintReply:
      type: object
      required:
      - domain
      - misconception
      - block
      - hints
      - edits
      - exact
      - next
      properties:
        block:
          type:
          - integer
          - 'null'
          description: The pre-order index of the faulty block, or of the one beside which something is missing. Null for an empty attempt.
          minimum: 0
        domain:
          $ref: '#/components/schemas/Domain'
        edits:
          type: integer
          description: The fewest edits found that make the attempt pass.
          minimum: 0
        exact:
          type: boolean
          description: Whether fewer were ruled out.
        hints:
          type: array
          items:
            $ref: '#/components/schemas/Message'
          description: A question to think about, where to look, and the edit. The first two give away no code.
          maxItems: 3
          minItems: 3
        line:
          type:
          - integer
          - 'null'
          description: Its line, from 1, in Python or JavaScript.
          minimum: 0
        misconception:
          $ref: '#/components/schemas/MisconceptionName'
        next:
          type: string
          description: The attempt after the third hint's step, which may be several of those edits, in the programming language that it came in.
    HintRequest:
      type: object
      required:
      - task
      - attempt
      properties:
        attempt:
          $ref: '#/components/schemas/Code'
          description: The student's program, finished or not.
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        hidden_grids:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Grid'
          description: The hints then lead to a program that solves these too, and describe none of them.
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        solution:
          oneOf:
          - $ref: '#/components/schemas/Code'
            description: Searched for if it is needed and left out. Any program that passes is a fair target.
          - type: 'null'
        task:
          $ref: '#/components/schemas/Task'
      additionalProperties: false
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
        grids:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Grid'
          description: 'In place of `task`: Stanford Karel worlds that have no end. A `start` can be the `layout` of `/synthesize`.'
        hidden_grids:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Grid'
          description: Where Stanford Karel worlds are named `hidden1.w` and so on.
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
          - $ref: '#/components/schemas/ReturnedTask'
          - type: 'null'
    ImportRequest:
      type: object
      required:
      - format
      - files
      properties:
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        files:
          type: array
          items:
            $ref: '#/components/schemas/File'
          maxItems: 514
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
    Item:
      type: object
      required:
      - kind
      - made
      properties:
        kind:
          $ref: '#/components/schemas/ItemKind'
        made:
          $ref: '#/components/schemas/SynthesizeReply'
        quiz:
          $ref: '#/components/schemas/QuizReply'
          description: For any kind but `write`.
    ItemKind:
      type: string
      description: '`write` a program for the task, or answer a quiz of this kind about it.'
      enum:
      - write
      - debug
      - fill
      - order
      - predict
    JobEntry:
      type: object
      required:
      - domain
      - scene
      - chore
      - sketch
      properties:
        chore:
          $ref: '#/components/schemas/Chore'
        domain:
          $ref: '#/components/schemas/Domain'
        scene:
          $ref: '#/components/schemas/Scene'
        sketch:
          type: string
          description: The structure of its solution when a request gives no sketch.
    LanguageTag:
      type: string
      description: The language of messages, statements and pictures. `Accept-Language` picks it if left out.
      examples:
      - es
    LessonReply:
      type: object
      required:
      - concept
      - domain
      - seed
      - items
      - stopped
      properties:
        concept:
          $ref: '#/components/schemas/Concept'
        domain:
          $ref: '#/components/schemas/Domain'
        items:
          type: array
          items:
            $ref: '#/components/schemas/Item'
          description: In the order in which to do them. Fewer than `count` only if the deadline passed.
        seed:
          type: integer
          format: int64
          minimum: 0
          maximum: 18446744073709551615
        stopped:
          $ref: '#/components/schemas/Stopped'
    LessonRequest:
      type: object
      required:
      - concept
      properties:
        concept:
          $ref: '#/components/schemas/Concept'
        count:
          type:
          - integer
          - 'null'
          description: 10 if left out.
          maximum: 50
          minimum: 1
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        domain:
          oneOf:
          - $ref: '#/components/schemas/Domain'
            description: If left out, a world with enough ideas for the concept.
          - type: 'null'
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        level:
          oneOf:
          - $ref: '#/components/schemas/Level'
            description: '`medium` if left out. A lesson of any level starts easier than it ends.'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
          maximum: 18446744073709551615
      additionalProperties: false
      examples:
      - concept: loop
    Level:
      type: string
      description: How large the task is for its sketch. Explicit bounds on moves and blocks win.
      enum:
      - easy
      - medium
      - hard
    Like:
      type: object
      description: A task to make more of.
      required:
      - task
      - solution
      properties:
        solution:
          $ref: '#/components/schemas/Code'
        task:
          $ref: '#/components/schemas/Task'
      additionalProperties: false
    LinkItem:
      type: object
      description: An item of a lesson. Fields that a link has no use for are passed over.
      required:
      - kind
      - made
      properties:
        kind:
          $ref: '#/components/schemas/ItemKind'
        made:
          $ref: '#/components/schemas/Made'
        quiz:
          oneOf:
          - $ref: '#/components/schemas/SentQuiz'
            description: For any kind but `write`.
          - type: 'null'
    LinkKind:
      type: string
      enum:
      - task
      - items
      - lesson
      - practice
    LinkReply:
      type: object
      required:
      - link
      - id
      - grant
      - expires_at
      properties:
        expires_at:
          type:
          - integer
          - 'null'
          format: int64
          description: In seconds since 1970. Null on a service with no keys, whose links last.
          minimum: 0
        grant:
          type: string
          description: |-
            For a page of your own, which sends `Authorization: Grant GRANT` in place of a key. With `task`, it covers the
            calls on that task.
        id:
          type: string
          description: Receipts name the link by this.
        link:
          type: string
          description: The student's page, relative to the service. Its fragment holds `link` and `grant`, for `/link/open`.
    LinkRequest:
      type: object
      description: Give one of `task`, `items`, `lesson` and `practice`.
      properties:
        days:
          type:
          - integer
          - 'null'
          format: int32
          description: 'How long the link lasts: 30 if left out.'
          maximum: 366
          minimum: 1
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
          description: The same for a list task.
        hidden_grids:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Grid'
          description: With `task`. A student passes only by solving these too.
        hints:
          type:
          - integer
          - 'null'
          description: 'How many of the three a student gets: 2 if left out. `next` comes only with the third.'
          maximum: 3
          minimum: 0
        items:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/LinkItem'
          description: The same items for every student.
          maxItems: 50
          minItems: 1
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
            description: The student's browser picks it if left out.
          - type: 'null'
        lesson:
          oneOf:
          - $ref: '#/components/schemas/LessonRequest'
            description: Each student gets a lesson of their own.
          - type: 'null'
        practice:
          oneOf:
          - $ref: '#/components/schemas/PracticeRequest'
          - type: 'null'
        solution:
          oneOf:
          - $ref: '#/components/schemas/AnyCode'
            description: With `task`. Hints then lead to it.
          - type: 'null'
        task:
          oneOf:
          - $ref: '#/components/schemas/AnyTask'
          - type: 'null'
      additionalProperties: false
      examples:
      - lesson:
          concept: loop
    ListAlternative:
      type: object
      description: Another light program that fits the examples.
      required:
      - code
      - python
      - inputs
      properties:
        code:
          type: string
        inputs:
          type: object
          description: The two programs differ here, so an example with these inputs would settle it.
          additionalProperties:
            $ref: '#/components/schemas/ListValue'
          propertyNames:
            type: string
        python:
          type: string
    ListBatchReply:
      type: object
      required:
      - domain
      - results
      - stopped
      properties:
        domain:
          $ref: '#/components/schemas/ListDomain'
        results:
          type: array
          items:
            $ref: '#/components/schemas/ListExercise'
          description: Each asks another question, so a sketch with few solutions gives fewer than `count`.
        stopped:
          $ref: '#/components/schemas/Stopped'
    ListBatchRequest:
      type: object
      required:
      - domain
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
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        level:
          oneOf:
          - $ref: '#/components/schemas/Level'
            description: Picks among the sketch's solutions. `medium` if left out.
          - type: 'null'
        max_value:
          type:
          - integer
          - 'null'
          format: int64
        max_weight:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 40
          minimum: 1
        min_value:
          type:
          - integer
          - 'null'
          format: int64
          description: Bounds on the numbers in the inputs.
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
          maximum: 18446744073709551615
        sketch:
          oneOf:
          - $ref: '#/components/schemas/ListCode'
            description: |-
              A program with `?` for any subexpression or lambda, or Python with `...`. Its names become the inputs.
              Any exercise if left out.
          - type: 'null'
      additionalProperties: false
    ListCheckReply:
      allOf:
      - $ref: '#/components/schemas/Message'
      - type: object
        required:
        - domain
        - solves
        - weight
        - python
        - score
        - flaws
        properties:
          domain:
            $ref: '#/components/schemas/ListDomain'
          flaws:
            type: array
            items:
              $ref: '#/components/schemas/ListFlaw'
          proof:
            oneOf:
            - $ref: '#/components/schemas/ListProof'
              description: Present whenever the code solves the task.
            - type: 'null'
          python:
            type:
            - string
            - 'null'
            description: Null if the program has a hole.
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
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        task:
          $ref: '#/components/schemas/ListTask'
      additionalProperties: false
    ListCode:
      oneOf:
      - type: string
      - $ref: '#/components/schemas/ListCodeForms'
      description: 'A program: its text, `{"python": …}`, or the whole `solution` of a reply.'
      examples:
      - Sum(x)
    ListCodeForms:
      type: object
      description: Give `code` or `python`. With both, `code` is read.
      properties:
        code:
          type:
          - string
          - 'null'
        loop:
          type:
          - string
          - 'null'
          description: Ignored.
        python:
          type:
          - string
          - 'null'
          description: A student's program may be any function. Elsewhere its body is one `return`, in which `...` is a hole.
        weight:
          type:
          - integer
          - 'null'
          format: int32
          description: Ignored.
          minimum: 0
      additionalProperties: false
    ListCoverage:
      type: object
      description: 'The programs that a search has ruled out: any operation, within these two bounds.'
      required:
      - constants
      - longest_list
      properties:
        constants:
          type: array
          items:
            type: integer
            format: int64
          description: The integers that they may hold.
        longest_list:
          type: integer
          description: The longest list that they may make while they run on the examples.
          minimum: 0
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
      - output
      - expected
      properties:
        error:
          type:
          - string
          - 'null'
          description: Why it gave nothing.
        exception:
          type:
          - string
          - 'null'
          description: 'The same in Python''s own words, such as `IndexError: list index out of range`.'
        expected:
          $ref: '#/components/schemas/ListValue'
        failed_line:
          type:
          - integer
          - 'null'
          description: Where Python stopped, from 1.
          minimum: 0
        other_output:
          type:
          - string
          - 'null'
          description: What it gave instead, as Python writes it, such as `None` or `(1, 2)`.
        outcome:
          $ref: '#/components/schemas/RunOutcome'
        output:
          oneOf:
          - $ref: '#/components/schemas/ListValue'
            description: Null if the program gave no integer, boolean or list of integers.
          - type: 'null'
        printed:
          type: string
          description: The first 1,000 bytes that it printed.
    ListExercise:
      type: object
      required:
      - domain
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
        domain:
          $ref: '#/components/schemas/ListDomain'
        fingerprint:
          type: string
          description: 'Names the question: it is the same under any examples, names and spelling of the solution.'
        flaws:
          type: array
          items:
            $ref: '#/components/schemas/ListFlaw'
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
          maximum: 18446744073709551615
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
    ListExportRequest:
      type: object
      required:
      - task
      - format
      properties:
        code:
          oneOf:
          - $ref: '#/components/schemas/ListCode'
            description: A program to put in place of the starter. Leave it out of files that go to students.
          - type: 'null'
        format:
          $ref: '#/components/schemas/ListFormat'
        hidden_examples:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ListExample'
          description: They get a test file of their own, to keep from students.
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        task:
          $ref: '#/components/schemas/ListTask'
      additionalProperties: false
    ListFlaw:
      type: string
      description: '`redundant_part`: the examples still pass with one call cut out.'
      enum:
      - unused_input
      - redundant_part
    ListFormat:
      type: string
      enum:
      - pytest
    ListHintReply:
      type: object
      required:
      - domain
      - misconception
      - inputs
      - expected
      - hints
      properties:
        domain:
          $ref: '#/components/schemas/ListDomain'
        expected:
          $ref: '#/components/schemas/ListValue'
        hints:
          type: array
          items:
            $ref: '#/components/schemas/Message'
          description: A question to think about, the inputs to try, and what to change.
          maxItems: 3
          minItems: 3
        inputs:
          type: object
          description: The attempt goes wrong on these.
          additionalProperties:
            $ref: '#/components/schemas/ListValue'
          propertyNames:
            type: string
        line:
          type:
          - integer
          - 'null'
          description: Where Python stops on them, from 1.
          minimum: 0
        misconception:
          $ref: '#/components/schemas/ListMisconception'
    ListHintRequest:
      type: object
      required:
      - task
      - attempt
      properties:
        attempt:
          $ref: '#/components/schemas/ListCode'
          description: 'The student''s program: any Python function.'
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
          description: '`inputs` are theirs only where the attempt passes the task''s own examples, and there is no `solution`.'
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        solution:
          oneOf:
          - $ref: '#/components/schemas/ListCode'
            description: With it, `inputs` are made as small as can be. Without it, they are those of an example.
          - type: 'null'
        task:
          $ref: '#/components/schemas/ListTask'
      additionalProperties: false
    ListMisconception:
      type: string
      description: What is wrong with an attempt. Where two would explain it, the earlier one is named.
      enum:
      - wrong_bound
      - starts_from_zero
      - skips_last
      - skips_first
      - early_return
      - keeps_only_last
      - wrong_condition
      - missing_step
      - off_by_one
      - negatives
      - changes_items
      - wrong_operation
      - no_return
      - wrong_type
      - past_the_end
      - crash
      - endless
      - kept_state
      - unknown
    ListObjective:
      type: string
      description: '`weight`: the rival is lighter. `hidden_examples`: it weighs the same, and fails a hidden example.'
      enum:
      - weight
      - hidden_examples
    ListOperation:
      type: string
      enum:
      - Add
      - Subtract
      - Multiply
      - IntDivide
      - Square
      - Min
      - Max
      - Greater
      - Less
      - Equal
      - IsEven
      - IsOdd
      - If
      - Head
      - Last
      - Take
      - Drop
      - Access
      - Minimum
      - Maximum
      - Reverse
      - Sort
      - Sum
      - Map
      - Filter
      - Count
      - ZipWith
      - Scanl1
      - Modulo
      - Abs
      - GreaterEqual
      - LessEqual
      - NotEqual
      - And
      - Or
      - Not
      - Choose
      - Length
      - Product
      - Index
      - Contains
      - EqualLists
      - Empty
      - Singleton
      - Concat
      - Range
      - Every
      - Unique
      - All
      - Any
      - FlatMap
      - Accumulate
    ListProgressionReply:
      type: object
      required:
      - domain
      - results
      properties:
        domain:
          $ref: '#/components/schemas/ListDomain'
        results:
          type: array
          items:
            $ref: '#/components/schemas/ListSimplifyReply'
          description: Each is simpler than the next, and the last is simpler than the given task.
    ListProgressionRequest:
      type: object
      required:
      - task
      properties:
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
          maximum: 18446744073709551615
        solution:
          oneOf:
          - $ref: '#/components/schemas/ListCode'
            description: Searched for if left out.
          - type: 'null'
        steps:
          type:
          - integer
          - 'null'
          description: 'The most exercises wanted: 3 if left out.'
          maximum: 7
          minimum: 1
        task:
          $ref: '#/components/schemas/ListTask'
      additionalProperties: false
    ListProof:
      oneOf:
      - type: object
        title: ListProved
        description: No lighter program fits the examples, and all of equal weight that do also pass the hidden ones.
        required:
        - constants
        - longest_list
        - status
        properties:
          constants:
            type: array
            items:
              type: integer
              format: int64
          longest_list:
            type: integer
            minimum: 0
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
        - constants
        - longest_list
        - status
        properties:
          checked_weight:
            type: integer
            format: int32
            minimum: 0
          constants:
            type: array
            items:
              type: integer
              format: int64
          longest_list:
            type: integer
            minimum: 0
          status:
            type: string
            enum:
            - partial
      description: |-
        Whether the examples pin the program down, among the programs that the proof covers: those with any operation and
        these `constants`, that make no list longer than `longest_list` on the examples.
    ListQuizKey:
      type: object
      description: It must not go to the student before they answer.
      properties:
        answer:
          type:
          - integer
          - 'null'
          description: '`predict`: the index of the right choice.'
          minimum: 0
        code:
          type:
          - string
          - 'null'
          description: '`debug`: a right answer, in Python. `/run` grades any other.'
        misconception:
          oneOf:
          - $ref: '#/components/schemas/ListMisconception'
            description: '`debug`: the bug.'
          - type: 'null'
        why:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Message'
          description: '`predict`: what to tell a student who picks each choice.'
    ListQuizKind:
      type: string
      enum:
      - debug
      - predict
    ListQuizQuestion:
      allOf:
      - $ref: '#/components/schemas/Message'
      - type: object
        required:
        - task
        - text
        properties:
          choices:
            type:
            - array
            - 'null'
            items:
              type: string
            description: '`predict`: up to four results, as Python writes them.'
          code:
            type:
            - string
            - 'null'
            description: '`predict`: the Python to follow, on these `inputs`.'
          inputs:
            type:
            - object
            - 'null'
            additionalProperties:
              $ref: '#/components/schemas/ListValue'
            propertyNames:
              type: string
          task:
            $ref: '#/components/schemas/ListTask'
            description: '`debug`: its `starter` is the program to mend. `predict`: it has no statement, which would tell the answer.'
          text:
            type: string
            description: The same as `message`.
      description: It can go to a student's browser as it is.
    ListQuizReply:
      type: object
      required:
      - domain
      - kind
      - seed
      - question
      - key
      properties:
        domain:
          $ref: '#/components/schemas/ListDomain'
        key:
          $ref: '#/components/schemas/ListQuizKey'
        kind:
          $ref: '#/components/schemas/ListQuizKind'
        question:
          $ref: '#/components/schemas/ListQuizQuestion'
        seed:
          type: integer
          format: int64
          description: With the task it gives the key away, so keep it from the student.
          minimum: 0
          maximum: 18446744073709551615
    ListQuizRequest:
      type: object
      required:
      - task
      - kind
      properties:
        attempt:
          oneOf:
          - $ref: '#/components/schemas/ListCode'
            description: A student's program. A `debug` quiz then has its slip, if it can.
          - type: 'null'
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        kind:
          $ref: '#/components/schemas/ListQuizKind'
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
          maximum: 18446744073709551615
        solution:
          oneOf:
          - $ref: '#/components/schemas/ListCode'
            description: Searched for if left out.
          - type: 'null'
        task:
          $ref: '#/components/schemas/ListTask'
      additionalProperties: false
    ListRunReply:
      allOf:
      - $ref: '#/components/schemas/Message'
      - type: object
        required:
        - domain
        - solved
        - passed
        - outcome
        - within_limits
        - weight
        - python
        - examples
        properties:
          domain:
            $ref: '#/components/schemas/ListDomain'
          examples:
            type: array
            items:
              $ref: '#/components/schemas/ListExampleRun'
          outcome:
            $ref: '#/components/schemas/RunOutcome'
            description: That of the first example that fails.
          passed:
            type: boolean
            description: Whether it is right on the hidden ones too.
          python:
            type:
            - string
            - 'null'
            description: The program as one expression. Null if it is not one, or has a hole.
          solved:
            type: boolean
            description: Whether it is right on the task's examples.
          weight:
            type:
            - integer
            - 'null'
            format: int32
            description: Null for Python that is not one expression of the list language.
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
          description: Only `passed` says anything about them.
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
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
        properties:
          message:
            type: string
            description: Plain text, in the request's language.
          message_args:
            type: object
            description: What the text is about. Places (`grid`, `row`, `col`, `block`) count from 0 here, and from 1 in the text.
            additionalProperties:
              $ref: '#/components/schemas/MessageArg'
            propertyNames:
              type: string
          message_id:
            type: string
            description: The same in every language.
      - type: object
        required:
        - focus
        - spec
        properties:
          focus:
            $ref: '#/components/schemas/ListOperation'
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
            description: The student's program. If it is one expression, the new exercise keeps an operation that it lacks.
          - type: 'null'
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
          maximum: 18446744073709551615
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
      description: A program in each notation.
      required:
      - code
      - python
      - loop
      - weight
      properties:
        code:
          type: string
        loop:
          type: string
          description: The same function as a beginner writes it, with plain loops.
        python:
          type: string
          description: A function called `solve`, whose parameters are the task's inputs.
        weight:
          type: integer
          format: int32
          minimum: 0
    ListSolveReply:
      allOf:
      - $ref: '#/components/schemas/ListCoverage'
      - type: object
        required:
        - domain
        - code
        - python
        - weight
        - alternative
        - exhaustive
        - checked_weight
        - stats
        properties:
          alternative:
            oneOf:
            - $ref: '#/components/schemas/ListAlternative'
              description: Null if none was found. Otherwise the examples leave the function open, and `code` may not be the one meant.
            - type: 'null'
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
          domain:
            $ref: '#/components/schemas/ListDomain'
          exhaustive:
            type: boolean
            description: True if no lighter program exists, within `constants` and `longest_list`.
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
      - first_solution_ms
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
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        level:
          oneOf:
          - $ref: '#/components/schemas/Level'
            description: Picks among the sketch's solutions. `medium` if left out.
          - type: 'null'
        max_value:
          type:
          - integer
          - 'null'
          format: int64
        max_weight:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 40
          minimum: 1
        min_value:
          type:
          - integer
          - 'null'
          format: int64
          description: Bounds on the numbers in the inputs.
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
          maximum: 18446744073709551615
        sketch:
          oneOf:
          - $ref: '#/components/schemas/ListCode'
            description: |-
              A program with `?` for any subexpression or lambda, or Python with `...`. Its names become the inputs.
              Any exercise if left out.
          - type: 'null'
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
        parameters:
          type:
          - array
          - 'null'
          items:
            type: string
          description: |-
            The inputs' names, in the order in which the function takes them. Without it, the order in `starter` holds, or
            else that of the first example's keys. A generated task has it.
        starter:
          type:
          - string
          - 'null'
          description: The Python that the student starts from. A generated task has it.
        statement:
          type:
          - string
          - 'null'
          description: What the function must return, in one sentence. A generated task has it.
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
    Made:
      type: object
      description: A reply of `/synthesize`, or these parts of one.
      required:
      - task
      properties:
        hidden_examples:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ListExample'
        hidden_grids:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Grid'
        solution:
          oneOf:
          - $ref: '#/components/schemas/AnyCode'
          - type: 'null'
        task:
          $ref: '#/components/schemas/AnyTask'
    Mastery:
      type: object
      description: From 0 to 1, for each concept from `from` to `to`, in their order.
      additionalProperties:
        type: number
        format: double
      propertyNames:
        type: string
    Message:
      type: object
      description: Words for the student. Replies flatten this.
      required:
      - message
      - message_id
      - message_args
      properties:
        message:
          type: string
          description: Plain text, in the request's language.
        message_args:
          type: object
          description: What the text is about. Places (`grid`, `row`, `col`, `block`) count from 0 here, and from 1 in the text.
          additionalProperties:
            $ref: '#/components/schemas/MessageArg'
          propertyNames:
            type: string
        message_id:
          type: string
          description: The same in every language.
    MessageArg:
      oneOf:
      - type: integer
        format: int64
      - type: string
    MisconceptionName:
      type: string
      enum:
      - left_right
      - stops_short
      - extra_turns
      - move_count
      - missing_turn
      - guessing
      - wrong_route
      - same_branches
      - no_conditional
      - no_loop
      - plain_actions
      - loop_count
      - wrong_condition
      - swapped_branches
      - if_for_while
      - fencepost
      - misplaced_block
      - unguarded_action
      - missing_action
      - written_out
      - never_called
      - inner_angle
      - wrong_angle
      - wrong_length
      - wrong_move
      - other
    NewRecord:
      type: object
      description: Add `outcome` and, if there was one, `misconception`, and append it to `history`.
      required:
      - concept
      - level
      - kind
      - idea
      - fingerprint
      properties:
        concept:
          $ref: '#/components/schemas/Concept'
        fingerprint:
          type: string
        idea:
          type: string
        kind:
          $ref: '#/components/schemas/ItemKind'
        level:
          $ref: '#/components/schemas/Level'
    Node:
      type: object
      description: One block. A missing `condition`, `count`, `value` or `counter` is a hole.
      required:
      - type
      properties:
        body:
          oneOf:
          - $ref: '#/components/schemas/Ast'
          - type: 'null'
        condition:
          oneOf:
          - $ref: '#/components/schemas/NodeCondition'
          - type: 'null'
        count:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        counter:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Decimal'
          description: A `For`'s `[from, to, step]`.
          maxItems: 3
          minItems: 3
        else:
          oneOf:
          - $ref: '#/components/schemas/Ast'
          - type: 'null'
        name:
          type:
          - string
          - 'null'
          description: The function of a `Define` or a `Call`.
        type:
          $ref: '#/components/schemas/NodeType'
        value:
          oneOf:
          - $ref: '#/components/schemas/Decimal'
            description: The length or the angle of a turtle's action.
          - type: 'null'
        variable:
          type:
          - string
          - 'null'
          description: The name of a `For`'s counter, `i` if left out. Elsewhere, that counter in place of `value` or `count`.
      additionalProperties: false
    NodeCondition:
      type: string
      enum:
      - pathAhead
      - no-pathAhead
      - pathLeft
      - no-pathLeft
      - pathRight
      - no-pathRight
      - facingNorth
      - no-facingNorth
      - facingEast
      - no-facingEast
      - facingSouth
      - no-facingSouth
      - facingWest
      - no-facingWest
      - markerPresent
      - no-markerPresent
      - markerInBag
      - no-markerInBag
      - treasurePresent
      - no-treasurePresent
      - pilePresent
      - no-pilePresent
      - holePresent
      - no-holePresent
      - atFlower
      - no-atFlower
      - atHoneycomb
      - no-atHoneycomb
      - nectarPresent
      - no-nectarPresent
      - honeyNeeded
      - no-honeyNeeded
      - atCorn
      - no-atCorn
      - atPumpkin
      - no-atPumpkin
      - atLettuce
      - no-atLettuce
      - cornPresent
      - no-cornPresent
      - pumpkinPresent
      - no-pumpkinPresent
      - lettucePresent
      - no-lettucePresent
      - goal
    NodeType:
      type: string
      enum:
      - move
      - turnLeft
      - turnRight
      - Repeat
      - RepeatUntil
      - If
      - IfElse
      - turnAround
      - moveBackward
      - moveNorth
      - moveEast
      - moveSouth
      - moveWest
      - While
      - Define
      - pickMarker
      - putMarker
      - collect
      - dig
      - fill
      - getNectar
      - makeHoney
      - pickCorn
      - pickPumpkin
      - pickLettuce
      - forward
      - backward
      - jump
      - left
      - right
      - For
      - Call
      - A
    Objective:
      type: string
      description: |-
        A claim. `concepts`: no rival has fewer constructs or less depth. `trace`: no rival of the solution's structure
        leaves a body idle. `needs`: every rival uses each kind of construct that the solution uses. `tight`: no rival of
        the solution's structure has fewer blocks.
      enum:
      - concepts
      - trace
      - needs
      - tight
    OpenReply:
      type: object
      required:
      - id
      - kind
      - hints
      - items
      properties:
        concept:
          oneOf:
          - $ref: '#/components/schemas/Concept'
            description: That of a lesson.
          - type: 'null'
        hints:
          type: integer
          minimum: 0
        id:
          type: string
        items:
          type: array
          items:
            $ref: '#/components/schemas/StudentItem'
          description: Practice has one, or none once everything is mastered.
        kind:
          $ref: '#/components/schemas/LinkKind'
        mastery:
          oneOf:
          - $ref: '#/components/schemas/Mastery'
          - type: 'null'
        record:
          oneOf:
          - $ref: '#/components/schemas/NewRecord'
            description: For practice, as in `/practice`.
          - type: 'null'
    OpenRequest:
      type: object
      required:
      - link
      properties:
        history:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/PracticeRecord'
          description: For practice.
          maxItems: 2000
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        link:
          type: string
          description: The `link` in the fragment of a student's link.
        student:
          type:
          - string
          - 'null'
          description: Any name. In a lesson or in practice, each name gets tasks of its own, and the same ones again.
          maxLength: 64
      additionalProperties: false
    Place:
      type: object
      description: One student's item of one link.
      required:
      - link
      - item
      - items
      - student
      properties:
        item:
          type: integer
          description: From 0. In practice, the length of the history that the student's page sent.
          minimum: 0
        items:
          type:
          - integer
          - 'null'
          description: How many the link has. Null for practice.
          minimum: 0
        link:
          type: string
          description: The link's `id`.
        student:
          type:
          - string
          - 'null'
          description: As the student's page named itself when it opened the link.
    PracticeOutcome:
      type: string
      description: '`helped`: solved with a hint or a simpler task, or not at the first choice.'
      enum:
      - solved
      - helped
      - failed
    PracticeRecord:
      type: object
      description: A reply's `record`, and how the student did. Fields of your own are passed over.
      required:
      - concept
      - outcome
      properties:
        concept:
          $ref: '#/components/schemas/Concept'
        fingerprint:
          type:
          - string
          - 'null'
        idea:
          type:
          - string
          - 'null'
        kind:
          oneOf:
          - $ref: '#/components/schemas/ItemKind'
          - type: 'null'
        misconception:
          oneOf:
          - $ref: '#/components/schemas/MisconceptionName'
            description: As `/hint` names it.
          - type: 'null'
        outcome:
          $ref: '#/components/schemas/PracticeOutcome'
    PracticeReply:
      type: object
      required:
      - item
      - record
      - mastery
      properties:
        item:
          oneOf:
          - $ref: '#/components/schemas/Item'
            description: Null once everything is mastered.
          - type: 'null'
        mastery:
          $ref: '#/components/schemas/Mastery'
        record:
          oneOf:
          - $ref: '#/components/schemas/NewRecord'
          - type: 'null'
    PracticeRequest:
      type: object
      properties:
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        domain:
          oneOf:
          - $ref: '#/components/schemas/Domain'
            description: If left out, each item comes from any world.
          - type: 'null'
        from:
          oneOf:
          - $ref: '#/components/schemas/Concept'
            description: The first concept to practise. If left out, the first that the world has.
          - type: 'null'
        history:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/PracticeRecord'
          description: The oldest first. Empty if left out, and in a link, where each student's page keeps its own.
          maxItems: 2000
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: The same seed and history give the same item.
          minimum: 0
          maximum: 18446744073709551615
        to:
          oneOf:
          - $ref: '#/components/schemas/Concept'
            description: The last one.
          - type: 'null'
      additionalProperties: false
      examples:
      - history: []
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
        stopped:
          oneOf:
          - $ref: '#/components/schemas/Stopped'
            description: 'With `no_task_found`: whether more time would help.'
          - type: 'null'
        title:
          type: string
        type:
          type: string
    ProgressionReply:
      type: object
      required:
      - domain
      - results
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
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
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
          maximum: 18446744073709551615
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
    Project:
      type: string
      enum:
      - hurdles
      - field
      - columns
      - checkerboard
      - mountain
      - spiral
      - trail
      - maze
      - midpoint
      - doubling
      - binary
      - turn_right
      - street
      - windows
      - plant
      - snowflake
      - train
    ProjectEntry:
      type: object
      required:
      - name
      - title
      - domains
      properties:
        domains:
          type: array
          items:
            $ref: '#/components/schemas/Domain'
        name:
          $ref: '#/components/schemas/Project'
        title:
          type: string
    ProjectReply:
      type: object
      required:
      - domain
      - name
      - seed
      - statement
      - steps
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
        name:
          $ref: '#/components/schemas/Project'
        seed:
          type: integer
          format: int64
          minimum: 0
          maximum: 18446744073709551615
        statement:
          type: string
          description: What the steps add up to.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/ProjectStep'
    ProjectRequest:
      type: object
      properties:
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        domain:
          oneOf:
          - $ref: '#/components/schemas/Domain'
          - type: 'null'
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        level:
          oneOf:
          - $ref: '#/components/schemas/Level'
            description: The size of the worlds, or how many parts a picture has. `medium` if left out.
          - type: 'null'
        name:
          oneOf:
          - $ref: '#/components/schemas/Project'
            description: As `GET /catalog` lists them. Any if left out.
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
          maximum: 18446744073709551615
      additionalProperties: false
      examples:
      - name: hurdles
    ProjectStep:
      allOf:
      - $ref: '#/components/schemas/SynthesizeReply'
      - type: object
        properties:
          defines:
            type: string
            description: The name under which its solution is given to the later steps. The last step has none.
    Proof:
      oneOf:
      - type: object
        title: Proved
        description: All four claims hold.
        required:
        - claims
        - status
        properties:
          claims:
            type: array
            items:
              $ref: '#/components/schemas/Objective'
          status:
            type: string
            enum:
            - proved
      - type: object
        title: Refuted
        description: The `rival` shows that the claim `objective` fails.
        required:
        - objective
        - rival
        - claims
        - status
        properties:
          claims:
            type: array
            items:
              $ref: '#/components/schemas/Objective'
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
        description: The search did not finish. No rival of up to `checked_blocks` blocks offends a claim.
        required:
        - checked_blocks
        - claims
        - status
        properties:
          checked_blocks:
            type: integer
            minimum: 0
          claims:
            type: array
            items:
              $ref: '#/components/schemas/Objective'
          status:
            type: string
            enum:
            - partial
      description: |-
        What an exhaustive search says of the four claims. A rival is any program that `/run` grades as solved and within
        limits. `claims` lists those that were established.
    QuizChoice:
      oneOf:
      - type: string
      - $ref: '#/components/schemas/Message'
      description: An ending's `message_args` has `outcome`, `row`, `col` and `facing`, as `/run` would give them.
    QuizKey:
      type: object
      description: It must not go to the student before they answer.
      properties:
        answer:
          type:
          - integer
          - 'null'
          description: '`fill` and `predict`: the index of the right choice.'
          minimum: 0
        code:
          type:
          - string
          - 'null'
          description: '`debug` and `order`: a right answer. `/run` grades any other.'
        misconception:
          oneOf:
          - $ref: '#/components/schemas/MisconceptionName'
            description: '`debug`: the bug.'
          - type: 'null'
        why:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Message'
          description: '`fill` and `predict`: what to tell a student who picks each choice.'
    QuizKind:
      type: string
      enum:
      - debug
      - fill
      - order
      - predict
    QuizQuestion:
      allOf:
      - $ref: '#/components/schemas/Message'
      - type: object
        required:
        - task
        - text
        properties:
          choices:
            type:
            - array
            - 'null'
            items:
              $ref: '#/components/schemas/QuizChoice'
            description: '`fill`: four texts. `predict`: four endings.'
          code:
            type:
            - string
            - 'null'
            description: '`fill`: the program, with one `___`. `predict`: the program to follow.'
          drawings:
            type:
            - array
            - 'null'
            items:
              $ref: '#/components/schemas/Figure'
            description: '`predict`, for the turtle: the drawing that each choice stands for.'
          pieces:
            type:
            - array
            - 'null'
            items:
              type: string
            description: '`order`: the solution''s blocks, each with nothing in it.'
          task:
            $ref: '#/components/schemas/ReturnedTask'
            description: Its `starter` is the program to mend (`debug`) or the pieces (`order`). For `predict` it has one grid.
          text:
            type: string
            description: The same as `message`.
      description: It can go to a student's browser as it is.
    QuizReply:
      type: object
      required:
      - domain
      - kind
      - seed
      - question
      - key
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
        key:
          $ref: '#/components/schemas/QuizKey'
        kind:
          $ref: '#/components/schemas/QuizKind'
        question:
          $ref: '#/components/schemas/QuizQuestion'
        seed:
          type: integer
          format: int64
          description: With the task it gives the key away, so keep it from the student.
          minimum: 0
          maximum: 18446744073709551615
    QuizRequest:
      type: object
      required:
      - task
      - kind
      properties:
        attempt:
          oneOf:
          - $ref: '#/components/schemas/Code'
            description: A student's program, whose mistake the quiz is then about.
          - type: 'null'
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        kind:
          $ref: '#/components/schemas/QuizKind'
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
          maximum: 18446744073709551615
        solution:
          oneOf:
          - $ref: '#/components/schemas/Code'
            description: Searched for if left out.
          - type: 'null'
        task:
          $ref: '#/components/schemas/Task'
      additionalProperties: false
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
    Receipt:
      allOf:
      - $ref: '#/components/schemas/Place'
      - type: object
        required:
        - code
        - passed_at
        properties:
          code:
            description: The program, as it was sent. Null for a quiz with choices.
          passed_at:
            type: integer
            format: int64
            description: In seconds since 1970.
            minimum: 0
      description: The service graded this as a pass.
    ReceiptRequest:
      type: object
      required:
      - receipt
      properties:
        receipt:
          type: string
          description: From the message of the student's page.
      additionalProperties: false
    RefusedFormat:
      type: object
      required:
      - format
      - detail
      properties:
        detail:
          type: string
          description: What it cannot hold.
        format:
          $ref: '#/components/schemas/Format'
    ReturnedTask:
      type: object
      description: A task in a world of blocks. It never contains its solution.
      required:
      - domain
      - grids
      - allowed_blocks
      - allowed_conditions
      - max_blocks
      properties:
        allowed_blocks:
          type: array
          items:
            $ref: '#/components/schemas/BlockName'
          description: The domain's default blocks if left out.
        allowed_conditions:
          type: array
          items:
            $ref: '#/components/schemas/ConditionName'
          description: The domain's default conditions if left out.
        angles:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Decimal'
          description: 'Turtle only: the angles that the blocks offer, in degrees. Any if left out.'
        block_conditions:
          type:
          - object
          - 'null'
          description: For a `While`, `If` or `IfElse` that takes only some of `allowed_conditions`, those that it takes.
          additionalProperties:
            type: array
            items:
              $ref: '#/components/schemas/ConditionName'
          propertyNames:
            type: string
        block_limits:
          type:
          - object
          - 'null'
          description: The most uses of a block, by its name.
          additionalProperties:
            type: integer
            minimum: 0
          propertyNames:
            type: string
        counters:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              $ref: '#/components/schemas/Decimal'
          description: Each `[from, to, step]` that a `For` may have. Any if left out.
        domain:
          $ref: '#/components/schemas/Domain'
        empty_bodies:
          type:
          - boolean
          - 'null'
          description: If `false`, a program with an empty loop, branch or function is not within limits. `true` if left out.
        figure:
          oneOf:
          - $ref: '#/components/schemas/Figure'
            description: 'Turtle only: what to draw.'
          - type: 'null'
        given:
          type:
          - string
          - 'null'
          description: Functions that the student may call and cannot change. A call counts one block, and a definition nothing.
          examples:
          - Define jump { turnLeft move turnRight move move turnRight move turnLeft }
        grids:
          type: array
          items:
            $ref: '#/components/schemas/Grid'
          description: One program must solve them all. A turtle task has none, and any other has at least one.
          maxItems: 256
        lengths:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Decimal'
          description: 'Turtle only: the lengths that the blocks offer. Any if left out.'
        max_blocks:
          type:
          - integer
          - 'null'
          description: No limit if left out.
          maximum: 250
          minimum: 1
        max_repeat:
          type:
          - integer
          - 'null'
          format: int32
          description: The largest `Repeat` count that is within limits. Any if left out.
          minimum: 0
        must_match:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Graded'
          description: 'Karel only: what must be as in `end`. All three if left out.'
          minItems: 1
        starter:
          oneOf:
          - $ref: '#/components/schemas/Code'
            description: The code that the student starts from. It may have holes.
          - type: 'null'
        statement:
          type:
          - string
          - 'null'
          description: What the student is to do.
          maxLength: 2000
      additionalProperties: false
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
      allOf:
      - $ref: '#/components/schemas/Message'
      - type: object
        required:
        - domain
        - solved
        - passed
        - outcome
        - within_limits
        - blocks
        - grids
        properties:
          blocks:
            type: integer
            minimum: 0
          domain:
            $ref: '#/components/schemas/Domain'
          drawing:
            oneOf:
            - $ref: '#/components/schemas/DrawingRun'
              description: Turtle only.
            - type: 'null'
          grids:
            type: array
            items:
              $ref: '#/components/schemas/GridRun'
          outcome:
            $ref: '#/components/schemas/RunOutcome'
            description: That of the first grid that is not solved.
          passed:
            type: boolean
            description: Whether it is solved, within limits, and right on the hidden grids too.
          solved:
            type: boolean
            description: Whether the program solves every grid, within the limits or not.
          within_limits:
            type: boolean
            description: Whether the program keeps to the task's blocks, conditions and limits, and does not recurse.
    RunRequest:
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
        goal_rule:
          oneOf:
          - $ref: '#/components/schemas/GoalRule'
          - type: 'null'
        hidden_grids:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Grid'
          description: Only `passed` says anything about them.
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        task:
          $ref: '#/components/schemas/Task'
      additionalProperties: false
    Scene:
      type: string
      enum:
      - row
      - far_end
      - stairs
      - stairs_down
      - diagonal
      - bend
      - round_the_corner
      - ring
      - corners
      - corridor
      - dead_end
      - winding
      - hook
      - trail
      - search
      - round_trip
      - errand
      - potholes
      - hurdles
      - fence
      - towers
      - bag
      - every_other
      - wide_stairs
      - terraces
      - spiral
      - cross
      - hunt
      - turning
      - far_turning
      - landings
      - drops
      - pairs
      - stair_search
      - cliff
      - hillside
      - nooks
      - side_nooks
      - tunnels
      - side_tunnels
      - columns
      - battlements
      - race
      - star
      - sides
      - gardens
      - lanes
      - mountain
      - foothills
      - stretches
      - dashes
      - tall_stairs
      - ledges
      - zigzag
      - s_bend
      - diamond
      - weave
      - small_ring
      - side_street
      - approach
    SceneEntry:
      type: object
      required:
      - name
      - title
      - domains
      - chores
      properties:
        chores:
          type: array
          items:
            $ref: '#/components/schemas/Chore'
        domains:
          type: array
          items:
            $ref: '#/components/schemas/Domain'
        name:
          $ref: '#/components/schemas/Scene'
        title:
          type: string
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
    SentQuiz:
      type: object
      description: A reply of `/quiz`.
      required:
      - question
      - key
      properties:
        key:
          type: object
          additionalProperties: {}
          propertyNames:
            type: string
        question:
          type: object
          additionalProperties: {}
          propertyNames:
            type: string
    Side:
      type: string
      enum:
      - north
      - east
      - south
      - west
    SimplifyReply:
      allOf:
      - $ref: '#/components/schemas/SynthesizeReply'
      - type: object
        properties:
          message:
            type: string
            description: Plain text, in the request's language.
          message_args:
            type: object
            description: What the text is about. Places (`grid`, `row`, `col`, `block`) count from 0 here, and from 1 in the text.
            additionalProperties:
              $ref: '#/components/schemas/MessageArg'
            propertyNames:
              type: string
          message_id:
            type: string
            description: The same in every language.
      - type: object
        required:
        - focus
        - spec
        properties:
          focus:
            $ref: '#/components/schemas/BlockName'
            description: The block that the task practises.
          misconception:
            oneOf:
            - $ref: '#/components/schemas/MisconceptionName'
              description: The attempt's mistake, as `/hint` names it.
            - type: 'null'
          spec:
            $ref: '#/components/schemas/SynthesizeRequest'
            description: '`/synthesize` makes more tasks of this kind from it.'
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
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
          maximum: 18446744073709551615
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
      description: A program with its measures.
      required:
      - code
      - ast
      - blocks
      - constructs
      - depth
      properties:
        ast:
          $ref: '#/components/schemas/Ast'
        blocks:
          type: integer
          minimum: 0
        code:
          type: string
        constructs:
          type: integer
          minimum: 0
        depth:
          type: integer
          minimum: 0
      additionalProperties: false
    SolveReply:
      type: object
      required:
      - domain
      - code
      - blocks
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
        domain:
          $ref: '#/components/schemas/Domain'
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
          description: The solutions drawn.
          minimum: 0
        elapsed_ms:
          type: number
          format: double
        engine:
          $ref: '#/components/schemas/Engine'
        puzzle_rollouts:
          type: integer
          format: int64
          description: The rollouts that the engine played, over all solutions and hidden grids.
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
        bag:
          type:
          - integer
          - 'null'
          format: int32
          description: The markers in the bag, where the grid has one.
          minimum: 0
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
          $ref: '#/components/schemas/Side'
        line:
          type:
          - integer
          - 'null'
          description: The action's line, from 1, in Python or JavaScript.
          minimum: 0
        markers:
          type: integer
          format: int32
          description: The amount on the avatar's cell, of whatever the world has. Below 0 in a hole.
        row:
          type: integer
          format: int32
          minimum: 0
    Stopped:
      type: string
      description: |-
        `deadline`: the search was cut short, so the same seed may give another reply. `exhausted`: it found less than was
        asked for, and more time is unlikely to find more.
      enum:
      - done
      - deadline
      - exhausted
    StudentItem:
      type: object
      required:
      - kind
      - task
      - grant
      properties:
        grant:
          type: string
          description: 'For the calls on this task, as `Authorization: Grant GRANT`.'
        kind:
          $ref: '#/components/schemas/ItemKind'
        question:
          oneOf:
          - $ref: '#/components/schemas/AnyQuestion'
          - type: 'null'
        sealed_key:
          type:
          - string
          - 'null'
          description: For a quiz with choices, which `/link/answer` grades.
        task:
          $ref: '#/components/schemas/AnyTask'
          description: For a quiz, that of its question.
    Suggested:
      type: object
      description: The same task with the least tightening of its limits that was found to make it proved. The code keeps to them.
      required:
      - task
      - proof
      properties:
        proof:
          $ref: '#/components/schemas/Proof'
        task:
          $ref: '#/components/schemas/ReturnedTask'
    SynthesizeReply:
      type: object
      description: A task with its solution, score and proof.
      required:
      - domain
      - id
      - seed
      - fingerprint
      - concept
      - idea
      - task
      - hidden_grids
      - solution
      - difficulty
      - score
      - score_parts
      - flaws
      - proof
      - stats
      properties:
        chore:
          $ref: '#/components/schemas/Chore'
        concept:
          $ref: '#/components/schemas/Concept'
          description: The latest concept of a course that the solution uses.
        difficulty:
          type: number
          format: double
          description: Rises through a course.
        domain:
          $ref: '#/components/schemas/Domain'
        fingerprint:
          type: string
          description: Equal for tasks with the same routes and work, however they are turned, mirrored or decorated.
        flaws:
          type: array
          items:
            $ref: '#/components/schemas/Flaw'
          description: Empty unless the sketch, the layout or the toolbox leaves no way round a flaw.
        hidden_grids:
          type: array
          items:
            $ref: '#/components/schemas/Grid'
          description: More grids of the same job, for grading. Empty for a task that is no job, or whose solution tests nothing.
        id:
          type: string
          format: uuid
        idea:
          type: string
          description: Equal for tasks whose solutions are the same but for size, mirroring and world.
        proof:
          $ref: '#/components/schemas/Proof'
        scene:
          $ref: '#/components/schemas/Scene'
          description: With `chore`, the job, where the task has one.
        score:
          type: number
          format: double
          description: The paper's score, which only `allow_shortcuts` maximises.
        score_parts:
          $ref: '#/components/schemas/ScoreParts'
        seed:
          type: integer
          format: int64
          minimum: 0
          maximum: 18446744073709551615
        solution:
          $ref: '#/components/schemas/Solution'
        stats:
          $ref: '#/components/schemas/Stats'
        task:
          $ref: '#/components/schemas/ReturnedTask'
    SynthesizeRequest:
      type: object
      description: A specification of a task in a world of blocks.
      properties:
        allow_shortcuts:
          type:
          - boolean
          - 'null'
          description: 'True is the paper''s mode: the valid task with the best score, whatever its proof says.'
        allowed_blocks:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/BlockName'
          description: 'The task''s toolbox: the domain''s actions and what the sketch names, if left out.'
        allowed_conditions:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ConditionName'
          description: The domain's default conditions and those that the sketch names, if left out.
        chore:
          oneOf:
          - $ref: '#/components/schemas/Chore'
            description: The job's work, as `GET /catalog` lists them.
          - type: 'null'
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
          description: With no size, a maze is 8×8 unless it needs more, and any other grid is as large as its job.
          maximum: 32
          minimum: 3
        concept:
          oneOf:
          - $ref: '#/components/schemas/Concept'
            description: 'In place of `sketch`: any task that teaches this, from any world unless `domain` names one.'
          - type: 'null'
        deadline_ms:
          oneOf:
          - $ref: '#/components/schemas/DeadlineMs'
          - type: 'null'
        domain:
          oneOf:
          - $ref: '#/components/schemas/Domain'
            description: Needed unless there is `like` or `concept`.
          - type: 'null'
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
          description: Fingerprints and ideas that must not come back.
        format:
          oneOf:
          - $ref: '#/components/schemas/Format'
            description: An export format. The task exports to it as one exercise, and its proof holds under that platform's rules.
          - type: 'null'
        grid_count:
          type:
          - integer
          - 'null'
          description: If left out, about three where the solution tests things, and otherwise the fewest that it needs.
          maximum: 4
          minimum: 1
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageTag'
          - type: 'null'
        layout:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Rows of a partly fixed grid, with `?` where the service decides. Sets the size.
        level:
          oneOf:
          - $ref: '#/components/schemas/Level'
            description: '`medium` if left out.'
          - type: 'null'
        like:
          oneOf:
          - $ref: '#/components/schemas/Like'
            description: 'In place of `sketch`: more tasks of this kind and difficulty, or easier or harder ones with `level`.'
          - type: 'null'
        limits:
          type:
          - boolean
          - 'null'
          description: False gives the task the world's whole toolbox and no limit on blocks, and so takes away its proof.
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
          description: With no size, a maze is 8×8 unless it needs more, and any other grid is as large as its job.
          maximum: 32
          minimum: 3
        scene:
          oneOf:
          - $ref: '#/components/schemas/Scene'
            description: The job's setting, as `GET /catalog` lists them.
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: The same seed gives the same reply, unless the deadline cuts the search short.
          minimum: 0
          maximum: 18446744073709551615
        sketch:
          type:
          - string
          - 'null'
          description: |-
            The solution's shape, such as `RepeatUntil{IfElse}`. `A` is any actions, `B` a condition, `X` a count.
            Needed unless there is `concept`, `scene`, `chore` or `like`.
      additionalProperties: false
      examples:
      - domain: maze
        sketch: RepeatUntil{IfElse}
    Task:
      type: object
      description: A task in a world of blocks. It never contains its solution.
      required:
      - domain
      properties:
        allowed_blocks:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/BlockName'
          description: The domain's default blocks if left out.
        allowed_conditions:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ConditionName'
          description: The domain's default conditions if left out.
        angles:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Decimal'
          description: 'Turtle only: the angles that the blocks offer, in degrees. Any if left out.'
        block_conditions:
          type:
          - object
          - 'null'
          description: For a `While`, `If` or `IfElse` that takes only some of `allowed_conditions`, those that it takes.
          additionalProperties:
            type: array
            items:
              $ref: '#/components/schemas/ConditionName'
          propertyNames:
            type: string
        block_limits:
          type:
          - object
          - 'null'
          description: The most uses of a block, by its name.
          additionalProperties:
            type: integer
            minimum: 0
          propertyNames:
            type: string
        counters:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              $ref: '#/components/schemas/Decimal'
          description: Each `[from, to, step]` that a `For` may have. Any if left out.
        domain:
          $ref: '#/components/schemas/Domain'
        empty_bodies:
          type:
          - boolean
          - 'null'
          description: If `false`, a program with an empty loop, branch or function is not within limits. `true` if left out.
        figure:
          oneOf:
          - $ref: '#/components/schemas/Figure'
            description: 'Turtle only: what to draw.'
          - type: 'null'
        given:
          type:
          - string
          - 'null'
          description: Functions that the student may call and cannot change. A call counts one block, and a definition nothing.
          examples:
          - Define jump { turnLeft move turnRight move move turnRight move turnLeft }
        grids:
          type: array
          items:
            $ref: '#/components/schemas/Grid'
          description: One program must solve them all. A turtle task has none, and any other has at least one.
          maxItems: 256
        lengths:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Decimal'
          description: 'Turtle only: the lengths that the blocks offer. Any if left out.'
        max_blocks:
          type:
          - integer
          - 'null'
          description: No limit if left out.
          maximum: 250
          minimum: 1
        max_repeat:
          type:
          - integer
          - 'null'
          format: int32
          description: The largest `Repeat` count that is within limits. Any if left out.
          minimum: 0
        must_match:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Graded'
          description: 'Karel only: what must be as in `end`. All three if left out.'
          minItems: 1
        starter:
          oneOf:
          - $ref: '#/components/schemas/Code'
            description: The code that the student starts from. It may have holes.
          - type: 'null'
        statement:
          type:
          - string
          - 'null'
          description: What the student is to do.
          maxLength: 2000
      additionalProperties: false
      examples:
      - domain: maze
        grids:
        - start:
          - '> . . *'
        max_blocks: 2
    Turtle:
      type: object
      required:
      - x
      - y
      - heading
      properties:
        heading:
          $ref: '#/components/schemas/Decimal'
          description: In degrees clockwise from north.
        x:
          $ref: '#/components/schemas/Decimal'
        y:
          $ref: '#/components/schemas/Decimal'
      additionalProperties: false
    TurtleStep:
      type: object
      description: The turtle after an action.
      required:
      - block
      - x
      - y
      - heading
      - draws
      properties:
        block:
          type: integer
          description: The action's pre-order index.
          minimum: 0
        draws:
          type: boolean
          description: Whether it drew a line from where it was before.
        heading:
          $ref: '#/components/schemas/Decimal'
        line:
          type:
          - integer
          - 'null'
          description: The action's line, from 1, in Python.
          minimum: 0
        x:
          $ref: '#/components/schemas/Decimal'
        y:
          $ref: '#/components/schemas/Decimal'
    Wall:
      type: object
      required:
      - row
      - col
      - side
      properties:
        col:
          type: integer
          minimum: 0
        row:
          type: integer
          minimum: 0
        side:
          $ref: '#/components/schemas/Side'
      additionalProperties: false
    WorldEntry:
      type: object
      required:
      - name
      - blocks
      - default_blocks
      - conditions
      - default_conditions
      properties:
        blocks:
          type: array
          items:
            $ref: '#/components/schemas/BlockName'
          description: All that a toolbox may name.
        conditions:
          type: array
          items:
            $ref: '#/components/schemas/ConditionName'
        default_blocks:
          type: array
          items:
            $ref: '#/components/schemas/BlockName'
        default_conditions:
          type: array
          items:
            $ref: '#/components/schemas/ConditionName'
        name:
          $ref: '#/components/schemas/Domain'
