# An image with the daemon and the eight usual languages; docs/install.md says how to run it.
FROM debian:12 AS build
COPY . /source
RUN /source/scripts/deb /package

FROM debian:12
COPY --from=build /package /package
RUN apt-get update && \
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends /package/*.deb \
        ca-certificates default-jdk-headless golang-go libc6-dev nodejs pypy3 rustc-web tini && \
    rm -rf /package /var/lib/apt/lists/* && \
    install -d -m 700 -o judge -g judge /var/lib/judge && \
    install -d /workspace
USER judge
VOLUME /var/lib/judge
WORKDIR /workspace
EXPOSE 8420
# The judge builds headers in processes that outlive it, and something has to collect those.
ENTRYPOINT ["tini", "--"]
CMD ["judged", "--listen", "0.0.0.0:8420", "--data", "/var/lib/judge/data"]
