# Two waiting servers on Agones. docs/operations.md goes from here to a player's join.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: sidestep
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7777
          protocol: UDP
      health:
        # The server reports every second while it ticks.
        initialDelaySeconds: 30
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 64 # Keep it equal to --max-clients.
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9100"
        spec:
          # The server gives itself 20 seconds to stop.
          terminationGracePeriodSeconds: 30
          securityContext:
            fsGroup: 65532
          containers:
            - name: server
              image: sidestep-server:0.2.0 # Put your registry in front.
              args:
                - --port=7777
                - --max-clients=64
                - --key-file=/etc/sidestep/server.key
                - --metrics-port=9100
                - --metrics-bind=0.0.0.0
              resources:
                # No CPU limit: a throttled tick is late for every player.
                requests:
                  cpu: "1"
                  memory: 512Mi
                limits:
                  memory: 512Mi
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: key
                  mountPath: /etc/sidestep
                  readOnly: true
          volumes:
            - name: key
              secret:
                secretName: sidestep-key
                defaultMode: 0440
