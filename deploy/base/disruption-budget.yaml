apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: tasksmith
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: tasksmith}
