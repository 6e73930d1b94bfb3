# From the repository root:
#   docker build -f docker/Dockerfile -t tasksmith .
#   docker build -f docker/Dockerfile -t tasksmith:cuda --target cuda .

FROM node:22-bookworm-slim AS packages
WORKDIR /packages
COPY src/server/playground/packages/package*.json ./
RUN npm ci --legacy-peer-deps --ignore-scripts

FROM rust:1.95-slim-bookworm AS build
COPY --from=packages /packages/node_modules /opt/packages
ENV PAGE_PACKAGES_PATH=/opt/packages
WORKDIR /source
COPY . .
# With this set, the binary embeds no runtime, so the container needs no folder that it can write to.
ENV ORT_DYLIB_PATH=/opt/onnxruntime/libonnxruntime.so
ARG CARGO_OPTIONS=""
RUN cargo build --profile fastest --locked --bin tasksmith $CARGO_OPTIONS

FROM python:3.12-slim-bookworm AS fetch
COPY docker/fetch-runtime.sh docker/
COPY onnx/runtime onnx/runtime

FROM fetch AS cpu-runtime
RUN docker/fetch-runtime.sh cpu /opt/onnxruntime

FROM fetch AS cuda-runtime
RUN docker/fetch-runtime.sh cuda /opt/onnxruntime

FROM nvidia/cuda:13.0.1-cudnn-runtime-ubuntu24.04 AS cuda
COPY --from=cuda-runtime /opt/onnxruntime /opt/onnxruntime
COPY --from=build /source/target/fastest/tasksmith /usr/local/bin/
ENV ORT_DYLIB_PATH=/opt/onnxruntime/libonnxruntime.so TASKSMITH_BIND=0.0.0.0:8080 TASKSMITH_DEVICE=cuda
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["/usr/local/bin/tasksmith"]
CMD ["serve"]

FROM gcr.io/distroless/cc-debian12:nonroot AS cpu
COPY --from=cpu-runtime /opt/onnxruntime /opt/onnxruntime
COPY --from=build /source/target/fastest/tasksmith /usr/local/bin/
ENV ORT_DYLIB_PATH=/opt/onnxruntime/libonnxruntime.so TASKSMITH_BIND=0.0.0.0:8080
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["/usr/local/bin/tasksmith"]
CMD ["serve"]
