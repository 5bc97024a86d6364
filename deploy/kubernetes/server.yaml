apiVersion: apps/v1
kind: Deployment
metadata:
  name: symexplainer-server
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: symexplainer, app.kubernetes.io/component: server}
  template:
    metadata:
      labels: {app.kubernetes.io/name: symexplainer, app.kubernetes.io/component: server}
    spec:
      containers:
        - name: symexplainer
          args: [serve, --jobs=0]
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 2Gi}
          lifecycle:
            # The service needs a moment to stop sending requests here.
            preStop:
              exec: {command: [sleep, "5"]}
---
apiVersion: v1
kind: Service
metadata:
  name: symexplainer
spec:
  selector: {app.kubernetes.io/name: symexplainer, app.kubernetes.io/component: server}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: symexplainer-server
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: symexplainer, app.kubernetes.io/component: server}
