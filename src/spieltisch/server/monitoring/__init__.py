"""What an operator watches: health checks and metrics."""
