# Servers that wait, empty, for an allocation to name their match. They need a secret:
#   kubectl create secret generic muster --from-file=key --from-file=admin-token
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: muster
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          protocol: UDP
          containerPort: 7777
        - name: web
          portPolicy: Dynamic
          protocol: TCP
          containerPort: 7780
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        matches: {count: 0, capacity: 256}
        players: {count: 0, capacity: 1024}
      template:
        spec:
          # A Service called "muster" would otherwise set MUSTER_PORT=tcp://...
          enableServiceLinks: false
          terminationGracePeriodSeconds: 60
          containers:
            - name: muster
              image: muster:0.1.0 # put your own registry before it
              args: [serve, --empty, --require-key]
              env:
                - {name: MUSTER_KEY_FILE, value: /run/secrets/muster/key}
                - {name: MUSTER_ADMIN_TOKEN_FILE, value: /run/secrets/muster/admin-token}
                - {name: MUSTER_ADMIN_BIND, value: 0.0.0.0}
                - {name: MUSTER_WEB_PORT, value: "7780"}
                # Tokens decide who gets in. Name your game's site here to be stricter.
                - {name: MUSTER_WEB_ORIGIN, value: "*"}
                - {name: MUSTER_LOG_FORMAT, value: json}
                # The default counts the node's processors, whatever the pod may use.
                - {name: MUSTER_THREADS, value: "2"}
                # The fleet shares a key, so a token must be good for one server only.
                - name: MUSTER_SERVER_NAME
                  valueFrom:
                    fieldRef: {fieldPath: metadata.name}
              ports:
                - {name: admin, containerPort: 7778}
              # No CPU limit: throttling makes ticks late.
              resources:
                requests: {cpu: 500m, memory: 128Mi}
                limits: {memory: 1Gi}
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
              volumeMounts:
                - {name: secrets, mountPath: /run/secrets/muster, readOnly: true}
          volumes:
            - name: secrets
              secret: {secretName: muster}
