"""Balance: equal bots play many games, and a report says which seats and components do well."""
