# What both layouts share. Apply ../volume or ../s3.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - writer.yaml
