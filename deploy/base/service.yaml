apiVersion: v1
kind: Service
metadata:
  name: tasksmith
spec:
  selector: {app.kubernetes.io/name: tasksmith}
  ports:
    - {name: http, port: 80, targetPort: http}
