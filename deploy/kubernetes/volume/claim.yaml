apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: logshelf
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 100Gi
