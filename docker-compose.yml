services:
  pencilmark:
    build: .
    image: pencilmark
    ports:
      - "127.0.0.1:8080:8080"
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    # Longer than PENCILMARK_DRAIN_SECONDS, so that requests in flight can finish.
    stop_grace_period: 35s
