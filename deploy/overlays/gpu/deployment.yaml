apiVersion: apps/v1
kind: Deployment
metadata:
  name: tasksmith
spec:
  # An old pod frees its GPU first. A surge would wait for ever on a cluster with none to spare.
  strategy:
    rollingUpdate: {maxUnavailable: 1, maxSurge: 0}
  template:
    spec:
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: tasksmith
          env:
            - {name: TASKSMITH_DEVICE, value: cuda}
          resources:
            # CUDA's libraries take host memory too.
            requests: {memory: 4Gi}
            limits: {memory: 4Gi, nvidia.com/gpu: "1"}
