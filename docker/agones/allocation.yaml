# kubectl create -f allocation.yaml -o yaml
# The answer's status has the server's address, ports (game and web) and name (gameServerName).
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - matchLabels:
        agones.dev/fleet: muster
  scheduling: Packed
  metadata:
    annotations:
      muster/scenario: towers
      muster/match: friday
      muster/seed: "7"
