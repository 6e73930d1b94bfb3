apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base]
patches:
  - path: deployment.yaml
images:
  # Any name, since the base may have been given a registry's.
  - name: .*
    newTag: 0.1.0-cuda
