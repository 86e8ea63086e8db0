# One writer, with the warehouse on a volume: kubectl apply -k deploy/kubernetes/volume
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
  - claim.yaml
images:
  - name: logshelf
    newName: registry.example.com/logshelf
configMapGenerator:
  - name: logshelf
    literals:
      - LOGSHELF_BOOTSTRAP_SERVERS=kafka:9092
      - LOGSHELF_TOPIC=logs
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: logshelf
      spec:
        replicas: 1
        # The volume attaches to one node at a time.
        strategy:
          type: Recreate
        template:
          spec:
            volumes:
              - name: data
                emptyDir: null
                persistentVolumeClaim:
                  claimName: logshelf
