#!/usr/bin/env bash
# Asks the server for /healthz, with the shell alone so that the image needs no HTTP client.
set -eu
exec 3<>"/dev/tcp/127.0.0.1/$MUSTER_ADMIN_PORT"
printf 'GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n' >&3
read -r -t 4 _ status _ <&3
[[ $status == 200 ]]
