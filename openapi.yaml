openapi: 3.1.0
info:
  title: Tasksmith
  version: 0.1.0
  description: Makes programming exercises in real time, each with a proof that no simpler program solves it
security:
- {}
- apiKey: []
paths:
  /run:
    post:
      operationId: run
      summary: Runs a program on a task, step by step
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RunRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RunReply'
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
              schema:
                type: string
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
    Domain:
      type: string
      enum:
      - maze
      - karel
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
