# Several writers that share a warehouse on S3: kubectl apply -k deploy/kubernetes/s3
# Their own disks hold only a cache.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
  - account.yaml
  - disruption-budget.yaml
images:
  - name: logshelf
    newName: registry.example.com/logshelf
configMapGenerator:
  - name: logshelf
    literals:
      - LOGSHELF_BOOTSTRAP_SERVERS=kafka:9092
      - LOGSHELF_TOPIC=logs
      - LOGSHELF_WAREHOUSE=s3://my-bucket/warehouse
      - AWS_REGION=us-east-1
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: logshelf
      spec:
        # No more than the topic has partitions.
        replicas: 3
        template:
          spec:
            serviceAccountName: logshelf
