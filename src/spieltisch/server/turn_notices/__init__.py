"""Tell people that it is their turn: by Web Push on their devices, and in the club's channels."""
