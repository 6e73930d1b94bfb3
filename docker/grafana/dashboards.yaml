apiVersion: 1
providers:
  - name: Tasksmith
    type: file
    options:
      path: /etc/grafana/dashboards
