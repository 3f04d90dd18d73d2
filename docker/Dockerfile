# From the top of the checkout: docker build -f docker/Dockerfile -t muster .
# The base may be any image of Debian 12.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS pages
# A mirror of npm's registry can be given with --build-arg.
ARG NPM_CONFIG_REGISTRY
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates nodejs npm
COPY . /source
RUN /source/clients/web/build.sh

FROM ${BASE} AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
    gcc libc6-dev cmake ninja-build pkg-config libuv1-dev libenet-dev libcjson-dev \
    libsodium-dev libwebsockets-dev libmicrohttpd-dev libexpat1-dev zlib1g-dev libzstd-dev \
    liblua5.4-dev
COPY . /source
RUN cmake -S /source -B /build -G Ninja -DMUSTER_CLIENT=OFF -DMUSTER_PLAY=OFF \
    && cmake --build /build --target muster \
    && strip --strip-debug /build/bin/muster

FROM ${BASE}
# libwebsockets loads its libuv support as a plugin, which nothing depends on.
RUN apt-get update && apt-get install -y --no-install-recommends \
    libuv1 libenet7 libcjson1 libsodium23 libwebsockets17 libwebsockets-evlib-uv \
    libmicrohttpd12 libexpat1 zlib1g libzstd1 \
    && apt-get clean && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /var/lib/muster --shell /usr/sbin/nologin muster \
    && install -d -o muster -g muster -m 700 /var/lib/muster \
    && install -d /scenarios
COPY --from=build /build/bin/muster /usr/local/bin/muster
COPY --from=pages /source/build/share/muster /usr/local/share/muster
COPY docker/healthcheck.sh /usr/local/bin/muster-healthcheck
COPY LICENSE /usr/share/doc/muster/copyright

# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /scenarios
ENV MUSTER_BIND=0.0.0.0 MUSTER_ADMIN_PORT=7778 MUSTER_WEB_PORT=7780 MUSTER_SCENARIO_FOLDER=/scenarios
EXPOSE 7777/udp 7778/tcp 7780/tcp
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["muster-healthcheck"]
ENTRYPOINT ["muster"]
CMD ["serve"]
