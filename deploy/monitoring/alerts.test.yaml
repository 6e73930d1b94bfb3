# promtool test rules deploy/monitoring/alerts.test.yaml
rule_files: [alerts.yaml]
tests:
  - name: a healthy service raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="tasksmith"}', values: 1x60}
      - {series: 'tasksmith_errors_total{code="internal_error"}', values: 0x60}
      - {series: 'tasksmith_errors_total{code="queue_full"}', values: 0+1x60}
      - {series: 'tasksmith_errors_total{code="no_task_found"}', values: 0+5x60}
      - {series: 'tasksmith_http_requests_total{route="/synthesize"}', values: 0+100x60}
      - {series: 'tasksmith_http_request_duration_seconds_bucket{route="/synthesize",le="0.1"}', values: 0+99x60}
      - {series: 'tasksmith_http_request_duration_seconds_bucket{route="/synthesize",le="2.5"}', values: 0+100x60}
      - {series: 'tasksmith_http_request_duration_seconds_bucket{route="/synthesize",le="+Inf"}', values: 0+100x60}
      - {series: tasksmith_workers, values: 2x60}
      - {series: tasksmith_worker_busy_seconds_total, values: 0+60x60}
      - {series: 'tasksmith_model_info{model="m",version="a",instance="1"}', values: 1x60}
      - {series: 'tasksmith_model_info{model="m",version="a",instance="2"}', values: 1x60}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 50m, exp_samples: []}

  - name: a service with every fault raises every alert
    interval: 1m
    input_series:
      - {series: 'up{job="tasksmith"}', values: 0x60}
      - {series: 'tasksmith_errors_total{code="internal_error"}', values: 0+1x60}
      - {series: 'tasksmith_errors_total{code="queue_full"}', values: 0+10x60}
      - {series: 'tasksmith_errors_total{code="no_task_found"}', values: 0+30x60}
      - {series: 'tasksmith_http_requests_total{route="/synthesize"}', values: 0+100x60}
      - {series: 'tasksmith_http_request_duration_seconds_bucket{route="/synthesize",le="0.1"}', values: 0+50x60}
      - {series: 'tasksmith_http_request_duration_seconds_bucket{route="/synthesize",le="2.5"}', values: 0+100x60}
      - {series: 'tasksmith_http_request_duration_seconds_bucket{route="/synthesize",le="+Inf"}', values: 0+100x60}
      - {series: tasksmith_workers, values: 2x60}
      - {series: tasksmith_worker_busy_seconds_total, values: 0+115x60}
      - {series: 'tasksmith_model_info{model="m",version="a",instance="1"}', values: 1x60}
      - {series: 'tasksmith_model_info{model="m",version="b",instance="2"}', values: 1x60}
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 50m
        exp_samples: [{labels: "{}", value: 7}]
