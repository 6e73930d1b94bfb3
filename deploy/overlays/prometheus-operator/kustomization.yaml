# /metrics needs a key, so the Secret gets a second entry, `scrape-key`, which both sides read.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base, service-monitor.yaml]
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value:
          name: TASKSMITH_API_KEYS
          valueFrom:
            secretKeyRef: {name: tasksmith, key: scrape-key}
