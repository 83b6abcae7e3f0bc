"""What all routes share: middleware, error handlers, links and common request and response models."""
