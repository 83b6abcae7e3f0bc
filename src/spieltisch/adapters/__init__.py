"""The games for research libraries. Each module needs the extra `research`."""
