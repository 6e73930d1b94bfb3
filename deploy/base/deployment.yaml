apiVersion: apps/v1
kind: Deployment
metadata:
  name: tasksmith
spec:
  # The autoscaler owns the number of replicas.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/name: tasksmith}
  template:
    metadata:
      labels: {app.kubernetes.io/name: tasksmith}
    spec:
      # Above the drain delay (5 s) and the drain timeout (35 s) together.
      terminationGracePeriodSeconds: 45
      automountServiceAccountToken: false
      # The Service is called tasksmith, so its links would arrive as TASKSMITH_* variables.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: tasksmith}
      containers:
        - name: tasksmith
          image: tasksmith
          ports:
            - {name: http, containerPort: 8080}
          env:
            - {name: TASKSMITH_API_KEYS_FILE, value: /etc/tasksmith/api-keys}
            # Traffic keeps coming for a moment after SIGTERM, until every node has dropped the endpoint.
            - {name: TASKSMITH_DRAIN_DELAY, value: "5"}
          volumeMounts:
            - {name: keys, mountPath: /etc/tasksmith, readOnly: true}
          resources:
            # The CPU limit sets the number of workers.
            requests: {cpu: "2", memory: 1Gi}
            limits: {cpu: "2", memory: 1Gi}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
      volumes:
        - name: keys
          secret: {secretName: tasksmith}
