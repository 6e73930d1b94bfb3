apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: tasksmith
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: tasksmith}
  endpoints:
    - port: http
      authorization:
        credentials: {name: tasksmith, key: scrape-key}
