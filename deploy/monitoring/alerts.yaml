groups:
  - name: tasksmith
    rules:
      - alert: TasksmithDown
        expr: absent(up{job="tasksmith"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica answers scrapes.
          description: Read the last log lines of a replica. A refused scrape key also looks like this.

      - alert: TasksmithInternalErrors
        expr: sum(increase(tasksmith_errors_total{code="internal_error"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Requests have failed with 500.
          description: The log has a "panic" line for each, with the request id and the place in the source.

      - alert: TasksmithRefusingRequests
        expr: |
          sum(rate(tasksmith_errors_total{code=~"queue_full|queue_timeout|memory_full|too_many_connections"}[5m]))
            / sum(rate(tasksmith_http_requests_total{route!~"/healthz|/readyz|/metrics|/playground/.*"}[5m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 5% of requests get 503.
          description: Add replicas, or raise the autoscaler's maximum.

      - alert: TasksmithNearCapacity
        expr: sum(rate(tasksmith_worker_busy_seconds_total[5m])) / sum(tasksmith_workers) > 0.85
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Workers are busy over 85% of the time.
          description: The next burst will queue. Add replicas.

      - alert: TasksmithSlow
        expr: |
          histogram_quantile(0.95,
            sum by (le) (rate(tasksmith_http_request_duration_seconds_bucket{route="/synthesize"}[5m]))) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The 95th percentile of /synthesize is over 500 ms.
          description: If the queue wait is high, add replicas. If not, the sketches are hard or the CPU is throttled.

      - alert: TasksmithFindingNoTasks
        expr: |
          sum(rate(tasksmith_errors_total{code="no_task_found"}[15m]))
            / sum(rate(tasksmith_http_requests_total{route=~"/synthesize.*|/simplify|/progression"}[15m])) > 0.2
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Over a fifth of the requests for a task find none.
          description: A client may be asking for the impossible, or a model in --model-dir may be poor.

      - alert: TasksmithModelsDiffer
        expr: count by (model) (count by (model, version, provider) (tasksmith_model_info)) > 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Replicas run different versions of {{ $labels.model }}.
          description: A seed no longer gives the same task everywhere. Finish or undo the rollout.
