"""Results, ratings and head-to-head records."""
