apiVersion: apps/v1
kind: Deployment
metadata:
  name: symexplainer-worker
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: symexplainer, app.kubernetes.io/component: worker}
  template:
    metadata:
      labels: {app.kubernetes.io/name: symexplainer, app.kubernetes.io/component: worker}
    spec:
      containers:
        - name: symexplainer
          args: [worker, --jobs=2]
          resources:
            requests: {cpu: "2", memory: 2Gi}
            # Above --max-memory for two scans and four consultations of the model, so that a
            # greedy contract fails its scan before the kernel ends the pod.
            limits: {memory: 7Gi}
