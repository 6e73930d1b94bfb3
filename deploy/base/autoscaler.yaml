apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: tasksmith
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: tasksmith}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    # A search uses its whole core, so CPU use is the share of workers that are busy.
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
  behavior:
    scaleDown:
      # Longer than the break between two lessons.
      stabilizationWindowSeconds: 900
