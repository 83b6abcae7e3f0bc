# Build it from the root of the checkout: docker build -f deploy/Dockerfile -t spieltisch .
FROM python:3.11-slim-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev
WORKDIR /source
COPY pyproject.toml setup.py constraints.txt README.md LICENSE ./
COPY tools/build_cache.py tools/
COPY src src
RUN python -m venv /opt/spieltisch \
    && SPIELTISCH_REQUIRE_COMPILED=1 /opt/spieltisch/bin/pip install --constraint constraints.txt ".[postgres]"

FROM python:3.11-slim-bookworm
COPY --from=build /opt/spieltisch /opt/spieltisch
RUN useradd --uid 10001 spieltisch && install -d -o spieltisch -m 700 /data
USER spieltisch
ENV PATH=/opt/spieltisch/bin:$PATH
VOLUME /data
EXPOSE 8765
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8765/health')"]
ENTRYPOINT ["spieltisch", "serve", "--no-browser", "--host", "0.0.0.0", "--data", "/data"]
