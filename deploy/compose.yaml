name: spieltisch

services:
  spieltisch:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: ["--public-url", "${PUBLIC_URL:-http://localhost:8765}"]
    ports:
      - "127.0.0.1:8765:8765"
    environment:
      # A proxy on the host arrives from Docker's gateway. This is safe only while the port is on loopback.
      FORWARDED_ALLOW_IPS: "*"
    volumes:
      - data:/data
    init: true
    restart: unless-stopped

volumes:
  data:
