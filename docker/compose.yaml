# Tasksmith on port 8080, Prometheus on 9090 and Grafana on 3000, all on loopback:
#   export TASKSMITH_API_KEY=$(openssl rand -hex 32) GRAFANA_PASSWORD=$(openssl rand -hex 16)
#   docker compose -f docker/compose.yaml up --build
name: tasksmith

services:
  tasksmith:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      TASKSMITH_API_KEYS: ${TASKSMITH_API_KEY:?set it to a key of your choice}
    ports: ["127.0.0.1:8080:8080"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 40s
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    secrets: [api_key]
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ../deploy/monitoring/alerts.yaml:/etc/prometheus/alerts.yaml:ro
      - prometheus:/prometheus
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set it to a password for Grafana's admin}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./grafana/datasources.yaml:/etc/grafana/provisioning/datasources/tasksmith.yaml:ro
      - ./grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/tasksmith.yaml:ro
      - ../deploy/monitoring/dashboard.json:/etc/grafana/dashboards/tasksmith.json:ro
    restart: unless-stopped

secrets:
  api_key:
    environment: TASKSMITH_API_KEY

volumes:
  prometheus:
