# Both bases are arguments, so that the image can be built from a mirror or from local images.
# The builder needs Rust and a C compiler; the runtime, CA certificates and a glibc at least as
# new as the builder's.
ARG BUILD_IMAGE=docker.io/library/rust:1.95-slim-trixie
ARG RUNTIME_IMAGE=gcr.io/distroless/cc-debian13

FROM ${BUILD_IMAGE} AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --config 'profile.release.strip = true' && mkdir /data

FROM ${RUNTIME_IMAGE}
LABEL org.opencontainers.image.title="pencilmark" \
      org.opencontainers.image.description="Grades and solves classic and variant sudoku" \
      org.opencontainers.image.licenses="MIT"
COPY --from=build /source/target/release/pencilmark /usr/local/bin/pencilmark
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
VOLUME /data
ENV PENCILMARK_LISTEN=0.0.0.0:8080 \
    PENCILMARK_DATABASE=/data/pencilmark.db \
    PENCILMARK_LOG_FORMAT=json
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/usr/local/bin/pencilmark", "health"]
ENTRYPOINT ["/usr/local/bin/pencilmark"]
CMD ["serve"]
