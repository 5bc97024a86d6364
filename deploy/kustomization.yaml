# It needs a secret called symexplainer that holds DATABASE_URL. See docs/service.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - kubernetes/server.yaml
  - kubernetes/worker.yaml
patches:
  - {path: kubernetes/pod.yaml, target: {kind: Deployment}}
images:
  - {name: symexplainer, newName: registry.example/symexplainer, newTag: dev}
configMapGenerator:
  - name: symexplainer-chains
    files: [chains.json]
  - name: symexplainer
    literals:
      - SYMEXPLAINER_CHAINS=/etc/symexplainer/chains.json
      - SYMEXPLAINER_MAX_MEMORY=1024
