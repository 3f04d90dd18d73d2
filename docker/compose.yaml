# In this folder, once:
#   mkdir -m 700 secrets && mkdir scenarios && docker compose build
#   docker run --rm muster token --new-key > secrets/key
#   docker run --rm muster token --new-key > secrets/admin-token
#   chmod 644 secrets/*    # the container's user must read them; the folder keeps others out
# Then: docker compose up -d
name: muster

services:
  muster:
    image: muster
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: [serve, --require-key]
    restart: unless-stopped
    ports:
      - "7777:7777/udp"
      - "7780:7780" # WebSocket players and the web page
      - "127.0.0.1:7778:7778"
    environment:
      MUSTER_ADMIN_BIND: 0.0.0.0 # of the container; the host publishes it on loopback only
      MUSTER_ADMIN_TOKEN_FILE: /run/secrets/admin-token
      MUSTER_KEY_FILE: /run/secrets/key
      MUSTER_STATE_FOLDER: /var/lib/muster
      MUSTER_LOG_FORMAT: json
    secrets: [key, admin-token]
    volumes:
      - state:/var/lib/muster
      - ./scenarios:/scenarios:ro
    stop_grace_period: 60s # to save every match
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

secrets:
  key:
    file: secrets/key
  admin-token:
    file: secrets/admin-token

volumes:
  state:
