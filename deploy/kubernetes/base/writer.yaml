apiVersion: apps/v1
kind: Deployment
metadata:
  name: logshelf
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: logshelf
  template:
    metadata:
      labels:
        app.kubernetes.io/name: logshelf
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      automountServiceAccountToken: false
      # A Service named logshelf-kafka would otherwise set variables that read as Kafka properties.
      enableServiceLinks: false
      # Time for the last commit.
      terminationGracePeriodSeconds: 120
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: writer
          image: logshelf:0.1.0
          args: [run]
          envFrom:
            - configMapRef:
                name: logshelf
            # For LOGSHELF_KAFKA_SASL_JAAS_CONFIG, AWS_SECRET_ACCESS_KEY and the like.
            - secretRef:
                name: logshelf
                optional: true
          ports:
            - name: metrics
              containerPort: 9464
          startupProbe:
            httpGet: {path: /health/live, port: metrics}
            periodSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /health/live, port: metrics}
            periodSeconds: 30
            timeoutSeconds: 10
          readinessProbe:
            httpGet: {path: /health/ready, port: metrics}
            timeoutSeconds: 5
          resources:
            requests: {cpu: "1", memory: 1536Mi}
            limits: {memory: 1536Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: data
          emptyDir: {}
        - name: tmp
          emptyDir: {}
