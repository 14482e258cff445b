# Build from the repository's root: docker build -f docker/Dockerfile .
FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY pyproject.toml uv.lock README.md ./
ENV UV_PROJECT_ENVIRONMENT=/app UV_COMPILE_BYTECODE=1
RUN uv sync --frozen --no-dev --extra s3 --no-install-project
COPY annotator annotator
COPY wsdcore wsdcore
COPY templates templates
COPY static static
RUN uv sync --frozen --no-dev --extra s3 --no-editable

FROM python:3.12-slim
RUN useradd --uid 1000 --create-home annotator && install -d -o annotator -m 700 /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH ANNOTATOR_DATA_DIR=/data HF_HOME=/data/models PYTHONUNBUFFERED=1
USER annotator
VOLUME /data
EXPOSE 8000
CMD ["annotator", "up", "--host", "0.0.0.0"]
